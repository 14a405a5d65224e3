import { TansrError } from '../../base/TansrError';
import { InputSubmission } from '../../session/client/InputSubmission';
import { ImageBlock } from '../../session/client/MessageTypes';
import { userParts } from '../../view/SessionView';
import { ViewPart } from '../../view/ViewTypes';
import { ChatRow, Delivery, SendResult } from '../ChatTypes';
import { SavedMessage } from '../store/Records';

/** What makes a second POST the same message. */
export interface RetryKey {
  key: string;
  firstMs: number;
}

/** A message of the user's that no history has shown yet. */
export class Outgoing {
  readonly key: string;
  readonly text: string;
  readonly images: ImageBlock[];
  readonly parts: ViewPart[];
  /** Pictures that it had before a cold start. Without them it is never sent. */
  lostImages: number = 0;
  delivery: Delivery = 'sending';
  error?: TansrError;
  mayDuplicate: boolean = false;
  /** A request with it has left the device, and nothing says that it had no effect. */
  posted: boolean = false;
  /** The store may hold it as `failed`, which after a crash would invite a second copy. */
  failedBefore: boolean = false;
  retryKey?: RetryKey;
  /** Set when it went into a running turn, until that turn is known to have used it. */
  input?: InputSubmission;
  /** The newest event at the time of the POST. */
  afterSeq: number = -1;
  /** The first end of a turn after that. */
  endSeq?: number;
  /** The stream was up to date at the POST, so `endSeq` is the end of its own turn. */
  exact: boolean = false;
  /** That turn ran to its end. */
  completed: boolean = false;
  /** The session's continuity at the POST. */
  continuity: number = -1;
  /** No event of its turn has come yet. */
  unanswered: boolean = false;
  /** The session was resumed since the POST, so the next history is the last word on it. */
  outlived: boolean = false;
  /** How many more times to ask the service about it, unprompted. */
  checksLeft: number = 0;
  /** The attempt that is under way. */
  work?: Promise<SendResult>;

  constructor(key: string, text: string, images: ImageBlock[]) {
    this.key = key;
    this.text = text;
    this.images = images;
    this.parts = userParts(text, images);
  }

  static restore(saved: SavedMessage): Outgoing {
    const message = new Outgoing(saved.key, saved.text, []);
    message.delivery = saved.delivery;
    message.posted = saved.delivery !== 'failed';
    message.failedBefore = !message.posted;
    message.afterSeq = saved.afterSeq;
    message.lostImages = saved.images ?? 0;
    message.input = saved.input === undefined ? undefined : InputSubmission.parse(saved.input);
    if (saved.delivery !== 'accepted') {
      const outcome = message.posted ? 'unknown' : 'not_sent';
      const reason = saved.errorMessage ?? 'The chat was closed while this message was being sent.';
      message.error = new TansrError(saved.errorCode ?? 'interrupted', reason, outcome);
    }
    return message;
  }

  /** As it should be found if the app dies now. */
  saved(earlier: number): SavedMessage {
    return {
      key: this.key,
      text: this.text,
      delivery: this.delivery === 'accepted' ? 'accepted' : this.posted ? 'unknown' : 'failed',
      earlier: earlier,
      afterSeq: this.afterSeq,
      images: this.images.length + this.lostImages || undefined,
      input: this.input?.stringify(),
      errorCode: this.error?.code,
      errorMessage: this.error?.message,
    };
  }

  row(): ChatRow {
    const row: ChatRow = { key: this.key, role: 'user', parts: this.parts, delivery: this.delivery };
    const error = this.reason();
    if (error !== undefined) {
      row.error = error;
    }
    if (this.mayDuplicate && this.delivery === 'unknown' && this.lostImages === 0) {
      row.mayDuplicate = true;
    }
    return row;
  }

  result(): SendResult {
    return { key: this.key, delivery: this.delivery, error: this.reason() };
  }

  private reason(): TansrError | undefined {
    if (this.lostImages === 0 || this.error === undefined) {
      return this.error;
    }
    const text = 'The pictures of this message were not kept when the chat closed. Discard it, and attach them again.';
    return new TansrError('images_lost', text, this.posted ? 'unknown' : 'not_sent');
  }
}
