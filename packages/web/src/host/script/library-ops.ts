import { oneOf, op } from '../bridge/op.js';
import { LIBRARIES } from '../generated/libraries.js';

export const libraryOps = {
  /** The text of a script in src/libraries. It stays out of the image, which is copied for every page. */
  librarySource: op(
    [oneOf(...(Object.keys(LIBRARIES) as (keyof typeof LIBRARIES)[]))],
    (_page, name) => LIBRARIES[name],
  ),
};
