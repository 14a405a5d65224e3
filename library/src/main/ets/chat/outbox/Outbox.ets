// The user's messages from the tap until a history holds them. No event echoes them, so the outbox works out which
// turn is whose. It makes no request.
import { TansrError } from '../../base/TansrError';
import { InputReceipt } from '../../session/client/ResultTypes';
import { ViewPart } from '../../view/ViewTypes';
import { Entry, PENDING } from '../transcript/Entry';
import { isPlaceholder } from '../transcript/kinds';
import { isNovel } from '../transcript/otherDevices';
import { Transcript } from '../transcript/Transcript';
import { lostAnswerTo } from './lostAnswer';
import { Attempt, Outgoing, RetryKey, SavedMessage, UNFINDABLE } from './Outgoing';
import { nextStage, Step } from './stages';

// A turn that is heard of later than this may have been another device's, and running before the message came.
const PROMPT_START_MS = 10000;
// How far the reply to a message may trail the start of its turn, and how far two clocks may drift apart.
const PROMPT_REPLY_MS = 1500;
const DRIFT_MS = 250;

function turnLost(): TansrError {
  const text =
    'The service took this message, but its turn may have ended without it. Send it again if you still want it.';
  return new TansrError('turn_lost', text, 'unknown');
}

export class Outbox {
  /** In the order of sending. The array is replaced, never changed. */
  messages: Outgoing[] = [];
  /** Those that the service is about to start on, if it has them. */
  private readonly unanswered: Set<Outgoing> = new Set<Outgoing>();
  private readonly transcript: Transcript;
  private readonly onChange: () => void;

  constructor(transcript: Transcript, onChange: () => void) {
    this.transcript = transcript;
    this.onChange = onChange;
  }

  /** A message is on its way, or the service has yet to start on it. */
  get awaitsAnswer(): boolean {
    return this.messages.some(
      (message) => message.delivery === 'sending' || (message.stage === 'accepted' && this.unanswered.has(message)),
    );
  }

  /** A request has left since the last sign of a turn, so the service may be ahead of what the stream has shown. */
  get isAhead(): boolean {
    return this.unanswered.size > 0;
  }

  /** Accepted messages whose turn has not been seen to begin. */
  get unstarted(): Outgoing[] {
    return this.messages.filter((message: Outgoing) => message.stage === 'accepted' && message.turnId === undefined);
  }

  get(key: string): Outgoing | undefined {
    return this.messages.find((message: Outgoing) => message.key === key);
  }

  rows(): Entry[] {
    const rows = this.messages.map((message: Outgoing) => this.transcript.find(message.key));
    return rows.filter((entry: Entry | undefined) => entry !== undefined) as Entry[];
  }

  /** True for a message that has yet to leave, or left after a turn had begun and is no part of it. */
  isLaterThan(key: string, turnId: string, firstSeq: number): boolean {
    const message = this.get(key);
    const leftLater = firstSeq >= 0 && (message?.attempt?.afterSeq ?? -1) >= firstSeq && message?.turnId !== turnId;
    return message?.stage === 'queued' || message?.stage === 'sending' || leftLater;
  }

  /** Nothing suggests that another message began its turn, and the device has all of it. */
  isPlainOpener(key: string): boolean {
    const message = this.get(key);
    const attempt = message?.attempt;
    return message === undefined || (!message.picturesLost && attempt?.opened === true && attempt.joins === undefined);
  }

  /** The service has given no sign since the message left. */
  isUnanswered(key: string): boolean {
    return this.unanswered.has(this.get(key) as Outgoing);
  }

  /** A history has placed rows below this message's. */
  isOvertaken(message: Outgoing): boolean {
    return !this.transcript.unplaced().some((entry: Entry) => entry.key === message.key);
  }

  /** Takes up what an earlier run left. Where the store has no rows, each gets one, and what came before is unknown. */
  restore(saved: SavedMessage[], hasRows: boolean): void {
    this.messages = saved.map((each: SavedMessage) => Outgoing.restore(each));
    for (const message of hasRows ? [] : this.messages) {
      this.transcript.add(this.newEntry(message));
      if (message.attempt !== undefined) {
        message.attempt.inOrder = false;
      }
    }
  }

  /** Shows what the outbox knows on entries that have just come from the store. */
  mark(entries: Entry[]): void {
    for (const message of this.messages) {
      const entry = entries.find((each: Entry) => each.key === message.key);
      this.show(message, entry);
    }
  }

  /** Puts a message at the end, from wherever it stood. It may wait for the link until `queuedUntil`. */
  append(message: Outgoing, queuedUntil?: number): void {
    message.lostAnswer = lostAnswerTo(message, this.transcript.entries);
    message.queuedUntil = queuedUntil;
    message.deadlineMs = undefined;
    message.turnId = undefined;
    const entry = this.newEntry(message);
    if (this.messages.includes(message)) {
      // A message from the store only refers to its pictures, which its row may have loaded.
      entry.parts = this.transcript.find(message.key)?.parts ?? entry.parts;
      this.discard(message);
      // An edit that has failed did not give up the turn that this will begin.
      const moves = (key: string | undefined): boolean => key === message.key || message.lostAnswer.includes(key ?? '');
      for (const edit of this.messages.filter((each) => moves(each.replaces) || moves(each.replacesThrough))) {
        edit.replacesThrough = undefined;
      }
    }
    this.messages = this.messages.concat([message]);
    this.transcript.add(entry);
    this.transcript.moveBelow(message.key, message.lostAnswer);
  }

  /** Its row goes too. */
  discard(message: Outgoing): void {
    this.messages = this.messages.filter((each: Outgoing) => each !== message);
    this.transcript.remove(message.key);
    this.onChange();
  }

  /** An accepted one keeps its row. */
  forget(message: Outgoing): void {
    if (message.stage === 'accepted') {
      this.release(message);
    } else {
      this.discard(message);
    }
  }

  move(message: Outgoing, step: Step, error?: TansrError): void {
    const stage = nextStage(message.stage, step);
    if (stage === undefined) {
      return;
    }
    message.stage = stage;
    message.error = error;
    if (!message.mayHaveArrived) {
      this.unanswered.delete(message);
      message.attempt = undefined;
      message.retryKey = undefined;
      message.turnId = undefined;
    }
    this.refresh(message);
  }

  /** Call, and save, before a request with the message leaves. `turnId` is the turn that it joins. */
  noteAttempt(message: Outgoing, attempt: Attempt, retryKey: RetryKey | undefined, turnId?: string): void {
    attempt.novel = (attempt.inOrder && isNovel(message.key, message.print, this.transcript.entries)) || undefined;
    message.attempt = attempt;
    message.retryKey = retryKey;
    message.turnId = turnId;
    message.replaces = undefined;
    message.postedMs = message.stage === 'sending' ? Infinity : message.postedMs;
    this.sink(message);
    if (turnId === undefined) {
      this.unanswered.add(message);
    }
    this.transcript.lower(message.key, (other: Entry) => other.isUnsent);
    this.transcript.moveBelow(message.key, message.lostAnswer);
    this.move(message, 'post');
    this.refresh(message);
  }

  /** Its request leaves now. A turn that has begun since the attempt was noted is therefore another's. */
  noteDeparture(message: Outgoing, nowMs: number): void {
    message.postedMs = nowMs;
    message.begunMs = Infinity;
    if (message.attempt !== undefined && message.attempt.joins === undefined && message.turnId !== undefined) {
      message.attempt.joins = 'perhaps';
    }
  }

  /** The service replies as it begins a turn. One that was heard of much earlier may be another's. */
  noteReply(message: Outgoing, nowMs: number): void {
    if (message.attempt !== undefined && nowMs - message.begunMs > PROMPT_REPLY_MS) {
      message.attempt.joins = message.attempt.joins ?? 'perhaps';
    }
    this.move(message, 'accept');
  }

  /** A history has gained the same words since it was first posted. That may be this message, come late. */
  hasTwin(message: Outgoing, floor: number): boolean {
    const print = message.print;
    const isLike = (entry: Entry): boolean =>
      entry.print === print || (isPlaceholder(entry) && message.pictures.length > 0);
    const isTwin = (entry: Entry): boolean =>
      entry.delivery === undefined && entry.place + entry.slack >= floor && isLike(entry);
    return this.transcript.lastIndex(isTwin) >= 0;
  }

  /** After a refusal the key would only draw that refusal again. */
  forgetRetryKey(message: Outgoing): void {
    message.retryKey = undefined;
  }

  noteReceipt(message: Outgoing, receipt: InputReceipt | undefined): void {
    message.lacksReceipt = receipt === undefined;
    if (receipt === undefined) {
      return;
    }
    if (receipt.state === 'closed' || receipt.state === 'cancelled') {
      const text = 'The turn ended before it could use this message. Send it again.';
      this.move(message, 'unused', new TansrError('turn_closed', text, 'refused'));
      return;
    }
    if (receipt.state === 'consumed' && message.attempt !== undefined) {
      message.attempt.input = undefined;
    }
    this.move(message, 'accept');
  }

  /** Gives a turn to the message that most likely began it. Its event `seq` had been sent by `sentMs`. */
  noteTurnStart(turnId: string, seq: number, isFirst: boolean, nowMs: number, sentMs: number): void {
    const joined = this.messages.findIndex((message: Outgoing) => message.turnId === turnId);
    const free = this.messages.slice(0, joined < 0 ? undefined : joined).filter((message: Outgoing) => {
      const attempt = message.attempt;
      const isFree = message.turnId === undefined && message.stage !== 'unsettled';
      return isFree && attempt !== undefined && attempt.afterSeq < seq && attempt.floor !== UNFINDABLE;
    });
    // A stream that is behind shows turns that began before a message left.
    const inTime = free.filter((message: Outgoing) => message.postedMs <= sentMs + DRIFT_MS);
    const waiting = inTime.length > 0 ? inTime : free;
    (inTime.length > 0 || !isFirst ? [] : free).forEach(
      (message) => ((message.attempt as Attempt).behindOpener = true),
    );
    const opener: Outgoing | undefined =
      waiting.find((message: Outgoing) => message.stage === 'accepted' && (!isFirst || this.unanswered.has(message))) ??
      waiting.filter((message: Outgoing) => this.unanswered.has(message)).reverse()[0] ??
      waiting[waiting.length - 1];
    this.noteEvent(seq);
    if (opener?.attempt !== undefined) {
      // If an earlier message began it, this one may have joined it. If a later one has a turn, the two may be swapped.
      const isPassed = this.messages.slice(this.messages.indexOf(opener)).some((each) => each.attempt?.opened === true);
      const isLate = inTime.length === 0 || isPassed || (opener !== waiting[0] && waiting[0].stage === 'accepted');
      opener.attempt.joins = isLate ? 'perhaps' : opener.attempt.joins;
      opener.attempt.opened = (isFirst && nowMs - opener.postedMs < PROMPT_START_MS) || undefined;
      opener.begunMs = nowMs;
      this.noteTurn(opener, turnId);
    }
  }

  noteTurn(message: Outgoing, turnId: string | undefined): void {
    message.turnId = turnId;
    this.refresh(message);
  }

  /** A turn has begun or ended at `seq`, or the service was idle then. */
  noteEvent(seq: number): void {
    this.unanswered.forEach((message: Outgoing) => {
      if ((message.attempt?.afterSeq ?? -1) < seq) {
        this.unanswered.delete(message);
      }
    });
  }

  /** The service numbers its events anew. */
  noteNewLog(): void {
    for (const message of this.messages) {
      if (message.stage !== 'posted') {
        this.unanswered.delete(message);
      }
      if (message.attempt !== undefined) {
        message.attempt.afterSeq = -1;
      }
    }
  }

  /**
   * The service has done nothing after `lastSeq`, so those in doubt have not arrived. A request can be held up, but the
   * same words are another's if they turn up after the last look.
   */
  noteSilence(lastSeq: number, among: Outgoing[], isLast: boolean): void {
    for (const message of among) {
      const attempt = message.attempt;
      if (message.delivery === 'unknown' && attempt !== undefined && attempt.afterSeq >= lastSeq) {
        attempt.floor = isLast ? UNFINDABLE : attempt.floor;
        this.unanswered.delete(message);
        this.onChange();
      }
    }
  }

  /** The service is idle and has had these all along, so no turn will begin with them. */
  noteIgnored(among: Outgoing[]): void {
    among.forEach((message: Outgoing) => (this.unanswered.delete(message) ? this.onChange() : undefined));
  }

  /** The stream has shown this turn from start to end, and no answer. */
  noteNoAnswer(turnId: string): void {
    for (const message of this.messages) {
      if (message.turnId === turnId && message.attempt !== undefined) {
        message.attempt.silentTurn = turnId;
      }
    }
  }

  /** For the row of a message that was accepted, and that the service proves to have lost. `forGood`: by a restart. */
  takeBack(entry: Entry, forGood: boolean): void {
    if (entry.delivery === undefined) {
      return;
    }
    const message = this.get(entry.key) ?? this.reopen(entry);
    entry.place = PENDING;
    if (message.attempt !== undefined && (forGood || message.attempt.joins === 'surely')) {
      message.attempt.floor = UNFINDABLE;
    }
    message.retryKey = undefined;
    this.unanswered.delete(message);
    this.move(message, 'lose', turnLost());
  }

  /** Its row stays. */
  release(message: Outgoing): void {
    this.messages = this.messages.filter((each: Outgoing) => each !== message);
    this.unanswered.delete(message);
    this.onChange();
  }

  /** A message that leaves now comes after all that has been said, however long its row has been waiting. */
  private sink(message: Outgoing): void {
    const transcript = this.transcript;
    const waits = (entry: Entry): boolean =>
      entry.key !== message.key && entry.isUnsent && this.get(entry.key)?.attempt === undefined;
    if (transcript.last((entry: Entry) => !waits(entry))?.key !== message.key) {
      transcript.remove(message.key);
      transcript.add(this.newEntry(message), (entry: Entry) => waits(entry) && entry.delivery !== 'failed');
    }
  }

  private reopen(entry: Entry): Outgoing {
    const message = new Outgoing(entry.key, entry.parts, entry.createdAt);
    message.stage = 'accepted';
    message.turnId = entry.turnId;
    message.attempt = { afterSeq: -1, floor: UNFINDABLE, inOrder: false };
    this.messages = this.messages.concat([message]);
    return message;
  }

  private newEntry(message: Outgoing): Entry {
    const shown = message.parts.filter((part: ViewPart) => part.type !== 'image' || !message.picturesLost);
    const entry = new Entry(message.key, 'user', shown);
    entry.createdAt = message.createdAt;
    this.show(message, entry);
    return entry;
  }

  private refresh(message: Outgoing): void {
    const entry = this.transcript.find(message.key);
    if (entry !== undefined) {
      this.show(message, entry);
      this.transcript.touch(entry);
    }
    this.onChange();
  }

  private show(message: Outgoing, entry: Entry | undefined): void {
    if (entry !== undefined) {
      entry.delivery = message.delivery;
      entry.error = message.reason;
      entry.mayDuplicate = message.stage === 'unsettled' && !message.picturesLost;
      entry.ended = entry.turnId === message.turnId ? entry.ended : undefined;
      entry.turnId = message.turnId;
    }
  }
}
