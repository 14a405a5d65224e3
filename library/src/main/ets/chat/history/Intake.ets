// Takes in a history that has been read: into the rows, the turns and the outbox. It makes no request.
import { Reconciled } from '../matching/reconcile';
import { Outbox } from '../outbox/Outbox';
import { Verdicts } from '../outbox/Verdicts';
import { wasRead } from '../outbox/wasRead';
import { Entry, GONE, PENDING } from '../transcript/Entry';
import { Transcript } from '../transcript/Transcript';
import { Turn } from '../Turn';
import { Turns } from '../Turns';
import { CatchUp } from './CatchUp';
import { History } from './History';

/** What is known of the moment at which a history was read. */
export interface Moment {
  /** It may hold the start of a running turn. */
  unfinished: boolean;
  /** It is known to be from before the open turn. */
  lacksOpen: boolean;
  /** What it lacks of turns that are over will never come. */
  isFinal: boolean;
  /** The session has been resumed since the last history. */
  resumed: boolean;
}

function isUnseen(entry: Entry): boolean {
  return entry.turnId === undefined && entry.delivery === undefined && entry.place >= 0;
}

export class Intake {
  /** The turn that seemed to run when a history last showed a compaction. The summary may hold it. */
  mayBeFolded?: string;
  private readonly history: History;
  private readonly transcript: Transcript;
  private readonly outbox: Outbox;
  private readonly verdicts: Verdicts;
  private readonly turns: Turns;
  private readonly onTaken: (hidesTurns: boolean) => void;
  /** Until a history has been taken in this run, turns that left no row may have been forgotten. */
  private hasTaken: boolean = false;

  constructor(
    history: History,
    transcript: Transcript,
    outbox: Outbox,
    turns: Turns,
    onTaken: (hidesTurns: boolean) => void,
  ) {
    this.history = history;
    this.transcript = transcript;
    this.outbox = outbox;
    this.verdicts = new Verdicts(outbox, transcript);
    this.turns = turns;
    this.onTaken = onTaken;
  }

  take(catchUp: CatchUp, moment: Moment): Reconciled {
    const turns = this.turns;
    const unstored = turns.unstored;
    turns.pull();
    const position = this.history.position;
    const anchor = catchUp.head.lastSeq;
    const hasUnread = position.mark?.first !== 0;
    const wasHeard = this.hasTaken && position.unbroken && position.hasHeard(catchUp.head) && !position.isRestored;
    const unstoredRows = unstored.all.map((turn: Turn) => turns.rowsOf(turn.id));
    const last = unstored.all.find((turn: Turn, at: number) => turn.endSeq === anchor && unstoredRows[at].length > 0);
    // An earlier run may have heard of a restart, or lost the reply that told of it.
    const mayBeRestarted = moment.resumed || !this.hasTaken;
    this.hasTaken = true;
    if (position.cut !== undefined) {
      const isEarlier = (turn: Turn): boolean => turn !== turns.open && turn.endSeq < (position.restoredAt ?? -1);
      position.cut.earlierTurns = unstored.all.filter(isEarlier).map((turn: Turn) => turn.id);
    }
    unstored.noteStored(position.isForgotten(catchUp.head) ? Infinity : anchor);
    const ahead = unstored.all
      .filter((turn) => turn !== turns.open || turns.showing || moment.lacksOpen)
      .map((turn) => turn.id);
    const result = catchUp.apply(moment.unfinished ? [] : ahead, moment.unfinished, moment.resumed);
    this.mayBeFolded = result.mayBeFolded ? turns.open?.id : this.mayBeFolded;
    turns.noteCompleted(result.changed);
    // The message that seemed to begin it did not, but the history ends with it all the same.
    turns.markUnseen(turns.rowsOf(last?.id).length === 0 && !result.restored ? last : undefined);
    this.verdicts.noteHistory(result, catchUp.head.total, moment.resumed ? [] : ahead.concat(turns.open?.id ?? []));
    if (moment.isFinal) {
      this.stopWaiting(moment.unfinished);
    }
    this.verdicts.noteGone(
      (message) =>
        wasRead(message, turns.rowsOf(message.turnId), this.transcript.entries, result.folded, mayBeRestarted),
      ahead.length > 0 || turns.open !== undefined,
      moment.resumed,
    );
    turns.nameOpen();
    this.history.release(result.changed.filter((entry: Entry) => entry.delivery === 'accepted'));
    // A compaction can pin messages from above those that the device has read.
    const mayBringOld = result.restored || (result.mayBeFolded && hasUnread);
    const mayBeOther = (result.restored && catchUp.isBlank) || (mayBringOld && result.changed.some(isUnseen));
    // The row of a message in doubt can be discarded, and then nothing shows its turn.
    const areAllShown = unstoredRows.every((rows: Entry[]) => rows.some((row: Entry) => !row.isUnsent));
    this.onTaken((result.mayBeFolded && !(wasHeard && areAllShown)) || mayBeOther);
    return result;
  }

  /** From now on only the device has the rows of past turns that no history has held. */
  private stopWaiting(unfinished: boolean): void {
    const open = this.turns.open;
    for (const entry of this.transcript.unplaced().concat(this.outbox.rows())) {
      if (
        entry.place === PENDING &&
        !entry.isUnsent &&
        !this.outbox.isUnanswered(entry.key) &&
        (open === undefined || (entry.turnId !== open.id && !unfinished))
      ) {
        entry.place = GONE;
        this.transcript.touch(entry);
      }
    }
  }
}
