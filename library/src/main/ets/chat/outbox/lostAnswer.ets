// A crash takes a message and the start of its answer. When the message is sent again, both move to the end.
import { Entry, GONE } from '../transcript/Entry';
import { isAnswer } from '../transcript/kinds';
import { LOST_TURN } from '../transcript/turnEnd';
import { Outgoing } from './Outgoing';

/** The keys of those rows. */
export function lostAnswerTo(message: Outgoing, entries: Entry[]): string[] {
  const turnId = message.turnId;
  const rest = turnId === undefined ? [] : entries.filter((each) => each.turnId === turnId && each.key !== message.key);
  const isLost =
    rest.every((entry: Entry) => isAnswer(entry) && entry.place === GONE) &&
    rest.some((entry: Entry) => entry.ended?.reason === LOST_TURN.reason);
  return message.lostAnswer.concat(isLost ? rest.map((entry: Entry) => entry.key) : []);
}
