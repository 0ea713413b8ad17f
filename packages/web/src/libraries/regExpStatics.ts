// https://github.com/tc39/proposal-regexp-legacy-features

export default (): void => {
  const { call } = Function.prototype;
  const run = call.bind(RegExp.prototype.exec) as (pattern: RegExp, text: string) => RegExpExecArray | null;
  const copy = call.bind(Reflect.get(Array.prototype, 'toSpliced')) as (match: RegExpExecArray) => string[];
  let [groups, index, input] = [[''], 0, ''];
  RegExp.prototype.exec = {
    exec(this: RegExp, text: string) {
      const match = run(this, text);
      if (match) {
        // The script may change the array that it gets.
        groups = copy(match);
        index = match.index;
        input = match.input;
      }
      return match;
    },
  }.exec;
  const define = (names: string[], get: () => string) => {
    for (const name of names) Object.defineProperty(RegExp, name, { get, set: () => undefined, configurable: true });
  };
  for (let i = 1; i <= 9; i++) define([`$${i}`], () => groups[i] ?? '');
  define(['input', '$_'], () => input);
  define(['lastMatch', '$&'], () => groups[0]);
  define(['lastParen', '$+'], () => (groups.length > 1 && groups[groups.length - 1]) || '');
  define(['leftContext', '$`'], () => input.slice(0, index));
  define(['rightContext', "$'"], () => input.slice(index + groups[0].length));
};
