/** Chrome's command line: switches with one dash or two, of which the last counts, and URLs. It notes which have been read. */
export class Switches {
  readonly urls: string[] = [];
  private readonly values = new Map<string, string[]>();
  private readonly read = new Set<string>();

  constructor(args: readonly string[]) {
    for (const arg of args) {
      const [, name, value = ''] = /^--?([^-=][^=]*)(?:=(.*))?$/s.exec(arg) ?? [];
      if (name) this.values.set(name, [...(this.values.get(name) ?? []), value]);
      else if (arg !== '' && arg !== '--') this.urls.push(arg);
    }
  }

  all(name: string): string[] {
    this.read.add(name);
    return this.values.get(name) ?? [];
  }

  get(name: string): string | undefined {
    return this.all(name).at(-1);
  }

  has(name: string): boolean {
    return this.get(name) !== undefined;
  }

  unread(): string[] {
    return [...this.values.keys()].filter((name) => !this.read.has(name));
  }
}
