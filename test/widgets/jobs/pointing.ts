import { expect } from 'vitest';

export const pointing = {
  'AG Grid': {
    entries: ['ag-grid.js'],
    async job(page, state) {
      await page.scroll({ target: 'text: Item 3', y: 4200 });
      expect(await page.view()).toContain('Item 104');
      await page.type('textbox "Item Filter Input"', 'Item 12');
      await page.click('text: Price');
      await page.click('gridcell: 14', { clickCount: 2 });
      await page.type('spinbutton "Input Editor"', '7', { clear: true, submit: true });
      await page.check('[row-index="0"] [type=checkbox]');
      expect(await state()).toEqual({ rows: 11, first: { item: 'Item 122', price: 7 }, selected: ['Item 122'] });
    },
  },
  Leaflet: {
    entries: ['leaflet.js'],
    async job(page, state) {
      await page.click('button "Zoom in"');
      expect((await page.click('button "Shop"')).changes.text).toContain('Open until six');
      await page.click('button "Close popup"');
      await page.click('.zone');
      await page.drag('button "Van"', 'button "Shop"');
      await page.scroll({ target: 'main', y: 120 });
      expect(await state()).toEqual({ zoom: 4, van: [2, 2], clicked: true });
    },
  },
  SortableJS: {
    entries: ['sortable.js'],
    async job(page, state) {
      await page.drag('listitem: Lamp', 'listitem: Chair');
      await page.drag('listitem: Blue', 'listitem: Red');
      expect(await state()).toEqual(['Desk Chair Lamp', 'Blue Red Green', 'Rug']);
      await page.drag('listitem: Desk', 'listitem: Rug');
      expect(await state()).toEqual(['Chair Lamp', 'Blue Red Green', 'Rug Desk']);
    },
  },
};
