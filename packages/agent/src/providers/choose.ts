import { LbError } from '@lb/core';
import { anthropicProvider } from './anthropic.js';
import { compatibleProvider } from './compatible.js';
import { openaiProvider } from './openai.js';
import type { Endpoint, Provider } from './provider.js';

export interface ProviderOptions extends Partial<Endpoint> {
  /** `anthropic`, `openai` or `compatible`. Without it, the model's name, the base URL and the keys that are set decide. */
  provider?: string;
}

/** What is not given comes from `LB_PROVIDER`, `LB_MODEL` and the SDKs' usual variables. */
export function createProvider(options: ProviderOptions = {}): Provider {
  const { env } = process;
  const model = options.model ?? env.LB_MODEL;
  if (!model) throw new LbError('BAD_OPTION', 'name a model with --model or LB_MODEL');
  const hasKey = {
    anthropic: !!(options.apiKey || env.ANTHROPIC_API_KEY || env.ANTHROPIC_AUTH_TOKEN),
    openai: !!(options.apiKey || env.OPENAI_API_KEY),
  };
  const guess = () => {
    if (model.startsWith('claude')) return 'anthropic';
    if (/^(gpt-\d|o\d)/.test(model)) return 'openai';
    if (options.baseUrl || env.OPENAI_BASE_URL) return 'compatible';
    return hasKey.anthropic && !hasKey.openai ? 'anthropic' : 'openai';
  };
  const name = options.provider ?? (env.LB_PROVIDER || guess());
  const endpoint = { ...options, model };
  if (name === 'compatible') {
    if (options.baseUrl || env.OPENAI_BASE_URL) return compatibleProvider(endpoint);
    throw new LbError('BAD_OPTION', 'give the address of the server with --base-url or OPENAI_BASE_URL');
  }
  if (name !== 'anthropic' && name !== 'openai')
    throw new LbError('BAD_OPTION', `there is no provider '${name}', only anthropic, openai, compatible and scripted`);
  if (!hasKey[name]) throw new LbError('BAD_OPTION', `give a key with --api-key or ${name.toUpperCase()}_API_KEY`);
  return name === 'anthropic' ? anthropicProvider(endpoint) : openaiProvider(endpoint);
}
