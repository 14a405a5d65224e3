// Queued messages go in order, each once the link is live and the turn before it has ended, or else fail at their time.
import { Backoff } from '../../base/Backoff';
import { CancelToken } from '../../base/CancelToken';
import { Link } from '../link/Link';
import { Turns } from '../Turns';
import { Outbox } from './Outbox';
import { Outgoing } from './Outgoing';
import { Sender } from './Sender';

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
    this.backoff = new Backoff(link.parts.settings.retryPolicy());
  }

  get isEmpty(): boolean {
    return !this.outbox.messages.some((message: Outgoing) => message.stage === 'queued');
  }

  /** Call after any change to the link, the turn or the outbox. */
  review(): void {
    this.cancelTimer?.();
    this.cancelTimer = undefined;
    const link = this.link;
    const clock = link.parts.settings.clock;
    const isWaiting = (message: Outgoing): boolean => message.stage === 'queued';
    for (const message of this.outbox.messages.filter(isWaiting)) {
      if (message.waitLeftMs(clock) <= 0) {
        this.sender.expire(message);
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
      this.notBeforeMs = link.parts.settings.clock.nowMs() + this.backoff.next(0);
    } else {
      this.backoff.reset(true);
      this.notBeforeMs = -Infinity;
    }
    this.review();
  }
}
