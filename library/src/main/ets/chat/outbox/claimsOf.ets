import { Claim } from '../matching/Claim';
import { Outgoing, UNFINDABLE } from './Outgoing';

/** The messages that a history may hold, by key. */
export function claimsOf(messages: Outgoing[]): Map<string, Claim> {
  const claims = new Map<string, Claim>();
  for (const message of messages) {
    const attempt = message.attempt;
    const certain = message.stage === 'accepted';
    const hasLeft = message.stage !== 'posted' || message.postedMs < Infinity;
    if (attempt !== undefined && hasLeft && (certain || attempt.floor !== UNFINDABLE)) {
      const isBehind = attempt.behindOpener === true;
      claims.set(message.key, {
        print: message.print,
        certain,
        byWords: certain || attempt.input !== undefined || attempt.skip !== undefined,
        joins: attempt.joins === 'surely' || attempt.input !== undefined,
        mayBeUnread: attempt.input !== undefined || attempt.joins === 'perhaps',
        floor: attempt.floor === UNFINDABLE ? 0 : attempt.floor + Number(isBehind && !certain),
        behindOpener: isBehind && certain,
        silentTurn: attempt.silentTurn,
        lacksReceipt: message.lacksReceipt,
        novel: attempt.novel,
        inOrder: attempt.inOrder,
        skip: attempt.skip ?? 0,
      });
    }
  }
  return claims;
}
