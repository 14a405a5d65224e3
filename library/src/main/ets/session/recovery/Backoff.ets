import { Settings } from '../SessionOptions';

/** A link, or a rebuild, that lasts this long has worked, and the delays start again. */
export const STABLE_MS = 10000;

/** Growing, jittered delays, so that clients which failed together do not return together. */
export class Backoff {
  private readonly settings: Settings;
  private failures: number = 0;
  private hintMs: number | undefined = undefined;
  private skipsHint: boolean = false;

  constructor(settings: Settings) {
    this.settings = settings;
  }

  /** The service's `retry:`, which later delays are added to. */
  hint(ms: number): void {
    this.hintMs = ms;
  }

  /** Starts again from the shortest delay. Unless the service has just asked for a pause, the next ignores `retry:`. */
  reset(pauseAsked: boolean): void {
    this.failures = 0;
    this.skipsHint = !pauseAsked;
  }

  /** The next delay, which is no shorter than a `retry-after` of `askedMs`. */
  next(askedMs: number = 0): number {
    const settings = this.settings;
    const windowMs = Math.min(settings.maxBackoffMs, settings.minBackoffMs * Math.pow(2, this.failures++));
    const floorMs = Math.max(askedMs, this.skipsHint ? 0 : (this.hintMs ?? 0));
    this.skipsHint = false;
    // With no floor from the service, half of the window is one, or a run of small draws would hammer it.
    return floorMs > 0 ? floorMs + settings.random() * windowMs : ((1 + settings.random()) * windowMs) / 2;
  }
}
