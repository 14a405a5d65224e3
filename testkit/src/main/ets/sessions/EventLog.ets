import { World } from '../settings/World';
import { JsonFields, overlay } from '../wire/Json';
import { EnvelopeMarks, EventStream, StreamFrame } from '../wire/Reply';

interface Logged {
  seq: number;
  /** Empty for a control frame, which `exclude` never drops. */
  kernelType: string;
  frame: StreamFrame;
}

interface Subscriber {
  stream: EventStream;
  exclude: string[];
}

function marksOf(type: string, payload: JsonFields): EnvelopeMarks | undefined {
  if (type === 'turn.completed' || type === 'session.ended') {
    return { terminalStatus: 'completed' };
  }
  const failed = type === 'turn.aborted' || (type === 'turn.error' && payload['recoverable'] === false);
  return failed ? { terminalStatus: 'aborted' } : undefined;
}

function deliver(subscriber: Subscriber, logged: Logged): void {
  if (!subscriber.exclude.some((prefix: string) => logged.kernelType.startsWith(`${prefix}.`))) {
    subscriber.stream.send(logged.frame);
  }
}

/** One session's numbered frames: the replay buffer and those who follow it live. */
export class EventLog {
  lastSeq: number = -1;
  /** How many frames a host that sheds load has still to keep from its subscribers. */
  toShed: number = 0;
  private readonly world: World;
  private readonly sessionId: string;
  private readonly subscribers: Set<Subscriber> = new Set<Subscriber>();
  private frames: Logged[] = [];
  /** The index of the oldest frame that is still retained. */
  private head: number = 0;
  /** The lowest cursor from which nothing is missing. */
  private floor: number = -1;
  private overflowed: boolean = false;
  private dropped: number = 0;

  constructor(world: World, sessionId: string) {
    this.world = world;
    this.sessionId = sessionId;
  }

  get subscriberCount(): number {
    return this.subscribers.size;
  }

  /** Starts an epoch at `firstSeq`, with an empty buffer. */
  restartAt(firstSeq: number): void {
    this.frames = [];
    this.head = 0;
    this.overflowed = false;
    this.floor = firstSeq - 1;
    this.lastSeq = firstSeq - 1;
  }

  /** Sends a kernel event, or a control frame if the type starts with `server.`. */
  emit(type: string, payload: JsonFields, turnId?: string): void {
    const seq = ++this.lastSeq;
    const ts = this.world.epochMs();
    const frame: StreamFrame = { id: `${seq}`, data: '' };
    if (type.startsWith('server.')) {
      const added: JsonFields = { 'ts': ts, 'futureKey': this.world.switches.unknownExtras ? [1] : undefined };
      frame.event = type;
      frame.data = JSON.stringify(overlay(added, payload));
    } else {
      const event: JsonFields = {
        'type': type,
        'sessionId': this.sessionId,
        'seq': seq,
        'ts': ts,
        'v': '1',
        'source': 'scripted',
        'turnId': turnId,
      };
      frame.data = JSON.stringify(overlay(event, payload));
      frame.marks = marksOf(type, payload);
    }
    const logged: Logged = { seq: seq, kernelType: frame.event === undefined ? type : '', frame: frame };
    this.frames.push(logged);
    this.keepLast(this.world.limits.bufferFrames);
    if (this.toShed === 0) {
      this.subscribers.forEach((subscriber: Subscriber) => deliver(subscriber, logged));
    } else {
      this.toShed--;
      this.dropped++;
      this.subscribers.forEach((subscriber: Subscriber) => this.sendGap(subscriber.stream, -1));
    }
  }

  keepLast(count: number): void {
    while (this.frames.length - this.head > count) {
      this.floor = this.frames[this.head++].seq;
      this.overflowed = true;
      this.dropped++;
    }
    if (this.head > count) {
      this.frames = this.frames.slice(this.head);
      this.head = 0;
    }
  }

  /** Replays what lies after the cursor, and then follows. */
  subscribe(stream: EventStream, cursor: number, exclude: string[]): void {
    const subscriber: Subscriber = { stream: stream, exclude: exclude };
    const ahead = cursor > this.lastSeq;
    const behind = cursor < 0 ? this.overflowed && this.world.switches.gapWithoutCursor : cursor < this.floor;
    if (ahead || behind) {
      const oldest = this.head < this.frames.length ? this.frames[this.head].seq : this.lastSeq + 1;
      this.sendGap(stream, cursor, oldest, ahead ? 'ahead_of_log' : 'evicted');
    }
    const after = ahead ? -1 : cursor - this.world.switches.replayOverlap;
    for (let at = this.head; at < this.frames.length; at++) {
      if (this.frames[at].seq > after) {
        deliver(subscriber, this.frames[at]);
      }
    }
    this.subscribers.add(subscriber);
    stream.onClose(() => {
      this.subscribers.delete(subscriber);
    });
  }

  forEachStream(visit: (stream: EventStream) => void): void {
    this.subscribers.forEach((subscriber: Subscriber) => visit(subscriber.stream));
  }

  private sendGap(stream: EventStream, cursor: number, oldest?: number, reason?: string): void {
    const gap: JsonFields = {
      'type': 'server.replay.gap',
      'sessionId': this.sessionId,
      'requestedAfterSeq': cursor,
      'oldestRetainedSeq': oldest,
      'reason': reason,
      'droppedEvents': this.dropped,
    };
    stream.send({ event: 'server.replay.gap', data: JSON.stringify(gap) });
  }
}
