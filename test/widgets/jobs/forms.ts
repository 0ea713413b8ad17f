import { expect } from 'vitest';

const note = { name: 'note.txt', content: 'A note' };

export const forms = {
  MUI: {
    entries: ['mui.jsx'],
    async job(page, state) {
      await page.type('textbox "Name"', 'Ada');
      await page.click('combobox "Size"');
      await page.click('option "Large"');
      await page.type('combobox "City"', 'ber');
      await page.click('option "Bern"');
      await page.drag('slider "Count"', 'text: Most');
      await page.press('ArrowLeft', { target: 'slider "Count"' });
      await page.check('radio "4 Stars"');
      await page.check('checkbox "Gift"');
      await page.check('switch "Rush"');
      expect((await page.hover('button "Order"')).changes.text).toContain('Sends the order');
      await page.click('button "Order"');
      await page.click('button "Yes"');
      expect(await state()).toEqual({
        name: 'Ada',
        size: 'l',
        city: 'Bern',
        count: 9,
        stars: 4,
        gift: true,
        rush: true,
        step: 'sent',
      });
    },
  },
  'Ant Design': {
    entries: ['antd.jsx'],
    async job(page, state) {
      await page.type('textbox "Name"', 'Ada');
      await page.click('combobox "Size"');
      await page.click('"Large"');
      await page.type('combobox "Tags"', 'gr', { submit: true });
      await page.press('Escape');
      await page.click('combobox "Place"');
      await page.click('"France"');
      await page.click('"Paris"');
      await page.type('textbox "Due"', '2030-01-10');
      await page.click('[title="2030-01-15"]');
      await page.type('spinbutton "Count"', '3');
      await page.press('ArrowRight', { target: 'slider' });
      await page.check('radio "Cash"');
      await page.upload('button "Attach"', note);
      await page.click('button "Order"');
      await page.click('button "OK"');
      expect(await state()).toEqual({
        file: 'A note',
        sent: {
          name: 'Ada',
          size: 'Large',
          tags: ['green'],
          place: ['fr', 'Paris'],
          due: '2030-01-15',
          count: 3,
          share: 21,
          pay: 'Cash',
        },
      });
    },
  },
  Radix: {
    entries: ['radix.jsx'],
    async job(page, state) {
      await page.click('tab "Settings"');
      await page.click('combobox "Size"');
      await page.click('option "Large"');
      await page.click('button "More"');
      await page.hover('menuitem "Share"');
      await page.click('menuitem "By mail"');
      await page.click('text: A lamp', { button: 'right' });
      await page.click('menuitem "Pin"');
      await page.press('End', { target: 'slider "Count"' });
      await page.click('button "Edit"');
      await page.check('switch "Rush"');
      await page.press('Escape');
      expect(await page.view()).toMatch(/button "Edit".*\[focused\]/);
      expect(await state()).toEqual({ size: 'Large', shared: 'mail', pinned: true, count: [10], rush: true });
    },
  },
  Shoelace: {
    entries: ['shoelace.js'],
    async job(page, state) {
      await page.type('textbox "Name"', 'Ada');
      await page.click('combobox "Size"');
      await page.click('option "Large"');
      await page.press('ArrowRight', { target: 'slider "Count"' });
      await page.check('radio "Cash"');
      await page.check('checkbox "Gift"');
      await page.click('button "More"');
      await page.type('textbox "Note"', 'Ring twice');
      await page.click('button "Order"');
      await page.click('button "Yes"');
      expect(await state()).toEqual({
        name: 'Ada',
        size: 'l',
        count: '3',
        pay: 'cash',
        gift: 'on',
        note: 'Ring twice',
      });
    },
  },
  Dropzone: {
    entries: ['dropzone.js'],
    async job(page, state) {
      await page.upload('button "Drop files here to upload"', note);
      expect(await state()).toMatch(/filename="note.txt".*A note/s);
    },
  },
};
