import { setTimeout as sleep } from 'node:timers/promises';
import { CancelToken, type ObserveOptions, type TansrAgentClient } from '@tansr/harmony';
import { SseReader } from '../../../library/src/main/ets/http/SseReader';
import { assume } from './verdict';

const MAX_FRAME_CHARS = 16 * 1024 * 1024;
const POLL_MS = 5;

export interface Frame {
  /** The `event:` name of a control frame, or the type of a kernel event. */
  type: string;
  seq?: number;
  data: Record<string, unknown>;
}

/** Waits until `read` gives a value. The check differs if it gives none in time. */
export async function eventually<T>(
  what: string,
  timeoutMs: number,
  read: () => T | undefined | Promise<T | undefined>,
): Promise<T> {
  const endMs = performance.now() + timeoutMs;
  for (let pauseMs = POLL_MS; ; pauseMs = Math.min(pauseMs * 1.5, 200)) {
    const value = await read();
    if (value !== undefined) return value;
    assume(performance.now() < endMs, `no ${what} within ${timeoutMs / 1000} s`);
    await sleep(pauseMs);
  }
}

/** One subscription, read by the library's own reader. */
export class Stream {
  readonly frames: Frame[] = [];
  readonly cancel = new CancelToken();
  retryMs?: number;
  comments = 0;
  ended = false;
  onFrame?: (frame: Frame) => void;
  private failure?: Error;
  private readonly timeoutMs: number;

  constructor(client: TansrAgentClient, sessionId: string, after: number, timeoutMs: number, options?: ObserveOptions) {
    this.timeoutMs = timeoutMs;
    const reader = new SseReader(MAX_FRAME_CHARS, {
      onFrame: (event, text, id) => {
        const data = JSON.parse(text) as Frame['data'];
        const type = event.startsWith('server.') ? event : String(data.type);
        const frame = { type, data, seq: id === undefined ? undefined : Number(id) };
        this.frames.push(frame);
        this.onFrame?.(frame);
      },
      onRetry: (retryMs) => (this.retryMs ??= retryMs),
      onComment: () => this.comments++,
    });
    client
      .observeEvents(
        sessionId,
        after,
        { onOpen: () => undefined, onChunk: (bytes) => reader.push(bytes) },
        this.cancel,
        options,
      )
      .then(
        () => (this.ended = true),
        (error: Error) => (this.failure = error),
      );
  }

  get types(): string[] {
    return this.frames.map((frame) => frame.type);
  }

  until<T>(what: string, read: () => T | undefined, timeoutMs = this.timeoutMs): Promise<T> {
    return eventually(what, timeoutMs, () => {
      const value = read();
      if (value === undefined && this.failure !== undefined) throw this.failure;
      assume(value !== undefined || !this.ended, `the stream ended with no ${what}`);
      return value;
    });
  }

  /** The first frame of one of the types. */
  first(...types: string[]): Promise<Frame> {
    return this.until(types[0], () => this.frames.find((frame) => types.includes(frame.type)));
  }

  opened(): Promise<number> {
    return this.until('retry: line', () => this.retryMs);
  }

  async finished(): Promise<void> {
    await this.until('end of the stream', () => this.ended || undefined);
  }
}
