import { Entry } from '../transcript/Entry';
import { isAnswer } from '../transcript/kinds';
import { Transcript } from '../transcript/Transcript';
import { UNSEEN_END } from '../transcript/turnEnd';

/** If a history has shown an answer to this own message, in a turn never heard of, that must not look finished. */
export function markUnheard(transcript: Transcript, key: string): void {
  const below = transcript.entries.slice(transcript.lastIndex((entry: Entry) => entry.key === key));
  const end = below.findIndex((entry: Entry, at: number) => at > 0 && entry.place >= 0 && !isAnswer(entry));
  const rows = below.slice(0, end < 0 ? undefined : end).filter((entry: Entry) => entry.place >= 0);
  if (rows[0]?.key === key && rows.length > 1 && rows.every((entry: Entry) => entry.turnId === undefined)) {
    rows[rows.length - 1].ended = UNSEEN_END;
    for (const entry of rows) {
      entry.turnId = `turn-${key}`;
      transcript.touch(entry);
    }
  }
}
