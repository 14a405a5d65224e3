// A restored history can look just like a compacted one, and a new turn just like an old one that was kept. The
// service's buffer of events may still say which it is.
import { CancelToken } from '../../base/CancelToken';
import { JsonNode } from '../../json/JsonNode';
import { GAP } from '../../session/recovery/Frames';
import { Link } from '../link/Link';
import { Removal, removalOf } from '../matching/Removal';

export interface Rewrites {
  /** The event of the last restore. */
  restoredAt?: number;
  /** What the compactions removed, in order, up to the first that may be missing or does not say. */
  removals: Removal[];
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
  const onFrame = (name: string, data: JsonNode, seq: number): boolean => {
    const removal = name === 'session.compacted' ? removalOf(data) : undefined;
    isWhole = isWhole && name !== GAP && (name !== 'session.compacted' || removal !== undefined);
    found.removals = found.removals.concat(isWhole && removal !== undefined ? [removal] : []);
    found.restoredAt = name === 'session.restored' ? seq : found.restoredAt;
    return true;
  };
  await link.replay(afterSeq, throughSeq, onFrame, cancel);
  return found;
}
