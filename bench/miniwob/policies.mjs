// A policy gets the goal, the first outline and the tools. It acts by the refs in their answers, and runs no script.

const LINE = /^ *[-+~] (\w+)(?: ("(?:[^"\\]|\\.)*"))?((?: \[[^\]]*\])*)(?: [/#]\S*)?(?:: (.*))?$/gm;

function nodesOf(text) {
  return [...text.matchAll(LINE)].map(([, role, name = '""', marks, value = '']) => ({
    role,
    name: JSON.parse(name),
    marks,
    ref: /ref=(\w+)/.exec(marks)?.[1],
    value: /^".*\\n.*"$/.test(value) ? JSON.parse(value) : value,
  }));
}

/** What a policy works with. `look` reads the outline again. */
function player({ use, outline, goal }) {
  const self = {
    goal,
    quoted: [...goal.matchAll(/"(.*?)"/g)].map(([, text]) => text),
    nodes: nodesOf(outline),
    use,
    look: async () => (self.nodes = nodesOf(await use('snapshot'))),
    all: (role) => self.nodes.filter((node) => node.role === role),
    named: (name, role) =>
      self.nodes.findLast((node) => node.ref && node.name === name && (!role || node.role === role)),
    texts: () =>
      self
        .all('text')
        .slice(1)
        .map(({ value }) => value),
    click: (node) => use('click', { target: node.ref }),
    type: (node, text) => use('type', { target: node.ref, text }),
    submit: () => self.click(self.nodes.findLast(({ ref, name }) => ref && /^(submit|login|ok)$/i.test(name))),
    async answer(text, role = 'textbox') {
      await self.type(self.all(role).at(-1), `${text}`);
      return self.submit();
    },
    async fill(values, fields = self.all('textbox')) {
      await use('fill_form', { fields: values.map((value, index) => ({ target: fields[index].ref, value })) });
      await self.submit();
    },
    row: (key) =>
      self
        .all('row')
        .map(({ value }) => value.split(' | '))
        .find(([first]) => first === key)[1],
    ordinals: [...goal.matchAll(/(\d+)(?:st|nd|rd|th)/g)].map(([, number]) => number - 1),
  };
  return self;
}

const listed = (goal) =>
  /^Select (.*?)(?: from the.*)? and click/
    .exec(goal)[1]
    .split(', ')
    .filter((name) => name !== 'nothing');
const clickQuoted = (p) => p.click(p.named(p.quoted[0]));
const enterQuoted = (p) => p.answer(p.quoted[0]);
const clickOne = (p) => p.click(p.named(/button (\w+)/.exec(p.goal)[1]));

async function checkListed(p) {
  for (const name of listed(p.goal)) await p.click(p.named(name));
  await p.submit();
}

async function selectListed(p) {
  await p.use('select_option', { target: [...p.all('listbox'), ...p.all('combobox')][0].ref, values: listed(p.goal) });
  await p.submit();
}

async function findLinkInTabs(p) {
  for (const tab of p.all('tab')) {
    if (p.named(p.quoted[0], 'generic')) break;
    if (!tab.marks.includes('expanded')) await p.click(tab);
    await p.look();
  }
  await p.click(p.named(p.quoted[0], 'generic'));
}

async function expandAndSubmit(p) {
  await p.click(p.all('tab')[0]);
  await p.submit();
}

async function autocomplete(p) {
  const [start, end = ''] = p.quoted;
  const offered = nodesOf(await p.type(p.all('textbox')[0], start));
  await p.click(
    offered.find(
      ({ ref, name, value }) =>
        ref && (name || value).startsWith(start) && (name || value).endsWith(end) && name !== 'Tags:',
    ),
  );
  await p.submit();
}

const policies = {
  'ascending-numbers': async (p) => {
    for (const number of '12345') await p.click(p.named(number));
  },
  'buy-ticket': (p) => {
    const durations = p.texts().flatMap(
      (text) =>
        /^(\d+)h (\d+)m/
          .exec(text)
          ?.slice(1)
          .reduce((hours, minutes) => hours * 60 + +minutes) ?? [],
    );
    const costs = /duration/.test(p.goal) ? durations : p.all('button').map(({ name }) => +name.split('$')[1]);
    return p.click(p.all('button')[costs.indexOf(Math[/shortest|cheapest/.test(p.goal) ? 'min' : 'max'](...costs))]);
  },
  'choose-list': selectListed,
  'click-button': clickQuoted,
  'click-checkboxes': checkListed,
  'click-checkboxes-large': checkListed,
  'click-checkboxes-transfer': checkListed,
  'click-collapsible': expandAndSubmit,
  'click-collapsible-2': findLinkInTabs,
  'click-dialog': (p) => p.click(p.named('Close')),
  'click-dialog-2': (p) => p.click(p.named(p.quoted[0] === 'x' ? 'Close' : p.quoted[0])),
  'click-link': clickQuoted,
  'click-menu-2': async (p) => {
    await p.click(p.named('Menu'));
    const items = (await p.look()).filter(({ role }) => role === 'menuitem');
    await p.use('hover', { target: items.find(({ name }) => name.startsWith('Playback')).ref });
    await p.look();
    await p.click(p.named(p.quoted[1], 'menuitem'));
  },
  'click-option': checkListed,
  'click-scroll-list': selectListed,
  'click-tab': (p) => p.click(p.named(/Tab #\d/.exec(p.goal)[0], 'link')),
  'click-tab-2': findLinkInTabs,
  'click-tab-2-hard': findLinkInTabs,
  'click-test': (p) => p.click(p.all('button')[0]),
  'click-test-2': clickOne,
  'copy-paste': (p) => {
    const [empty, full] = p.all('textbox').sort((a, b) => a.value.length - b.value.length);
    return p.fill([full.value], [empty]);
  },
  'copy-paste-2': (p) => p.answer(p.all('textbox')[p.ordinals[0]].value),
  'enter-date': (p) => p.answer(p.goal.replace(/.*(\d\d)\/(\d\d)\/(\d{4}).*/, '$3-$1-$2'), 'date'),
  'enter-password': (p) => p.fill([p.quoted[0], p.quoted[0]]),
  'enter-text': enterQuoted,
  'enter-text-2': (p) => p.answer(/upper/.test(p.goal) ? p.quoted[0].toUpperCase() : p.quoted[0].toLowerCase()),
  'enter-text-dynamic': enterQuoted,
  'enter-time': (p) => {
    const [, hour, minute, half] = /(\d+):(\d+) (\w)M/.exec(p.goal);
    return p.answer(`${`${(hour % 12) + (half === 'P' ? 12 : 0)}`.padStart(2, '0')}:${minute}`, 'inputtime');
  },
  'find-word': (p) =>
    p.answer(
      p
        .texts()[0]
        .split(' ')
        .at(p.ordinals[0] ?? -1)
        .replace(/\W/g, ''),
    ),
  'focus-text': (p) => p.click(p.all('textbox')[0]),
  'focus-text-2': (p) => p.click(p.all('textbox')[p.ordinals[0]]),
  'form-sequence-2': async (p) => {
    await p.click(p.all('radio')[p.ordinals[0]]);
    await p.fill(p.quoted, [p.all('textbox')[p.ordinals[1]]]);
  },
  'generate-number': async (p) => {
    const [, bound] = /than (\d+)/.exec(p.goal) ?? [];
    const suits = (n) => (bound ? (/greater/.test(p.goal) ? n > bound : n < bound) : n % 2 === +/odd/.test(p.goal));
    for (let tries = 0; tries < 100 && !suits(Number.parseInt(p.texts()[0], 10)); tries++) {
      await p.click(p.named('Generate'));
      await p.look();
    }
    await p.submit();
  },
  'guess-number': async (p) => {
    for (let guess = 0; guess < 10; guess++) if (/Correct|START/.test(await p.answer(guess, 'spinbutton'))) break;
  },
  'login-user': (p) => p.fill(p.quoted),
  'multi-orderings': (p) => {
    const [, Genre, Director, Year] = /for (.*) movies directed by (.*) from year (\d+)/.exec(p.goal);
    return p.fill(p.all('row').map(({ value }) => ({ Genre, Director, Year })[/\w+/.exec(value)]));
  },
  'odd-or-even': async (p) => {
    for (const [index, number] of p.texts().slice(0, 3).entries())
      await p.click(p.all('button')[2 * index + (number % 2 ? 0 : 1)]);
    await p.submit();
  },
  'phone-book': async (p) => {
    const [, name, what] = /Find (.*) in the contact book and click on their (\w+)/.exec(p.goal);
    while (p.all('heading')[0].name !== name) {
      await p.click(p.named('>'));
      await p.look();
    }
    await p.click(p.all('link')[['phone', 'email', 'address'].indexOf(what)]);
  },
  'read-table': (p) => p.answer(p.row(/value of (.*) into/.exec(p.goal)[1])),
  'read-table-2': (p) =>
    p.fill(
      p
        .texts()
        .slice(0, 2)
        .map((label) => p.row(label.slice(0, -1))),
    ),
  'scroll-text': (p) =>
    p.answer(
      p
        .all('textbox')[0]
        .value.trim()
        .split(/\s+/)
        .at(/last/.test(p.goal) ? -1 : 0)
        .replace(/\W/g, ''),
    ),
  'simple-algebra': (p) => {
    const [left, sign, right, , result] = p.texts()[0].split(' ');
    return p.answer(
      sign === '+' ? result - (left === 'x' ? right : left) : left === 'x' ? +result + +right : left - result,
    );
  },
  'simple-arithmetic': (p) => {
    const [left, sign, right] = p.texts()[0].split(' ');
    return p.answer({ '+': +left + +right, '-': left - right, x: left * right }[sign]);
  },
  'text-transform': (p) => p.answer(p.texts()[0].replaceAll(' ', '')),
  'unicode-test': clickQuoted,
  'use-autocomplete': autocomplete,
  'use-spinner': async (p) => {
    const goal = Number(/-?\d+/.exec(p.goal));
    for (let step = 0; step < Math.abs(goal); step++)
      await p.use('press_key', { key: goal > 0 ? 'ArrowUp' : 'ArrowDown', target: p.all('spinbutton')[0].ref });
    await p.submit();
  },
};

export const POLICIES = Object.fromEntries(
  Object.entries(policies).map(([task, policy]) => [task, (given) => policy(player(given))]),
);
