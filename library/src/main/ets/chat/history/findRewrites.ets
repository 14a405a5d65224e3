// A restored history can look just like a compacted one, and a new turn just like an old one that was kept. The
// service's buffer of events may still say which it is.
import { CancelToken } from '../../base/CancelToken';
import { JsonNode } from '../../json/JsonNode';
import { GAP } from '../../session/recovery/Frames';
import { Link } from '../link/Link';
import { Cut, Removal, removalOf } from '../matching/Removal';

interface RestoredEvent {
  fromMessages?: number;
  toMessages?: number;
}

export interface Rewrites {
  /** The event of the last restore. */
  restoredAt?: number;
  /** What it left, if no compaction can have moved the messages before it. */
  cut?: Cut;
  /** What the compactions removed, in order, up to the first that may be missing or does not say. */
  removals: Removal[];
}

/** From a `session.restored`. */
export function cutOf(data: JsonNode): Cut | undefined {
  const event = data.raw as Object as RestoredEvent;
  const length = event.toMessages ?? NaN;
  const hasGrown = length > (event.fromMessages ?? length);
  return Number.isInteger(length) ? { length, earlierTurns: [], isLast: false, hasGrown } : undefined;
}

/** Among the events of this range that the service still has. */
export async function findRewrites(
  link: Link,
  afterSeq: number,
  throughSeq: number,
  cancel: CancelToken,
): Promise<Rewrites> {
  const found: Rewrites = { removals: [] };
  let isWhole = true;
  let hasLaterTurn = false;
  const onFrame = (name: string, data: JsonNode, seq: number): boolean => {
    const removal = name === 'session.compacted' ? removalOf(data) : undefined;
    isWhole = isWhole && name !== GAP && (name !== 'session.compacted' || removal !== undefined);
    found.removals = found.removals.concat(isWhole && removal !== undefined ? [removal] : []);
    if (name === 'session.restored') {
      found.restoredAt = seq;
      found.cut = isWhole && found.removals.length === 0 ? cutOf(data) : undefined;
    }
    hasLaterTurn = name === 'turn.started' || (hasLaterTurn && name !== 'session.restored');
    if (found.cut !== undefined) {
      found.cut.isCompacted = found.cut.isCompacted === true || name === 'session.compacted';
      found.cut.isLast = isWhole && !hasLaterTurn && seq >= throughSeq;
    }
    return true;
  };
  await link.replay(afterSeq, throughSeq, onFrame, cancel);
  return found;
}
