// The one place that says how a turn ended.
import { KernelEvent, textOr } from '../../view/KernelEvent';
import { TurnEnd, TurnOutcome } from '../ChatTypes';

export interface TurnEvent extends KernelEvent {
  turnId?: string;
  ts?: number;
}

const OUTCOMES = new Map<string, TurnOutcome>([
  ['completed', 'completed'],
  ['structured_output', 'completed'],
  ['aborted_streaming', 'stopped'],
  ['aborted_tools', 'stopped'],
  ['model_error', 'failed'],
  ['internal_error', 'failed'],
]);

/** The service was restarted, or closed the session, and the turn is not in its history. */
export const LOST_TURN: TurnEnd = { outcome: 'cut_off', reason: 'turn_lost' };
export const CLOSED_TURN: TurnEnd = { outcome: 'cut_off', reason: 'session_ended' };
/** The service no longer has the session, and so no word on how the turn ended. */
export const FORGOTTEN_END: TurnEnd = { outcome: 'unknown', reason: 'session_lost' };
/** The turn is over, and the event that said how is no longer to be had. */
export const UNSEEN_END: TurnEnd = { outcome: 'unknown', reason: 'not_seen' };

/** The end that an event reports, if it reports one. Every other reason is a limit, a budget or a shutdown. */
export function turnEndOf(name: string, event: KernelEvent): TurnEnd | undefined {
  if (name === 'turn.completed' || name === 'turn.aborted') {
    const reason = textOr(event.reason, name === 'turn.completed' ? 'completed' : 'aborted');
    return { outcome: OUTCOMES.get(reason) ?? 'cut_off', reason: reason };
  }
  if (name === 'turn.error' && event.recoverable !== true) {
    return { outcome: 'failed', reason: textOr(event.errorKind, 'error') };
  }
  return name === 'session.ended' ? CLOSED_TURN : undefined;
}

/** A fatal error may be followed by the turn's own last event, which knows better only if it names a limit. */
export function refinedEnd(first: TurnEnd, name: string, next: TurnEnd): TurnEnd {
  return first.outcome === 'failed' && next.outcome === 'cut_off' && name !== 'session.ended' ? next : first;
}
