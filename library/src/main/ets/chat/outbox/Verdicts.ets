// What a history says of the messages in the outbox: it holds one, it may hold it later, or the service has lost it.
import { Reconciled } from '../matching/reconcile';
import { Entry, GONE, PENDING } from '../transcript/Entry';
import { Transcript } from '../transcript/Transcript';
import { Outbox } from './Outbox';
import { Attempt, Outgoing, UNFINDABLE } from './Outgoing';
import { hasDouble } from './wasRead';

export class Verdicts {
  private readonly outbox: Outbox;
  private readonly transcript: Transcript;

  constructor(outbox: Outbox, transcript: Transcript) {
    this.outbox = outbox;
    this.transcript = transcript;
  }

  /** Lets go of what a history holds or has taken back, but not in the turns that are still `unstored`. */
  noteHistory(result: Reconciled, total: number, unstored: string[]): void {
    const outbox = this.outbox;
    result.lost.forEach((entry: Entry) => outbox.takeBack(entry, true));
    for (const message of outbox.messages) {
      const attempt = message.attempt;
      const entry = this.transcript.find(message.key);
      if (result.found.includes(message.key) || (message.stage === 'accepted' && (entry?.place ?? 0) >= 0)) {
        outbox.noteTurn(message, entry?.turnId);
        outbox.move(message, 'accept');
        if (entry?.turnId === undefined || !unstored.includes(entry.turnId)) {
          outbox.release(message);
        } else if (attempt !== undefined) {
          attempt.floor = entry.place;
        }
      } else if (attempt !== undefined) {
        if (entry?.place === PENDING && !result.mayBeFolded && !unstored.includes(message.turnId ?? '')) {
          this.doubtTurn(message, attempt, entry);
        }
        const floor = this.floorFor(message, attempt, result, total, unstored);
        attempt.behindOpener = floor === attempt.floor ? attempt.behindOpener : undefined;
        attempt.floor = floor;
        attempt.skip = undefined;
      }
    }
  }

  /**
   * An accepted message whose row the history has passed over was lost, unless it `wasRead`. While `isBusy`, it may yet
   * prove to have begun a later turn.
   */
  noteGone(wasRead: (message: Outgoing) => boolean, isBusy: boolean, restarted: boolean): void {
    for (const message of this.outbox.messages.filter((each: Outgoing) => each.stage === 'accepted')) {
      const entry = this.transcript.find(message.key);
      const attempt = message.attempt;
      if (entry?.place !== GONE) {
        continue;
      }
      if (hasDouble(message, this.transcript.entries) || !wasRead(message)) {
        this.outbox.takeBack(entry, restarted);
      } else if (isBusy && attempt !== undefined && attempt.joins !== 'surely') {
        attempt.seemsFolded = true;
      } else {
        this.outbox.release(message);
      }
    }
  }

  /** After a history that lacks the message. The same words further up are another message's. */
  private floorFor(message: Outgoing, attempt: Attempt, result: Reconciled, total: number, unstored: string[]): number {
    const isAccepted = message.stage === 'accepted';
    const isEnd = (entry: Entry): boolean => entry.turnId === message.turnId && entry.ended !== undefined;
    // Only the turn that it joined can read it.
    if (attempt.joins === 'surely' && !isAccepted && (this.transcript.last(isEnd)?.place ?? PENDING) >= 0) {
      return UNFINDABLE;
    }
    // The floor may count earlier turns that the history has yet to get.
    const isBehind = !result.mayBeFolded && unstored.some((id: string) => id !== message.turnId);
    const hasShrunk = result.rewritten || (attempt.floor > total && !isBehind);
    if (attempt.floor === UNFINDABLE || attempt.skip !== undefined || !hasShrunk) {
      return Math.max(attempt.floor, total);
    }
    // What a restore has taken away, another can bring back. And a request hardly outlives a restart.
    const mayArrive = attempt.inOrder && attempt.afterSeq >= 0 && message.stage !== 'unsettled' && !result.restored;
    return isAccepted || message.stage === 'posted' || mayArrive ? total : UNFINDABLE;
  }

  /** The history should have the turn that the message seemed to begin, and lacks the message. */
  private doubtTurn(message: Outgoing, attempt: Attempt, entry: Entry): void {
    if (attempt.joins !== 'surely' && message.turnId !== undefined) {
      attempt.joins = 'perhaps';
      entry.exact = false;
      if (this.transcript.last((other: Entry) => other.place >= 0 && other.turnId === message.turnId) !== undefined) {
        attempt.opened = undefined;
        message.postedMs = -Infinity;
        this.outbox.noteTurn(message, undefined);
        // It may have begun the turn that a later one seemed to.
        for (const later of this.outbox.messages.slice(this.outbox.messages.indexOf(message))) {
          if (later.attempt !== undefined) {
            later.attempt.joins = later.attempt.joins ?? 'perhaps';
          }
        }
      }
    }
  }
}
