import { ApiError } from '../../api/ApiErrors';
import { CancelToken } from '../../base/CancelToken';
import { Clock } from '../../platform/Clock';
import { Backoff, STABLE_MS } from '../../session/recovery/Backoff';
import { backOff } from '../../session/recovery/Waiting';
import { Settings } from '../../session/SessionOptions';

/** The waits between the attempts of one stream or upload: those of a session, with its defaults. */
export class Reconnecting {
  private readonly settings: Settings;
  private readonly backoff: Backoff;
  private startedMs: number;

  constructor(clock: Clock) {
    this.settings = new Settings({}, clock);
    this.backoff = new Backoff(this.settings);
    this.startedMs = clock.nowMs();
  }

  /** Takes a stream's `retry:`. */
  readonly onRetry: (delayMs: number) => void = (delayMs: number) => this.backoff.hint(delayMs);

  /** Waits before the next attempt. Throws `failure` if it will not pass, and `cancelled` on a cancel. */
  async wait(failure: Error | undefined, cancel: CancelToken): Promise<void> {
    if (failure !== undefined && !(failure instanceof ApiError && failure.transient)) {
      throw failure;
    }
    if (this.settings.clock.nowMs() - this.startedMs >= STABLE_MS && failure === undefined) {
      this.backoff.reset(true);
    }
    await backOff(this.settings, this.backoff, failure, cancel);
    cancel.throwIfCancelled();
    this.startedMs = this.settings.clock.nowMs();
  }

  /** Something arrived, so the delays start again from the shortest. */
  progressed(): void {
    this.backoff.reset(true);
  }
}
