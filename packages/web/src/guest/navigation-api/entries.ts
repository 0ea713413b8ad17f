import type { NavigationEntry } from '../../bridge/navigation.js';
import { Impl } from '../bindings/impl.js';
import { EventTargetImpl } from '../dom/event-target.js';
import { deserialize, fromText } from '../html/structured-clone.js';
import type { WindowImpl } from '../html/window.js';

/** Scripts expect the form of a UUID. */
export const uuidOf = (serial: number): string => `00000000-0000-4000-8000-${serial.toString(16).padStart(12, '0')}`;

const stateOf = ({ world }: WindowImpl, text: string | null) =>
  text === null ? undefined : deserialize(fromText(text), world);

export class NavigationHistoryEntryImpl extends EventTargetImpl {
  index = -1;

  constructor(
    private readonly window: WindowImpl,
    public record: NavigationEntry,
  ) {
    super();
  }

  get url(): string {
    return this.record.url;
  }

  get key(): string {
    return uuidOf(this.record.key);
  }

  get id(): string {
    return uuidOf(this.record.id);
  }

  get sameDocument(): boolean {
    return this.record.isSameDocument;
  }

  getState(): unknown {
    return stateOf(this.window, this.record.state);
  }
}

export class NavigationDestinationImpl extends Impl {
  constructor(
    private readonly window: WindowImpl,
    readonly url: string,
    readonly sameDocument: boolean,
    private readonly state: string | null,
    private readonly entry?: NavigationHistoryEntryImpl,
  ) {
    super();
  }

  get key(): string {
    return this.entry?.key ?? '';
  }

  get id(): string {
    return this.entry?.id ?? '';
  }

  get index(): number {
    return this.entry?.index ?? -1;
  }

  getState(): unknown {
    return stateOf(this.window, this.state);
  }
}
