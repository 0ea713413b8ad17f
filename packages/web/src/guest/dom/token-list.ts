import { Facet } from '../../bridge/handles.js';
import { wrapAsHandle } from '../bindings/handles.js';
import { Impl } from '../bindings/impl.js';
import type { World } from '../bindings/world.js';
import { host } from '../host.js';
import type { ElementImpl } from './element.js';

const HYPERLINK_TYPES = 'noreferrer noopener opener';
const SUPPORTED: Record<string, string | undefined> = {
  'link rel': 'stylesheet alternate preload modulepreload',
  'a rel': HYPERLINK_TYPES,
  'area rel': HYPERLINK_TYPES,
  'form rel': HYPERLINK_TYPES,
  'iframe sandbox': 'allow-forms allow-modals allow-popups allow-same-origin allow-scripts allow-top-navigation',
};

export class DOMTokenListImpl extends Impl {
  private text: string | null = null;
  private parsed: readonly string[] = [];

  constructor(
    private readonly element: ElementImpl,
    private readonly attribute: string,
  ) {
    super();
  }

  get length(): number {
    return this.tokens().length;
  }

  get value(): string {
    return this.element.attribute(this.attribute) ?? '';
  }

  set value(value: string) {
    this.element.setOrRemove(this.attribute, value);
  }

  item(index: number): string | null {
    return this.tokens()[index] ?? null;
  }

  contains(token: string): boolean {
    return host.hasToken(this.element.nodeId, this.attribute, token);
  }

  add(...tokens: string[]): void {
    this.edit('add', tokens);
  }

  remove(...tokens: string[]): void {
    this.edit('remove', tokens);
  }

  toggle(token: string, force: boolean | undefined): boolean {
    return host.toggleToken(this.element.nodeId, this.attribute, token, force ?? null);
  }

  replace(token: string, replacement: string): boolean {
    const has = this.contains(token);
    this.edit(has ? 'replace' : 'check', [token, replacement]);
    return has;
  }

  supports(token: string): boolean {
    const supported = SUPPORTED[`${this.element.localName} ${this.attribute}`];
    if (!supported) throw new TypeError('This attribute defines no supported tokens.');
    return supported.split(' ').includes(token.toLowerCase());
  }

  override wrapIn(world: World): object {
    return this.attribute === 'class'
      ? wrapAsHandle(world, this, this.element.nodeId | Facet.ClassList)
      : world.createWrapper(this);
  }

  private tokens(): readonly string[] {
    const text = this.element.attribute(this.attribute);
    if (text !== this.text) this.parsed = [...new Set(text?.match(/[^\t\n\f\r ]+/g))];
    this.text = text;
    return this.parsed;
  }

  private edit(how: 'add' | 'remove' | 'replace' | 'check', tokens: readonly string[]): void {
    host.editTokens(this.element.nodeId, this.attribute, how, JSON.stringify(tokens));
  }
}
