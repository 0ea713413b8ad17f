import { expect, test } from 'vitest';
import { serve } from '../../../packages/core/test/server.js';
import { run } from './run.js';

const onEmscripten = (url, ...flags) => run([url, '--engine', 'quickjs-emscripten', ...flags]);

test("quickjs-emscripten runs modules, frames and requests, on the page's clock", async () => {
  const { origin } = await serve({
    '/': `<body><iframe srcdoc="<script>word = 'a\\0\\ud800'</script>"></iframe><script type=module>
      import { price } from '/price.js';
      const [bytes, started] = [await (await fetch('/price.js')).arrayBuffer(), Date.now()];
      await new Promise((resolve) => setTimeout(resolve, 2000));
      const link = Object.assign(document.createElement('a'), { title: frames[0].word });
      let refusal;
      try { link.append(link); } catch (error) { refusal = error instanceof DOMException && error.name; }
      document.body.append([price, bytes.byteLength, Date.now() - started >= 2000, link.title === frames[0].word, refusal].join(' '));
    </script>`,
    '/price.js': 'export const price = 39',
  });
  const { out, err } = await onEmscripten(origin, '--clock', 'virtual');
  expect(err).toBe('');
  expect(out).toContain('39 23 true true HierarchyRequestError');
});

test.each([
  ['for (;;) try { for (;;); } catch {}', ['--timeout', '1'], 'ran out of time'],
  ['new Date()', ['--time-zone', 'Pacific/Chatham'], 'cannot give a page the time zone Pacific/Chatham'],
])('quickjs-emscripten says why it stopped %s', async (script, flags, cause) => {
  const { out, err } = await onEmscripten(`data:text/html,<script>${script}</script><p>Rest`, ...flags);
  expect(out).toContain('Rest');
  expect(err).toContain(cause);
});
