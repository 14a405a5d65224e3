// What a later history may still settle.
import { Outbox } from '../outbox/Outbox';
import { Outgoing, UNFINDABLE } from '../outbox/Outgoing';
import { Entry, PENDING } from '../transcript/Entry';
import { Transcript } from '../transcript/Transcript';
import { Turn } from '../Turn';
import { awaitingReceipts } from './receipts';

/** Messages in doubt that no turn has followed. */
export function doubtfulIn(outbox: Outbox): Outgoing[] {
  return outbox.messages.filter(
    (message: Outgoing) =>
      message.stage === 'unknown' && message.turnId === undefined && message.attempt?.floor !== UNFINDABLE,
  );
}

/** `open` is the turn that is running. */
export function hasOpenPoints(transcript: Transcript, outbox: Outbox, open: Turn | undefined): boolean {
  const isOver = (entry: Entry): boolean =>
    entry.place === PENDING &&
    !entry.isUnsent &&
    (entry.turnId === undefined || open?.followed === 'partly'
      ? open === undefined && !outbox.awaitsAnswer
      : entry.turnId !== open?.id);
  return (
    open?.followed === 'presumed' ||
    transcript.unplaced().concat(outbox.rows()).some(isOver) ||
    doubtfulIn(outbox).length > 0 ||
    (open === undefined && outbox.unstarted.length > 0) ||
    awaitingReceipts(outbox, open?.id).length > 0
  );
}
