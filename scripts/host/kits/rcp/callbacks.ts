// Hands a response to the app as a native thread would: on later turns of the event loop, in no promised order.
import { Rcp } from './errors';
import { draw, EndStep, habits, HeadStep, shuffled } from './habits';
import { Handlers, Headers, Request } from './request';

interface Step {
  kind: HeadStep | EndStep | 'other';
  run: () => void;
}

let handlerDepth = 0;

export function insideHandler(): boolean {
  return handlerDepth > 0;
}

export class Callbacks {
  private queue: Step[] = [];
  /** The final status and headers, until they are put in order with the first chunk. */
  private head: Step[] = [];
  private due = false;

  constructor(
    private readonly request: Request,
    private readonly handlers: Handlers,
    private readonly abort: (rcpNumber: number) => void,
  ) {}

  uploaded(totalBytes: number, sentBytes: number): void {
    this.add([{ kind: 'other', run: () => this.handlers.onUploadProgress?.(totalBytes, sentBytes, this.request) }]);
  }

  headArrived(status: number, headers: Headers): void {
    const steps: Step[] = [{ kind: 'headers', run: () => this.handlers.onHeaderReceive?.(headers, this.request) }];
    if (!habits.skipsStatus) {
      steps.push({ kind: 'status', run: () => this.handlers.onStatusCodeReceive?.(status, this.request) });
    }
    this.head = steps;
    if (status < 200) {
      this.releaseHead([]);
    }
    this.add([]);
  }

  dataArrived(bytes: Buffer): void {
    for (let start = 0; start < bytes.length; ) {
      const size = start === 0 ? 1 + draw(Math.min(bytes.length, habits.maxChunkBytes)) : habits.maxChunkBytes;
      const piece = bytes.subarray(start, start + size);
      this.releaseHead([{ kind: 'data', run: () => this.deliver(piece) }]);
      start += size;
    }
  }

  succeeded(resolve: () => void): void {
    this.releaseHead([]);
    const order = habits.endOrder === 'shuffled' ? ['data', ...shuffled(['end', 'promise'])] : habits.endOrder;
    const data = order[0] === 'data' ? [] : this.queue.filter((step) => step.kind === 'data');
    const last: Step[] = [...data, { kind: 'promise', run: resolve }, ...(habits.skipsEnd ? [] : [this.endStep()])];
    this.queue = this.queue.filter((step) => data.length === 0 || step.kind !== 'data');
    this.add(inOrder(last, order));
  }

  failed(reject: () => void, cancelled: boolean): void {
    if (cancelled) {
      const late = habits.deliversAfterCancel ? this.queue.filter((step) => step.kind === 'data').slice(0, 1) : [];
      this.queue = [...late, { kind: 'other', run: () => this.handlers.onCanceled?.(this.request) }];
    } else {
      this.releaseHead([]);
    }
    this.head = [];
    this.add([...(habits.endsAfterFailure ? [this.endStep()] : []), { kind: 'promise', run: reject }]);
  }

  private endStep(): Step {
    return { kind: 'end', run: () => this.handlers.onDataEnd?.(this.request) };
  }

  private releaseHead(data: Step[]): void {
    const steps = [...this.head, ...data];
    this.head = [];
    this.add(
      steps.length < 2 ? steps : habits.headOrder === 'shuffled' ? shuffled(steps) : inOrder(steps, habits.headOrder),
    );
  }

  private deliver(piece: Buffer): void {
    const chunk = new Uint8Array(piece);
    const handled = this.handlers.onDataReceive?.(chunk.buffer, this.request);
    if (habits.reusesChunks) {
      chunk.fill(0x3f);
    }
    if (typeof handled === 'number' && handled !== chunk.length) {
      this.abort(Rcp.writeFailed);
    }
  }

  private add(steps: Step[]): void {
    steps.forEach((step) => this.queue.push(step));
    if (!this.due) {
      this.due = true;
      setImmediate(() => this.drain());
    }
  }

  private drain(): void {
    if (!habits.headWaitsForBody) {
      this.releaseHead([]);
    }
    for (let step = this.queue.shift(); step !== undefined; step = this.queue.shift()) {
      handlerDepth++;
      try {
        step.run();
      } catch {
        this.abort(Rcp.callbackFailed);
      } finally {
        handlerDepth--;
      }
      // What awaits the promise runs before any callback that trails it.
      if (step.kind === 'promise' && this.queue.length > 0) {
        setImmediate(() => this.drain());
        return;
      }
    }
    this.due = false;
  }
}

function inOrder(steps: Step[], kinds: string[]): Step[] {
  return kinds.flatMap((kind) => steps.filter((step) => step.kind === kind));
}
