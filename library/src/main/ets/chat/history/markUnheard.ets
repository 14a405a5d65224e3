// A turn can run and end while the stream is down. Its answer may be cut, and must not look finished.
import { Outgoing } from '../outbox/Outgoing';
import { Entry } from '../transcript/Entry';
import { hasPlace, isAnswer } from '../transcript/kinds';
import { Transcript } from '../transcript/Transcript';
import { UNSEEN_END } from '../transcript/turnEnd';

/** Ends the answer that a history shows below this message, unless its turn goes on or has an end. */
function markBelow(transcript: Transcript, key: string, joined: string[]): void {
  const below = transcript.entries.slice(transcript.lastIndex((entry: Entry) => entry.key === key));
  const end = below.findIndex((entry: Entry, at: number) => at > 0 && entry.place >= 0 && !isAnswer(entry));
  const rows = below.slice(0, end < 0 ? undefined : end).filter(hasPlace);
  const turnId = rows[0]?.turnId;
  const isPast = (entry: Entry): boolean =>
    turnId !== undefined && entry.turnId === turnId && (entry.ended !== undefined || !rows.includes(entry));
  const isLast = !joined.includes(below[end]?.key) && !below.some(isPast);
  if (rows[0]?.key === key && rows.length > 1 && isLast && rows.every((entry: Entry) => entry.turnId === turnId)) {
    rows[rows.length - 1].ended = UNSEEN_END;
    for (const entry of rows) {
      entry.turnId = turnId ?? `turn-${key}`;
      transcript.touch(entry);
    }
  }
}

/** For the messages that the outbox had before a history, while no turn is running. */
export function markUnheard(transcript: Transcript, messages: Outgoing[]): void {
  const joined = messages.filter((each: Outgoing) => each.attempt?.joins === 'surely').map((each) => each.key);
  for (const message of messages) {
    // Not one that may be part of a turn which the chat cannot name.
    if (joined.includes(message.key) || (message.attempt?.joins ?? message.attempt?.behindOpener) === undefined) {
      markBelow(transcript, message.key, joined);
    }
  }
}
