import type { Prelude } from '../../host/cssom/rule-text.js';
import { Impl } from '../bindings/impl.js';
import { host } from '../host.js';
import { domException } from '../webidl/dom-exception.js';
import { DeclaredStyle } from './declarations.js';
import { MediaListImpl } from './media-list.js';
import { type CSSStyleSheetImpl, importedSheet } from './sheet.js';

const LEGACY_TYPES: Record<string, number | undefined> = {
  style: 1,
  '@import': 3,
  '@media': 4,
  '@font-face': 5,
  '@page': 6,
  '@keyframes': 7,
  '@-webkit-keyframes': 7,
  '@namespace': 10,
  '@counter-style': 11,
  '@supports': 12,
  '@font-feature-values': 14,
};

type Holder = CSSStyleSheetImpl | CSSRuleImpl;

/** The rules of a sheet or of a rule. Each gets its object when a script first asks for it. */
export class CSSRuleListImpl extends Impl {
  private readonly made = new Map<number, CSSRuleImpl>();

  constructor(private readonly holder: Holder) {
    super();
  }

  get length(): number {
    return host.ruleCount(this.holder.handle);
  }

  item(index: number): CSSRuleImpl | null {
    const handle = host.ruleAt(this.holder.handle, index);
    if (handle && !this.made.has(handle)) {
      const Rule = this.holder instanceof CSSKeyframesRuleImpl ? CSSKeyframeRuleImpl : classOf(host.ruleKind(handle));
      this.made.set(handle, new Rule(handle, this.holder));
    }
    return this.made.get(handle) ?? null;
  }

  insert(text: string, index: number): number {
    host.insertRule(this.holder.handle, text, index);
    return index;
  }

  delete(index: number): void {
    const rule = this.made.get(host.ruleAt(this.holder.handle, index));
    host.deleteRule(this.holder.handle, index);
    if (rule) rule.holder = null;
  }
}

export class CSSRuleImpl extends Impl {
  declare private parts: { rules?: CSSRuleListImpl; style?: DeclaredStyle; media?: MediaListImpl } | undefined;

  constructor(
    readonly handle: number,
    public holder: Holder | null,
  ) {
    super();
  }

  get type(): number {
    return this instanceof CSSKeyframeRuleImpl ? 8 : (LEGACY_TYPES[host.ruleKind(this.handle)] ?? 0);
  }

  get cssText(): string {
    return host.ruleText(this.handle, this instanceof CSSKeyframeRuleImpl);
  }

  set cssText(_text: string) {
    // The standard gives this setter nothing to do.
  }

  get parentRule(): CSSRuleImpl | null {
    return this.holder instanceof CSSRuleImpl ? this.holder : null;
  }

  get parentStyleSheet(): CSSStyleSheetImpl | null {
    return this.holder instanceof CSSRuleImpl ? this.holder.parentStyleSheet : this.holder;
  }

  // Each interface exposes those of the members below that its IDL has.

  get cssRules(): CSSRuleListImpl {
    return this.part('rules', () => new CSSRuleListImpl(this));
  }

  get style(): DeclaredStyle {
    return this.part('style', () => new DeclaredStyle(this, this.handle));
  }

  protected get prelude(): Prelude {
    return JSON.parse(host.rulePrelude(this.handle, this instanceof CSSKeyframeRuleImpl));
  }

  protected part<Key extends 'rules' | 'style' | 'styleMap' | 'media', T>(key: Key, create: () => T): T {
    const parts: Record<string, unknown> = this.parts ?? {};
    this.parts = parts;
    parts[key] ??= create();
    return parts[key] as T;
  }
}

export class CSSGroupingRuleImpl extends CSSRuleImpl {
  insertRule(text: string, index: number): number {
    return this.cssRules.insert(text, index);
  }

  deleteRule(index: number): void {
    this.cssRules.delete(index);
  }
}

export class CSSStyleRuleImpl extends CSSGroupingRuleImpl {
  get selectorText(): string {
    return this.prelude.text;
  }

  set selectorText(text: string) {
    if (host.isValidSelector(text)) host.setRulePrelude(this.handle, text);
  }
}

export class CSSPageRuleImpl extends CSSGroupingRuleImpl {
  get selectorText(): string {
    return this.prelude.text;
  }

  set selectorText(text: string) {
    if (/^\s*[\w-]*(:(left|right|first))*\s*$/i.test(text)) host.setRulePrelude(this.handle, text.trim());
  }
}

export class CSSConditionRuleImpl extends CSSGroupingRuleImpl {
  get conditionText(): string {
    return this.prelude.text;
  }
}

export class CSSMediaRuleImpl extends CSSConditionRuleImpl {
  get media(): MediaListImpl {
    const write = (text: string) => host.setRulePrelude(this.handle, text);
    return this.part('media', () => new MediaListImpl(() => this.conditionText, write));
  }
}

export class CSSSupportsRuleImpl extends CSSConditionRuleImpl {}
export class CSSContainerRuleImpl extends CSSConditionRuleImpl {}
export class CSSScopeRuleImpl extends CSSGroupingRuleImpl {}
export class CSSStartingStyleRuleImpl extends CSSGroupingRuleImpl {}
export class CSSFontFaceRuleImpl extends CSSRuleImpl {}
export class CSSNestedDeclarationsImpl extends CSSRuleImpl {}

class NamedRule extends CSSRuleImpl {
  get name(): string {
    return this.prelude.text.replace(/^(["'])(.*)\1$/, '$2');
  }

  set name(name: string) {
    host.setRulePrelude(
      this.handle,
      /^(none|initial|inherit|unset|revert(-layer)?|default)$/i.test(name) ? `"${name}"` : name,
    );
  }
}

export class CSSPropertyRuleImpl extends NamedRule {}
export class CSSCounterStyleRuleImpl extends NamedRule {}

export class CSSLayerBlockRuleImpl extends CSSGroupingRuleImpl {
  get name(): string {
    return this.prelude.text;
  }
}

export class CSSImportRuleImpl extends CSSRuleImpl {
  get href(): string {
    return this.prelude.url ?? '';
  }

  get layerName(): string | null {
    return this.prelude.layer ?? null;
  }

  get supportsText(): string | null {
    return this.prelude.supports ?? null;
  }

  get styleSheet(): CSSStyleSheetImpl | null {
    return importedSheet(this);
  }

  get media(): MediaListImpl {
    const write = (query: string) => {
      const { text, media = '' } = this.prelude;
      host.setRulePrelude(this.handle, `${text.slice(0, text.length - media.length)} ${query}`);
    };
    return this.part('media', () => new MediaListImpl(() => this.prelude.media ?? '', write));
  }
}

export class CSSNamespaceRuleImpl extends CSSRuleImpl {
  get prefix(): string {
    return this.prelude.prefix ?? '';
  }

  get namespaceURI(): string {
    return this.prelude.url ?? '';
  }
}

const KEYS = /^\s*(from|to|[\d.]+%)\s*(,\s*(from|to|[\d.]+%)\s*)*$/i;

export class CSSKeyframeRuleImpl extends CSSRuleImpl {
  get keyText(): string {
    return this.prelude.text;
  }

  set keyText(text: string) {
    if (!KEYS.test(text)) throw domException('SyntaxError', `'${text}' is not a list of keyframe selectors.`);
    host.setRulePrelude(this.handle, text);
  }
}

export class CSSKeyframesRuleImpl extends NamedRule {
  get length(): number {
    return this.cssRules.length;
  }

  item(index: number): CSSRuleImpl | null {
    return this.cssRules.item(index);
  }

  appendRule(text: string): void {
    if (KEYS.test(text.split('{')[0])) this.cssRules.insert(text, this.length);
  }

  deleteRule(keys: string): void {
    if (this.indexOf(keys) >= 0) this.cssRules.delete(this.indexOf(keys));
  }

  findRule(keys: string): CSSRuleImpl | null {
    return this.item(this.indexOf(keys));
  }

  private indexOf(keys: string): number {
    const wanted = keys
      .replace(/from/gi, '0%')
      .replace(/to/gi, '100%')
      .trim()
      .split(/\s*,\s*/)
      .join(', ');
    return Array.from(
      { length: this.length },
      (_, index) => (this.item(index) as CSSKeyframeRuleImpl).keyText,
    ).lastIndexOf(wanted);
  }
}

function classOf(kind: string): typeof CSSRuleImpl {
  const classes: Record<string, typeof CSSRuleImpl | undefined> = {
    style: CSSStyleRuleImpl,
    declarations: CSSNestedDeclarationsImpl,
    '@import': CSSImportRuleImpl,
    '@namespace': CSSNamespaceRuleImpl,
    '@media': CSSMediaRuleImpl,
    '@supports': CSSSupportsRuleImpl,
    '@container': CSSContainerRuleImpl,
    '@layer': CSSLayerBlockRuleImpl,
    '@scope': CSSScopeRuleImpl,
    '@starting-style': CSSStartingStyleRuleImpl,
    '@keyframes': CSSKeyframesRuleImpl,
    '@font-face': CSSFontFaceRuleImpl,
    '@page': CSSPageRuleImpl,
    '@property': CSSPropertyRuleImpl,
    '@counter-style': CSSCounterStyleRuleImpl,
  };
  return classes[kind.replace('-webkit-', '')] ?? CSSRuleImpl;
}
