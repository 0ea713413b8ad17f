import type { World } from '../bindings/world.js';
import type { DocumentImpl } from '../dom/document.js';
import type { ElementImpl } from '../dom/element.js';
import type { EventImpl } from '../dom/event.js';
import type { EventTargetImpl } from '../dom/event-target.js';
import { CLICK_TYPES } from '../dom/event-target.js';
import { nodeOf, nodeOrNull } from '../dom/node-table.js';
import { resolveIn } from '../fetch/exchange.js';
import { host } from '../host.js';
import { windowById } from '../script/scopes.js';
import { incumbent } from '../script/stack.js';
import { CustomElementRegistryImpl } from './custom-elements/registry.js';
import { compileHandler } from './event-handlers.js';
import { GlobalScope } from './global-scope.js';
import {
  type FrameReference,
  frameCount,
  frameOrNull,
  type MessageTarget,
  navigateFrame,
  postToFrame,
} from './window-proxy.js';

export class WindowImpl extends GlobalScope {
  readonly frameId = host.frameOfWindow(this.id);
  status = '';
  private readonly ownOrigin = host.origin(this.id);
  private ownDocument: DocumentImpl | undefined;
  private registry: CustomElementRegistryImpl | undefined;

  constructor(id: number, world: World) {
    super(id, world);
    this.takeDocument();
  }

  protected override listenersChanged(type: string): void {
    if (CLICK_TYPES.includes(type) && !this.isDiscarded) host.setClickable(this.document.nodeId, true);
  }

  get window(): WindowImpl {
    return this;
  }

  get self(): WindowImpl {
    return this;
  }

  get frames(): WindowImpl {
    return this;
  }

  get document(): DocumentImpl {
    return (this.isDiscarded ? this.successor.ownDocument : this.ownDocument) as DocumentImpl;
  }

  get customElements(): CustomElementRegistryImpl {
    this.registry ??= new CustomElementRegistryImpl(this);
    return this.registry;
  }

  get event(): EventImpl | undefined {
    return this.currentEvent;
  }

  get name(): string {
    return host.frameName(this.id);
  }

  set name(name: string) {
    host.setFrameName(this.id, name);
  }

  get length(): number {
    return frameCount(this.frameId);
  }

  get closed(): boolean {
    return !host.windowOfFrame(this.frameId);
  }

  get top(): FrameReference | null {
    return frameOrNull(host.relatedFrame(this.frameId, 'top'));
  }

  get parent(): FrameReference | null {
    return frameOrNull(host.relatedFrame(this.frameId, 'parent'));
  }

  get opener(): unknown {
    return frameOrNull(host.relatedFrame(this.frameId, 'opener'));
  }

  set opener(value: unknown) {
    if (value === null) host.disownOpener(this.id);
    else this.world.define(this.world.global, 'opener', value, true);
  }

  get frameElement(): ElementImpl | null {
    return nodeOrNull(host.frameElement(this.id));
  }

  /** A script that kept this window across a navigation of its frame sees the next one's document and location. */
  get successor(): WindowImpl {
    const id = host.successorOf(this.frameId, this.ownOrigin);
    return id ? windowById(id) : this;
  }

  get hasCustomElements(): boolean {
    return this.registry !== undefined;
  }

  /** https://html.spec.whatwg.org/#window-open-steps */
  open(url: string, target: string, features: string): FrameReference | null {
    const keepsOpener = !/\b(noopener|noreferrer)\b(?!\s*=\s*(0|no|false))/i.test(features);
    const frameId = host.chooseFrame(
      this.id,
      target || '_blank',
      keepsOpener,
      (url && resolveIn(this, url)) || 'about:blank',
    );
    if (frameId && url !== '' && url !== 'about:blank') navigateFrame(this, frameId, url, 'push');
    return keepsOpener ? frameOrNull(frameId) : null;
  }

  close(): void {
    this.queueTask(() => host.closeFrame(this.frameId));
  }

  stop(): void {
    host.stopLoading(this.id);
  }

  focus(): void {
    // No window is ever in front of another here.
  }

  blur(): void {
    // The standard gives this method nothing to do.
  }

  alert(message = ''): void {
    host.dialog(this.id, 'alert', message, '');
  }

  confirm(message: string): boolean {
    return host.dialog(this.id, 'confirm', message, '') !== null;
  }

  prompt(message: string, defaultText: string): string | null {
    return host.dialog(this.id, 'prompt', message, defaultText);
  }

  print(): void {
    host.warn('DIALOG', 'the page opened a dialog, which was dismissed: print("")');
  }

  postMessage(message: unknown, target: MessageTarget, transfer?: object[]): void {
    const source = incumbent(this);
    // Only a window of the same origin can be holding this object, whatever ran last.
    postToFrame(host.isSameOrigin(source.id, this.id) ? source : this, this.frameId, message, target, transfer);
  }

  /** Reads the window's document from the host, which changes it once if the first was a frame's blank one. */
  takeDocument(): void {
    this.ownDocument = nodeOf(host.documentOfWindow(this.id));
  }

  override setHandler(type: string, value: unknown): void {
    this.readBodyHandlers();
    super.setHandler(type, value);
  }

  override getHandler(type: string): ReturnType<GlobalScope['getHandler']> {
    this.readBodyHandlers();
    return super.getHandler(type);
  }

  override eventTargets(): EventTargetImpl[] {
    this.readBodyHandlers();
    return [this];
  }

  override compileHandler(type: string, source: string): object | null {
    return compileHandler(this.document, null, type, source);
  }

  protected override scrollsPassively(): boolean {
    return true;
  }

  protected override violationTarget(): EventTargetImpl {
    return this.document;
  }

  /** The body's attributes set some of the window's handlers, and are read when the body gets its object. */
  private readBodyHandlers(): void {
    nodeOrNull(host.body(this.document.nodeId));
  }
}
