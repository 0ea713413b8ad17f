import type { Box, Facts } from '../engine/commands.js';
import type { Connection } from './connection.js';

/** One element, for as long as it is in the page. Each read is of the element as it is now. It serves as a target. */
export class ElementHandle {
  readonly #connection: Connection;

  /** @internal */
  constructor(
    connection: Connection,
    readonly ref: string,
  ) {
    this.#connection = connection;
  }

  /** In lower case for HTML. */
  tagName(): Promise<string> {
    return this.fact('tag');
  }

  /** That of the document which it is in, which may be a frame's. */
  documentUrl(): Promise<string> {
    return this.fact('documentUrl');
  }

  /** The text that a person sees. */
  text(): Promise<string> {
    return this.fact('text');
  }

  textContent(): Promise<string> {
    return this.fact('textContent');
  }

  /** Its markup, its own tag included. */
  html(): Promise<string> {
    return this.fact('html');
  }

  attributes(): Promise<Record<string, string>> {
    return this.fact('attributes');
  }

  async attribute(name: string): Promise<string | null> {
    const attributes = await this.attributes();
    return Object.hasOwn(attributes, name) ? attributes[name] : null;
  }

  /** Null for an element that is no form control. */
  value(): Promise<string | null> {
    return this.fact('value');
  }

  isChecked(): Promise<boolean> {
    return this.fact('checked');
  }

  isVisible(): Promise<boolean> {
    return this.fact('visible');
  }

  /** The border box in the viewport; null if there is none. */
  box(): Promise<Box | null> {
    return this.fact('box');
  }

  /** What `getComputedStyle` gives for a property such as `background-color`. */
  style(property: string): Promise<string> {
    return this.#connection.call('style', this.ref, property);
  }

  async querySelector(selector: string): Promise<ElementHandle | null> {
    return (await queryHandles(this.#connection, selector, this.ref, 1))[0] ?? null;
  }

  querySelectorAll(selector: string): Promise<ElementHandle[]> {
    return queryHandles(this.#connection, selector, this.ref);
  }

  private fact<Name extends keyof Facts>(name: Name): Promise<Facts[Name]> {
    return this.#connection.call('fact', this.ref, name) as Promise<Facts[Name]>;
  }
}

export async function queryHandles(
  connection: Connection,
  selector: string,
  within?: string,
  limit?: number,
): Promise<ElementHandle[]> {
  const refs = await connection.call('query', selector, within, limit);
  return refs.map((ref) => new ElementHandle(connection, ref));
}
