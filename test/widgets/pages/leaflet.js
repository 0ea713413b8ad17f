import L from 'leaflet';
import 'leaflet/dist/leaflet.css';

const main = document.querySelector('main');
main.style.cssText = 'width: 600px; height: 400px';
const map = L.map(main).setView([0, 0], 5);
const pin = (title, place, draggable) =>
  L.marker(place, { title, draggable, icon: L.divIcon({ iconSize: [20, 20] }) }).addTo(map);
pin('Shop', [2, 2]).bindPopup('Open until six');
const van = pin('Van', [-2, -3], true);
let clicked = false;
L.circle([1, -2], { radius: 50_000, className: 'zone' })
  .on('click', () => (clicked = true))
  .addTo(map);
window.state = () => ({ zoom: map.getZoom(), van: Object.values(van.getLatLng()).map(Math.round), clicked });
