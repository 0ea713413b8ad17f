// https://w3c.github.io/trusted-types/dist/spec/
import { trust } from '../bindings/convert.js';
import { type Callback, current, Impl } from '../bindings/impl.js';
import { unwrap } from '../bindings/slot.js';
import { host } from '../host.js';
import { GlobalScope } from '../html/global-scope.js';

class TrustedText extends Impl {
  constructor(private readonly text: string) {
    super();
  }

  override toString(): string {
    return this.text;
  }

  toJSON(): string {
    return this.text;
  }
}

export class TrustedHTMLImpl extends TrustedText {}
export class TrustedScriptImpl extends TrustedText {}
export class TrustedScriptURLImpl extends TrustedText {}

type Kind = 'HTML' | 'Script' | 'ScriptURL';
type Rules = Partial<Record<`create${Kind}`, Callback>>;

const PROPERTY_TYPES: [RegExp, string][] = [
  [/^(\S+ (inner|outer)HTML|iframe srcdoc)$/, 'TrustedHTML'],
  [/^script (text|textContent|innerText)$/, 'TrustedScript'],
  [/^script src$/, 'TrustedScriptURL'],
];

/** An engine's `eval` gives any object back as it is. A stand-in makes every `eval` indirect, so it waits for a need. */
function evaluateTrustedScripts(scope: GlobalScope): void {
  scope.sameObject('eval of trusted scripts', () => {
    const { world } = scope;
    const evaluate = world.global.eval as (code: unknown) => unknown;
    const run = (_self: unknown, code: unknown) =>
      evaluate(unwrap(code) instanceof TrustedScriptImpl ? `${unwrap(code)}` : code);
    world.define(world.global, 'eval', world.method('eval', 1, run));
  });
}

export class TrustedTypePolicyImpl extends Impl {
  constructor(
    private readonly scope: GlobalScope,
    readonly name: string,
    readonly rules: Rules,
  ) {
    super();
  }

  createHTML(input: string, ...rest: unknown[]): TrustedHTMLImpl {
    return new TrustedHTMLImpl(this.apply('HTML', input, rest));
  }

  createScript(input: string, ...rest: unknown[]): TrustedScriptImpl {
    evaluateTrustedScripts(this.scope);
    return new TrustedScriptImpl(this.apply('Script', input, rest));
  }

  createScriptURL(input: string, ...rest: unknown[]): TrustedScriptURLImpl {
    return new TrustedScriptURLImpl(this.apply('ScriptURL', input, rest));
  }

  private apply(kind: Kind, input: string, rest: unknown[]): string {
    const rule = this.rules[`create${kind}`];
    if (!rule) throw new TypeError(`The policy '${this.name}' has no 'create${kind}'.`);
    return `${this.scope.call(rule, undefined, input, ...rest) ?? ''}`;
  }
}

export class TrustedTypePolicyFactoryImpl extends Impl {
  readonly emptyHTML = new TrustedHTMLImpl('');
  readonly emptyScript = new TrustedScriptImpl('');
  defaultPolicy: TrustedTypePolicyImpl | null = null;
  private readonly names = new Set<string>();

  constructor(private readonly scope: GlobalScope) {
    super();
  }

  createPolicy(name: string, rules: Rules): TrustedTypePolicyImpl {
    const isRepeated = this.names.has(name);
    if ((isRepeated && name === 'default') || !host.allowsTrustedPolicy(this.scope.id, name, isRepeated))
      throw new TypeError(`The policy '${name}' is not allowed.`);
    const policy = new TrustedTypePolicyImpl(this.scope, name, rules);
    this.names.add(name);
    if (name === 'default') this.defaultPolicy = policy;
    return policy;
  }

  isHTML(value: unknown): boolean {
    return unwrap(value) instanceof TrustedHTMLImpl;
  }

  isScript(value: unknown): boolean {
    return unwrap(value) instanceof TrustedScriptImpl;
  }

  isScriptURL(value: unknown): boolean {
    return unwrap(value) instanceof TrustedScriptURLImpl;
  }

  getAttributeType(tag: string, attribute: string): string | null {
    const name = attribute.toLowerCase();
    if (name.startsWith('on')) return 'TrustedScript';
    return name.startsWith('src') ? this.getPropertyType(tag, name) : null;
  }

  getPropertyType(tag: string, property: string): string | null {
    return PROPERTY_TYPES.find(([pattern]) => pattern.test(`${tag.toLowerCase()} ${property}`))?.[1] ?? null;
  }
}

const factoryOf = (scope: GlobalScope) =>
  scope.sameObject('trustedTypes', () => new TrustedTypePolicyFactoryImpl(scope));

/** @idl Window WorkerGlobalScope */
export class ScopeTrustedTypes extends GlobalScope {
  get trustedTypes(): TrustedTypePolicyFactoryImpl {
    return factoryOf(this);
  }
}

/** https://w3c.github.io/trusted-types/dist/spec/#get-trusted-type-compliant-string-algorithm, for plain text. */
trust.admit = (type, text) => {
  const { scope, name } = current.world;
  if (name !== null || !host.requiresTrustedTypes(scope.id)) return text;
  const rule = factoryOf(scope).defaultPolicy?.rules[type.replace('Trusted', 'create') as keyof Rules];
  const admitted = rule && scope.call(rule, undefined, text, type);
  if (admitted === null || admitted === undefined) throw new TypeError(`This document requires a '${type}' here.`);
  return `${admitted}`;
};
