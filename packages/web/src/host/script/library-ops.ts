import { createRequire } from 'node:module';
import { fail, op, type Parameter, string } from '../bridge/op.js';
import type { LIBRARIES } from '../generated/libraries.js';

const requireLazily = createRequire(import.meta.url);

type Name = keyof typeof LIBRARIES;

export const libraryOps = {
  /** The text of a script in src/libraries. It stays out of the image, which is copied for every page. */
  librarySource: op([string as Parameter<Name, string>], (_page, name) => {
    const sources: Record<string, string> = requireLazily('@lb/web/libraries').LIBRARIES;
    return Object.hasOwn(sources, name) ? sources[name] : fail('TypeError', 'there is no such library');
  }),
};
