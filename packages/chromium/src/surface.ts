import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { LbError } from '@lb/core';
import type { Aim, Box, Input, Surface } from '@lb/core/engine';
import { isContentEditable, NONE, type NodeId, optionsOf } from '@lb/dom';
import { type PageSource, semanticTree } from '@lb/semantic';
import { Chooser } from './chooser.js';
import { catchUp, elementAt, focus, paste, pick, pointOf, reveal, styleOf, write } from './in-page/elements.js';
import { type Captured, type CapturedDocument, capture } from './mirror/capture.js';
import { Mirror } from './mirror/mirror.js';
import { Mouse } from './mouse.js';
import { type CDPSession, callIn, ifPossible, isGone, ownWorld, unlessGone } from './protocol.js';
import type { Tab } from './tab.js';
import { type Call, LATE } from './time/call.js';
import { Settling } from './time/settling.js';

const POLL_MS = 50;
/** What a wait's last look at the page is given, even if that takes it past its time. */
const LOOK_MS = 1000;
const KEY_EVENTS = { down: 'keyDown', rawDown: 'rawKeyDown', char: 'char', up: 'keyUp' } as const;

const movesCaret = (input: Input) =>
  input.kind === 'focus' || (input.kind === 'key' && input.type === 'up' && input.key === 'Enter');

/** A browser's own page for a failed load is not the site's content. It goes by the address that failed. */
function emptied(top: CapturedDocument, url: string): CapturedDocument {
  const prune = (node: Captured): Captured => ({
    ...node,
    children: /^(head|body)$/i.test(node.name) ? [] : node.children.map(prune),
  });
  return { ...top, url, root: prune(top.root) };
}

/** Reads a page through a mirror of it, and acts on it through the protocol. */
export class ChromiumSurface implements Surface {
  readonly tree = semanticTree;
  private mirror: Mirror;
  private readonly mouse: Mouse;
  private readonly chooser: Chooser;
  /** The call whose wait has just ended on a copy of the page, which its next read can use. */
  private copiedFor: Call | undefined;

  constructor(private readonly tab: Tab) {
    this.mirror = new Mirror('', tab.settings.lastRef ?? 0);
    this.mouse = new Mouse(tab);
    this.chooser = new Chooser(tab);
  }

  get viewport(): Surface['viewport'] {
    return this.tab.settings.viewport;
  }

  async read<T>(work: (source: PageSource) => T): Promise<T> {
    const { tab } = this;
    const isCopied = this.copiedFor === tab.call;
    this.copiedFor = undefined;
    if (isCopied) return work(this.mirror);
    const startedAt = performance.now();
    let top: CapturedDocument | undefined;
    for (let tries = 1; !top; tries++) {
      if (tab.hasClosedItself) return work({ dom: this.mirror.dom, document: this.mirror.dom.createDocument() });
      if (tab.loss) throw tab.loss;
      try {
        [top] = await tab.call.within(Promise.all([this.captureFrom(tab.session, tab.id), tab.worlds.ask(false)]));
      } catch (error) {
        // The page navigated while it was being read.
        if (!isGone(error) || tries === 5) throw error;
        await sleep(POLL_MS);
      }
    }
    const identity = `${tab.loading.documents} ${top.root.backendId}`;
    if (identity !== this.mirror.identity) this.mirror = new Mirror(identity, this.mirror.dom.refs.count);
    this.mirror.update(top.url.startsWith('chrome-error:') ? emptied(top, tab.state.url) : top, tab.settings.scripts);
    if (!top.scroll)
      tab.warn('NO_LAYOUT', 'this browser tells nothing of its layout, so only the markup decides what is hidden');
    tab.verdict.examine(this.mirror, startedAt);
    return work(this.mirror);
  }

  setWarning(code: string, message: string | undefined): void {
    this.tab.verdict.log.retract(code);
    if (message) this.tab.warn(code, message);
  }

  async style(element: NodeId, property: string): Promise<string> {
    return (await this.callOn(element, styleOf, [property])).value;
  }

  box(element: NodeId): Box | null {
    const rect = this.mirror.captured.get(element)?.drawn?.rect;
    if (!rect) return null;
    const origin = this.framesAround(element).reduce((sum, { x, y }) => ({ x: sum.x + x, y: sum.y + y }), {
      x: 0,
      y: 0,
    });
    return { ...rect, x: rect.x + origin.x, y: rect.y + origin.y };
  }

  async reveal(element: NodeId): Promise<boolean> {
    // A frame in another process learns its size and place only once it has been in view.
    const frames = this.framesAround(element).reverse();
    for (const frame of frames) if ((await this.callOn(frame.element, reveal)).value) await sleep(2 * POLL_MS);
    return (await this.callOn(element, reveal)).value || frames.length > 0;
  }

  async aim(element: NodeId): Promise<Aim | null> {
    if (this.framesAround(element).length > 0) await this.read(() => undefined);
    let point: { x: number; y: number } | null = (await this.callOn(element, pointOf)).value;
    if (!point) return null;
    let hit = await this.hitTest(element, point);
    for (const frame of this.framesAround(element)) {
      point = { x: point.x + frame.x, y: point.y + frame.y };
      const above = await this.hitTest(frame.element, point);
      if (above !== frame.element) hit = above;
    }
    return hit ? { ...point, hit } : null;
  }

  async input(inputs: readonly Input[], gapMs: number): Promise<void> {
    const { tab } = this;
    const { call } = tab;
    const editor = tab.settings.scripts ? this.editorOf(inputs) : NONE;
    try {
      for (const [index, input] of inputs.entries()) {
        if (index > 0 && input.kind === 'mouse') await sleep(gapMs);
        call.throwIfCancelled();
        // An input may close its own page, which then never answers.
        await call.within(unlessGone(this.give(input)));
        tab.actedAt = performance.now();
        if (editor && index < inputs.length - 1 && movesCaret(input))
          await call.within(unlessGone(this.callOn(editor, catchUp)));
      }
    } catch (error) {
      this.mouse.forget();
      throw error;
    }
  }

  takeChooser(): Promise<NodeId> {
    return this.chooser.take(this.mirror.dom, this.mirror.document);
  }

  async write(html: string): Promise<void> {
    const { session, id, call } = this.tab;
    call.throwIfCancelled();
    const isSet = await ifPossible(session.send('Page.setDocumentContent', { frameId: id, html }));
    if (isSet === undefined) await callIn(session, await ownWorld(session, id), write, [html]);
  }

  async enableScripts(): Promise<boolean> {
    const { tab } = this;
    if (tab.settings.scripts) return false;
    tab.settings = { ...tab.settings, scripts: true };
    await tab.session.send('Emulation.setScriptExecutionDisabled', { value: false });
    return true;
  }

  async settle(): Promise<boolean> {
    this.copiedFor = undefined;
    const settling = new Settling(this.tab, () => this.read(() => undefined));
    const isSettled = await settling.run();
    if (settling.endedOnLook) this.copiedFor = this.tab.call;
    return isSettled;
  }

  until(test: (source: PageSource) => boolean, timeout?: number): Promise<boolean> {
    return this.poll(() => this.read(test), timeout);
  }

  idle(timeout?: number): Promise<boolean> {
    const { worlds, traffic } = this.tab;
    return this.poll(() => worlds.ask(false).then(() => traffic.isIdle), timeout);
  }

  /** A wait with a timeout of its own takes nothing from the call's. */
  private async poll(isDone: () => Promise<boolean>, timeout?: number): Promise<boolean> {
    const { tab } = this;
    const { call } = tab;
    const { left } = call;
    const until = performance.now() + (timeout ?? left);
    if (timeout !== undefined) call.deadline += timeout;
    try {
      for (;;) {
        const askedAt = performance.now();
        const answer = !tab.loading.isNavigating && (await call.within(isDone(), Math.max(until, askedAt + LOOK_MS)));
        if (answer && answer !== LATE) return true;
        if (performance.now() >= until) return false;
        await call.sleep(Math.min(POLL_MS, until - performance.now()));
      }
    } finally {
      if (timeout !== undefined) call.deadline = performance.now() + left;
    }
  }

  /** The document of the editable content that some inputs go to, if they do. Its nodes may not outlast them. */
  private editorOf([first]: readonly Input[]): NodeId {
    const { dom, captured } = this.mirror;
    if (first?.kind !== 'focus' && first?.kind !== 'key') return NONE;
    const element =
      first.kind === 'focus' ? first.element : [...captured].findLast(([, { state }]) => state?.focus)?.[0];
    return element && isContentEditable(dom, element) ? dom.owner(element) : NONE;
  }

  private async give(input: Input): Promise<unknown> {
    const { session, context } = this.tab;
    switch (input.kind) {
      case 'mouse':
        return this.mouse.give(input);
      case 'key': {
        const { key, code, keyCode, text, location, modifiers } = input;
        return session.send('Input.dispatchKeyEvent', {
          type: KEY_EVENTS[input.type],
          key,
          code,
          windowsVirtualKeyCode: keyCode,
          text: text || undefined,
          location,
          modifiers,
        });
      }
      case 'text':
        return session.send('Input.insertText', { text: input.text });
      case 'paste':
        return this.paste(input.element, input.text);
      case 'focus':
        return this.callOn(input.element, focus, [input.caret]);
      case 'pick':
        return this.callOn(input.element, pick, [input.value]);
      case 'options': {
        const all = optionsOf(this.mirror.dom, input.element);
        return this.callOn(input.element, pick, [input.options.map((option) => all.indexOf(option))]);
      }
      case 'files': {
        const shared = fs.mkdtempSync(path.join(context.folder, 'upload-'));
        const written = input.files.map(({ name, bytes, path: inFolder }, index) => {
          const file = path.join(shared, inFolder ?? `${index}/${path.basename(name)}`);
          fs.mkdirSync(path.dirname(file), { recursive: true });
          fs.writeFileSync(file, bytes);
          return inFolder === undefined ? file : path.join(shared, inFolder.split('/')[0]);
        });
        const files = [...new Set(written)];
        const { taken } = this.chooser;
        this.chooser.taken = undefined;
        const { session, backendNodeId } = taken?.element === input.element ? taken : this.locate(input.element);
        return session.send('DOM.setFileInputFiles', { files, backendNodeId });
      }
      default:
        throw new LbError('UNSUPPORTED', `a real browser takes no ${input.kind} input from lb`);
    }
  }

  /** The machine's clipboard is left alone, so the event is not trusted. Unless the page takes it, the text is entered. */
  private async paste(element: NodeId, text: string): Promise<void> {
    const { value: proceeds } = await this.callOn(element, paste, [text]);
    if (proceeds) await this.tab.session.send('Input.insertText', { text });
  }

  private async captureFrom(session: CDPSession, frameId: string): Promise<CapturedDocument> {
    const [{ top, nodes }, traits] = await Promise.all([capture(session, frameId), this.tab.worlds.traitsIn(session)]);
    for (const [id, own] of traits) Object.assign(nodes.get(id) ?? {}, { traits: own });
    const attach = async ([id, remote]: [string, CDPSession]) => {
      if (remote.detached) this.tab.remoteFrames.delete(id);
      if (remote.detached || remote === session) return;
      // Only the session whose document holds the frame knows its owner.
      const owner = await session.send('DOM.getFrameOwner', { frameId: id }).catch(() => undefined);
      const element = owner && nodes.get(owner.backendNodeId);
      if (element) element.content = await unlessGone(this.captureFrom(remote, id));
    };
    await Promise.all([...this.tab.remoteFrames].map(attach));
    return top;
  }

  /** From the inside out, each with where its content starts in its own document's viewport. */
  private framesAround(node: NodeId): { element: NodeId; x: number; y: number }[] {
    const { dom, documents, captured } = this.mirror;
    const element = documents.get(dom.owner(node))?.element;
    const drawn = element && captured.get(element)?.drawn;
    if (!drawn) return [];
    const [left, top] = (['Left', 'Top'] as const).map(
      (side) => Number.parseFloat(drawn.styles[`border${side}`]) + Number.parseFloat(drawn.styles[`padding${side}`]),
    );
    return [{ element, x: drawn.rect.x + left, y: drawn.rect.y + top }, ...this.framesAround(element)];
  }

  private async hitTest(target: NodeId, { x, y }: { x: number; y: number }): Promise<NodeId> {
    const { objectId } = await this.callOn(target, elementAt, [x, y], { objectGroup: 'lb' });
    if (!objectId) return NONE;
    const { node } = await this.locate(target).session.send('DOM.describeNode', { objectId });
    const find = () => this.mirror.nodeOf(this.mirror.dom.owner(target), node.backendNodeId);
    return find() || this.read(find);
  }

  private locate(element: NodeId) {
    const { dom, documents, captured } = this.mirror;
    const [document, node] = [documents.get(dom.owner(element)), captured.get(element)];
    if (!document || !node) throw new LbError('STALE_REF', 'the page removed the element while it was being acted on');
    return { session: document.session, frameId: document.frameId, backendNodeId: node.backendId };
  }

  private async callOn(element: NodeId, run: (...args: never[]) => unknown, args?: unknown[], options?: object) {
    const { session, frameId, backendNodeId } = this.locate(element);
    const { object } = await session.send('DOM.resolveNode', {
      backendNodeId,
      objectGroup: 'lb',
      ...(await ownWorld(session, frameId)),
    });
    return callIn(session, { objectId: object.objectId as string }, run, args, options);
  }
}
