// What the schedules of every app share: the service, the bad network, the dice, and the loop that plays actions.
import { FaultyTransport, LocalService, randomSwitches, VirtualClock } from '../../../../Index';
import { ServiceExtension } from '../../../../Index';
import { Agent } from './Agent';
import { Dice } from './Dice';
import { requestFault, SESSION_CALLS, streamFault } from './Faults';
import { Referee } from './Referee';

export const USER = 'u-alice';
export const SILENCE_MS = 45000;
export const COMEBACK_MS = 20 * 60000;
/** The faults that may leave an app `failed`: an expired ticket, and a page that is not the service's. */
export const PROVOKED = ['unauthorized', 'contract_unavailable'];
const PAUSES_MS = [0, 0, 1, 40, 400, 400, 3000, 3000, 12000, 50000];

export interface Action {
  name: string;
  weight: number;
  run: () => Promise<void> | void;
}

export interface Verdict {
  seed: number;
  violations: string[];
  trace: string[];
}

/** Plays the schedule of a seed. The same seed gives the same trace. */
export type Simulation = (seed: number) => Promise<Verdict>;

export class Scene {
  readonly seed: number;
  readonly dice: Dice;
  readonly clock: VirtualClock;
  readonly agent: Agent;
  readonly service: LocalService;
  readonly network: FaultyTransport;
  readonly referee: Referee;
  /** The service can no longer replay some request, so only an interrupt may end its turn. */
  requestsMayBeLost: boolean;
  readonly trace: (line: string) => void = (line: string) => {
    this.lines.push(`${(this.clock.nowMs() / 1000).toFixed(3)} ${line}`);
  };
  private readonly lines: string[] = [];

  constructor(seed: number, clock: VirtualClock = new VirtualClock(), extensions: ServiceExtension[] = []) {
    const dice = new Dice(seed);
    const switches = randomSwitches(dice.next);
    // An idle session whose newest anchor lacks its last turn contradicts the contract, and no client could tell.
    switches.runningUntilCommit = switches.runningUntilCommit || switches.midTurnHistory === 'newest_bare';
    this.seed = seed;
    this.dice = dice;
    this.clock = clock;
    this.requestsMayBeLost = switches.midTurnHistory.startsWith('newest');
    this.agent = new Agent(dice);
    const bufferFrames = dice.pick([1024, 1024, 32]);
    const script = this.agent.script;
    this.service = new LocalService({ clock, switches, script, extensions, limits: { bufferFrames } });
    this.network = new FaultyTransport(this.service, clock);
    this.referee = new Referee(this.service);
    this.trace(`history ${switches.midTurnHistory}, commit ${switches.commitDelayMs} ms, buffer ${bufferFrames}`);
  }

  get isSound(): boolean {
    return this.referee.violations.length === 0;
  }

  traced<T>(value: T): T {
    this.trace(`  ${JSON.stringify(value)}`);
    return value;
  }

  /** Runs a schedule, which a throw fails too. */
  async verdictOf(schedule: () => Promise<void>): Promise<Verdict> {
    try {
      await schedule();
    } catch (thrown) {
      this.referee.violate(`The schedule threw: ${(thrown as Error).stack}`);
    }
    return { seed: this.seed, violations: this.referee.violations.slice(), trace: this.lines.slice() };
  }

  /** Draws actions by weight, and judges after each, until the steps are used up or something is violated. */
  async play(actions: Action[], judge: () => Promise<void> | void, leastSteps: number = 15): Promise<void> {
    const dice = this.dice;
    const bag: Action[] = [];
    actions.forEach((action: Action) => bag.push(...new Array<Action>(action.weight).fill(action)));
    for (let steps = leastSteps + dice.below(30); steps > 0 && this.isSound; steps--) {
      const action = dice.pick(bag);
      this.trace(`> ${action.name}`);
      await action.run();
      // With no pause at all, the next action meets this one's promises still in flight.
      if (dice.chance(0.85)) {
        await this.clock.advance(dice.pick(PAUSES_MS));
      }
      await judge();
    }
  }

  linkTroubles(calls: string[] = SESSION_CALLS): Action[] {
    const dice = this.dice;
    const network = this.network;
    return [
      { name: 'disturb the stream', weight: 6, run: () => network.disturbStreams(this.traced(streamFault(dice))) },
      { name: 'disturb the next stream', weight: 2, run: () => network.inject(this.traced(streamFault(dice))) },
      { name: 'disturb requests', weight: 7, run: () => network.inject(this.traced(requestFault(dice, calls))) },
      { name: 'go offline', weight: 2, run: () => this.goOffline() },
    ];
  }

  /** `target` gives the session to strike, if there is one yet. */
  serviceTroubles(target: () => string | undefined): Action[] {
    const dice = this.dice;
    const service = this.service;
    const on =
      (strike: (id: string) => void): (() => void) =>
      () => {
        const id = target();
        return id === undefined ? undefined : strike(id);
      };
    const end = (id: string): void => (dice.chance(0.5) ? service.endSession(id) : service.makeDormant(id));
    return [
      { name: 'evict', weight: 2, run: on((id: string) => this.evict(id)) },
      { name: 'shed frames', weight: 1, run: on((id: string) => service.shedFrames(id, 1 + dice.below(4))) },
      { name: 'restart', weight: 1, run: () => service.restart(dice.pick([0, 20000])) },
      { name: 'crash', weight: 1, run: () => service.crash(dice.pick([0, 20000])) },
      { name: 'end the session', weight: 1, run: on(end) },
      { name: 'expire tickets', weight: 1, run: () => service.expireTickets() },
    ];
  }

  goOffline(): void {
    this.network.online = false;
    this.clock.after(this.traced(this.dice.pick([2000, 30000, 90000])), () => {
      this.network.online = true;
    });
  }

  private evict(id: string): void {
    const service = this.service;
    this.requestsMayBeLost = this.requestsMayBeLost || service.session(id).turnId !== undefined;
    // With neither a gap frame nor a last event, nothing would tell a client that it has missed anything.
    service.evictFrames(id, service.switches.gapWithoutCursor ? this.dice.pick([0, 3]) : 3);
  }
}

/** Plays `count` schedules and returns how many passed. The first violation throws, with the command to replay it. */
export async function playSeeds(app: string, simulation: Simulation, first: number, count: number): Promise<number> {
  let passed = 0;
  for (let seed = first; seed < first + count; seed++) {
    const violations = (await simulation(seed)).violations;
    if (violations.length > 0) {
      throw new Error(`${violations[0]}\nReplay: npm run soak -- --app ${app} --seed ${seed}`);
    }
    passed++;
  }
  return passed;
}
