export interface DomLimits {
  /** Nodes alive at once. */
  nodes: number;
  /** UTF-16 units of text and attribute values held at once. */
  characters: number;
}

export const DEFAULT_DOM_LIMITS: DomLimits = { nodes: 1_000_000, characters: 64_000_000 };

export class DomLimitError extends Error {
  override readonly name = 'DomLimitError';

  constructor(
    readonly code: 'NODE_LIMIT' | 'TEXT_LIMIT',
    limit: number,
  ) {
    super(`the page holds more than ${limit} ${code === 'NODE_LIMIT' ? 'nodes' : 'characters of text'}`);
  }
}
