// Queued messages go in order, each once the link is live and the turn before it has ended, or else fail at their time.
import { Backoff } from '../../base/Backoff';
import { CancelToken } from '../../base/CancelToken';
import { TansrError } from '../../base/TansrError';
import { Link } from '../link/Link';
import { Turns } from '../Turns';
import { Outbox } from './Outbox';
import { Outgoing } from './Outgoing';
import { Sender } from './Sender';

const EXPIRED = 'The message waited for a connection, and none came in time. Send it again.';

function isWaiting(message: Outgoing): boolean {
  return message.stage === 'queued';
}

export class Queue {
  private readonly link: Link;
  private readonly outbox: Outbox;
  private readonly turns: Turns;
  private readonly sender: Sender;
  private cancelTimer?: () => void;
  /** A stream can be live while requests fail. */
  private readonly backoff: Backoff;
  private notBeforeMs: number = -Infinity;
  private isSending: boolean = false;

  constructor(link: Link, outbox: Outbox, turns: Turns, sender: Sender) {
    this.link = link;
    this.outbox = outbox;
    this.turns = turns;
    this.sender = sender;
    this.backoff = new Backoff(link.settings.retryPolicy());
  }

  get isEmpty(): boolean {
    return !this.outbox.messages.some(isWaiting);
  }

  /** For a failure that no wait will end. */
  fail(cause: TansrError): void {
    this.outbox.messages.filter(isWaiting).forEach((message: Outgoing) => this.sender.giveUp(message, cause));
  }

  /** Call after any change to the link, the turn or the outbox. */
  review(): void {
    this.cancelTimer?.();
    this.cancelTimer = undefined;
    const link = this.link;
    const clock = link.clock;
    for (const message of this.outbox.messages.filter(isWaiting)) {
      if (message.waitLeftMs(clock) <= 0) {
        this.sender.giveUp(message, new TansrError('timeout', EXPIRED));
      }
    }
    const next = this.outbox.messages.find(isWaiting);
    if (next === undefined || link.run.cancelled) {
      return;
    }
    if (link.state === 'closed') {
      // The service has closed the idle session meanwhile. A failure shows in the link's state.
      link.session?.start();
      return;
    }
    const isFree =
      link.state === 'live' && this.turns.open === undefined && !this.outbox.awaitsAnswer && !this.isSending;
    const pauseMs = this.notBeforeMs - clock.nowMs();
    if (isFree && pauseMs <= 0) {
      void this.send(next);
    } else {
      const leftMs = next.waitLeftMs(clock);
      this.cancelTimer = clock.after(isFree ? Math.min(pauseMs, leftMs) : leftMs, () => this.review());
    }
  }

  private async send(message: Outgoing): Promise<void> {
    const link = this.link;
    this.isSending = true;
    await this.sender.send(message, async (_cancel: CancelToken) => link.run.throwIfCancelled());
    this.isSending = false;
    if (message.stage === 'queued') {
      this.notBeforeMs = link.clock.nowMs() + this.backoff.next(0);
    } else {
      this.backoff.reset(true);
      this.notBeforeMs = -Infinity;
    }
    this.review();
  }
}
