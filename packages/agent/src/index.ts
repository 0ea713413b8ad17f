export { Agent, type AgentOptions, type Outcome } from './agent.js';
export type { Message, ToolCall } from './messages.js';
export { evaluateMind2Web, type Mind2WebOptions, type Mind2WebReport, type Mind2WebStep } from './mind2web/evaluate.js';
export { createProvider, type ProviderOptions } from './providers/choose.js';
export { type Prompt, type Provider, ProviderError, type Reply, type Usage } from './providers/provider.js';
export { type Script, type ScriptStep, scriptedProvider } from './providers/scripted.js';
export { listRuns, RunLog, type RunSummary } from './run-log.js';
export { loadSkills, type Skill } from './skills.js';
export type { TraceEvent } from './trace.js';
