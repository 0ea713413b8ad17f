import { Impl } from '../bindings/impl.js';
import { host } from '../host.js';
import { WindowImpl } from './window.js';

/** What a window's and a worker's navigator share. The constant answers are those that the standard prescribes. */
export class NavigatorBase extends Impl {
  readonly appCodeName = 'Mozilla';
  readonly appName = 'Netscape';
  readonly product = 'Gecko';
  readonly productSub = '20030107';
  readonly vendor = 'Google Inc.';
  readonly vendorSub = '';
  /** A page's workers share its thread. */
  readonly hardwareConcurrency = 1;

  private tags: readonly string[] = [];

  get language(): string {
    return this.languages[0];
  }

  get languages(): readonly string[] {
    const list = host.languages();
    if (list !== this.tags.join()) this.tags = Object.freeze(list.split(','));
    return this.tags;
  }

  get onLine(): boolean {
    return host.isOnline();
  }

  get userAgent(): string {
    return host.userAgent();
  }

  get appVersion(): string {
    return this.userAgent.replace(/^Mozilla\//, '');
  }

  get platform(): string {
    return host.platform();
  }
}

class EmptyList extends Impl {
  readonly length = 0;

  item(): null {
    return null;
  }

  namedItem(): null {
    return null;
  }
}

export class PluginArrayImpl extends EmptyList {
  refresh(): void {
    // The standard gives this method nothing to do.
  }
}

export class MimeTypeArrayImpl extends EmptyList {}

export class NavigatorImpl extends NavigatorBase {
  readonly cookieEnabled = true;
  readonly webdriver = true;
  readonly pdfViewerEnabled = false;
  readonly plugins = new PluginArrayImpl();
  readonly mimeTypes = new MimeTypeArrayImpl();

  get maxTouchPoints(): number {
    return host.touchPoints();
  }

  javaEnabled(): boolean {
    return false;
  }
}

/** @idl Window */
export class WindowNavigator extends WindowImpl {
  get navigator(): NavigatorImpl {
    return this.sameObject('navigator', () => new NavigatorImpl());
  }

  get clientInformation(): NavigatorImpl {
    return this.navigator;
  }
}
