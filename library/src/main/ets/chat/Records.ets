// A conversation as its store sees it: read once, and taken down again for each write.
import { Edits } from './Edits';
import { History } from './history/History';
import { summaryOf } from './list/summary';
import { Outbox } from './outbox/Outbox';
import { Outgoing } from './outbox/Outgoing';
import { ChatId, ChatRecord, ChatStorage, ChatSummary } from './store/ChatStorage';
import { EarlyEnds } from './store/EarlyEnds';
import { Entry } from './transcript/Entry';
import { Transcript } from './transcript/Transcript';
import { Turns } from './Turns';

/** By store: the keys of discarded messages. One that could not be written must not bring them back. */
const withdrawn = new WeakMap<ChatStorage, Set<string>>();

export class Records {
  draft: string = '';
  isRestored: boolean = false;
  /** How often the app has closed the session, after which no name stands for it. */
  closings: number = 0;
  /** Messages that a write has called unsent, whether or not it succeeded, and those that are sent again. */
  readonly outdated: WeakSet<Outgoing> = new WeakSet<Outgoing>();
  readonly ends: EarlyEnds;
  private readonly storage: ChatStorage;
  private readonly transcript: Transcript;
  private readonly outbox: Outbox;
  private readonly turns: Turns;
  private readonly history: History;
  private readonly edits: Edits;
  private last: ChatSummary = { title: '', preview: '', atMs: 0, seen: -1, running: false };

  constructor(
    storage: ChatStorage,
    transcript: Transcript,
    outbox: Outbox,
    turns: Turns,
    history: History,
    edits: Edits,
  ) {
    this.storage = storage;
    this.transcript = transcript;
    this.outbox = outbox;
    this.turns = turns;
    this.history = history;
    this.edits = edits;
    this.ends = new EarlyEnds(transcript);
  }

  async restore(id: ChatId): Promise<void> {
    const record = await this.storage.readRecord(id);
    const position = record?.position;
    const entries = position === undefined ? [] : await this.history.readNewestStored(record?.turnId);
    this.transcript.prepend(entries);
    this.outbox.restore(record?.messages ?? [], position !== undefined);
    this.outbox.mark(entries);
    const isWithdrawn = (message: Outgoing): boolean => withdrawn.get(this.storage)?.has(message.key) === true;
    this.outbox.messages.filter(isWithdrawn).forEach((message: Outgoing) => this.outbox.forget(message));
    this.noteUnsent();
    if (position !== undefined) {
      this.history.position.restore(position);
    }
    if (record?.turnId !== undefined) {
      this.turns.presume(record.turnId);
    }
    this.draft = record?.draft ?? '';
    this.last = record?.summary ?? this.last;
    this.edits.saved = record?.edits;
    this.ends.saved = record?.ends ?? [];
    this.isRestored = true;
    if (record?.edits !== undefined && record.position === undefined) {
      // Without the rows, nothing says which message a checkpoint came before.
      record.edits.checkpoints = [];
    }
  }

  take(): ChatRecord {
    const keepsRows = this.storage.keepsRows;
    // A store of strings holds no conversation, so a message leaves it as soon as it has been answered.
    const isAnswered = (message: Outgoing): boolean =>
      message.stage === 'accepted' &&
      message.attempt?.input === undefined &&
      this.turns.rowsOf(message.turnId).some((entry: Entry) => entry.ended?.outcome === 'completed');
    // Unless another has the same words, and would then take this one's place in the history for its own.
    const hasTwin = (message: Outgoing): boolean =>
      this.outbox.messages.some((other: Outgoing) => other.text === message.text && !isAnswered(other));
    const messages = this.outbox.messages.filter((each: Outgoing) => keepsRows || !isAnswered(each) || hasTwin(each));
    this.noteUnsent();
    return {
      messages: messages.map((message: Outgoing) => message.saved(keepsRows)),
      draft: this.draft === '' ? undefined : this.draft,
      turnId: this.turns.open?.id,
      position: keepsRows ? this.history.position.saved() : undefined,
      summary: keepsRows ? this.summary() : undefined,
      edits: this.edits.saved,
      ends: keepsRows ? undefined : this.ends.take(),
    };
  }

  summary(): ChatSummary {
    const history = this.history;
    const isRunning = this.turns.open !== undefined || this.outbox.awaitsAnswer;
    this.turns.pull();
    this.last = summaryOf(this.transcript.entries, !history.hasOlder, this.last, history.position.seen, isRunning);
    return this.last;
  }

  /** An accepted message keeps its row. */
  withdraw(message: Outgoing): void {
    withdrawn.set(this.storage, (withdrawn.get(this.storage) ?? new Set<string>()).add(message.key));
    this.outbox.forget(message);
  }

  noteActivity(epochMs: number): void {
    this.last.atMs = epochMs;
  }

  private noteUnsent(): void {
    this.outbox.messages.forEach((message: Outgoing) =>
      message.mayHaveArrived ? undefined : this.outdated.add(message),
    );
  }
}
