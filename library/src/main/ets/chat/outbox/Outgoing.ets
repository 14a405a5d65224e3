import { Clock } from '../../base/Clock';
import { TansrError } from '../../base/TansrError';
import { ImagePart, ViewPart } from '../../view/ViewTypes';
import { Delivery, SendResult } from '../ChatTypes';
import { picturesOf, printOf, textsOf, withoutPictureData } from '../transcript/Entry';
import { nextStage, Stage, STAGES } from './stages';

/** The floor of a message that no history can vouch for any more. */
export const UNFINDABLE = Number.MAX_SAFE_INTEGER;

// How far a device corrects its own date.
const DATE_SLIP_MS = 60000;

/** What was true when a request with the message left. */
export interface Attempt {
  /** The service's newest event. */
  afterSeq: number;
  /** The length of the history, or `UNFINDABLE`. */
  floor: number;
  /** The chat had seen all that the service had. */
  inOrder: boolean;
  /** It went into a running turn, which can end without reading it. `perhaps`: the chat could not tell. */
  joins?: 'surely' | 'perhaps';
  /** Another message had begun a turn, and may stand at the floor. */
  behindOpener?: boolean;
  /** The stream showed a turn begin just as it was posted. */
  opened?: boolean;
  /** No row nearby had its words, and no other device was writing. */
  novel?: boolean;
  /** Its turn, if the stream has shown that from start to end and without an answer. */
  silentTurn?: string;
  /** A compaction may have taken it before any history showed it. */
  seemsFolded?: boolean;
  /** A stringified `InputSubmission`, if it went into a running turn and is not known to have been used. */
  input?: string;
  /** From version 1 of the store, which had no floor: how many messages of the same words came before. */
  skip?: number;
}

/** What makes a second request the same message. It is never stored: a new process cannot tell what was forgotten. */
export interface RetryKey {
  key: string;
  firstMs: number;
  continuity: number;
  /** The length of the history at the first request. */
  floor: number;
}

/** A message as a store keeps it. Its pictures have no data, and an `id` that is empty if they were never kept. */
export interface SavedMessage {
  key: string;
  parts: ViewPart[];
  stage: Stage;
  /** Epoch milliseconds. */
  createdAt?: number;
  queuedUntil?: number;
  attempt?: Attempt;
  turnId?: string;
  replaces?: string;
  replacesThrough?: string;
  replacesPrompts?: number;
  errorCode?: string;
  errorMessage?: string;
  /** Its pictures are in no store. */
  picturesLost?: boolean;
}

/** A message of the user's that no history has shown yet. Only the outbox writes to it. */
export class Outgoing {
  readonly key: string;
  readonly parts: ViewPart[];
  readonly createdAt?: number;
  /** It had pictures that the store did not keep. Without them it is never sent. */
  picturesLost: boolean = false;
  stage: Stage = 'sending';
  error?: TansrError;
  /** Epoch milliseconds, until which it may wait for the link. */
  queuedUntil?: number;
  /** The same moment by the steady clock of this run, once it has begun to wait. */
  deadlineMs?: number;
  attempt?: Attempt;
  retryKey?: RetryKey;
  /** By the steady clock of this run. `Infinity` while its request waits for the store. */
  postedMs: number = -Infinity;
  /** By the same clock, when the stream showed the start of the turn that it seemed to begin. */
  begunMs: number = Infinity;
  /** The service has forgotten the turn that it joined, as it does when another begins. */
  lacksReceipt: boolean = false;
  /** The turn that it began or joined. */
  turnId?: string;
  /** The rows of an answer to it that the service has lost. They move with it when it is sent again. */
  lostAnswer: string[] = [];
  /** For an edit: the key of the row that it is to replace, until the session has been taken back. */
  replaces?: string;
  /** And that of the last row that the user saw, and so gave up. */
  replacesThrough?: string;
  /** How many of the rows from the one to the other were users' messages. A history may put more between them. */
  replacesPrompts?: number;

  constructor(key: string, parts: ViewPart[], createdAt?: number) {
    this.key = key;
    this.parts = parts;
    this.createdAt = createdAt;
  }

  static restore(saved: SavedMessage): Outgoing {
    const message = new Outgoing(saved.key, saved.parts, saved.createdAt);
    message.picturesLost = saved.picturesLost === true;
    message.stage = nextStage(saved.stage, 'restart') ?? saved.stage;
    message.stage = message.picturesLost && message.stage === 'queued' ? 'failed' : message.stage;
    message.queuedUntil = saved.queuedUntil;
    message.attempt = saved.attempt;
    message.turnId = saved.turnId;
    message.replaces = saved.replaces;
    message.replacesThrough = saved.replacesThrough;
    message.replacesPrompts = saved.replacesPrompts;
    if (message.delivery === 'failed' || message.delivery === 'unknown') {
      const reason = saved.errorMessage ?? 'The chat was closed while this message was being sent.';
      const outcome = message.mayHaveArrived ? 'unknown' : 'not_sent';
      message.error = new TansrError(saved.errorCode ?? 'interrupted', reason, outcome);
    }
    return message;
  }

  get delivery(): Delivery {
    return STAGES[this.stage].delivery;
  }

  get mayHaveArrived(): boolean {
    return STAGES[this.stage].mayHaveArrived;
  }

  get text(): string {
    return textsOf(this.parts).join();
  }

  get print(): string {
    return printOf('user', this.parts);
  }

  get pictures(): ImagePart[] {
    return picturesOf(this.parts);
  }

  /** Why it is `failed` or `unknown`. */
  get reason(): TansrError | undefined {
    if (!this.picturesLost || this.error === undefined) {
      return this.error;
    }
    const text = 'The pictures of this message were not kept when the chat closed. Discard it, and attach them again.';
    return new TansrError('images_lost', text, this.mayHaveArrived ? 'unknown' : 'not_sent');
  }

  /** How much longer it may wait for the link. A change of the date while it waits does not count. */
  waitLeftMs(clock: Clock): number {
    if (this.deadlineMs === undefined) {
      // If the date has been set back since it was written, nothing tells its age.
      const until = (this.createdAt ?? 0) > clock.epochMs() + DATE_SLIP_MS ? 0 : (this.queuedUntil ?? 0);
      this.deadlineMs = clock.nowMs() + until - clock.epochMs();
    }
    return this.deadlineMs - clock.nowMs();
  }

  saved(keepsPictures: boolean): SavedMessage {
    return {
      key: this.key,
      parts: withoutPictureData(this.parts),
      stage: this.stage,
      createdAt: this.createdAt,
      queuedUntil: this.queuedUntil,
      attempt: this.attempt,
      turnId: this.turnId,
      replaces: this.replaces,
      replacesThrough: this.replacesThrough,
      replacesPrompts: this.replacesPrompts,
      errorCode: this.error?.code,
      errorMessage: this.error?.message,
      picturesLost: this.picturesLost || (!keepsPictures && this.pictures.length > 0) || undefined,
    };
  }

  result(): SendResult {
    return { key: this.key, delivery: this.delivery, error: this.reason };
  }
}
