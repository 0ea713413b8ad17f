import type { ViewOptions } from '@lb/semantic';

export const VIEWS = ['semantic', 'text', 'markdown', 'html', 'links', 'svg'] as const;
export type View = (typeof VIEWS)[number];

export interface ReadOptions {
  /** Reads only the elements that match this selector. */
  select?: string;
  /** Gives each node of the tree its box. */
  geometry?: boolean;
  /** Leaves out what lies outside the viewport. */
  viewportOnly?: boolean;
  /** Reads only the main content, below its title, author and date. Without an article, it reads the main region and warns. */
  article?: boolean;
  /** Where Markdown puts URLs: `inline`, in a list at the `end`, or `none`. */
  links?: ViewOptions['links'];
}

/** Something that may make the page differ from what a full browser shows. */
export interface Warning {
  readonly code: string;
  readonly message: string;
}

/** Where a page stands. */
export interface Navigation {
  url: string;
  /** 0 for a page that came from no response, such as `about:blank`. */
  status: number;
  /** Set if what is shown is a block or CAPTCHA page, and not the content. */
  blocked?: Warning;
  /** How far to trust the page, the gravest first. A healthy page has none. */
  warnings?: Warning[];
}

export interface Report extends Navigation {
  title: string;
  /**
   * Milliseconds in each stage. `wait` is time with nothing to do but wait for the network. Style and layout that a
   * script forces count as `script`.
   */
  timings: Record<'wait' | 'parse' | 'script' | 'style' | 'layout' | 'semantic' | 'total', number>;
  /** Requests made, bytes received, nodes in the DOM and characters in the semantic tree. */
  sizes: Record<'requests' | 'bytes' | 'nodes' | 'tree', number>;
  /** With the option `trace`: requests, tasks and stages in the Trace Event Format, which Perfetto opens. */
  traceEvents?: object[];
  warnings: Warning[];
}
