// A history does not say how a turn ended, but the service's buffer of events may still do so.
import { CancelToken } from '../../base/CancelToken';
import { JsonNode } from '../../json/JsonNode';
import { replayEvents } from '../../session/recovery/replayEvents';
import { TurnEnd } from '../ChatTypes';
import { Link } from '../link/Link';
import { CLOSED_TURN, refinedEnd, TurnEvent, turnEndOf } from '../transcript/turnEnd';
import { UNNAMED } from '../Turn';

export interface FoundEnd {
  turnId?: string;
  end: TurnEnd;
  seq: number;
  /** No turn was named, so it may be another's. With `gap`, events before it may be missing too. */
  doubt?: 'unnamed' | 'gap';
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
  let isInTurn = turnId !== undefined;
  let hasGap = afterSeq < 0;
  const onFrame = (name: string, data: JsonNode, seq: number): boolean => {
    const event = data.raw as Object as TurnEvent;
    const end = turnEndOf(name, event);
    // A replay can hold the end of an earlier life of the session.
    found.length = seq >= 0 && found[0]?.end === CLOSED_TURN ? 0 : found.length;
    hasGap = hasGap || (seq < 0 && found.length === 0);
    const isOther = turnId !== undefined && (event.turnId ?? turnId) !== turnId;
    if (isOther || (found.length > 0 && name === 'turn.started')) {
      // An earlier turn may have run between the last event that was seen and this turn's start.
      return found.length === 0;
    }
    // The end of a session cuts a turn off only if that is known to have been running.
    if (end !== undefined && (isInTurn || (name !== 'session.ended' && (hasGap || running !== undefined)))) {
      found.push(
        found.length === 0
          ? { turnId: event.turnId, end, seq }
          : { turnId: found[0].turnId, end: refinedEnd(found[0].end, name, end), seq: found[0].seq },
      );
      return name === 'turn.error' || found[0].end === CLOSED_TURN;
    }
    isInTurn = seq >= 0 && (isInTurn || name === 'turn.started');
    return true;
  };
  if (afterSeq < throughSeq) {
    await replayEvents(
      link.parts.client,
      link.sessionId ?? '',
      link.parts.settings,
      afterSeq,
      throughSeq,
      onFrame,
      cancel,
    );
  }
  const last: FoundEnd | undefined = found[found.length - 1];
  if (last !== undefined) {
    last.doubt = turnId !== undefined ? undefined : hasGap ? 'gap' : 'unnamed';
  }
  return last;
}
