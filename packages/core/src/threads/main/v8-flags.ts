/** V8's flags in a page process. Bytecode that is saved for one must be made under the same. */
export const V8_FLAGS = [
  '--disallow-code-generation-from-strings',
  ...('transfer' in ArrayBuffer.prototype ? [] : ['--harmony-rab-gsab-transfer']),
  ...('rawJSON' in JSON ? [] : ['--harmony-json-parse-with-source']),
];
