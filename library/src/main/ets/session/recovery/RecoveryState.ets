import { TansrError } from '../../base/TansrError';
import { SessionMeta } from '../client/MetaTypes';
import { SessionState } from '../SessionState';
import { LastTurn, RUNNING, SHOWN, Stream, Task, View } from './States';

/** Something suggests that the session has changed, and only its metadata can tell. */
export type Doubt = 'none' | 'raised' | 'being_checked';

/** All that recovery knows: its five machines, and some places in the service's log of events. Plain data. */
export class RecoveryState {
  connection: SessionState = 'idle';
  task: Task = 'off';
  stream: Stream = 'closed';
  view: View = 'needs_history';
  lastTurn: LastTurn = 'unread';
  doubt: Doubt = 'none';
  failure: TansrError | undefined = undefined;
  /** The metadata that the task last read. */
  meta: SessionMeta | undefined = undefined;
  /** Counts the signs that the service may have restarted. */
  continuity: number = 0;

  /** The last event received, and so where the next stream begins. */
  cursor: number = -1;
  /** The event that the history on screen is current up to, and that history's length. */
  anchor: number = -1;
  total: number = 0;
  /** While the view is shown, the app gets the events above this. It is the anchor, unless rule 4 gave up waiting. */
  shownAfter: number = -1;
  /** The newest event that existed when that history was read. */
  newestAtRead: number = -1;
  /** Where the replay of this stream ends, if that is known. No frame marks it. */
  replayEnd: number | undefined = undefined;
  /** The oldest event that the service had at the last gap. */
  oldestRetained: number = -1;
  /** A history that holds the last turn has a later anchor than this. */
  turnStart: number = -1;
  sessionEnd: number = -Infinity;
  /** The newest event after this device's last resume. */
  resumedAt: number = -1;

  /** A turn was running when the history was read. */
  readInTurn: boolean = false;
  /** The events since the last history or gap have ended a turn, and begun no other. */
  turnOver: boolean = false;
  /** This service has been seen to give an anchor that is older than its newest event. */
  anchorsTrail: boolean = false;
  /** Since when the session has been idle with its anchor out of reach (rule 4). */
  unreachableSinceMs: number | undefined = undefined;
  /** Since when `lastTurn` has been due (rule 5). */
  dueSinceMs: number = 0;

  get isRunning(): boolean {
    return RUNNING.includes(this.task);
  }

  get streamIsOpen(): boolean {
    return this.stream === 'open' || this.stream === 'flowing';
  }

  get isShown(): boolean {
    return SHOWN.includes(this.view);
  }

  /** The app gets the events above this. */
  get showAfter(): number {
    return this.isShown ? this.shownAfter : Infinity;
  }

  /** True if the last event was the end of the session. */
  get sawEnd(): boolean {
    return this.sessionEnd >= this.cursor;
  }

  get lastTurnIsDue(): boolean {
    return this.lastTurn === 'due' || this.lastTurn === 'unproven';
  }

  /** True when a check would read the history, as far as can be told without the metadata. */
  get historyIsDue(): boolean {
    return this.isShown ? this.lastTurnIsDue : this.view !== 'awaiting_turn_end';
  }

  copy(): RecoveryState {
    const copy = new RecoveryState();
    const from = this as Object as Record<string, Object>;
    const to = copy as Object as Record<string, Object>;
    for (const key of Object.keys(from)) {
      to[key] = from[key];
    }
    return copy;
  }
}
