// How frames and histories move `view` and `lastTurn`: rules 2, 4 and 5 of `States`.
import { SessionMeta } from '../client/MetaTypes';
import { HistoryRead } from '../history/HistorySource';
import { RecoveryEvent } from './Events';
import { Outcome } from './Outcome';
import { AWAITING, UNTRIED } from './States';

// An idle session whose anchor is still out of reach after this long goes on with its next turn.
const UNREACHABLE_MS = 30000;
// A turn that is not committed by then probably never will be.
const COMMIT_WAIT_MS = 180000;

function restartNumbering(next: Outcome): void {
  const state = next.state;
  state.cursor = -1;
  state.replayEnd = undefined;
  state.oldestRetained = -1;
  state.sessionEnd = -Infinity;
  state.resumedAt = -1;
  state.turnOver = false;
}

/** The log may now be another one, even one with lower numbers. */
export function forgetCursor(next: Outcome): void {
  next.view('outdated');
  restartNumbering(next);
  next.state.continuity++;
}

/** The events after the anchor cannot be had. */
function loseReach(next: Outcome, inTurn: boolean): void {
  const state = next.state;
  const nowMs = next.readings.nowMs;
  state.unreachableSinceMs = state.readInTurn ? undefined : (state.unreachableSinceMs ?? nowMs);
  if (nowMs - (state.unreachableSinceMs ?? nowMs) >= UNREACHABLE_MS) {
    state.shownAfter = state.newestAtRead;
    next.view('tried');
    next.lastTurn('missed_all');
  } else {
    next.view(inTurn ? 'unreachable_in_turn' : 'unreachable_when_idle');
  }
}

export function onGap(next: Outcome, gap: RecoveryEvent): void {
  const state = next.state;
  // A gap that names no event is one of frames dropped for a slow reader, which a new stream will bring.
  const anchorIsGone = UNTRIED.includes(state.view) && (gap.aheadOfLog === true || gap.seq !== undefined);
  state.turnOver = false;
  state.oldestRetained = gap.seq ?? -1;
  state.continuity++;
  if (gap.aheadOfLog === true) {
    restartNumbering(next);
  }
  if (anchorIsGone) {
    loseReach(next, state.readInTurn);
  } else {
    next.view('gap');
  }
  // The end of the turn may be among the missing events.
  next.doubtIf(AWAITING.includes(state.view));
}

/** A new stream would only bring the same event again, so it is as if the anchor were gone. */
export function onEventTooLarge(next: Outcome): void {
  loseReach(next, true);
  next.doubtIf(true);
}

/** The cursor has not yet moved to this event. */
export function onFirstEvent(next: Outcome, event: RecoveryEvent): void {
  next.stream('event');
  next.view('tried');
  next.lastTurn('event');
  // A subscriber with no cursor may be given what is left of the buffer, and no gap frame.
  if (next.state.cursor < 0 && (event.seq as number) > 1 && !next.state.lastTurnIsDue) {
    // Whole turns may be among the missing events, so a history that has grown need not hold this one.
    next.state.turnStart = (event.seq as number) - 1;
    next.lastTurn('missed_some');
  }
}

/** A heartbeat comes after the replay, even one whose last number is a hole. */
export function onHeartbeat(next: Outcome): void {
  const state = next.state;
  state.replayEnd = state.stream === 'flowing' ? state.cursor : state.replayEnd;
  next.view('heartbeat');
}

export function onTurnStarted(next: Outcome, event: RecoveryEvent): void {
  const state = next.state;
  const seq = event.seq as number;
  state.turnOver = false;
  if (seq > state.showAfter) {
    state.turnStart = seq;
    next.lastTurn('started');
    if (seq <= state.newestAtRead) {
      next.lastTurn('missed_some');
    }
  }
}

export function onTurnEnded(next: Outcome, event: RecoveryEvent): void {
  next.state.turnOver = true;
  next.view('turn_over');
  if ((event.seq as number) > next.state.showAfter) {
    next.lastTurn(event.kind === 'turn_failed' ? 'failed' : 'ended');
  }
}

export function onSessionEnded(next: Outcome, event: RecoveryEvent): void {
  const state = next.state;
  const seq = event.seq as number;
  state.turnOver = true;
  next.view('turn_over');
  // A replay can still hold the end that our own resume has undone.
  state.sessionEnd = seq > state.resumedAt ? seq : state.sessionEnd;
}

/** The service is shutting down, or another device has resumed the session. */
export function onRestartSign(next: Outcome, event: RecoveryEvent): void {
  next.state.continuity += (event.seq ?? Infinity) > next.state.newestAtRead ? 1 : 0;
}

/** Only a check that found nothing ends the wait: the time may have passed while the phone was asleep or offline. */
export function notCommittedYet(next: Outcome): void {
  if (next.readings.nowMs - next.state.dueSinceMs >= COMMIT_WAIT_MS) {
    next.lastTurn('give_up');
  }
}

/** Takes the metadata of an active session, and says whether the history should be read now. */
export function wantsHistory(next: Outcome, meta: SessionMeta): boolean {
  const state = next.state;
  const inTurn = meta.status === 'running';
  state.replayEnd = meta.lastSeq;
  if (!state.isShown) {
    return state.historyIsDue || !inTurn;
  }
  if (state.cursor < 0 && meta.lastSeq > state.newestAtRead) {
    // With no cursor to send, no gap frame would tell of events that are gone.
    next.lastTurn(inTurn ? 'missed_some' : 'missed_all');
    state.newestAtRead = meta.lastSeq;
  }
  if (inTurn) {
    notCommittedYet(next);
  }
  return state.historyIsDue && !inTurn;
}

function adopt(next: Outcome, meta: SessionMeta, history: HistoryRead): void {
  const state = next.state;
  const saysRunning = meta.status === 'running';
  // A history wipes the row of a message that is on its way. The first one finds nothing shown yet.
  const wipesMessage = next.readings.overlapsSend && state.lastTurn !== 'unread';
  state.unreachableSinceMs = history.lastSeq === state.anchor ? state.unreachableSinceMs : undefined;
  // The metadata can still say `running` just after the last frame of a turn.
  state.readInTurn = saysRunning && !(state.turnOver && state.cursor >= meta.lastSeq);
  state.anchorsTrail = state.anchorsTrail || (saysRunning && history.lastSeq < meta.lastSeq);
  state.newestAtRead = Math.max(meta.lastSeq, state.cursor);
  state.anchor = history.lastSeq;
  state.shownAfter = history.lastSeq;
  state.total = history.total;
  state.turnStart = -1;
  if (saysRunning && !state.anchorsTrail) {
    next.lastTurn('read_unproven');
  } else if (state.readInTurn || wipesMessage) {
    next.lastTurn('read_partial');
  } else {
    next.lastTurn(history.lastSeq > meta.lastSeq ? 'read_unsure' : 'read_whole');
  }
}

/** Starts again from a history. The cursor is set to its anchor, even if that lowers it. */
export function rebuild(next: Outcome, meta: SessionMeta, history: HistoryRead): void {
  const state = next.state;
  const mayBeGone = meta.status === 'running' || AWAITING.includes(state.view);
  adopt(next, meta, history);
  next.view(mayBeGone && state.oldestRetained > history.lastSeq + 1 ? 'old_history' : 'history');
  state.cursor = history.lastSeq;
  state.turnOver = false;
}

/** Takes a history that was read beside the view, if it holds the last turn and no other has begun. */
export function completes(next: Outcome, meta: SessionMeta, history: HistoryRead): boolean {
  const state = next.state;
  const isUnproven = state.lastTurn === 'unproven';
  const isNewer = isUnproven
    ? history.total !== state.total
    : history.lastSeq > Math.max(state.anchor, state.turnStart);
  if (!state.lastTurnIsDue || next.readings.overlapsSend || !(isNewer || isUnproven)) {
    notCommittedYet(next);
    return false;
  }
  if (isNewer) {
    adopt(next, meta, history);
    state.cursor = state.cursor < 0 ? history.lastSeq : state.cursor;
  } else {
    next.lastTurn('give_up');
  }
  return isNewer;
}
