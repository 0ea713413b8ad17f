import { Intl as Formats, Temporal, toTemporalInstant } from 'temporal-polyfill/full/implementation';

const library = { Temporal, toTemporalInstant };

export type TemporalLibrary = typeof library;

export default (): TemporalLibrary => {
  // This one takes Temporal's objects as well as dates.
  Reflect.set(Intl, 'DateTimeFormat', Formats.DateTimeFormat);
  return library;
};
