import { AllCommunityModule, createGrid } from 'ag-grid-community';

const main = document.querySelector('main');
main.style.cssText = 'width: 700px; height: 400px';
const grid = createGrid(
  main,
  {
    rowData: Array.from({ length: 500 }, (_, index) => ({ item: `Item ${index}`, price: (index * 37) % 500 })),
    columnDefs: [
      { field: 'item', filter: true, floatingFilter: true },
      { field: 'price', editable: true },
    ],
    rowSelection: { mode: 'multiRow' },
  },
  { modules: [AllCommunityModule] },
);
window.state = () => ({
  rows: grid.getDisplayedRowCount(),
  first: grid.getDisplayedRowAtIndex(0).data,
  selected: grid.getSelectedRows().map(({ item }) => item),
});
