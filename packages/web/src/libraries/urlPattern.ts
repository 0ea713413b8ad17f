import { URLPattern as Compiled } from 'urlpattern-polyfill/urlpattern';

type Arguments = ConstructorParameters<typeof Compiled>;

const COMPONENTS = ['protocol', 'username', 'password', 'hostname', 'port', 'pathname', 'search', 'hash'] as const;
const FIELDS = [...COMPONENTS, 'baseURL', 'ignoreCase'];
const MOST_KEPT = 500;

/** Routers and origin checks make the same patterns for each URL, and one takes the interpreter a millisecond. */
const kept = new Map<string, Compiled>();

/** Undefined for an argument that is not plain enough to be told by its text. */
function keyOf(value: unknown): string | undefined {
  if (typeof value === 'string') return `${value.length}:${value}`;
  if (value === undefined || typeof value === 'boolean') return `${value}`;
  if (typeof value !== 'object' || value === null) return undefined;
  let key = '{';
  for (const name of FIELDS) {
    const field = Reflect.get(value, name);
    const part = typeof field === 'object' ? undefined : keyOf(field);
    if (part === undefined) return undefined;
    key += `${part},`;
  }
  return key;
}

function compile(args: Arguments): Compiled {
  const parts = args.map(keyOf);
  if (parts.includes(undefined)) return new Compiled(...args);
  const key = parts.join();
  const pattern = kept.get(key) ?? new Compiled(...args);
  if (kept.size >= MOST_KEPT) kept.clear();
  kept.set(key, pattern);
  return pattern;
}

class URLPattern {
  readonly #pattern: Compiled;

  constructor(...args: Arguments) {
    this.#pattern = compile(args);
  }

  static compareComponent(component: string, left: URLPattern, right: URLPattern): number {
    return Reflect.get(Compiled, 'compareComponent')(component, left.#pattern, right.#pattern);
  }

  test(...args: Parameters<Compiled['test']>) {
    return this.#pattern.test(...args);
  }

  exec(...args: Parameters<Compiled['exec']>) {
    return this.#pattern.exec(...args);
  }

  static {
    for (const name of [...COMPONENTS, 'hasRegExpGroups', Symbol.toStringTag]) {
      function get(this: URLPattern) {
        return name === Symbol.toStringTag ? 'URLPattern' : Reflect.get(this.#pattern, name);
      }
      Object.defineProperty(URLPattern.prototype, name, { get, configurable: true });
    }
  }
}

export default (): unknown => Object.defineProperty(URLPattern, 'name', { value: 'URLPattern' });
