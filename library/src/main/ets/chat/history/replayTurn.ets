// A compaction can take an answer out of the history before the device has read it. The service's buffer of events may
// still have it.
import { CancelToken } from '../../base/CancelToken';
import { JsonNode } from '../../json/JsonNode';
import { GAP } from '../../session/recovery/Frames';
import { Link } from '../link/Link';
import { TurnEvent } from '../transcript/turnEnd';

const UNWANTED = ['cost', 'hook', 'mcp'];

export interface TurnFrame {
  name: string;
  data: JsonNode;
  seq: number;
}

/** The start of a turn and all that it said up to `endSeq`; none unless the service has them all. */
export async function replayTurn(
  link: Link,
  turnId: string,
  afterSeq: number,
  endSeq: number,
  cancel: CancelToken,
): Promise<TurnFrame[]> {
  const frames: TurnFrame[] = [];
  let lastSeq = -1;
  const onFrame = (name: string, data: JsonNode, seq: number): boolean => {
    const starts = name === 'turn.started' && (data.raw as Object as TurnEvent).turnId === turnId;
    const addsToRows = name.startsWith('msg.') || name.startsWith('tool.');
    frames.length = name === GAP ? 0 : frames.length;
    if (starts || (frames.length > 0 && seq < endSeq && addsToRows)) {
      frames.push({ name, data, seq });
    }
    lastSeq = Math.max(lastSeq, seq);
    return true;
  };
  await link.replay(afterSeq, endSeq, onFrame, cancel, UNWANTED);
  return lastSeq >= endSeq ? frames : [];
}
