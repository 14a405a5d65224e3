// Going back to before a message. The service can only restore a checkpoint, so one is taken after each turn.
import { ApiCallOptions } from '../api/ApiCallOptions';
import { AgentError } from '../api/ApiErrors';
import { isAbsent } from '../api/Failures';
import { CancelToken, childToken } from '../base/CancelToken';
import { Retry } from '../base/Retry';
import { TansrError } from '../base/TansrError';
import { sleep, withTimeLimit } from '../base/Timers';
import { randomId } from '../platform/Random';
import { Checkpoint } from '../session/client/ResultTypes';
import { History } from './history/History';
import { historyChanged } from './history/Pages';
import { Position } from './history/Position';
import { Settler } from './history/Settler';
import { hasCode } from './link/failures';
import { Link } from './link/Link';
import { Ready } from './outbox/Sender';
import { SavedCheckpoint, SavedEdits } from './store/ChatStorage';
import { Entry, PENDING } from './transcript/Entry';
import { isSummary, isUser } from './transcript/kinds';
import { Transcript } from './transcript/Transcript';

// Turns with no checkpoint, such as another device's, that a search for editable rows goes past.
const SPARE_TURNS = 16;
const FIRST_CHECKPOINT_MS = 300;

export interface EditsHost {
  /** No turn is running, and no message has left that may start one. */
  isIdle: () => boolean;
  hasOpenTurn: () => boolean;
  isOwnTurn: () => boolean;
  onChange: () => void;
  save: () => Promise<void>;
}

export function notEditable(): TansrError {
  const text = 'This message has no checkpoint. Set editableTurns, and offer this only on rows that are editable.';
  return new TansrError('not_editable', text, 'not_sent');
}

function counts(entry: Entry): boolean {
  return !entry.isUnsent && !isSummary(entry);
}

/** The index of the nearest row above this one that counts, or -1. */
function countedAbove(entries: Entry[], at: number): number {
  let above = at - 1;
  while (above >= 0 && !counts(entries[above])) {
    above--;
  }
  return Math.max(above, -1);
}

export class Edits {
  saved?: SavedEdits;
  /** The editable rows, newest first, with the checkpoint before each. */
  private marked: Map<Entry, SavedCheckpoint> = new Map<Entry, SavedCheckpoint>();
  private taking?: Promise<boolean>;
  private readonly forking: Map<Entry, Promise<string>> = new Map<Entry, Promise<string>>();
  /** By checkpoint and newest event: the key of a restore that may be on its way. */
  private readonly unansweredKeys: Map<string, string> = new Map<string, string>();
  /** Set while the history of this device's own restore is awaited. */
  private goingBackTo?: SavedCheckpoint;
  private readonly link: Link;
  private readonly transcript: Transcript;
  private readonly history: History;
  private readonly position: Position;
  private readonly settler: Settler;
  private readonly host: EditsHost;

  constructor(link: Link, transcript: Transcript, history: History, settler: Settler, host: EditsHost) {
    this.link = link;
    this.transcript = transcript;
    this.history = history;
    this.position = history.position;
    this.settler = settler;
    this.host = host;
  }

  /** The message that began the last turn, if it can be edited. */
  get lastOpener(): Entry | undefined {
    const last: Entry | undefined = this.marked.size === 0 ? undefined : Array.from(this.marked.keys())[0];
    if (last === undefined) {
      return undefined;
    }
    const entries = this.transcript.entries;
    // The user would mean a later message, though its turn was lost or a failed edit has taken its answer away.
    const unsent = entries.slice(this.transcript.lastIndex(counts) + 1);
    const isLater = (entry: Entry): boolean =>
      isUser(entry) &&
      (entry === last ||
        (entry.turnId === undefined ? counts(entry) || unsent.includes(entry) : entry.turnId !== last.turnId));
    return this.transcript.last(isLater) === last ? last : undefined;
  }

  private get turns(): number {
    return this.link.settings.observeOnly ? 0 : (this.link.parts.options.editableTurns ?? 0);
  }

  find(key: string): Entry | undefined {
    return Array.from(this.marked.keys()).find((entry: Entry) => entry.key === key);
  }

  /** Sets `editable` on the rows that a checkpoint precedes. */
  markRows(): void {
    const entries = this.transcript.entries;
    const before = this.marked;
    this.marked = new Map<Entry, SavedCheckpoint>();
    let passed = 0;
    for (
      let at = entries.length - 1;
      at >= 0 && this.marked.size < this.turns && passed < this.turns + SPARE_TURNS;
      at--
    ) {
      if (isUser(entries[at]) && counts(entries[at])) {
        const above = countedAbove(entries, at);
        const checkpoint = this.checkpointAfter(above);
        // A message in doubt may have arrived after the checkpoint, and been summarised before a history showed it.
        const between = entries.slice(above + 1, at);
        const showsFold = between.some(isSummary);
        const hadTurn = (each: Entry): boolean =>
          entries[at].place !== PENDING && each.turnId !== undefined && each.turnId !== entries[above]?.turnId;
        const mayHide = between.some((each) => each.delivery === 'unknown' && (showsFold || hadTurn(each)));
        // It stands further down than the checkpoint reaches, below a summary that the history leaves out.
        if (checkpoint !== undefined && !mayHide && entries[at].place <= checkpoint.total) {
          this.marked.set(entries[at], checkpoint);
        }
        passed++;
      }
    }
    for (const entry of Array.from(before.keys()).concat(Array.from(this.marked.keys()))) {
      if (entry.editable !== this.marked.has(entry)) {
        entry.editable = this.marked.has(entry);
        this.transcript.touch(entry);
      }
    }
  }

  /** Going back past turns that the device never saw would wipe them, so a history that may hide some ends editing. */
  noteHistory(hidesTurns: boolean): void {
    if (hidesTurns && this.saved !== undefined && this.goingBackTo?.total !== this.position.mark?.total) {
      this.saved.checkpoints = [];
    }
  }

  /** Takes the checkpoint that makes the next message editable. If that fails, the message simply is not. */
  async checkpoint(cancel: CancelToken): Promise<void> {
    if (await this.takeOnce(cancel)) {
      await this.prune(this.saved as SavedEdits, cancel);
    }
  }

  /** For a message that has itself had to open the session, and so follows no quiet moment. It waits only briefly. */
  async checkpointFirst(cancel: CancelToken): Promise<void> {
    const taken = childToken(cancel);
    const done = (): void => taken.cancel();
    this.takeOnce(cancel).then(done, done);
    await sleep(this.link.clock, FIRST_CHECKPOINT_MS, taken);
  }

  /** Takes the session and the transcript back to before a message. A restore is never repeated blindly. */
  async rewind(entry: Entry, known: Set<string>, cancel: CancelToken): Promise<void> {
    const link = this.link;
    const settings = link.settings;
    const checkpoint = this.checkpointOf(entry);
    if (this.host.hasOpenTurn()) {
      // An edit that is going to be refused must not stop the answer.
      if (!this.host.isOwnTurn() || this.hasNewsBelow(entry, known)) {
        throw historyChanged();
      }
      await link.session?.interrupt(cancel);
    }
    const policy = settings.retryPolicy();
    policy.isWorthRetrying = (error: Error): boolean => hasCode(error, 'turn_running');
    let givenUp = new Set<Entry>();
    await withTimeLimit(settings.clock, settings.silenceMs, cancel, (limit: CancelToken) =>
      new Retry(policy).run(limit, async (): Promise<void> => {
        await link.until(() => !this.host.hasOpenTurn() && link.state === 'live', settings.silenceMs, limit);
        const hasLooked = (await this.settler.look(limit)) && !this.settler.isBehind;
        // Another device's restore shows only in the events, and need not change the length.
        const position = this.position;
        if (!hasLooked || (await link.meta(limit)).lastSeq > position.seen || position.isRestored) {
          throw new AgentError('turn_running', 'The chat has not caught up yet.');
        }
        // A message above it that was in doubt may have proved to be after the checkpoint.
        if (this.hasNewsBelow(entry, known) || this.marked.get(entry) !== checkpoint) {
          throw historyChanged();
        }
        givenUp = new Set<Entry>(this.rowsFrom(entry));
        await this.restore(checkpoint, limit);
      }),
    );
    const position = this.position;
    const at = this.transcript.entries.lastIndexOf(entry);
    if (at >= 0) {
      // While the reply was on its way, another device may have begun a turn after the restore.
      const isLater = (each: Entry): boolean => !givenUp.has(each) && each.place === PENDING;
      const left = this.rowsFrom(entry).filter((each: Entry) => each.isUnsent || isLater(each));
      this.transcript.replaceFrom(at, left, []);
      position.noteRestore(position.seen);
      link.session?.reload();
    }
    const saved = this.saved as SavedEdits;
    saved.checkpoints = saved.checkpoints.slice(0, saved.checkpoints.indexOf(checkpoint) + 1);
    this.goingBackTo = checkpoint;
    await link
      .until(() => !position.isRestored && link.state === 'live', settings.silenceMs, cancel)
      .finally(() => (this.goingBackTo = undefined));
  }

  /** A new session that holds the chat up to before a message. A second tap joins the first. */
  branch(entry: Entry, ready: Ready, cancel: CancelToken): Promise<string> {
    const fork = (): Promise<string> =>
      ready(cancel)
        .then(() => this.fork(entry, cancel))
        .finally(() => this.forking.delete(entry));
    const forking = this.forking.get(entry) ?? fork();
    this.forking.set(entry, forking);
    return forking;
  }

  private async fork(entry: Entry, cancel: CancelToken): Promise<string> {
    const link = this.link;
    const key = randomId();
    const create = link.parts.createOptions(undefined, key);
    create.fork = { sessionId: link.id, checkpointId: this.checkpointOf(entry).id };
    return (await link.within(cancel, (limit) => link.client.createSession(create, limit, new ApiCallOptions(key))))
      .sessionId;
  }

  /** True if going back to before this row would wipe a turn that is not among those `known` to the user. */
  private hasNewsBelow(entry: Entry, known: Set<string>): boolean {
    const after = this.rowsFrom(entry);
    // Of another device's turn that was summarised at once, only the answer shows.
    const isOfNewTurn = (each: Entry): boolean =>
      each.turnId !== undefined && !after.some((other: Entry) => known.has(other.key) && other.turnId === each.turnId);
    const isNews = (each: Entry): boolean =>
      counts(each) && !known.has(each.key) && (isUser(each) || isOfNewTurn(each));
    return after[0] !== entry || after.some(isNews);
  }

  private rowsFrom(entry: Entry): Entry[] {
    return this.transcript.entries.slice(this.transcript.entries.lastIndexOf(entry));
  }

  /** With -1, what stands for the start of the chat, if that is loaded. */
  private keyAt(at: number): string | undefined {
    return at >= 0 ? this.transcript.entries[at].key : this.history.hasOlder ? undefined : '';
  }

  /** The one that was taken when this row was the last. */
  private checkpointAfter(at: number): SavedCheckpoint | undefined {
    const entries = this.transcript.entries;
    const aboveKey = this.keyAt(countedAbove(entries, at));
    return this.saved?.checkpoints.find(
      (each: SavedCheckpoint) =>
        each.afterKey === this.keyAt(at) &&
        (each.aboveKey ?? aboveKey) === aboveKey &&
        // A restore may have brought the row back, which had been folded away and so is not in the checkpoint.
        (entries[at]?.place ?? -1) < each.total,
    );
  }

  private takeOnce(cancel: CancelToken): Promise<boolean> {
    this.taking = this.taking ?? this.take(cancel).finally(() => (this.taking = undefined));
    return this.taking;
  }

  /** False if none was due. */
  private async take(cancel: CancelToken): Promise<boolean> {
    const link = this.link;
    const at = this.transcript.lastIndex(counts);
    const last: Entry | undefined = this.transcript.entries[at];
    const afterKey = last?.key ?? '';
    const aboveKey = this.keyAt(countedAbove(this.transcript.entries, at));
    const total = this.position.mark?.total;
    const has = this.checkpointAfter(at) !== undefined;
    const isUnknown = last === undefined ? this.history.hasOlder : last.place === PENDING;
    if (this.turns === 0 || has || isUnknown || total === undefined || !this.host.isIdle()) {
      return false;
    }
    if (this.saved === undefined) {
      // By its label, a checkpoint whose reply was lost can still be told from another device's.
      this.saved = { label: `tansr-edit ${randomId()}`, checkpoints: [], undo: [] };
      this.host.onChange();
      await this.host.save();
    }
    const saved = this.saved;
    const made = await link.within(cancel, (limit) =>
      link.client.createCheckpoint(link.id, saved.label, limit, new ApiCallOptions(randomId())),
    );
    if (made.messageCount === total) {
      const checkpoint: SavedCheckpoint = { id: made.checkpointId, afterKey, aboveKey, total };
      saved.checkpoints = saved.checkpoints.concat([checkpoint]).slice(-this.turns - 1);
      this.host.onChange();
      this.markRows();
    }
    return true;
  }

  private checkpointOf(entry: Entry): SavedCheckpoint {
    const checkpoint = this.marked.get(entry);
    if (checkpoint === undefined) {
      throw notEditable();
    }
    return checkpoint;
  }

  private async restore(checkpoint: SavedCheckpoint, cancel: CancelToken): Promise<void> {
    const link = this.link;
    const saved = this.saved as SavedEdits;
    // A request that had no reply may yet arrive, and under another key would wipe the turn that follows this one.
    const purpose = `${checkpoint.id} ${this.position.seen}`;
    const key = this.unansweredKeys.get(purpose) ?? randomId();
    this.unansweredKeys.clear();
    try {
      const call = new ApiCallOptions(key);
      const result = await link.client.restoreCheckpoint(link.id, checkpoint.id, {}, cancel, call);
      saved.undo = saved.undo.concat(
        result.preRestoreCheckpointId === undefined ? [] : [result.preRestoreCheckpointId],
      );
    } catch (thrown) {
      if ((thrown as TansrError).outcome !== 'refused') {
        this.unansweredKeys.set(purpose, key);
      }
      if (hasCode(thrown as Error, 'checkpoint_not_found')) {
        saved.checkpoints = saved.checkpoints.filter((each: SavedCheckpoint) => each !== checkpoint);
        this.markRows();
        throw notEditable();
      }
      if ((thrown as TansrError).outcome !== 'unknown' || !(await this.isRestored(checkpoint, cancel))) {
        throw thrown as Error;
      }
    }
  }

  /** After a lost reply. A compaction can have left the history just as long as the checkpoint. */
  private async isRestored(checkpoint: SavedCheckpoint, cancel: CancelToken): Promise<boolean> {
    const link = this.link;
    if ((await link.pager.head(cancel)).total !== checkpoint.total) {
      return false;
    }
    const all = await link.client.listCheckpoints(link.id, cancel);
    const last = all.reverse().find((each: Checkpoint) => each.trigger !== 'manual');
    return last?.trigger === 'pre_restore' && this.saved?.undo.includes(last.checkpointId) !== true;
  }

  /** Deletes this device's own checkpoints that are of no more use, and all but the last that its restores caused. */
  private async prune(saved: SavedEdits, cancel: CancelToken): Promise<void> {
    const link = this.link;
    const client = link.client;
    const sessionId = link.id;
    const spent = saved.undo.slice(0, -1);
    const isSpare = (each: Checkpoint): boolean =>
      spent.includes(each.checkpointId) ||
      (each.label === saved.label && !saved.checkpoints.some((own: SavedCheckpoint) => own.id === each.checkpointId));
    for (const spare of (await link.within(cancel, (limit) => client.listCheckpoints(sessionId, limit))).filter(
      isSpare,
    )) {
      await link
        .within(cancel, (limit) => client.deleteCheckpoint(sessionId, spare.checkpointId, limit))
        .catch((error: Error) => {
          if (!isAbsent(error)) {
            throw error;
          }
        });
    }
    saved.undo = saved.undo.filter((id: string) => !spent.includes(id));
  }
}
