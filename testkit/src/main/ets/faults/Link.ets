import { CancelToken, Clock, ResponseSink, TansrError } from '@tansr/harmony';
import { cancelled, connectionLost } from '../wire/Connection';
import { Fault } from './Fault';

const BYTE_FAULTS = ['cut', 'end', 'stall', 'hold'];

/** The way back of one request, with whatever is wrong with it. */
export class Link implements ResponseSink {
  readonly done: Promise<void>;
  readonly isStream: boolean;
  /** Tells the service that the caller has gone. */
  readonly upstream: CancelToken = new CancelToken();
  private readonly clock: Clock;
  private readonly sink: ResponseSink;
  private readonly cleanUps: (() => void)[] = [];
  private readonly stopTimeout: () => void;
  private finish?: (error?: Error) => void;
  /** The fault that waits for its byte, and how far off that is. */
  private ahead?: Fault;
  private bytesLeft: number = Infinity;
  private sizes: number[] = [];
  private pieces: number = 0;
  private headSeen: boolean = false;
  private stalled: boolean = false;
  /** What is being held back, in order. */
  private held?: (() => void)[];

  constructor(clock: Clock, sink: ResponseSink, cancel: CancelToken, isStream: boolean, timeoutMs: number) {
    this.clock = clock;
    this.sink = sink;
    this.isStream = isStream;
    this.done = new Promise<void>((resolve: () => void, reject: (error: Error) => void) => {
      this.finish = (error?: Error): void => (error === undefined ? resolve() : reject(error));
    });
    const timeout = (): void =>
      this.settle(new TansrError('timeout', 'The service did not answer in time.', 'unknown'));
    this.stopTimeout = clock.after(timeoutMs, timeout);
    this.cleanUps.push(
      this.stopTimeout,
      cancel.onCancel(() => this.settle(cancelled(true))),
    );
  }

  /** Applies a fault of the answer. Its `afterBytes` count from now. */
  suffer(fault: Fault): void {
    if (fault.kind === 'rechunk') {
      this.sizes = fault.chunkBytes ?? [1];
    } else if (fault.kind === 'hold_head') {
      this.hold(fault);
    } else if (BYTE_FAULTS.includes(fault.kind)) {
      this.ahead = fault;
      this.bytesLeft = fault.afterBytes ?? 0;
      this.strikeIfDue();
    }
  }

  onHead(status: number, headers: Map<string, string>): void {
    this.pass(() => {
      this.headSeen = true;
      if (this.isStream) {
        this.stopTimeout();
      }
      this.sink.onHead(status, headers);
      this.strikeIfDue();
    });
  }

  onChunk(bytes: Uint8Array): void {
    this.pass(() => this.deliver(bytes));
  }

  /** The service's side has ended, well or badly. */
  close(error?: Error): void {
    this.pass(() => this.settle(error));
  }

  settle(error?: Error): void {
    const finish = this.finish;
    if (finish !== undefined) {
      this.finish = undefined;
      this.cleanUps.forEach((cleanUp: () => void) => cleanUp());
      this.upstream.cancel();
      finish(error);
    }
  }

  private deliver(bytes: Uint8Array): void {
    let at = 0;
    while (at < bytes.length && this.flowing()) {
      const size = this.sizes.length === 0 ? bytes.length : this.sizes[this.pieces++ % this.sizes.length];
      const piece = bytes.slice(at, at + Math.min(Math.max(size, 1), this.bytesLeft));
      at += piece.length;
      this.bytesLeft -= piece.length;
      this.sink.onChunk(piece);
      this.strikeIfDue();
    }
    if (at < bytes.length) {
      this.onChunk(bytes.subarray(at));
    }
  }

  private flowing(): boolean {
    return this.finish !== undefined && !this.stalled && this.held === undefined;
  }

  private pass(step: () => void): void {
    if (!this.flowing()) {
      this.held?.push(step);
      return;
    }
    try {
      step();
    } catch (thrown) {
      this.settle(thrown as Error);
    }
  }

  private strikeIfDue(): void {
    const fault = this.ahead;
    if (fault === undefined || this.bytesLeft > 0 || !this.headSeen) {
      return;
    }
    this.ahead = undefined;
    this.bytesLeft = Infinity;
    if (fault.kind === 'stall') {
      this.stalled = true;
    } else if (fault.kind === 'hold') {
      this.hold(fault);
    } else {
      this.settle(fault.kind === 'cut' ? connectionLost() : undefined);
    }
  }

  private hold(fault: Fault): void {
    if (!this.flowing()) {
      return;
    }
    const held: (() => void)[] = [];
    const release = (): void => {
      this.held = undefined;
      held.forEach((step: () => void) => this.pass(step));
    };
    this.held = held;
    this.cleanUps.push(this.clock.after(fault.delayMs ?? 1000, release));
  }
}
