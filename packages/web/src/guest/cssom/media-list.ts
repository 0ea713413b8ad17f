import { Impl } from '../bindings/impl.js';
import { host } from '../host.js';
import { domException } from '../webidl/dom-exception.js';

const queriesIn = (text: string) => host.serializeMedia(text).match(/[^, ](?:\([^)]*\)|[^,])*/g) ?? [];

export class MediaListImpl extends Impl {
  constructor(
    private readonly read: () => string,
    private readonly write: (text: string) => void,
  ) {
    super();
  }

  get mediaText(): string {
    return host.serializeMedia(this.read());
  }

  set mediaText(text: string) {
    this.write(text);
  }

  get length(): number {
    return queriesIn(this.read()).length;
  }

  item(index: number): string | null {
    return queriesIn(this.read())[index] ?? null;
  }

  appendMedium(text: string): void {
    const added = queriesIn(text);
    if (added.length === 1) this.write([...new Set([...queriesIn(this.read()), ...added])].join(', '));
  }

  deleteMedium(text: string): void {
    const rest = queriesIn(this.read()).filter((query) => query !== host.serializeMedia(text));
    if (rest.length === this.length) throw domException('NotFoundError', `The list has no '${text}'.`);
    this.write(rest.join(', '));
  }
}
