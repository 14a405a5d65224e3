// A turn that ended while the stream was down is closed before the history is taken. The history can then know better.
import { hasPlace, isAnswer, isPlaced } from '../transcript/kinds';
import { LOST_TURN, UNSEEN_END } from '../transcript/turnEnd';
import { Turn } from '../Turn';
import { Turns } from '../Turns';

export interface EndSigns {
  /** The service was restarted, and its history has gained nothing. */
  mayBeLost: boolean;
  /** It said more than the stream brought, and a compaction may have taken that. */
  mayBeCut: boolean;
  /** The history is known to end with it. */
  isLast: boolean;
}

export function reviseEnd(turns: Turns, turn: Turn, signs: EndSigns): void {
  const rows = turns.rowsOf(turn.id);
  const isLost = turn.end === UNSEEN_END && signs.mayBeLost && !rows.some(hasPlace);
  // What is shown of it must not look like the whole answer.
  const isCut = turn.end?.outcome === 'completed' && signs.mayBeCut && !isAnswer(rows.filter(isPlaced).reverse()[0]);
  if (isLost || isCut) {
    turn.end = isLost ? LOST_TURN : UNSEEN_END;
    turns.markEnd(turn);
  }
  if (signs.isLast && rows.length === 0) {
    turns.markUnseen(turn);
  }
}
