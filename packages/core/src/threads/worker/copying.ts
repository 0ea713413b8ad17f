// Takes a snapshot of a tab in its worker, and puts a tab back from one in the best way that works.
import { titleOf } from '@lb/dom';
import type { Replaced, Replacement, Restoration, TabCapture } from '../../history/capture.js';
import { documentsOf, fillControls, firstDifference, hashOf } from '../../history/content.js';
import { buildOf, pack, unpack } from '../../history/packing.js';
import { Player } from '../../history/player.js';
import { argumentsOf, type Entry } from '../../history/tape.js';
import { faultOf, LbError } from '../../model/errors.js';
import type { Call, WindowCalls } from '../calls.js';
import { realNow } from '../real-time.js';
import type { PageHost } from './page-host.js';
import type { Seat } from './seat.js';

const documentsIn = ({ group, journal }: PageHost, window: number) =>
  documentsOf(group, group.window(window).document, (text) => journal.hide(text));

export const digestOf = (host: PageHost, window: number): string => hashOf(documentsIn(host, window));

const hasImage = ({ group, pipeline }: PageHost) => pipeline.stages.scriptEngine.baseImage || !group.hasRealm;

export function captureOf(host: PageHost, window: number): TabCapture {
  const { group, journal } = host;
  const { stages } = host.pipeline;
  const top = group.window(window);
  const documents = documentsIn(host, window);
  const layout = group.layoutOf(top.document);
  const { left = 0, top: down = 0 } =
    layout?.hasGeometry && !group.isLayoutCutOff ? layout.scrollMetrics(top.document) : {};
  return {
    hash: hashOf(documents),
    url: documents[0].url,
    title: journal.hide(titleOf(top.dom, top.document)),
    window: host.indexOf(window),
    content: { documents, scroll: [left, down] },
    standing: journal.hide({ kind: 'start', ...host.standing(top) }),
    recording: journal.past.lineage,
    image: hasImage(host)
      ? { build: buildOf(stages.scriptEngine), packed: pack(host.save(), stages.scriptEngine) }
      : null,
  };
}

export function copyOf(host: PageHost, window: number): Replacement {
  if (hasImage(host)) return { image: host.save(), window: host.indexOf(window) };
  return { capture: captureOf(host, window), secrets: Object.fromEntries(host.journal.past.typed), isFork: true };
}

/** Gives why the result is not the stored page, if it is not. */
async function rebuild(
  seat: Seat,
  capture: TabCapture,
  tape: Entry[],
  secrets: Readonly<Record<string, string>>,
): Promise<string | undefined> {
  const player = new Player(tape);
  const host = seat.install(player.start, player);
  host.setRebuilding(true);
  for (const call of player.calls) {
    const asked = { command: call.command, args: argumentsOf(call, secrets) } as Call<keyof WindowCalls>;
    seat.limit.start();
    await host.driver.arrive(asked.command, realNow());
    const window = host.group.windows[call.window];
    if (!window) return 'a popup did not open again';
    // A call that failed when it was made fails again, and only the end is judged.
    await host.perform(window.id, asked).catch(faultOf);
  }
  seat.limit.start();
  if (capture.standing.options.clock === 'real') await host.driver.playOn(capture.standing.from.now);
  const window = host.group.windows[capture.window];
  const documents = window ? documentsIn(host, window.id) : [];
  return hashOf(documents) === capture.hash
    ? undefined
    : (player.divergence ?? firstDifference(capture.content.documents, documents));
}

async function assemble(seat: Seat, { standing, content: { documents, scroll } }: TabCapture): Promise<void> {
  const host = seat.install({ ...standing, options: { ...standing.options, scripts: false } });
  const { group, driver, outside, journal } = host;
  const { top } = group;
  host.player = undefined;
  host.setRebuilding(true);
  outside.markup = new Map(documents.toReversed().map(({ url, html }) => [url.split('#')[0], html]));
  seat.limit.start();
  if (documents[0].url.startsWith('about:')) top.setContent(documents[0].html);
  else top.reload();
  await driver.run(top);
  outside.markup = undefined;
  journal.past.lineage = null;
  fillControls(group, top.document, documents);
  const layout = group.layoutOf(top.document);
  if (layout?.hasGeometry) layout.scrollTo(top.document, ...scroll);
  group.configure({ scripts: standing.options.scripts });
}

async function restore(
  seat: Seat,
  { capture, secrets, isFork }: Extract<Replacement, { capture: unknown }>,
): Promise<Restoration> {
  const { image, recording } = capture;
  let reason = image ? 'its image is from another build of lb' : 'it has no image';
  if (image?.build === buildOf(seat.scriptEngine)) {
    try {
      seat.install(unpack(image.packed, seat.scriptEngine));
      return { way: 'image' };
    } catch (error) {
      reason = `its image cannot be read here (${faultOf(error).message})`;
    }
  }
  const failure = recording ? await rebuild(seat, capture, recording, secrets) : 'it has no recording';
  if (failure === undefined) return { way: 'replay', reason };
  const why = recording ? `its replay diverged: ${failure}` : failure;
  // Markup with no scripts running would be no fork.
  if (isFork) throw new LbError('UNSUPPORTED', `this page can be forked only by replay, and ${why}`);
  await assemble(seat, capture);
  return { way: 'markup', reason: `${reason}, and ${why}` };
}

export async function replace(seat: Seat, replacement: Replacement): Promise<Replaced> {
  const refs = (seat.host as PageHost).group.dom.refs.count;
  const isCopy = 'image' in replacement;
  if (isCopy) seat.install(replacement.image);
  const restoration = isCopy ? ({ way: 'image' } as const) : await restore(seat, replacement);
  const host = seat.host as PageHost;
  const { windows } = host.group;
  const { id } = windows[isCopy ? replacement.window : replacement.capture.window] ?? windows[0];
  host.setRebuilding(false);
  if (!isCopy && replacement.isFork)
    host.group.warn(
      'FORKED_BY_REPLAY',
      "this engine's heap cannot be copied, so the fork ran the page's recording again",
    );
  seat.limit.start();
  seat.anchor();
  await host.driver.arrive('reconnect', realNow());
  await host.perform(id, { command: 'reconnect', args: [{ refs, holdsWrites: replacement.holdsWrites }] });
  return {
    ...restoration,
    secrets: host.journal.past.typed.map(([, text]) => text),
    window: id,
    windows: new Map(host.group.windows.map((top) => [top.id, host.stateOf(top)])),
  };
}
