// A restored history can look just like a compacted one. The service's buffer of events may still say which it is.
import { CancelToken } from '../../base/CancelToken';
import { JsonNode } from '../../json/JsonNode';
import { Link } from '../link/Link';

/** The event of the last restore in this range, if there was one and the service still has it. */
export async function findRestore(
  link: Link,
  afterSeq: number,
  throughSeq: number,
  cancel: CancelToken,
): Promise<number | undefined> {
  let found: number | undefined = undefined;
  const onFrame = (name: string, _data: JsonNode, seq: number): boolean => {
    found = name === 'session.restored' ? seq : found;
    return true;
  };
  await link.replay(afterSeq, throughSeq, onFrame, cancel);
  return found;
}
