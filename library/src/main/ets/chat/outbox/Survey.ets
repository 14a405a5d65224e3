// Finds out what a message that is about to leave will meet: a running turn, and a history of what length. The message
// is later looked for from that length on, so an older one of the same words is not taken for it.
import { AgentError } from '../../api/ApiErrors';
import { isAbsent } from '../../api/Failures';
import { CancelToken, unlessCancelled } from '../../base/CancelToken';
import { AgentSession } from '../../session/AgentSession';
import { InputCapabilities, InputTarget } from '../../session/client/ResultTypes';
import { Position } from '../history/Position';
import { Settler } from '../history/Settler';
import { hasCode } from '../link/failures';
import { Link } from '../link/Link';
import { Turns } from '../Turns';
import { Outbox } from './Outbox';
import { Attempt } from './Outgoing';

export interface Findings {
  attempt: Attempt;
  /** The running turn that takes the message; null if it is posted as a new one. */
  target: InputTarget | null;
  /** What the chat knew of the history before it asked: the last one's length, and the least that it will have. */
  totalBefore: number;
  leastBefore: number;
}

export class Survey {
  private readonly link: Link;
  private readonly outbox: Outbox;
  private readonly position: Position;
  private readonly turns: Turns;
  private readonly settler: Settler;

  constructor(link: Link, outbox: Outbox, position: Position, turns: Turns, settler: Settler) {
    this.link = link;
    this.outbox = outbox;
    this.position = position;
    this.turns = turns;
    this.settler = settler;
  }

  /** Makes no request if the stream is current and no turn is open. */
  async take(hasPictures: boolean, cancel: CancelToken, resumed: boolean = false): Promise<Findings> {
    const link = this.link;
    const position = this.position;
    const turns = this.turns;
    const totalBefore = position.total;
    const leastBefore = this.leastLength();
    const attempt: Attempt = { afterSeq: position.seen, floor: leastBefore, inOrder: true };
    // Unless the stream is known to be current, the service may have done things that the chat has not heard of.
    const isNew = attempt.floor === 0 && turns.last === undefined && link.state === 'connecting';
    const isCurrent = (link.state === 'live' || isNew) && !this.outbox.isAhead;
    const found = isCurrent && turns.open === undefined ? null : await this.findTarget(hasPictures, cancel);
    const target = found ?? null;
    // If no turn is running although the stream shows one, the stream is behind.
    if (isCurrent ? found === null && turns.open !== undefined : target === null) {
      const both = await Promise.all([link.meta(cancel), link.pager.head(cancel)]);
      if (!resumed && (!both[0].live || both[0].status === 'ended')) {
        // The service closed the idle session while the link was down.
        await unlessCancelled(link.resume(), cancel);
        return this.take(hasPictures, cancel, true);
      }
      attempt.inOrder = both[0].lastSeq <= position.seen;
      attempt.afterSeq = Math.max(both[0].lastSeq, position.seen);
      attempt.floor = both[1].total;
      attempt.behindOpener = both[0].status === 'running' || undefined;
      attempt.joins = found === undefined && both[0].status === 'running' ? 'perhaps' : undefined;
    } else if (found === undefined) {
      attempt.joins = 'perhaps';
    } else if (target !== null && (!isCurrent || this.settler.isBehind || target.turnId !== turns.running)) {
      attempt.floor = (await link.pager.head(cancel)).total;
      attempt.inOrder = isCurrent;
    } else if (target === null && this.settler.isBehind && !turns.areAllOwn) {
      // The turn that has just ended may have the same words.
      attempt.floor = Math.max(attempt.floor, (await link.pager.head(cancel)).total);
      attempt.behindOpener = attempt.floor === totalBefore || undefined;
    }
    return { attempt, target, totalBefore, leastBefore };
  }

  /** Since the findings were made a turn may have ended, or a history have been taken that was rewritten. */
  floorNow(findings: Findings): number {
    const total = this.position.total;
    const found = findings.attempt.floor;
    const floor = found === findings.leastBefore ? Math.max(found, this.leastLength()) : found;
    return total < findings.totalBefore ? Math.min(floor, total) : floor;
  }

  /** Of the history, once it holds the turns that have ended. */
  private leastLength(): number {
    const position = this.position;
    const unread = position.mark?.unfinished === true || position.isRestored ? 0 : this.turns.leastUnstored;
    return position.total + unread;
  }

  /** The turn to add the message to; null if none is running, and `undefined` if the service does not say. */
  private async findTarget(hasPictures: boolean, cancel: CancelToken): Promise<InputTarget | null | undefined> {
    const session = this.link.session as AgentSession;
    let capabilities: InputCapabilities;
    try {
      capabilities = await this.link.within(cancel, (limit: CancelToken) => session.inputCapabilities(limit));
    } catch (thrown) {
      const error = thrown as Error;
      // The service has closed the session meanwhile, whatever the stream last showed.
      if (isAbsent(error) && (hasCode(error, 'gone') || this.link.state !== 'live')) {
        return hasCode(error, 'gone') ? null : undefined;
      }
      // A service without mid-turn input still takes a message, unless a turn is running for sure.
      if (this.turns.running !== undefined || cancel.cancelled || hasCode(error, 'timeout')) {
        throw error;
      }
      return undefined;
    }
    if (capabilities.target !== null && (hasPictures || !capabilities.text)) {
      throw new AgentError('turn_running', 'The running turn cannot take this message. Send it after the answer.');
    }
    return capabilities.target;
  }
}
