import CDP from 'chrome-remote-interface';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { ENGINES, startSite } from './site.js';

const site = await startSite();

describe.each(ENGINES)('chrome-remote-interface on $name', async ({ start }) => {
  const server = await start();
  afterAll(() => server.close());

  async function open(path = '/') {
    const where = { host: '127.0.0.1', port: new URL(server.url).port };
    const target = await CDP.New(where);
    const client = await CDP({ ...where, target });
    onTestFinished(() => CDP.Close({ ...where, id: target.id }));
    await client.Page.enable();
    await Promise.all([client.Page.loadEventFired(), client.Page.navigate({ url: site + path })]);
    const evaluate = async (expression, more) =>
      (await client.Runtime.evaluate({ expression, awaitPromise: true, ...more })).result;
    return Object.assign(client, { evaluate });
  }

  test('a navigation is told in order', async () => {
    const client = await open();
    const { Page, Runtime, Network } = client;
    await Promise.all([Runtime.enable(), Network.enable(), Page.setLifecycleEventsEnabled({ enabled: true })]);
    const order = `frameStartedLoading requestWillBeSent responseReceived executionContextsCleared init frameNavigated
      executionContextCreated domContentEventFired DOMContentLoaded loadEventFired load frameStoppedLoading`.split(
      /\s+/,
    );
    const heard = new Set();
    client.on(
      'event',
      ({ method, params }) => params.type === 'Other' || heard.add(params.name ?? method.split('.')[1]),
    );
    await Promise.all([Page.frameStoppedLoading(), Page.navigate({ url: `${site}/search` })]);
    expect([...heard].filter((name) => order.includes(name))).toEqual(order);
  });

  test('a latency too long for a timer still holds a response back', async () => {
    const { Network, evaluate } = await open();
    await Network.enable();
    const speeds = { downloadThroughput: -1, uploadThroughput: -1 };
    await Network.emulateNetworkConditions({ offline: false, latency: 2 ** 32, ...speeds });
    const race = `Promise.race([fetch('/search').then(() => 'came'), new Promise((end) => setTimeout(end, 200, 'held'))])`;
    expect((await evaluate(race)).value).toBe('held');
  });

  test('values are described, held and released', async () => {
    const { Runtime, evaluate } = await open();
    const kinds = [
      '-0',
      '2n',
      'null',
      '[1, 2]',
      'new Map([[1, 2]])',
      '/a/g',
      'document.querySelector("#gift")',
      'new (class Lamp {})()',
    ];
    const described = await Promise.all(kinds.map((expression) => evaluate(expression)));
    expect(described.map(({ type, subtype, description }) => [type, subtype, description].join(' '))).toEqual([
      'number  -0',
      'bigint  2n',
      'object null ',
      'object array Array(2)',
      'object map Map(1)',
      'object regexp /a/g',
      'object node input#gift',
      'object  Lamp',
    ]);
    const { objectId } = await evaluate('({ price: 3, get tax() { return 1 } })');
    const { result } = await Runtime.getProperties({ objectId, ownProperties: true });
    expect(result.map(({ name, value, get }) => [name, value?.value ?? get.type])).toEqual([
      ['price', 3],
      ['tax', 'function'],
    ]);
    await Runtime.releaseObject({ objectId });
    await expect(Runtime.getProperties({ objectId })).rejects.toThrow('Could not find object with given id');
    await expect(evaluate('const loop = {}; loop.loop = loop; loop', { returnByValue: true })).rejects.toThrow(
      'chain is too long',
    );
  });

  test('an exception has its place and its stack', async () => {
    const { Runtime } = await open();
    const expression = 'function buy() {\n  throw new TypeError("sold out")\n}\nbuy()\n//# sourceURL=shop.js';
    const { exceptionDetails } = await Runtime.evaluate({ expression });
    expect(exceptionDetails).toMatchObject({
      text: 'Uncaught',
      lineNumber: 1,
      exception: { subtype: 'error', className: 'TypeError' },
    });
    expect(exceptionDetails.exception.description).toMatch(/^TypeError: sold out\n {4}at buy \(shop\.js:2:\d+\)/);
  });

  test('an isolated world shares the tree and nothing else', async () => {
    const { Page, evaluate } = await open();
    const { frameTree } = await Page.getFrameTree();
    const { executionContextId: contextId } = await Page.createIsolatedWorld({
      frameId: frameTree.frame.id,
      worldName: 'tools',
    });
    await evaluate('window.secret = document.body.mark = 1');
    await evaluate(
      'window.mine = 1; document.body.onclick = (event) => { document.title = [event.target.mark, event instanceof Event] }',
      { contextId },
    );
    expect((await evaluate('[typeof secret, typeof document.body.mark].join()', { contextId })).value).toBe(
      'undefined,undefined',
    );
    const found = `const all = document.querySelectorAll('body'), [body] = all;
      [all instanceof NodeList, all.length, body === document.body, body === all.item(0), typeof body.mark].join()`;
    expect((await evaluate(found, { contextId })).value).toBe('true,1,true,true,undefined');
    expect((await evaluate('document.body.click(); typeof mine + document.title')).value).toBe('undefined,true');
  });

  test('the tree is read, edited and followed', async () => {
    const { DOM, CSS, DOMSnapshot, DOMDebugger, evaluate } = await open();
    const { root } = await DOM.getDocument({ depth: -1 });
    const { nodeId } = await DOM.querySelector({ nodeId: root.nodeId, selector: '#out' });
    const [inserted] = await Promise.all([
      DOM.childNodeInserted(),
      evaluate('out.append(document.createElement("b"))'),
    ]);
    expect([inserted.parentNodeId, inserted.node.nodeName]).toEqual([nodeId, 'B']);
    await DOM.setAttributeValue({
      nodeId,
      name: 'style',
      value: 'width: 50px; height: 20px; padding: 5px; color: red',
    });
    expect((await DOM.getBoxModel({ nodeId })).model).toMatchObject({ width: 60, height: 30 });
    await CSS.enable();
    expect((await CSS.getComputedStyleForNode({ nodeId })).computedStyle).toContainEqual({
      name: 'color',
      value: 'rgb(255, 0, 0)',
    });
    expect((await DOM.performSearch({ query: '//form//button' })).resultCount).toBe(1);
    const { documents, strings } = await DOMSnapshot.captureSnapshot({ computedStyles: ['color'] });
    const { nodes, layout } = documents[0];
    const box = layout.nodeIndex.indexOf(nodes.nodeName.indexOf(strings.indexOf('P')));
    expect([strings[layout.styles[box][0]], layout.bounds[box].slice(2)]).toEqual(['rgb(255, 0, 0)', [60, 30]]);
    const { listeners } = await DOMDebugger.getEventListeners(await evaluate('count'));
    expect(listeners.map(({ type }) => type)).toEqual(['click']);
  });

  test('a response is held, read and replaced', async () => {
    const { Fetch, evaluate } = await open();
    await Fetch.enable({ patterns: [{ urlPattern: '*/search', requestStage: 'Response' }] });
    const text = evaluate('fetch("/search").then((response) => response.text())');
    const { requestId, responseStatusCode } = await Fetch.requestPaused();
    const original = atob((await Fetch.getResponseBody({ requestId })).body);
    await Fetch.fulfillRequest({ requestId, responseCode: 200, body: btoa(original.slice(0, 9).toUpperCase()) });
    expect([responseStatusCode, (await text).value]).toEqual([200, '<!DOCTYPE']);
  });

  test('virtual time runs timers at once, as far as its budget', async () => {
    const { Emulation, evaluate } = await open();
    await Emulation.setVirtualTimePolicy({ policy: 'pause' });
    await evaluate('window.fired = []; for (const ms of [60e3, 600e3]) setTimeout(() => fired.push(ms), ms)');
    await Promise.all([
      Emulation.virtualTimeBudgetExpired(),
      Emulation.setVirtualTimePolicy({ policy: 'advance', budget: 100e3 }),
    ]);
    expect((await evaluate('fired.join()')).value).toBe('60000');
  });

  test('wrong commands get errors', async () => {
    const client = await open();
    await expect(client.send('Page.makeCoffee')).rejects.toThrow("'Page.makeCoffee' wasn't found");
    await expect(client.send('Page.navigate', { url: 5 })).rejects.toThrow('Invalid parameters');
    await expect(client.send('DOM.describeNode', { nodeId: 99_999 })).rejects.toThrow(
      'Could not find node with given id',
    );
    await expect(client.Page.handleJavaScriptDialog({ accept: true })).rejects.toThrow('No dialog is showing');
  });
});
