// How a page passes through lb, from top to bottom:
//
//   request ─▶ transport ─▶ response                    on the main thread
//   parser ─▶ parsed ─▶ scripts ─▶ settled              in the page's worker, as it loads
//   styles ─▶ layout ─▶ semantic tree ─▶ tree           there too, once something reads it
//             layout ─▶ painter                         and once something asks for pixels
//
// A plugin may replace each stage, and hook in between.
import { StyleEngine } from '@lb/css';
import { htmlparser2Parser, parse5Parser } from '@lb/html';
import { createLayout, createStyleOnlyLayout } from '@lb/layout';
import { skiaPainter } from '@lb/paint';
import { type PageSource, type SemanticChild, semanticTree, type ViewOptions } from '@lb/semantic';
import { defaultScriptEngine, type TopWindow, v8ScriptEngine } from '@lb/web';
import type { PageSettings } from '../model/options.js';
import { loadPlugin, type Plugin, type Stages, YOGA } from './plugin.js';
import { scriptOfRules } from './rules.js';

/** A worker's share of the pipeline, for one page. */
export class Pipeline {
  /** Those that the settings name, unless a plugin brings its own. The last plugin wins. */
  readonly stages: Stages;

  constructor(
    settings: PageSettings,
    private readonly plugins: readonly Plugin[],
    usesV8: boolean,
  ) {
    const standard: Stages = {
      parser: settings.parser === 'parse5' ? parse5Parser : htmlparser2Parser,
      scriptEngine: usesV8 ? v8ScriptEngine : defaultScriptEngine,
      createStyles,
      createLayout: settings.layout ? createLayout : createStyleOnlyLayout,
      semanticTree,
      painter: skiaPainter,
    };
    this.stages = plugins.reduce(
      (inner, plugin) => replaced(replaced(inner, plugin), plugin.stages?.(inner)),
      standard,
    );
    if (settings.scripts) this.stages.scriptEngine.prepare?.();
  }

  /** With no plugin, what the stages give depends on the page alone. */
  get isStandard(): boolean {
    return this.plugins.length === 0;
  }

  /** The markup has been parsed, and deferred scripts have yet to run. */
  parsed(top: TopWindow): void {
    const { dom, document } = top;
    for (const plugin of this.plugins) plugin.parsed?.({ dom, document });
    const rules = this.plugins.flatMap((plugin) => plugin.rules ?? []);
    if (rules.length > 0) top.evaluate(scriptOfRules(rules));
  }

  /** A navigation or action has run its course. */
  settled({ dom, document }: TopWindow): void {
    for (const plugin of this.plugins) plugin.settled?.({ dom, document });
  }

  /** Asks for styles and layout as it needs them. */
  tree(source: PageSource, options: ViewOptions): SemanticChild[] {
    const { dom, document } = source;
    const built = this.stages.semanticTree(source, options);
    return this.plugins.reduce((tree, plugin) => plugin.tree?.(tree, { dom, document }) ?? tree, built);
  }
}

const createStyles: Stages['createStyles'] = (dom, document, viewport) => new StyleEngine(dom, document, viewport);

function replaced(stages: Stages, others: Partial<Stages> = {}): Stages {
  const names = Object.keys(stages) as (keyof Stages)[];
  return { ...stages, ...Object.fromEntries(names.filter((name) => others[name]).map((name) => [name, others[name]])) };
}

async function yogaPlugin(): Promise<Plugin> {
  const flexSolver = await (await import('@lb/layout/yoga')).loadYogaSolver();
  return {
    stages: (inner) =>
      inner.createLayout === createLayout
        ? { createLayout: (dom, document, styles) => createLayout(dom, document, styles, { flexSolver }) }
        : {},
  };
}

export const loadWorkerPlugin = (url: string): Promise<Plugin> => (url === YOGA ? yogaPlugin() : loadPlugin(url));
