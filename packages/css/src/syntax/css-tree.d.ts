// css-tree's published types cover only its main entry, which would load the lexer and its data.
declare module 'css-tree/tokenizer' {
  export const tokenTypes: typeof import('css-tree').tokenTypes;
  export function tokenize(source: string, onToken: (type: number, start: number, end: number) => void): void;
  export function consumeNumber(source: string, offset: number): number;
}
