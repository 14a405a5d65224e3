// Writes what has changed in a conversation: at once where something depends on it, and otherwise in batches.
import { Clock } from '../../base/Clock';
import { ErrorHook } from '../../base/Hooks';
import { ImagePart } from '../../view/ViewTypes';
import { Entry, picturesOf, textsOf } from '../transcript/Entry';
import { Transcript } from '../transcript/Transcript';
import { Batch, ChatStorage } from './ChatStorage';

// What a killed app can lose of a streaming answer, which the service then brings again.
const BATCH_MS = 1000;
// Each batch writes the growing row whole, so a long answer is written less often.
const CHARS_A_SECOND = 500;
const LONGEST_BATCH_MS = 60000;
const RETRY_MS = 5000;

export interface SaverHost {
  clock: () => Clock;
  /** The conversation as it is now, with no rows. */
  snapshot: () => Batch;
  onError: ErrorHook;
}

export class Saver {
  /** While set there is no waiting, so that a stopped chat holds no timer. */
  eager: boolean = true;
  private readonly storage: ChatStorage;
  private readonly transcript: Transcript;
  private readonly host: SaverHost;
  /** Nothing is written before the store has been read, or the empty transcript would replace what it holds. */
  private state: 'unread' | 'saved' | 'due' | 'failed' | 'closed' = 'unread';
  private cancelTimer?: () => void;
  /** A write that has not had its turn yet, and so will include whatever changes now. */
  private waiting?: Promise<void>;
  private last: Promise<void> = Promise.resolve();
  /** What the write that is under way, or has failed, took from the transcript. */
  private unconfirmed: Map<string, Entry | null> = new Map<string, Entry | null>();
  private discarded: boolean = false;
  /** How long text that has merely grown may wait, and how long the timer was set for. */
  private textWaitMs: number = BATCH_MS;
  private waitMs: number = 0;

  constructor(storage: ChatStorage, transcript: Transcript, host: SaverHost) {
    this.storage = storage;
    this.transcript = transcript;
    this.host = host;
  }

  /** The store has been read. */
  begin(isDue: boolean): void {
    this.state = this.state === 'unread' ? 'saved' : this.state;
    if (isDue) {
      this.request();
    }
  }

  request(onlyText: boolean = false): void {
    const waitMs = onlyText ? this.textWaitMs : BATCH_MS;
    const isTooLate = this.cancelTimer !== undefined && waitMs < this.waitMs;
    if (this.state !== 'saved' && this.state !== 'failed' && !isTooLate) {
      return;
    }
    this.state = 'due';
    this.waitMs = waitMs;
    this.cancelTimer?.();
    if (this.eager) {
      void Promise.resolve().then(() => this.flushQuietly());
    } else {
      this.cancelTimer = this.host.clock().after(waitMs, () => void this.flushQuietly());
    }
  }

  /** Resolves once the present state would outlive the app being killed. A failure also goes to `onError`. */
  flush(): Promise<void> {
    this.cancelTimer?.();
    this.cancelTimer = undefined;
    if (this.waiting === undefined && (this.state === 'due' || this.state === 'failed')) {
      this.write(false);
    }
    return this.last;
  }

  /** Never rejects. */
  flushQuietly(): Promise<void> {
    return this.flush().catch((): void => {});
  }

  /** By key: the rows that the store may lack or have an old copy of, and `null` for those to remove from it. */
  unwritten(): Map<string, Entry | null> {
    const changes = new Map<string, Entry | null>(this.unconfirmed);
    this.transcript.unsaved.forEach((entry: Entry | null, key: string) => changes.set(key, entry));
    return changes;
  }

  /** Writes for the last time; with `discard`, not even that. */
  close(discard: boolean): void {
    this.discarded = this.discarded || discard;
    void this.flushQuietly();
    this.state = 'closed';
  }

  /** What was discarded must not outlast the trouble, and no other change may come to take it along. */
  private retryLater(): void {
    if (this.state === 'failed' && !this.eager && this.cancelTimer === undefined) {
      this.waitMs = RETRY_MS;
      this.cancelTimer = this.host.clock().after(RETRY_MS, () => {
        this.cancelTimer = undefined;
        this.write(true);
      });
    }
  }

  private write(isRetry: boolean): void {
    let taken: Map<string, Entry | null> | undefined = undefined;
    const writing: Promise<void> = this.storage.save((): Batch | undefined => {
      const batch = this.discarded ? undefined : this.take();
      taken = this.unconfirmed;
      this.waiting = undefined;
      return batch;
    });
    this.waiting = writing;
    this.last = writing;
    writing.then(
      () => taken?.clear(),
      (error: Error) => {
        this.waiting = this.waiting === writing ? undefined : this.waiting;
        this.state =
          this.state === 'saved' || (this.state === 'due' && this.cancelTimer === undefined) ? 'failed' : this.state;
        this.retryLater();
        if (!isRetry) {
          this.host.onError(error);
        }
      },
    );
  }

  private take(): Batch {
    const batch = this.host.snapshot();
    const changes = this.unwritten();
    this.transcript.unsaved.clear();
    this.cancelTimer?.();
    this.cancelTimer = undefined;
    this.state = this.state === 'closed' ? 'closed' : 'saved';
    if (this.storage.keepsRows) {
      this.unconfirmed = changes;
      changes.forEach((entry: Entry | null, key: string) => {
        if (entry === null) {
          batch.removedKeys.push(key);
        } else {
          batch.rows.push(entry.saved());
          batch.pictures.push(...picturesOf(entry.parts).filter((part: ImagePart) => part.data !== ''));
        }
      });
    }
    const chars = textsOf(
      batch.rows.find((row) => row.role === 'assistant' && row.ended === undefined)?.parts ?? [],
    ).reduce((sum, text) => sum + text.length, 0);
    this.textWaitMs = Math.min(Math.max(chars / CHARS_A_SECOND, 1) * BATCH_MS, LONGEST_BATCH_MS);
    return batch;
  }
}
