import { Impl } from '../bindings/impl.js';
import { host } from '../host.js';
import { WindowImpl } from './window.js';

const LANGUAGES = Object.freeze(['en-US', 'en']);

/** What a window's and a worker's navigator share. The constant answers are those that the standard prescribes. */
export class NavigatorBase extends Impl {
  readonly appCodeName = 'Mozilla';
  readonly appName = 'Netscape';
  readonly product = 'Gecko';
  readonly productSub = '20030107';
  readonly vendor = 'Google Inc.';
  readonly vendorSub = '';
  readonly language = LANGUAGES[0];
  readonly languages = LANGUAGES;
  readonly onLine = true;
  /** A page's workers share its thread. */
  readonly hardwareConcurrency = 1;

  get userAgent(): string {
    return host.userAgent();
  }

  get appVersion(): string {
    return this.userAgent.replace(/^Mozilla\//, '');
  }

  get platform(): string {
    return /Windows/.test(this.userAgent) ? 'Win32' : /Macintosh/.test(this.userAgent) ? 'MacIntel' : 'Linux x86_64';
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
  readonly maxTouchPoints = 0;
  readonly pdfViewerEnabled = false;
  readonly plugins = new PluginArrayImpl();
  readonly mimeTypes = new MimeTypeArrayImpl();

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
