import type { Masthead } from '../source.js';

/** The line below an article's title; empty if neither its author nor its date is known. */
export const bylineOf = ({ author, date }: Masthead): string =>
  [author && `By ${author}`, date].filter(Boolean).join(', ');
