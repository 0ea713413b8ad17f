import { createProvider, type Provider, type ScriptStep, scriptedProvider } from '@lb/agent';
import { text, usageError, type ValuesOf } from '@lb/flags';
import { readJson } from './browser-flags.js';

export const MODEL_FLAGS = {
  'api-key': text,
  'base-url': text,
  model: text,
  provider: text,
  script: text,
  thinking: text,
} as const;

export const MODEL_HELP = `The model
  --provider NAME      anthropic, openai, compatible or scripted; default: LB_PROVIDER, or by the model
  --model NAME         default: LB_MODEL
  --api-key KEY        default: ANTHROPIC_API_KEY or OPENAI_API_KEY
  --base-url URL       default: ANTHROPIC_BASE_URL or OPENAI_BASE_URL
  --thinking LEVEL     an effort such as low, or for Anthropic a number of tokens
  --script FILE        for scripted: a JSON list of {"tool", "input"} and of final answers
`;

export function parseProvider({
  provider,
  model,
  script,
  thinking,
  ...values
}: ValuesOf<typeof MODEL_FLAGS>): Provider {
  if (script === undefined && provider !== 'scripted')
    return createProvider({ provider, model, thinking, apiKey: values['api-key'], baseUrl: values['base-url'] });
  const steps = script === undefined ? undefined : (readJson(script) as ScriptStep[]);
  if (!Array.isArray(steps) || !steps.every((step) => typeof step === 'string' || typeof step?.tool === 'string'))
    throw usageError(
      'the scripted provider needs --script FILE, a JSON list of {"tool", "input"} and of final answers',
    );
  return scriptedProvider(steps);
}
