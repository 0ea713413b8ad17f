import { Impl } from '../bindings/impl.js';
import { domException } from '../webidl/dom-exception.js';
import type { ElementImpl } from './element.js';

const HYPERLINK_TYPES = 'noreferrer noopener opener';
const SUPPORTED: Record<string, string | undefined> = {
  'link rel': 'stylesheet alternate preload modulepreload',
  'a rel': HYPERLINK_TYPES,
  'area rel': HYPERLINK_TYPES,
  'form rel': HYPERLINK_TYPES,
  'iframe sandbox': 'allow-forms allow-modals allow-popups allow-same-origin allow-scripts allow-top-navigation',
};

function validate(...tokens: string[]): void {
  if (tokens.includes('')) throw domException('SyntaxError', 'A token must not be empty.');
  const spaced = tokens.find((token) => /[\t\n\f\r ]/.test(token));
  if (spaced) throw domException('InvalidCharacterError', `The token '${spaced}' contains white space.`);
}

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
    return this.tokens().includes(token);
  }

  add(...tokens: string[]): void {
    for (const token of tokens) validate(token);
    this.update([...this.tokens(), ...tokens]);
  }

  remove(...tokens: string[]): void {
    for (const token of tokens) validate(token);
    this.update(this.tokens().filter((token) => !tokens.includes(token)));
  }

  toggle(token: string, force: boolean | undefined): boolean {
    validate(token);
    const has = this.contains(token);
    if (has && !force) this.remove(token);
    else if (!has && force !== false) this.add(token);
    return force ?? !has;
  }

  replace(token: string, replacement: string): boolean {
    validate(token, replacement);
    if (!this.contains(token)) return false;
    this.update(this.tokens().map((each) => (each === token ? replacement : each)));
    return true;
  }

  supports(token: string): boolean {
    const supported = SUPPORTED[`${this.element.localName} ${this.attribute}`];
    if (!supported) throw new TypeError('This attribute defines no supported tokens.');
    return supported.split(' ').includes(token.toLowerCase());
  }

  private tokens(): readonly string[] {
    const text = this.element.attribute(this.attribute);
    if (text !== this.text) this.parsed = [...new Set(text?.match(/[^\t\n\f\r ]+/g))];
    this.text = text;
    return this.parsed;
  }

  private update(tokens: readonly string[]): void {
    if (this.text === null && tokens.length === 0) return;
    this.parsed = tokens.filter((token, index) => tokens.indexOf(token) === index);
    this.text = this.parsed.join(' ');
    this.value = this.text;
  }
}
