import { connection } from '@kit.NetworkKit';
import { guarded } from '../base/Hooks';

/**
 * Calls `listener` when the device gains a network or moves to another, until the returned function is called. It is a
 * hint only: the service may still be out of reach, and without `ohos.permission.GET_NETWORK_INFO` nothing is reported.
 */
export function watchNetwork(listener: () => void): () => void {
  let watching = true;
  let unregister: (() => void) | undefined = undefined;
  // Unset until the first event: registering reports the present network, which is no news.
  let netId: number | undefined = undefined;
  const lose = (): void => {
    netId = 0;
  };
  try {
    const watcher = connection.createNetConnection();
    watcher.on('netUnavailable', lose);
    watcher.on('netLost', (lost: connection.NetHandle) => {
      if (netId === undefined || netId === lost.netId) {
        lose();
      }
    });
    watcher.on('netAvailable', (network: connection.NetHandle) => {
      const changed = netId !== undefined && netId !== network.netId;
      netId = network.netId;
      if (watching && changed) {
        guarded(listener);
      }
    });
    watcher.register((error?: Error) => {
      if (!error) {
        unregister = (): void => watcher.unregister(() => {});
        if (!watching) {
          guarded(unregister);
        }
      }
    });
  } catch (thrown) {
    // No hints, then: reconnecting falls back on its timers.
  }
  return (): void => {
    if (watching && unregister !== undefined) {
      guarded(unregister);
    }
    watching = false;
  };
}
