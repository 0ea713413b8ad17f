/** The text of a page's scripts by the name that their stack frames carry, kept to explain their errors. */
export class Sources {
  readonly texts = new Map<string, string[]>();

  /** Gives the name to run the script under. A document's inline scripts all share its URL. */
  keep(url: string, source: string, isInline: boolean): string {
    const name = url.startsWith('data:') ? url.slice(0, 100) : url;
    const kept = isInline ? (this.texts.get(name) ?? []).slice(-50) : [];
    this.texts.set(name, [...kept, source]);
    return name;
  }

  /** The code around a position, from each script of that name. Lines and columns count from 1. */
  around(name: string, line: number, column: number, reach: number): string[] {
    return (this.texts.get(name) ?? []).flatMap((text) => {
      const row = text.split('\n', line)[line - 1];
      return row === undefined || row.length < column ? [] : row.slice(Math.max(0, column - reach), column + reach);
    });
  }
}
