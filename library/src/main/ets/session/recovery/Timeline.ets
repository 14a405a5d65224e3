// Where a session stands in the service's event log, and whether what the host shows is whole. No timers, no requests.
//
//   lost      The host needs a history: at first, after a gap, after a resume.
//   stranded  It has one, but the events that follow it have left the service's buffer: a very long turn is running, or
//             has not been committed yet. Control frames are served and nothing is shown until a newer history exists.
//   showing   Events follow on from the history.
import { SessionHistory } from '../client/MessageTypes';
import { SessionMeta } from '../client/MetaTypes';

export type Phase = 'lost' | 'stranded' | 'showing';

// Reads of the history that wait for a commit, before the session makes do with what it has until the next turn ends.
const COMMIT_READS = 8;

export class Timeline {
  phase: Phase = 'lost';
  /** The last event received, and so the `Last-Event-ID` of the next connection. */
  cursor: number = -1;
  /** The host gets the events above this. */
  showAfter: number = Infinity;
  /** Where this connection's replay ends, if that is known. No frame marks it. */
  replayEnd: number | undefined = undefined;
  /** Something suggests that the session has changed, and only its metadata can tell. */
  inDoubt: boolean = false;
  /** Counts the signs that the service may have restarted. */
  breaks: number = 0;
  /** Changes when a history that is still on its way has become out of date. */
  revision: number = 0;

  private anchor: number = -1;
  // The newest event that existed when the history was read, and whether a turn was running then.
  private horizon: number = -1;
  private anchoredMidTurn: boolean = false;
  private anchorOutranMeta: boolean = false;
  private justAnchored: boolean = false;
  private oldestRetained: number = -1;
  private expectsGap: boolean = false;
  // No event carries the user's words, so a turn that began before the history was read is shown without them.
  private lacksPrompt: boolean = false;
  private commitDue: boolean = false;
  // A service may give its newest event as the anchor while a turn that has just ended is not yet in the messages.
  private anchorsTrail: boolean = false;
  private unprovenLength: number | undefined = undefined;
  private commitReads: number = 0;
  private turnStart: number = -1;
  private turnOver: boolean = false;
  private turnFailed: boolean = false;
  private sessionEnd: number = -Infinity;
  private revivedAt: number = -1;
  private sending: number = 0;
  private sentDuringRead: boolean = false;

  /** True if the last event was the end of the session. */
  get sawEnd(): boolean {
    return this.sessionEnd >= this.cursor;
  }

  get caughtUp(): boolean {
    return this.replayEnd !== undefined && this.cursor >= this.replayEnd;
  }

  get wantsSync(): boolean {
    // With no event at all after the gap, the end of the turn may be gone too.
    return this.inDoubt || this.historyDue || (this.phase === 'stranded' && this.cursor <= this.anchor);
  }

  /** True when a sync would read the history, as far as can be told without the metadata. */
  get historyDue(): boolean {
    return (
      this.phase === 'lost' || this.commitDue || (this.unprovenLength !== undefined && this.cursor === this.anchor)
    );
  }

  /** False too when the new connection is bound to open with a gap, so that `live` does not flash by. */
  get isLive(): boolean {
    return this.phase === 'showing' && !(this.justAnchored && this.expectsGap);
  }

  /** What the host shows can no longer be continued. */
  lose(): void {
    this.phase = 'lost';
    this.showAfter = Infinity;
  }

  /** The log may be another one, even one with lower numbers. */
  forgetCursor(): void {
    this.lose();
    this.restartLog();
    this.breaks++;
  }

  /** The host wants the session, even if it has ended. */
  demand(): void {
    this.sessionEnd = -Infinity;
    this.justAnchored = false;
    this.inDoubt = true;
  }

  revived(meta: SessionMeta): void {
    this.revivedAt = meta.lastSeq;
  }

  /** `oldestRetained` is missing when the service dropped frames for a slow reader. */
  gap(aheadOfLog: boolean, oldestRetained: number | undefined): void {
    const anchorIsGone = this.justAnchored && (aheadOfLog || oldestRetained !== undefined);
    this.justAnchored = false;
    this.turnOver = false;
    this.breaks++;
    if (aheadOfLog) {
      this.restartLog();
    }
    this.oldestRetained = aheadOfLog ? -1 : (oldestRetained ?? -1);
    if (this.phase === 'stranded') {
      // The end of the turn may be among the missing events.
      this.inDoubt = true;
    } else if (this.phase === 'lost' || !anchorIsGone) {
      this.commitReads = 0;
      this.lose();
    } else if (!this.anchoredMidTurn && ++this.commitReads >= COMMIT_READS) {
      this.commitReads = 0;
      this.showAfter = this.horizon;
      this.lacksPrompt = true;
    } else {
      this.phase = 'stranded';
      this.showAfter = Infinity;
      this.commitDue = !this.anchoredMidTurn;
      // The turn may have ended since the metadata was read. From now on the stream will tell.
      this.inDoubt = true;
    }
  }

  /** `inVain`: the service accepted the connection and soon closed it with no event, as it may if the session ended. */
  disconnected(inVain: boolean): void {
    this.replayEnd = undefined;
    this.justAnchored = false;
    this.inDoubt = this.inDoubt || inVain || this.sawEnd || this.phase === 'stranded' || this.cursor < 0;
  }

  /** A subscriber with no cursor may be given what is left of the buffer, and no gap frame. */
  firstEvent(seq: number): void {
    this.lacksPrompt = this.lacksPrompt || (this.cursor < 0 && seq > 1);
    this.justAnchored = false;
  }

  /** A heartbeat comes after the replay, even one whose last number is a hole. */
  heartbeat(afterEvents: boolean): void {
    this.replayEnd = afterEvents ? this.cursor : this.replayEnd;
    this.expectsGap = false;
  }

  turnStarted(seq: number): void {
    this.turnStart = seq;
    this.turnOver = false;
    this.turnFailed = false;
    if (this.phase === 'showing') {
      this.lacksPrompt = this.lacksPrompt || seq <= this.horizon;
      this.commitDue = false;
    }
  }

  turnEnded(seq: number, failed: boolean): void {
    this.turnOver = true;
    this.turnFailed = this.turnFailed || failed;
    if (this.phase === 'stranded') {
      this.commitDue = true;
    } else if (seq > this.showAfter) {
      this.lacksPrompt = this.lacksPrompt || (this.anchorOutranMeta && this.turnStart < 0);
      // A new history would wipe the error off the screen, so after a failure it waits for the next turn.
      this.commitDue = this.lacksPrompt && !this.turnFailed;
      this.commitReads = 0;
    }
  }

  sessionEnded(seq: number): void {
    // A replay can still hold the end that our own resume has undone.
    if (seq > this.revivedAt) {
      this.sessionEnd = seq;
    }
    this.commitDue = this.commitDue || this.phase === 'stranded';
  }

  historyReplaced(seq: number): void {
    if (seq > this.horizon) {
      this.reload();
    }
  }

  reload(): void {
    this.lose();
    this.revision++;
  }

  sendBegan(): void {
    this.sending++;
    this.sentDuringRead = true;
  }

  sendSettled(): void {
    this.sending--;
  }

  syncBegan(): void {
    this.sentDuringRead = this.sending > 0;
  }

  /** Takes note of fresh metadata, and says whether the history should be read now. */
  wantsHistory(meta: SessionMeta): boolean {
    const isRunning = meta.status === 'running';
    this.replayEnd = meta.lastSeq;
    if (this.cursor < 0 && meta.lastSeq > this.horizon) {
      // With no cursor to send, no gap frame would tell of events that are gone.
      this.lose();
    }
    this.commitDue = this.commitDue || (this.phase === 'stranded' && !isRunning);
    if (this.phase === 'showing' && this.historyDue && isRunning) {
      this.missCommit();
      return false;
    }
    return this.historyDue;
  }

  private giveUpOnCommit(): void {
    this.commitDue = false;
    this.unprovenLength = undefined;
  }

  /** Starts again from a history. The cursor is set to its anchor, even if that lowers it. */
  anchorAt(meta: SessionMeta, history: SessionHistory): void {
    const isRunning = meta.status === 'running';
    this.anchorsTrail = this.anchorsTrail || (isRunning && history.lastSeq < meta.lastSeq);
    this.adopt(meta, history.lastSeq);
    this.unprovenLength = isRunning && !this.anchorsTrail ? history.messages.length : undefined;
    this.expectsGap = (isRunning || this.phase === 'stranded') && this.oldestRetained > history.lastSeq + 1;
    this.phase = 'showing';
    this.cursor = history.lastSeq;
    this.justAnchored = true;
    this.turnOver = false;
    this.turnFailed = false;
  }

  /** Whether a history read while showing can replace what is shown: it holds the last turn, and no other has begun. */
  completeWith(meta: SessionMeta, history: SessionHistory): boolean {
    const isNewer = this.commitDue
      ? history.lastSeq > Math.max(this.anchor, this.turnStart)
      : this.historyDue && history.messages.length !== this.unprovenLength;
    this.unprovenLength = undefined;
    if (isNewer && !this.sentDuringRead) {
      this.adopt(meta, history.lastSeq);
      return true;
    }
    this.missCommit();
    return false;
  }

  /** One more attempt has not found the last turn in the history. */
  missCommit(): void {
    if (++this.commitReads >= COMMIT_READS) {
      this.giveUpOnCommit();
    }
  }

  private adopt(meta: SessionMeta, anchor: number): void {
    // The metadata can still say `running` just after the last frame of a turn.
    this.anchoredMidTurn = meta.status === 'running' && !(this.turnOver && this.cursor >= meta.lastSeq);
    this.anchorOutranMeta = anchor > meta.lastSeq;
    this.lacksPrompt = this.anchoredMidTurn || this.sentDuringRead;
    this.horizon = Math.max(meta.lastSeq, this.cursor);
    this.anchor = anchor;
    this.showAfter = anchor;
    this.turnStart = -1;
    this.giveUpOnCommit();
  }

  private restartLog(): void {
    this.cursor = -1;
    this.replayEnd = undefined;
    this.oldestRetained = -1;
    this.sessionEnd = -Infinity;
    this.revivedAt = -1;
    this.turnOver = false;
  }
}
