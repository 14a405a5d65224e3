import { CancelToken } from '../../base/CancelToken';
import { Settings } from '../SessionOptions';
import { Backoff } from './Backoff';
import { askedWaitMs, silentFor } from './Failures';

/** Resolves after the delay, or early on a cancel. With `wakes`, a returning network ends it too. */
export function pause(settings: Settings, delayMs: number, cancel: CancelToken, wakes: boolean): Promise<void> {
  return new Promise<void>((resolve: () => void) => {
    const over = new CancelToken();
    const end = (): void => over.cancel();
    over.onCancel(resolve);
    over.onCancel(settings.clock.after(delayMs, end));
    over.onCancel(cancel.onCancel(end));
    if (wakes && !over.cancelled) {
      over.onCancel(settings.network(end));
    }
  });
}

/** The wait before another attempt. A new network cures no refusal, so it never shortens a `retry-after`. */
export function backOff(
  settings: Settings,
  backoff: Backoff,
  error: Error | undefined,
  cancel: CancelToken,
): Promise<void> {
  const askedMs = askedWaitMs(error);
  return pause(settings, backoff.next(askedMs), cancel, askedMs === 0);
}

const MAX_PATIENCE = 16;

/** Gives up on requests that hang. Each timeout doubles the limit, so that a large body gets through a slow link. */
export class Patience {
  private readonly settings: Settings;
  private factor: number = 1;

  constructor(settings: Settings) {
    this.settings = settings;
  }

  /** The request's result. After a cancel it throws, even if the result had already arrived. */
  async within<T>(cancel: CancelToken, request: (cancel: CancelToken) => Promise<T>): Promise<T> {
    const limitMs = this.settings.silenceMs * this.factor;
    const attempt = new CancelToken();
    const abort = (): void => attempt.cancel();
    const stopTimer = this.settings.clock.after(limitMs, abort);
    const release = cancel.onCancel(abort);
    try {
      const result = await request(attempt);
      cancel.throwIfCancelled();
      return result;
    } catch (thrown) {
      cancel.throwIfCancelled();
      if (attempt.cancelled) {
        this.factor = Math.min(this.factor * 2, MAX_PATIENCE);
        throw silentFor(limitMs);
      }
      throw thrown as Error;
    } finally {
      stopTimer();
      release();
    }
  }
}
