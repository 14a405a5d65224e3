import { CancelToken, Clock, HttpRequest, HttpTransport, ResponseSink, TansrError } from '@tansr/harmony';

// Far more than any catching up takes, and few enough to end a loop before it has filled the memory.
const MOST_AT_ONCE = 2000;

/** Watches what one run of the app asks of the network. */
export class Tap implements HttpTransport {
  /** While set, any request is a violation of G6. */
  forbidden: boolean = false;
  /** Timers cannot fire before this, so silence cannot be noticed either. */
  asleepUntilMs: number = 0;
  private readonly inner: HttpTransport;
  private readonly clock: Clock;
  private readonly silenceMs: number;
  private readonly violate: (violation: string) => void;
  private readonly streams: Map<CancelToken, string> = new Map<CancelToken, string>();

  private lastMs: number = -1;
  private atOnce: number = 0;

  constructor(inner: HttpTransport, clock: Clock, silenceMs: number, violate: (violation: string) => void) {
    this.inner = inner;
    this.clock = clock;
    this.silenceMs = silenceMs;
    this.violate = violate;
  }

  async send(request: HttpRequest, sink: ResponseSink, cancel: CancelToken): Promise<void> {
    if (this.forbidden) {
      this.violate(`G6: ${request.method} ${request.url} left after a stop.`);
      throw new TansrError('network_error', 'The app has stopped.', 'not_sent');
    }
    this.atOnce = this.clock.nowMs() === this.lastMs ? this.atOnce + 1 : 1;
    this.lastMs = this.clock.nowMs();
    if (this.atOnce > MOST_AT_ONCE) {
      this.violate(`G7: requests such as ${request.method} ${request.url} follow each other without a pause.`);
      await new Promise<void>((resolve: () => void) => cancel.onCancel(resolve));
    }
    if (request.method === 'DELETE' && !request.url.includes('/checkpoints/')) {
      this.violate('G5: the session was closed, which the app never asks for.');
    }
    await (request.stream === true ? this.stream(request, sink, cancel) : this.inner.send(request, sink, cancel));
  }

  private async stream(request: HttpRequest, sink: ResponseSink, cancel: CancelToken): Promise<void> {
    this.streams.forEach((url: string, open: CancelToken) => {
      if (url === request.url && !open.cancelled) {
        this.violate('G7: a session has two streams at once.');
      }
    });
    let heardMs = this.clock.nowMs();
    const hear = (): void => {
      const nowMs = this.clock.nowMs();
      if (nowMs > Math.max(heardMs + this.silenceMs, this.asleepUntilMs) + 1) {
        this.violate(`G7: a link was kept through ${nowMs - heardMs} ms of silence.`);
      }
      heardMs = nowMs;
    };
    const watched: ResponseSink = {
      onHead: (status: number, headers: Map<string, string>): void => {
        hear();
        sink.onHead(status, headers);
      },
      onChunk: (bytes: Uint8Array): void => {
        hear();
        sink.onChunk(bytes);
      },
    };
    this.streams.set(cancel, request.url);
    try {
      await this.inner.send(request, watched, cancel);
    } finally {
      this.streams.delete(cancel);
      hear();
    }
  }
}
