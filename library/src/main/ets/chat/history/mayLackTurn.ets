// An anchor can run ahead of the store. Then only the status, or the next turn, tells that a turn has been added.
import { SessionMeta } from '../../session/client/MetaTypes';
import { isAnswer } from '../transcript/kinds';
import { Turns } from '../Turns';
import { CatchUp } from './CatchUp';

export function mayLackTurn(turns: Turns, catchUp: CatchUp, meta: SessionMeta | undefined): boolean {
  const turn = turns.unstored.lastOneBy(catchUp.head.lastSeq);
  if (turn === undefined) {
    return false;
  }
  const answer = turns.rowsOf(turn.id).reverse().find(isAnswer);
  const metaSeq = meta?.lastSeq ?? -1;
  const isStored = meta?.status === 'idle' ? turn.endSeq <= metaSeq : turns.unstored.hasBegunBy(metaSeq, turn);
  return !isStored && !(answer !== undefined && catchUp.holds(answer));
}
