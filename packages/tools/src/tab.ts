import { type Effect, LbError, type Page } from '@lb/core';
import {
  AccessibilityTree,
  readLine,
  type SemanticChild,
  type SemanticNode,
  type SerializeOptions,
} from '@lb/semantic';
import { Seen } from './seen.js';
import { brief, pageOf } from './text.js';
import type { Answer } from './tool.js';

const EVENTS_SHOWN = 5;
const LONGEST_WARNING = 300;
const FEW_COVERED = 5;

function mapTree(
  children: readonly SemanticChild[],
  change: (node: SemanticNode) => Partial<SemanticNode>,
): SemanticChild[] {
  return children.map((child) => {
    if (typeof child === 'string') return child;
    const changed = { ...child, ...change(child) };
    return { ...changed, children: mapTree(changed.children, change) };
  });
}

/** A heading that is one link would say its name twice, so the link stands for both. */
function foldHeading({ role, name, ref, children: [link, other] }: SemanticNode): Partial<SemanticNode> {
  const isOneLink =
    role === 'heading' &&
    !ref &&
    other === undefined &&
    typeof link === 'object' &&
    link.role === 'link' &&
    link.name === name;
  return isOneLink ? { ...link, states: { ...link.states, heading: true } } : {};
}

function some<T>(list: readonly T[], describe: (item: T) => string, rest: string): string[] {
  const lines = list.slice(0, EVENTS_SHOWN).map(describe);
  return list.length > EVENTS_SHOWN ? [...lines, `and ${list.length - EVENTS_SHOWN} more ${rest}`] : lines;
}

/** A page, and what the model has been told of it. */
export class Tab {
  private readonly seen = new Seen();
  private told = new Set<string>();
  /** Each page numbers its own refs, so those of later tabs are marked: a ref from another tab must not work here. */
  private readonly prefix: string;

  constructor(
    readonly page: Page,
    readonly number: number,
    private readonly maxTokens: number,
    private readonly hide: (text: string) => string,
  ) {
    this.prefix = number > 1 ? `t${number}` : '';
  }

  /** Takes a ref, a line of the outline or its start, or a CSS selector. */
  target(text: string): string {
    const [, prefix = '', ref] = /^\[?(?:ref=|@)?(t\d+)?(e\d+)\]?$/.exec(readLine(text)?.ref ?? text.trim()) ?? [];
    if (ref && prefix !== this.prefix)
      throw new LbError(
        'STALE_REF',
        `the ref ${prefix}${ref} belongs to tab ${prefix.slice(1) || 1}, and this is tab ${this.number}`,
      );
    return ref ?? text;
  }

  /** Marks the refs in one of the engine's messages, or in its JSON. */
  markRefs(text: string): string {
    return this.prefix ? text.replace(/(?<=^|\[ref=|"(?:ref|submit)":")e\d+\b/g, `${this.prefix}$&`) : text;
  }

  /** Secrets go before anything is shortened, which could leave a part of one. */
  async tree(select?: string): Promise<AccessibilityTree> {
    const { children, url } = await this.page.accessibilityTree({ select });
    const hidden = JSON.parse(JSON.stringify(children), (_, value) =>
      typeof value === 'string' ? this.hide(value) : value,
    );
    const mark = (ref?: string) => ref && this.prefix + ref;
    return new AccessibilityTree(
      mapTree(mapTree(hidden, foldHeading), ({ ref, coveredBy }) => ({ ref: mark(ref), coveredBy: mark(coveredBy) })),
      url,
    );
  }

  /** The outline. `events` are lines about what led here. */
  async snapshot(
    { page, select, ...options }: SerializeOptions & { select?: string } = {},
    events: readonly string[] = [],
  ): Promise<Answer> {
    const tree = await this.tree(select);
    const isWhole = select === undefined && options.scope === undefined;
    if (isWhole) this.seen.reset(tree);
    this.told.clear();
    const controls = tree.nodes().filter(({ ref }) => ref);
    const cover = controls.find(({ coveredBy }) => coveredBy)?.coveredBy;
    const covered = controls.filter(({ coveredBy }) => cover && coveredBy === cover).length;
    const isOverlaid = covered > FEW_COVERED && covered > controls.length / 2;
    const shown = isOverlaid
      ? new AccessibilityTree(
          mapTree(tree.children, ({ coveredBy }) => (coveredBy === cover ? { coveredBy: undefined } : {})),
          tree.url,
        )
      : tree;
    const head = [
      ...events,
      `url: ${brief(tree.url, 500)}`,
      `title: ${brief(await this.page.title())}`,
      ...this.warnings(),
    ];
    const outline = [
      isOverlaid ? `${covered} controls are covered by ${cover}` : [],
      shown.serialize(options) || '(nothing is shown)',
    ].flat();
    const isPlain = isWhole && !options.interactive && options.depth === undefined;
    const more = (to: number) =>
      isPlain ? `use browser_snapshot with page: ${to}, or browser_find` : `repeat the call with page: ${to}`;
    return {
      text: this.alarm() + pageOf([...head, ...outline].join('\n'), this.maxTokens, page, more),
      brief: `${this.alarm()}${pageOf(head.join('\n'), this.maxTokens)}\nThe outline that was here has been dropped.`,
    };
  }

  /** What some actions led to: the new page if there is one, and else what differs from what the model last saw. */
  async report(effects: readonly Effect[], first: readonly string[] = []): Promise<Answer> {
    const events = [...first, ...this.eventsOf(effects)];
    const moves = effects.flatMap(({ navigation }) => navigation ?? []);
    if (moves.some(({ sameDocument }) => !sameDocument)) return this.snapshot({}, events);
    const [before, tree] = [this.seen.tree, await this.tree()];
    const lines = [
      ...events,
      ...(tree.url === before.url ? [] : [`url: ${brief(tree.url, 500)}`]),
      ...this.warnings(effects),
      this.seen.advance(tree),
    ].filter(Boolean);
    if (lines.length === 0) return 'Done. Nothing on the page changed.';
    return this.alarm() + pageOf(lines.join('\n'), this.maxTokens, 1, () => 'use browser_snapshot');
  }

  eventsOf(effects: readonly Effect[]): string[] {
    const { origin } = URL.parse(this.page.url()) ?? {};
    const requests = effects
      .flatMap((effect) => effect.requests)
      .filter(({ type, method }) => type === 'fetch' || method !== 'GET');
    const short = (url: string) =>
      brief(this.hide(url.startsWith(`${origin}/`) ? url.slice(origin?.length) : url), 100);
    const dialogs = effects.flatMap((effect) => effect.dialogs);
    const isRefused = dialogs.some(({ type, accepted }) => !accepted && type !== 'alert');
    return [
      ...some(
        requests,
        ({ method, url, status, failure }) =>
          `request: ${method} ${short(url)} ${status ?? brief(failure ?? 'pending')}`,
        'in browser_network_requests',
      ),
      ...some(
        dialogs,
        ({ type, message, accepted }) =>
          `${type}: ${JSON.stringify(brief(message))} ${type === 'alert' ? 'closed' : accepted ? 'accepted' : 'dismissed'}`,
        'dialogs',
      ),
      ...(isRefused ? ['to accept, use browser_handle_dialog and act again'] : []),
      ...some(
        effects.flatMap((effect) => effect.downloads),
        ({ name, bytes }) => `download: ${JSON.stringify(brief(name))}, ${bytes.length} bytes`,
        'downloads',
      ),
      ...effects
        .flatMap(({ navigation, downloads }) => (navigation ? [] : downloads))
        .filter(({ name, url }) => /\.pdf$/i.test(name) && url.startsWith('http'))
        .slice(0, 1)
        .map(({ url }) => `to read it, use browser_navigate: ${brief(this.hide(url), 500)}`),
    ];
  }

  private alarm(): string {
    const isBlocked = this.page.warnings().some(({ code }) => code === 'BLOCKED' || code === 'CAPTCHA');
    return isBlocked
      ? 'The site refused access: this is its block or CAPTCHA page, not the content. lb solves no CAPTCHA.\n'
      : '';
  }

  /** Each is told once, and again whenever an action has led to it anew. They come ranked. */
  private warnings(effects: readonly Effect[] = []): string[] {
    const again = new Set(effects.flatMap(({ warnings }) => warnings.map(({ message }) => message)));
    const all = this.page.warnings().map(({ message }) => message);
    const fresh = all.filter((message) => again.has(message) || !this.told.has(message));
    this.told = new Set(all);
    return some(
      fresh,
      (message) => `warning: ${brief(this.hide(message), LONGEST_WARNING)}`,
      'warnings of less weight',
    );
  }
}
