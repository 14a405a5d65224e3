// The user's messages from the tap until a history holds them. No event echoes them, so they live outside the view.
import { ErrorHook } from '../../base/Hooks';
import { TansrError } from '../../base/TansrError';
import { ViewMessage } from '../../view/ViewTypes';
import { Delivery } from '../ChatTypes';
import { RowList } from '../rows/RowList';
import { SavedMessage, SavedOutbox } from '../store/Records';
import { Baseline, HistoryIndex, wordsOf } from './HistoryIndex';
import { Outgoing } from './Outgoing';

/** Enough to outlast a commit or a receipt that trails the end of its turn. */
export const CHECKS = 3;

export type OutboxWriter = (outbox: SavedOutbox) => Promise<void>;

export class Outbox {
  /** The newest event that the chat has seen. */
  seq: number = -1;
  /** In the order of sending. */
  private readonly messages: Map<string, Outgoing> = new Map<string, Outgoing>();
  /** Those whose story is not over. Only they are stored, and only they are looked at between histories. */
  private readonly open: Set<Outgoing> = new Set<Outgoing>();
  private baseline: Baseline = new Baseline();
  private readonly answered: Map<string, number> = new Map<string, number>();
  private readonly rows: RowList;
  private readonly onChange: () => void;
  private readonly onError: ErrorHook;
  private restored: boolean = false;
  private writer?: OutboxWriter;
  private written: string = '[]';
  private writing: Promise<void> = Promise.resolve();

  constructor(rows: RowList, onChange: () => void, onError: ErrorHook) {
    this.rows = rows;
    this.onChange = onChange;
    this.onError = onError;
  }

  /** A message is on its way, or the service has yet to start on it. */
  get awaitsAnswer(): boolean {
    return this.any(
      (message) => message.delivery === 'sending' || (message.delivery === 'accepted' && message.unanswered),
    );
  }

  /** The service has a message, and the end of its turn has not been seen. */
  get awaitsTurnEnd(): boolean {
    return this.any((message: Outgoing) => message.delivery === 'accepted' && message.endSeq === undefined);
  }

  any(test: (message: Outgoing) => boolean): boolean {
    return this.open.size > 0 && this.unsettled().some(test);
  }

  unsettled(): Outgoing[] {
    return Array.from(this.open);
  }

  get(key: string): Outgoing | undefined {
    return this.messages.get(key);
  }

  /** Takes up what an earlier run left, ahead of whatever was sent while it loaded. */
  attach(saved: SavedOutbox | undefined, writer: OutboxWriter): void {
    const restored = saved?.messages.map((message: SavedMessage) => Outgoing.restore(message)) ?? [];
    restored.concat(this.unsettled()).forEach((message: Outgoing) => this.append(message));
    saved?.messages.forEach((message: SavedMessage) => this.baseline.counts.set(message.text.trim(), message.earlier));
    this.baseline.opening = saved?.opening ?? '';
    this.written = JSON.stringify(saved?.messages ?? []);
    this.writer = writer;
    this.changed();
  }

  /** What is stored stays as it is. */
  detach(): void {
    this.writer = undefined;
  }

  /** Puts a message at the end, from wherever it stood. */
  append(message: Outgoing): void {
    this.forget(message);
    this.rows.remove(message.key);
    this.messages.set(message.key, message);
    this.open.add(message);
    this.rows.put(message.row());
  }

  discard(message: Outgoing): void {
    this.forget(message);
    this.rows.remove(message.key);
    this.changed();
  }

  update(message: Outgoing, delivery: Delivery, error?: TansrError): void {
    if (this.open.has(message)) {
      message.delivery = delivery;
      message.error = error;
      message.posted = message.posted && delivery !== 'failed';
      message.failedBefore = message.failedBefore || delivery === 'failed';
      this.rows.put(message.row());
      this.closeIfAnswered(message);
      this.changed();
    }
  }

  /** Resolves once the present state is durable. */
  save(): Promise<void> {
    const messages = this.unsettled().map((message: Outgoing) => message.saved(this.countBefore(wordsOf(message))));
    const text = JSON.stringify(messages);
    if (this.writer !== undefined && text !== this.written) {
      this.written = text;
      this.writing = this.writer({ opening: this.baseline.opening, messages: messages });
      this.writing.catch((error: Error) => {
        this.written = '';
        this.onError(error);
      });
    }
    return this.writing;
  }

  noteTurn(seq: number, ended: boolean, completed: boolean): void {
    for (const message of this.unsettled().filter((each: Outgoing) => each.posted && each.afterSeq < seq)) {
      message.unanswered = false;
      if (ended && message.endSeq === undefined) {
        message.endSeq = seq;
        message.completed = completed;
        message.checksLeft = CHECKS;
        this.closeIfAnswered(message);
      }
    }
    this.changed();
  }

  /** The app has gone back to a checkpoint, so what the next history lacks was taken out on purpose. */
  noteRestore(): void {
    this.restored = true;
  }

  noteResume(): void {
    this.open.forEach((message: Outgoing) => {
      message.outlived = message.delivery === 'accepted';
      message.unanswered = false;
    });
  }

  /** Accepts the messages that a history holds, without changing what is shown of it. */
  confirm(messages: ViewMessage[], lastSeq: number): void {
    this.accept(new HistoryIndex(messages), lastSeq);
  }

  /** Hands over the messages that a history holds, and rebuilds the rows around the others. */
  rebuild(messages: ViewMessage[], lastSeq: number, continuity: number): void {
    const index = new HistoryIndex(messages);
    const placed = this.accept(index, lastSeq);
    const rewritten = this.restored || index.rewrites(this.baseline);
    const own = new Set<string>(Array.from(this.messages.values()).map(wordsOf));
    const isAccountedFor = (message: Outgoing): boolean =>
      (message.completed && message.continuity === continuity) || index.quotes(wordsOf(message), this.baseline, own);
    let newestPlaced = -Infinity;
    placed.forEach((_index, key) => (newestPlaced = Math.max(newestPlaced, (this.get(key) as Outgoing).afterSeq)));
    this.restored = false;
    this.answered.clear();
    for (const message of Array.from(this.messages.values())) {
      const passed =
        message.delivery === 'accepted' && message.input === undefined && (message.endSeq ?? Infinity) <= lastSeq;
      // The service works in order, so a history with a later message has dealt with this one too.
      const exact = message.exact || message.afterSeq < newestPlaced;
      if (placed.has(message.key)) {
        this.forget(message);
      } else if (passed && (rewritten || (exact && isAccountedFor(message)))) {
        // The history has the last word on its turn: it was reworded, compacted or rolled back.
        this.forget(message);
        this.rows.remove(message.key);
      } else if (message.outlived || (passed && exact)) {
        this.markLost(message);
      } else {
        this.keep(message, lastSeq);
      }
    }
    this.baseline = index.baseline;
    this.seq = Math.max(this.seq, lastSeq);
    this.rows.rebuild(messages, placed);
    this.changed();
  }

  changed(): void {
    void this.save();
    this.onChange();
  }

  private accept(index: HistoryIndex, lastSeq: number): Map<string, number> {
    const sent = Array.from(this.messages.values()).filter((message: Outgoing) => message.posted);
    const placed = index.place(sent, this.baseline, lastSeq);
    for (const message of sent.filter((each: Outgoing) => placed.has(each.key) && this.open.has(each))) {
      message.input = undefined;
      message.unanswered = false;
      message.endSeq = message.endSeq ?? lastSeq;
      this.update(message, 'accepted');
    }
    return placed;
  }

  private keep(message: Outgoing, lastSeq: number): void {
    if (!this.open.has(message)) {
      this.countAnswered(message);
    } else if (message.posted && message.afterSeq < lastSeq) {
      message.unanswered = false;
      message.checksLeft = Math.max(message.checksLeft, message.input === undefined ? 0 : 1);
    }
  }

  private markLost(message: Outgoing): void {
    const text = 'The service took this message, but its turn ended without it. Send it again if you still want it.';
    message.outlived = false;
    message.mayDuplicate = true;
    message.retryKey = undefined;
    message.endSeq = undefined;
    message.checksLeft = message.input === undefined ? 0 : 1;
    message.afterSeq = this.seq;
    this.open.add(message);
    this.update(message, 'unknown', new TansrError('turn_lost', text, 'unknown'));
  }

  private closeIfAnswered(message: Outgoing): void {
    if (message.delivery === 'accepted' && message.endSeq !== undefined && message.input === undefined) {
      this.open.delete(message);
      this.countAnswered(message);
    }
  }

  private countAnswered(message: Outgoing): void {
    this.answered.set(wordsOf(message), (this.answered.get(wordsOf(message)) ?? 0) + 1);
  }

  private countBefore(words: string): number {
    return this.baseline.countOf(words) + (this.answered.get(words) ?? 0);
  }

  private forget(message: Outgoing): void {
    this.messages.delete(message.key);
    this.open.delete(message);
  }
}
