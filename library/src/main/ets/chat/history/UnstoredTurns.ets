// The stream runs ahead of the history. These are the turns that it has shown, and that no history is known to hold.
import { Turn } from '../Turn';

export class UnstoredTurns {
  private ended: Turn[] = [];
  private readonly open: () => Turn | undefined;

  constructor(open: () => Turn | undefined) {
    this.open = open;
  }

  /** Oldest first. */
  get all(): Turn[] {
    const open = this.open();
    return open === undefined ? this.ended : this.ended.concat([open]);
  }

  noteEnd(turn: Turn, seq: number): void {
    turn.endSeq = seq;
    // A replay ends a turn a second time.
    this.ended = this.ended.filter((each: Turn) => each.id !== turn.id).concat([turn]);
  }

  /** Call with the anchor of a history that is taken, or with `Infinity` once no more will be stored. */
  noteStored(lastSeq: number): void {
    this.ended = this.ended.filter((turn: Turn) => turn.endSeq > lastSeq);
  }

  /** The turn that had just ended at this event, unless another had begun. */
  lastOneBy(lastSeq: number): Turn | undefined {
    const ended = this.ended.filter((turn: Turn) => turn.endSeq <= lastSeq);
    const last: Turn | undefined = ended[ended.length - 1];
    return last === undefined || this.hasBegunBy(lastSeq, last) ? undefined : last;
  }

  /** True if a turn after this one had begun by that event. */
  hasBegunBy(lastSeq: number, after: Turn): boolean {
    const all = this.all;
    return all.slice(all.indexOf(after) + 1).some((turn: Turn) => turn.heardFrom <= lastSeq);
  }

  /** True if a turn has ended of which a history that was read between these two events may hold only a part. */
  isSplitBy(firstSeq: number, lastSeq: number): boolean {
    return this.ended.some((turn) => firstSeq < turn.endSeq && (turn.firstSeq <= firstSeq || turn.endSeq <= lastSeq));
  }
}
