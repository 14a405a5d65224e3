import { Clock } from '@tansr/harmony';
import { bytesOf, sha256Hex } from '../../wire/Bytes';
import { JsonFields, sortedJson } from '../../wire/Json';
import { EnvelopeMarks, EventStream, Reply, StreamFrame } from '../../wire/Reply';
import { Ledger, refuseUnless } from './Ledger';

const HEARTBEAT_MS = 15000;

interface Logged {
  atMs: number;
  frame: StreamFrame;
}

/** As long as 32 bytes in Base64. */
function token(seed: string): string {
  return `${sha256Hex(bytesOf(seed)).slice(0, 42)}A`;
}

/** A binding's event log and its subscribers. */
export class EventFeed {
  private readonly ledger: Ledger;
  private readonly clock: Clock;
  private readonly name: string;
  private readonly streams: Set<EventStream> = new Set<EventStream>();
  private log: Logged[] = [];
  private count: number = 0;

  constructor(ledger: Ledger, bindingId: string) {
    this.ledger = ledger;
    this.clock = ledger.host.clock;
    this.name = token(bindingId);
  }

  /** Gives `event` its ids, and sends it. */
  emit(type: string, event: JsonFields, marks?: EnvelopeMarks): StreamFrame {
    const place = `${this.name}.0000000000000001.${(++this.count).toString(16).padStart(16, '0')}`;
    const cursor = `e1.k1.${place}.${this.name}`;
    event['eventType'] = type;
    event['eventId'] = `e1.${place}`;
    event['cursor'] = cursor;
    const frame: StreamFrame = { id: cursor, event: type, data: sortedJson(event), marks: marks };
    this.log.push({ atMs: this.clock.nowMs(), frame: frame });
    if (this.log.length > 2 * this.ledger.limits.eventRetentionFrames) {
      this.trim();
    }
    this.streams.forEach((stream: EventStream) => stream.send(frame));
    return frame;
  }

  forget(): void {
    this.log = [];
  }

  /** `opening` is what a subscriber without a cursor is sent first. */
  subscribe(cursor: string | undefined, opening: StreamFrame[]): Reply {
    this.trim();
    const parts = cursor?.split('.') ?? [];
    const after = cursor === undefined ? this.count : parseInt(parts[4] ?? '', 16);
    refuseUnless(cursor === undefined || (parts[2] === this.name && after <= this.count), 'stream_cursor_unknown');
    refuseUnless(after >= this.count - this.log.length, 'stream_cursor_expired');
    return Reply.stream((stream: EventStream) => {
      let stopBeating = (): void => {};
      const beat = (): void => {
        stopBeating = this.clock.after(HEARTBEAT_MS, () => {
          beat();
          stream.write(': hb\n\n');
        });
      };
      beat();
      this.streams.add(stream);
      stream.onClose(() => {
        stopBeating();
        this.streams.delete(stream);
      });
      stream.write('retry: 3000\n\n');
      const missed = this.log.slice(this.log.length - (this.count - after)).map((logged: Logged) => logged.frame);
      (cursor === undefined ? opening : []).concat(missed).forEach((frame: StreamFrame) => stream.send(frame));
    });
  }

  private trim(): void {
    const limits = this.ledger.limits;
    const oldestMs = this.clock.nowMs() - limits.eventRetentionMs;
    this.log = this.log.slice(-limits.eventRetentionFrames).filter((logged: Logged) => logged.atMs >= oldestMs);
  }
}
