// https://w3c.github.io/geolocation/
import { type Callback, Impl } from '../bindings/impl.js';
import { host } from '../host.js';
import { watchEmulation } from '../html/emulation.js';
import { permissionState } from '../permissions/permissions.js';
import { currentScope } from '../script/scopes.js';

export class GeolocationCoordinatesImpl extends Impl {
  readonly altitude = null;
  readonly altitudeAccuracy = null;
  readonly heading = null;
  readonly speed = null;

  constructor(
    readonly latitude: number,
    readonly longitude: number,
    readonly accuracy: number,
  ) {
    super();
  }
}

export class GeolocationPositionImpl extends Impl {
  readonly timestamp = Date.now();

  constructor(readonly coords: GeolocationCoordinatesImpl) {
    super();
  }
}

export class GeolocationPositionErrorImpl extends Impl {
  constructor(
    readonly code: number,
    readonly message: string,
  ) {
    super();
  }
}

export class GeolocationImpl extends Impl {
  private readonly scope = currentScope();
  private readonly watches = new Map<number, () => void>();
  private lastId = 0;

  getCurrentPosition(success: Callback, failure: Callback | null): void {
    this.scope.queueTask(() => this.report(success, failure));
  }

  watchPosition(success: Callback, failure: Callback | null): number {
    const id = ++this.lastId;
    const report = () => this.watches.has(id) && this.report(success, failure);
    this.watches.set(id, watchEmulation(this.scope, host.geolocation, report));
    this.scope.queueTask(report);
    return id;
  }

  clearWatch(id: number): void {
    this.watches.get(id)?.();
    this.watches.delete(id);
  }

  private report(success: Callback, failure: Callback | null): void {
    const { scope } = this;
    const isAllowed = permissionState(scope, 'geolocation') === 'granted';
    const place = isAllowed && JSON.parse(host.geolocation());
    if (place) {
      const coords = new GeolocationCoordinatesImpl(place.latitude, place.longitude, place.accuracy ?? 0);
      scope.invoke(success, undefined, new GeolocationPositionImpl(coords));
    } else if (failure) {
      const [code, message] = isAllowed ? [2, 'The position is unknown.'] : [1, 'User denied Geolocation'];
      scope.invoke(failure, undefined, new GeolocationPositionErrorImpl(code, message));
    }
  }
}

/** @idl Navigator */
export class NavigatorGeolocation extends Impl {
  get geolocation(): GeolocationImpl {
    return currentScope().sameObject('geolocation', () => new GeolocationImpl());
  }
}
