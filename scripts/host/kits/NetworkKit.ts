// Stand-in for the default-network events of @kit.NetworkKit. Tests steer it through `deviceNetwork`.
import { businessError, strict } from './strict';

type NetEvent = 'netAvailable' | 'netLost' | 'netUnavailable';
type Listener = (network: { netId: number }) => void;
type Done = (error?: Error) => void;

const EVENTS = ['netAvailable', 'netLost', 'netUnavailable'];
const registered = new Set<NetConnection>();

class NetConnection {
  private readonly listeners = new Map<NetEvent, Listener>();

  on(event: NetEvent, listener: Listener): void {
    if (!EVENTS.includes(event)) {
      throw new Error(`The NetworkKit stand-in does not implement the event ${event}.`);
    }
    this.listeners.set(event, listener);
  }

  register(done: Done): void {
    setImmediate(() => {
      if (!deviceNetwork.permitted) {
        done(businessError(201, 'Permission denied.'));
      } else if (registered.has(this)) {
        done(businessError(2101008, 'The callback already exists.'));
      } else {
        registered.add(this);
        done();
        this.emit(deviceNetwork.netId === 0 ? 'netUnavailable' : 'netAvailable', deviceNetwork.netId);
      }
    });
  }

  unregister(done: Done): void {
    setImmediate(() =>
      done(registered.delete(this) ? undefined : businessError(2101007, 'The callback does not exist.')),
    );
  }

  emit(event: NetEvent, netId: number): void {
    this.listeners.get(event)?.({ netId });
  }
}

export const connection = strict('connection', { createNetConnection: (): NetConnection => new NetConnection() });

export const deviceNetwork = {
  /** Whether the app holds ohos.permission.GET_NETWORK_INFO. One that declares only INTERNET does not. */
  permitted: false,
  /** The default network; 0 is none. */
  netId: 100,
  watchers: (): number => registered.size,
  switchTo(netId: number): void {
    const lost = deviceNetwork.netId;
    deviceNetwork.netId = netId;
    for (const watcher of [...registered]) {
      if (lost !== 0) {
        watcher.emit('netLost', lost);
      }
      if (netId !== 0) {
        watcher.emit('netAvailable', netId);
      }
    }
  },
};
