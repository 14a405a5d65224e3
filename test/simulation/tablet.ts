// What happens to a session without the phone: the user's other device writes and restores, and the service compacts.
import type { HostedSession } from '@tansr/harmony-testkit';
import type { Action } from '../../testkit/src/ohosTest/ets/simulation/Scene';
import { userName } from './content';
import type { Judge } from './judge';
import type { User } from './user';

export class Tablet {
  /** The turns that the schedule itself has ended early. */
  readonly cutTurns = new Set<string>();
  readonly #checkpoints = new Map<string, string>();

  constructor(
    private readonly judge: Judge,
    private readonly user: User,
    private readonly target: () => string | undefined,
  ) {}

  actions(): Action[] {
    const { service, dice } = this.judge.scene;
    return [
      this.#action('the tablet writes', 3, (session) => this.#write(session)),
      this.#action('the tablet restores', 3, (session) => this.#restore(session)),
      this.#action('compact', 2, ({ sessionId }) => service.compact(sessionId)),
      this.#action('shrink the context', 1, () => (service.limits.contextMessages = dice.pick([6, 14, Infinity]))),
      this.#action('microcompact', 1, ({ sessionId }) => service.microcompact(sessionId)),
      this.#action('cut the turn', 2, ({ sessionId, turnId }) => {
        this.cutTurns.add(turnId ?? '');
        service.cutTurn(sessionId, dice.pick(['client_gone', 'budget_exceeded', 'max_turns', 'timeout']));
      }),
    ];
  }

  /** The phone prunes only its own. */
  judgeCheckpoints(): void {
    const { service } = this.judge.scene;
    const left = service.sessions().flatMap(({ sessionId }) => [sessionId, ...service.checkpointIds(sessionId)]);
    this.#checkpoints.forEach((sessionId, id) => {
      this.judge.demand(!left.includes(sessionId) || left.includes(id), `The tablet's checkpoint ${id} is gone.`);
    });
  }

  #action(name: string, weight: number, act: (session: HostedSession) => unknown): Action {
    const run = (): void => {
      const id = this.target();
      const session = id === undefined ? undefined : this.judge.scene.service.session(id);
      if (session?.state === 'active') {
        this.judge.truth.asTablet(() => act(session));
      }
    };
    return { name, weight, run };
  }

  #write({ sessionId, turnId }: HostedSession): void {
    const { service, dice, trace } = this.judge.scene;
    // The manual states the limit: the very same words from two devices at once cannot be told apart.
    const yes = userName('yes', []);
    const own = this.judge.deliveries.messages.filter(
      ({ name, told, dropped }) => name === yes && !dropped && told !== 'failed',
    );
    const stored = this.judge.truth.takes.filter(
      (take) => take.name === yes && take.byPhone && take.turn?.reason !== undefined,
    );
    const isInDoubt = own.length > stored.length || own.some(({ told }) => told !== 'accepted');
    const text = turnId === undefined && !isInDoubt && dice.chance(0.4) ? 'yes' : this.user.freshWords('tablet');
    trace(`  "${text}"`);
    service.sendAsUser(sessionId, text);
  }

  /** Takes a checkpoint, or restores one of any origin. */
  #restore({ sessionId }: HostedSession): void {
    const { service, dice, trace } = this.judge.scene;
    const known = service.checkpointIds(sessionId);
    try {
      if (known.length === 0 || dice.chance(0.4)) {
        this.#checkpoints.set(service.checkpoint(sessionId, 'tablet'), sessionId);
        trace('  only takes a checkpoint');
      } else {
        service.restore(sessionId, dice.pick(known));
        trace(`  to ${service.session(sessionId).messages.length} messages`);
      }
    } catch (error) {
      if (!['turn_running', 'validation_failed'].includes((error as { domainCode: string }).domainCode)) {
        throw error;
      }
    }
  }
}
