import { INTERFACE_SPECS, TYPE_SPECS } from '../generated/idl.js';
import { nodeInterfaces } from './native-bindings.js';
import { op, string } from './op.js';

/** The IDL, as JSON. It is kept here to keep it out of the image, which every page copies. */
export const idlOps = {
  interfaceSpec: op([string], (_page, name) => INTERFACE_SPECS.get(name) ?? null),
  nativeInterface: op([string], (_page, name) => JSON.stringify(nodeInterfaces().describe(name))),
  typeSpec: op([string], (_page, name) => TYPE_SPECS.get(name) ?? null),
};
