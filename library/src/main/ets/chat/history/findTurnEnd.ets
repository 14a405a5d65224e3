// A history does not say how a turn ended, but the service's buffer of events may still do so.
import { CancelToken } from '../../base/CancelToken';
import { JsonNode } from '../../json/JsonNode';
import { TurnEnd } from '../ChatTypes';
import { Link } from '../link/Link';
import { Outbox } from '../outbox/Outbox';
import { Outgoing } from '../outbox/Outgoing';
import { Entry } from '../transcript/Entry';
import { isUser } from '../transcript/kinds';
import { CLOSED_TURN, refinedEnd, TurnEvent, turnEndOf } from '../transcript/turnEnd';
import { UNNAMED } from '../Turn';
import { CatchUp } from './CatchUp';
import { TurnFrame } from './replayTurn';

const CHANGES = ['turn.started', 'session.compacted', 'session.restored'];

export interface FoundEnd {
  turnId?: string;
  end: TurnEnd;
  seq: number;
  /** No turn was named, so it may be another's. With `gap`, events before it may be missing too. */
  doubt?: 'unnamed' | 'gap';
  /** The event of a restore that came after it, and may have taken the turn away. */
  restoredAt?: number;
  /** Up to this event, nothing after it has changed the history. */
  lastUntil?: number;
  /** The turn may have said more than the stream had brought. */
  saidMore?: boolean;
  /** All that it said, if that had to be replayed and could be. */
  frames?: TurnFrame[];
}

/** The end of the turn that was `running`, which may be unnamed, or else of the first that began after `afterSeq`. */
export async function findTurnEnd(
  link: Link,
  running: string | undefined,
  afterSeq: number,
  throughSeq: number,
  cancel: CancelToken,
): Promise<FoundEnd | undefined> {
  const turnId = running === UNNAMED ? undefined : running;
  const found: FoundEnd[] = [];
  let isInTurn = false;
  let hasGap = afterSeq < 0;
  let isPast = false;
  let isLast = true;
  let restoredAt: number | undefined = undefined;
  const onFrame = (name: string, data: JsonNode, seq: number): boolean => {
    const event = data.raw as Object as TurnEvent;
    const end = turnEndOf(name, event);
    // A replay can hold the end of an earlier life of the session.
    found.length = seq >= 0 && found[0]?.end === CLOSED_TURN ? 0 : found.length;
    hasGap = hasGap || (seq < 0 && found.length === 0);
    const isOther = turnId !== undefined && (event.turnId ?? turnId) !== turnId;
    isPast = isPast || (found.length > 0 && (isOther || name === 'turn.started'));
    restoredAt = found.length > 0 && name === 'session.restored' ? seq : restoredAt;
    isLast = found.length === 0 || (isLast && seq >= 0 && !isOther && !CHANGES.includes(name));
    if (isOther || isPast) {
      // An earlier turn may have run between the last event that was seen and this turn's start.
      isInTurn = false;
      return true;
    }
    // The end of a session cuts a turn off only if that is known to have been running.
    if (end !== undefined && (isInTurn || (name !== 'session.ended' && (hasGap || running !== undefined)))) {
      found.push(
        found.length === 0
          ? { turnId: event.turnId, end, seq }
          : { turnId: found[0].turnId, end: refinedEnd(found[0].end, name, end), seq: found[0].seq },
      );
      isPast = name !== 'turn.error' && found[0].end !== CLOSED_TURN;
      return true;
    }
    // No turn outlives a resume.
    isInTurn =
      seq >= 0 &&
      name !== 'session.resumed' &&
      (isInTurn || (turnId !== undefined && event.turnId === turnId) || name === 'turn.started');
    return true;
  };
  await link.replay(afterSeq, throughSeq, onFrame, cancel);
  const last: FoundEnd | undefined = found[found.length - 1];
  if (last !== undefined) {
    last.doubt = turnId !== undefined ? undefined : hasGap ? 'gap' : 'unnamed';
    last.restoredAt = restoredAt;
    last.saidMore = last.seq > afterSeq + 1;
    last.lastUntil = isLast && last.end !== CLOSED_TURN ? throughSeq : undefined;
  }
  return last;
}

/** The first end that the service still has may be that of an earlier turn, or after a gap that of a later one. */
export function mayBeAnothers(found: FoundEnd, outbox: Outbox, catchUp: CatchUp, totalBefore: number): boolean {
  const waiting = outbox.unstarted;
  let prompts = catchUp.promptsFrom(waiting[0]?.attempt?.floor ?? totalBefore);
  // Messages whose turn is known say nothing of this one.
  for (const message of outbox.messages.filter((each: Outgoing) => each.turnId !== undefined)) {
    const at = prompts?.map((entry: Entry) => entry.print).lastIndexOf(message.print) ?? -1;
    prompts = prompts?.filter((_entry: Entry, nth: number) => nth !== at);
  }
  const first: Entry | undefined = prompts?.[0];
  const isOvertaken = waiting.length > 0 && isUser(first) && first?.print !== waiting[0].print;
  // A later turn's compaction can take the message that would have shown this.
  const mayBeHidden = found.lastUntil === undefined && catchUp.showsFold;
  const mayBeLater = found.doubt === 'gap' && (waiting.length > 1 || (prompts?.length ?? Infinity) > 1);
  return found.doubt !== undefined && (isOvertaken || mayBeHidden || mayBeLater);
}
