import { SessionState } from '../session/SessionState';
import { SessionView } from '../view/SessionView';

/**
 * Whether a turn is running. The view alone cannot say: a rebuild resets it, and the turn's start may not be replayed.
 */
export class TurnWatch {
  running: boolean = false;
  /** False from a history until an event tells. */
  known: boolean = false;
  everSeen: boolean = false;
  private justFailed: boolean = false;
  private readonly view: SessionView;

  constructor(view: SessionView) {
    this.view = view;
  }

  /** Call after the view has taken the event. True if a turn has begun, shown itself or ended. */
  note(name: string): boolean {
    const status = this.view.status;
    const ended = name === 'turn.completed' || name === 'turn.aborted' || name === 'session.ended';
    const failed = name === 'turn.error' && status === 'error';
    // The `turn.aborted` that may follow a fatal error is not the end of a message that was sent in between.
    const repeated = this.justFailed && name === 'turn.aborted';
    // What trails a turn that is known to be over does not start another.
    const joined = !this.known && (name.startsWith('msg.') || name.startsWith('tool.'));
    if (!ended && !failed && !joined && name !== 'turn.started') {
      return false;
    }
    this.running = !ended && !failed;
    this.known = true;
    this.everSeen = true;
    this.justFailed = failed;
    return !repeated;
  }

  noteHistory(state: SessionState): void {
    this.known = false;
    // A turn that has outgrown the service's buffer goes on unseen while the session recovers.
    this.running = this.running && state === 'recovering';
  }

  noteState(state: SessionState): void {
    this.running = this.running && (this.known || state !== 'live');
  }
}
