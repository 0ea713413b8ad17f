import '@shoelace-style/shoelace/dist/themes/light.css';
import '@shoelace-style/shoelace/dist/shoelace.js';

document.querySelector('main').innerHTML = `<form style="width: 400px">
  <sl-input name="name" label="Name"></sl-input>
  <sl-select name="size" label="Size"><sl-option value="s">Small</sl-option><sl-option value="l">Large</sl-option></sl-select>
  <sl-range name="count" label="Count" max="10" value="2"></sl-range>
  <sl-radio-group name="pay" label="Pay"><sl-radio value="card">Card</sl-radio><sl-radio value="cash">Cash</sl-radio></sl-radio-group>
  <sl-checkbox name="gift">Gift</sl-checkbox>
  <sl-details summary="More"><sl-textarea name="note" label="Note"></sl-textarea></sl-details>
  <sl-button id="order">Order</sl-button>
  <sl-dialog label="Sure?"><sl-button type="submit">Yes</sl-button></sl-dialog>
</form>`;
let sent;
document.querySelector('#order').onclick = () => document.querySelector('sl-dialog').show();
document.forms[0].onsubmit = (event) => {
  event.preventDefault();
  sent = Object.fromEntries(new FormData(event.target));
};
window.state = () => sent;
