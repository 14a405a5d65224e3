import { ApiError } from '../../api/ApiErrors';
import { StreamSink } from '../../api/Exchange';
import { CancelToken, childToken } from '../../base/CancelToken';
import { IdleTimer, timedOut } from '../../base/Timers';
import { SseListener, SseReader } from '../../http/SseReader';
import { JsonNode } from '../../json/JsonNode';
import { TansrAgentClient } from '../client/TansrAgentClient';
import { Settings } from '../SessionOptions';
import { decodeEvent } from './EventDecoder';
import { GAP, nameOf, oversizedGap, seqOf } from './Frames';

// No frame marks the end of a replay, and the last event may be one of those left out.
const QUIET_MS = 2000;

/** Returns whether to go on. */
export type FrameListener = (name: string, data: JsonNode, seq: number) => boolean;

/**
 * One short look at the events after `afterSeq` in the service's buffer, by default without what the model said.
 * A gap has the `seq` -1.
 * Resolves when `onFrame` returns false, or the stream reaches `throughSeq`, ends, is refused or falls quiet.
 * Rejects on a network failure or a cancel. It is never retried, and no request in it is served.
 */
export async function replayEvents(
  client: TansrAgentClient,
  sessionId: string,
  settings: Settings,
  afterSeq: number,
  throughSeq: number,
  onFrame: FrameListener,
  cancel: CancelToken,
  exclude: string[] = ['msg'],
): Promise<void> {
  const look = childToken(cancel);
  const end = (): void => look.cancel();
  const wantsDeltas = !exclude.includes('msg');
  let cursor = afterSeq;
  let opened = false;
  let silence = new IdleTimer(settings.clock, settings.silenceMs, end);
  const take = (name: string, data: JsonNode, seq: number): void => {
    if (
      !look.cancelled &&
      seq <= throughSeq &&
      (wantsDeltas || !name.endsWith('.delta')) &&
      !onFrame(name, data, seq)
    ) {
      end();
    }
  };
  const reach = (seq: number): void => {
    cursor = Math.max(cursor, seq);
    if (seq >= 0 && seq >= throughSeq) {
      end();
    }
  };
  const listener: SseListener = {
    onFrame: (name: string, data: string, id: string | undefined): void => {
      const seq = name === GAP ? -1 : seqOf(id);
      if (seq < 0 || seq > cursor) {
        const event = decodeEvent(data, seq, sessionId);
        cursor = name === GAP && event['reason'] === 'ahead_of_log' ? -1 : cursor;
        take(nameOf(name, event), JsonNode.wrap(event), seq);
        reach(seq);
      }
    },
    onOversized: (id: string | undefined): void => {
      take(GAP, oversizedGap(sessionId, cursor), -1);
      reach(seqOf(id));
    },
    onRetry: (): void => {},
  };
  const reader = new SseReader(settings.maxFrameChars, listener);
  const sink: StreamSink = {
    onOpen: (): void => {
      opened = true;
      silence.stop();
      silence = new IdleTimer(settings.clock, QUIET_MS, end);
    },
    onChunk: (bytes: Uint8Array): void => {
      silence.touch();
      reader.push(bytes);
    },
  };
  try {
    await client.observeEvents(sessionId, afterSeq, sink, look, { exclude });
  } catch (thrown) {
    cancel.throwIfCancelled();
    if (look.cancelled && !opened) {
      throw timedOut(settings.silenceMs);
    }
    if (!look.cancelled && !(thrown instanceof ApiError && thrown.unified !== undefined)) {
      throw thrown as Error;
    }
  } finally {
    silence.stop();
    end();
  }
}
