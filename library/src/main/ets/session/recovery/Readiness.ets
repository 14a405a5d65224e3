import { AgentError } from '../../api/ApiErrors';
import { cancelledError, CancelToken } from '../../base/CancelToken';
import { TansrError } from '../../base/TansrError';
import { Settings } from '../SessionOptions';

type Waiter = (failure?: TansrError) => void;

/** Holds writes back while the owner is unchecked, or a resume or the first history is on its way. */
export class Readiness {
  private readonly settings: Settings;
  private waiters: Set<Waiter> | undefined = undefined;

  constructor(settings: Settings) {
    this.settings = settings;
  }

  get isHeld(): boolean {
    return this.waiters !== undefined;
  }

  hold(): void {
    this.waiters = this.waiters ?? new Set<Waiter>();
  }

  /** Lets the waiters go on, or fails them. */
  release(failure?: TansrError): void {
    const waiters = this.waiters;
    this.waiters = undefined;
    waiters?.forEach((waiter: Waiter) => waiter(failure));
  }

  wait(cancel: CancelToken): Promise<void> {
    const waiters = this.waiters;
    if (waiters === undefined) {
      return Promise.resolve();
    }
    return new Promise<void>((resolve: () => void, reject: (error: Error) => void) => {
      const over = new CancelToken();
      const waiter: Waiter = (failure?: TansrError): void => {
        waiters.delete(waiter);
        over.cancel();
        if (failure === undefined) {
          resolve();
        } else {
          reject(failure);
        }
      };
      const limitMs = this.settings.silenceMs;
      const message = `The session was not ready within ${limitMs} ms. Check the network, then send again.`;
      waiters.add(waiter);
      over.onCancel(this.settings.clock.after(limitMs, () => waiter(new AgentError('timeout', message))));
      over.onCancel(cancel.onCancel(() => waiter(cancelledError())));
    });
  }
}
