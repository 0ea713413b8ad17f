import { liveTransport, type Transport } from '@lb/net';
import { LbError } from '../../model/errors.js';
import type { BrowserOptions } from '../../model/options.js';
import { loadPlugin, type Plugin, resolvePlugin, YOGA } from '../../pipeline/plugin.js';
import { checkRules } from '../../pipeline/rules.js';

/** The main thread's share of the pipeline. */
export interface Services {
  readonly transport: Transport;
  readonly plugins: readonly Plugin[];
  /** For the workers to load the same modules. */
  readonly pluginUrls: readonly string[];
}

/** `standIn` answers in place of the network. */
export async function startServices(options: BrowserOptions, standIn?: Transport): Promise<Services> {
  const { flexSolver = 'native' } = options;
  if (flexSolver !== 'native' && flexSolver !== 'yoga')
    throw new LbError('BAD_OPTION', `there is no flex solver '${flexSolver}', only native and yoga`);
  const pluginUrls = (options.plugins ?? []).map(resolvePlugin);
  const plugins = await Promise.all(pluginUrls.map(loadPlugin));
  for (const { rules = [] } of plugins) checkRules(rules);
  const base = standIn ?? options.transport ?? liveTransport({ proxy: options.proxy });
  return {
    transport: plugins.reduce((inner, plugin) => plugin.transport?.(inner) ?? inner, base),
    plugins,
    pluginUrls: flexSolver === 'yoga' ? [YOGA, ...pluginUrls] : pluginUrls,
  };
}
