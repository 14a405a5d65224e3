// When the history is read beside the stream: at once after a reason for it, and then at growing intervals.
import { retryReporter } from '../../api/Diagnostics';
import { isWorthRetrying } from '../../api/Failures';
import { CancelToken } from '../../base/CancelToken';
import { Retry, RetryPolicy } from '../../base/Retry';
import { hasCode, isUnauthorized, withFreshTicket } from '../link/failures';
import { Link } from '../link/Link';

// Over about half a minute, which outlasts a commit or a receipt that trails the end of its turn.
const LOOKS = 6;
const FIRST_PAUSE_MS = 1000;
const LONGEST_PAUSE_MS = 10000;

export type Outcome = 'behind' | 'open' | 'settled';

export interface LooksHost {
  canLook: () => boolean;
  /** Looks, if there is need. `behind`: the look could not be used. `open`: a later one may settle more. */
  look: (cancel: CancelToken, isLast: boolean) => Promise<Outcome>;
  whenQuiet: (cancel: CancelToken) => Promise<void>;
}

function mayPass(error: Error): boolean {
  return (
    isWorthRetrying(error) ||
    isUnauthorized(error) ||
    hasCode(error, 'turn_running') ||
    hasCode(error, 'contract_unavailable')
  );
}

export class Looks {
  /** How many have been taken since the last reason for one. */
  taken: number = LOOKS;
  private readonly link: Link;
  private readonly host: LooksHost;
  /** The run in which they are under way. */
  private running?: CancelToken;

  constructor(link: Link, host: LooksHost) {
    this.link = link;
    this.host = host;
  }

  /** There is a new reason to look. */
  request(): void {
    this.taken = 0;
    this.goOn();
    this.link.poke();
  }

  /** Call whenever the link may have become live. */
  goOn(): void {
    const link = this.link;
    const run = link.run;
    if (this.taken >= LOOKS || this.running === run || !this.host.canLook()) {
      return;
    }
    const policy = this.newPolicy();
    policy.minBackoffMs = FIRST_PAUSE_MS;
    policy.maxBackoffMs = LONGEST_PAUSE_MS;
    policy.random = (): number => 1;
    policy.isWorthRetrying = (error: Error): boolean => mayPass(error) && link.state === 'live' && this.taken < LOOKS;
    this.running = run;
    const retry = new Retry(policy);
    const round = (): Promise<boolean> => {
      if (this.taken === 0) {
        retry.progressed();
      }
      return this.round(run);
    };
    const done = (waits: boolean): void => {
      this.running = this.running === run ? undefined : this.running;
      // A new reason may have come while the last look was ending.
      if (!waits && this.taken === 0) {
        this.goOn();
      }
    };
    // Not from inside the frame that gave the reason: the frames that came with it may settle more.
    void Promise.resolve()
      .then(() => retry.run(run, round, (again: boolean) => again || (this.taken === 0 && this.host.canLook())))
      .then(
        () => done(false),
        (error: Error) => {
          const isHeldUp = mayPass(error) || run.cancelled;
          this.taken = isHeldUp || this.taken === 0 ? 0 : LOOKS;
          done(isHeldUp);
        },
      );
  }

  /** The last look is repeated until the service answers, or a turn could stay unread. */
  private persistently(look: () => Promise<Outcome>, cancel: CancelToken): Promise<Outcome> {
    const link = this.link;
    const policy = this.newPolicy();
    policy.isWorthRetrying = (error: Error): boolean =>
      mayPass(error) && !isUnauthorized(error) && link.state === 'live' && this.taken > 0;
    return new Retry(policy).run(cancel, () => withFreshTicket(look));
  }

  private newPolicy(): RetryPolicy {
    const link = this.link;
    const policy = link.settings.retryPolicy();
    const report = retryReporter(link.client.api.diagnose, 'session.history.read');
    policy.onRetry = (error: Error | undefined, delayMs: number): void =>
      error === undefined ? undefined : report?.(error, delayMs);
    policy.wakes = (wake: () => void): (() => void) => link.watch(() => (this.taken === 0 ? wake() : undefined));
    return policy;
  }

  /** Whether to look again. */
  private async round(cancel: CancelToken): Promise<boolean> {
    if (!this.host.canLook()) {
      return false;
    }
    const isLast = ++this.taken >= LOOKS;
    const look = (): Promise<Outcome> =>
      this.host.canLook() ? this.host.look(cancel, isLast && this.taken > 0) : Promise.resolve('behind');
    const result = await (isLast ? this.persistently(look, cancel) : look());
    if (result === 'behind') {
      this.taken = Math.min(this.taken, LOOKS - 1);
    } else if (result === 'settled') {
      await this.host.whenQuiet(cancel);
      this.taken = this.taken === 0 ? 0 : LOOKS;
    }
    return this.taken < LOOKS;
  }
}
