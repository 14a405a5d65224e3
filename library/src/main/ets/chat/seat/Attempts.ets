// The attempts to open a chat. One that fails for a reason that will pass is followed by another, unasked.
import { retryReporter } from '../../api/Diagnostics';
import { CancelToken, childToken } from '../../base/CancelToken';
import { Retry } from '../../base/Retry';
import { asTansrError, TansrError } from '../../base/TansrError';
import { SessionState } from '../../session/SessionState';
import { ChatParts } from '../ChatParts';
import { ChatRetry } from '../ChatTypes';
import { hasCode, mayBeOffline, willPass } from '../link/failures';

export class Attempts {
  /** Why the last one failed. */
  failure?: TansrError;
  retry?: ChatRetry;
  private readonly backoff: Retry;
  private readonly again: () => void;
  private readonly onChange: () => void;
  private underWay: number = 0;
  /** Fires when the wait for the next one is over. */
  private waiting: CancelToken = new CancelToken();

  constructor(parts: ChatParts, again: () => void, onChange: () => void) {
    const settings = parts.settings;
    const report = retryReporter(parts.client.api.diagnose, 'chat.open');
    const policy = settings.retryPolicy();
    policy.onRetry = (error: Error | undefined, delayMs: number): void => {
      this.retry = { error: asTansrError(error as Error), atMs: settings.clock.epochMs() + delayMs };
      report?.(error, delayMs);
    };
    this.backoff = new Retry(policy);
    this.again = again;
    this.onChange = onChange;
  }

  /** `undefined` when they have nothing to say. What may be the app's mistake is a failure, yet tried again. */
  get state(): SessionState | undefined {
    if (this.retry !== undefined && !mayBeOffline(this.retry.error)) {
      return 'retrying';
    }
    return this.underWay > 0 ? 'connecting' : this.failure === undefined ? undefined : 'failed';
  }

  async make<T>(run: CancelToken, attempt: () => Promise<T>): Promise<T> {
    this.waiting.cancel();
    this.underWay++;
    this.failure = undefined;
    this.onChange();
    try {
      const result = await attempt();
      this.clear();
      this.backoff.progressed();
      return result;
    } catch (thrown) {
      this.noteFailure(thrown as Error, run);
      throw thrown as Error;
    } finally {
      this.underWay--;
      this.onChange();
    }
  }

  noteFailure(error: Error, run: CancelToken): void {
    if (run.cancelled) {
      return;
    }
    this.clear();
    this.failure = asTansrError(error);
    if (willPass(error) || hasCode(error, 'history_changed')) {
      const waiting = childToken(run);
      this.waiting = waiting;
      void this.backoff.wait(error, waiting).then(() => (waiting.cancelled ? undefined : this.again()));
    }
  }

  clear(): void {
    this.failure = undefined;
    this.retry = undefined;
    this.waiting.cancel();
  }
}
