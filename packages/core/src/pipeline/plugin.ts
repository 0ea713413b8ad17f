import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Styles, Viewport } from '@lb/css';
import type { Dom, NodeId } from '@lb/dom';
import type { HtmlParser } from '@lb/html';
import type { ScriptEngine } from '@lb/js';
import type { Layout } from '@lb/layout';
import type { NetRequest, NetResponse, Transport } from '@lb/net';
import type { Painter } from '@lb/paint';
import type { SemanticChild, semanticTree } from '@lb/semantic';
import { importModule } from '#import-module';
import { faultOf, LbError } from '../model/errors.js';
import type { Rule } from './rules.js';

export interface LivePage {
  dom: Dom;
  document: NodeId;
}

export interface Stages {
  parser: HtmlParser;
  scriptEngine: ScriptEngine;
  createStyles(dom: Dom, document: NodeId, viewport: Viewport): Styles;
  createLayout(dom: Dom, document: NodeId, styles: Styles): Layout;
  semanticTree: typeof semanticTree;
  painter: Painter;
}

/**
 * Replaces stages and hooks the pipeline. Its module is loaded on the main thread, where `transport`, `request` and
 * `response` run, and again in each page worker, where the rest do.
 */
export interface Plugin extends Partial<Stages> {
  /** Builds on the stages so far, lb's own or an earlier plugin's, and returns those that it changes. Called for each page. */
  stages?(inner: Readonly<Stages>): Partial<Stages>;
  /** Wraps or replaces the network stage. */
  transport?(inner: Transport): Transport;
  /** May return a changed request, or throw to refuse it. Redirects are not shown to it. */
  request?(request: NetRequest): NetRequest | undefined | Promise<NetRequest | undefined>;
  /** May return another response. */
  response?(response: NetResponse, request: NetRequest): NetResponse | undefined | Promise<NetResponse | undefined>;
  /** Makes pages interactive without their scripts. */
  rules?: readonly Rule[];
  /** The markup has been parsed, and deferred scripts have yet to run. */
  parsed?(page: LivePage): void;
  /** A navigation or action has run its course. */
  settled?(page: LivePage): void;
  /** May return another semantic tree. */
  tree?(tree: SemanticChild[], page: LivePage): SemanticChild[] | undefined;
}

/** Turns a specifier into a URL, as seen from the working folder, so that every thread loads the same module. */
export function resolvePlugin(specifier: string): string {
  if (/^(file|data):/.test(specifier)) return specifier;
  const { resolve } = createRequire(path.resolve('index.js'));
  try {
    return pathToFileURL(/\.[cm]?js$/.test(specifier) && existsSync(specifier) ? specifier : resolve(specifier)).href;
  } catch (error) {
    throw new LbError('BAD_PLUGIN', `cannot find the plugin ${specifier}: ${faultOf(error).message.split('\n')[0]}`);
  }
}

/** A plugin of these rules, as a specifier for `plugins`. */
export function rulesPlugin(rules: readonly Rule[]): string {
  return `data:text/javascript,${encodeURIComponent(`export default ${JSON.stringify({ rules })}`)}`;
}

/** Stands among a worker's plugins for the option `flexSolver: 'yoga'`, since Yoga must load before the first page. */
export const YOGA = 'lb:yoga';

export async function loadPlugin(url: string): Promise<Plugin> {
  try {
    const { default: plugin } = await importModule(url);
    if (typeof plugin !== 'object' || plugin === null) throw new Error('its default export is not an object');
    return plugin;
  } catch (error) {
    throw new LbError('BAD_PLUGIN', `cannot load the plugin ${url}: ${faultOf(error).message}`);
  }
}
