// One seeded life of an assistant app: a user acts, things go wrong, then the faults stop and it has to come back.
import { VirtualClock } from '@tansr/harmony-testkit';
import { moveToBackground, moveToForeground } from '../../scripts/host/kits/ability/context';
import { backgroundDevice } from '../../scripts/host/kits/BackgroundTasksKit';
import { kitsIdle } from '../../scripts/host/kits/later';
import { SESSION_CALLS } from '../../testkit/src/ohosTest/ets/simulation/Faults';
import { type Action, COMEBACK_MS, PROVOKED, Scene } from '../../testkit/src/ohosTest/ets/simulation/Scene';
import type { Simulation, Verdict } from '../../testkit/src/ohosTest/ets/simulation/Scene';
import { Comeback } from './comeback';
import { Disk } from './disk';
import { BATCH_MS, Judge } from './judge';
import { type AppSettings, Process } from './process';
import type { Screen } from './screen';
import { Tablet } from './tablet';
import { Truth } from './truth';
import { User } from './user';

const CALLS = [...SESSION_CALLS, 'session.history.read', 'session.checkpoint.restore', 'session.checkpoint.create'];
const MAX_CHATS = 3;
/** What is left of a background task's three minutes when its warning comes. */
const TASK_MS = 170000;

/** How much goes wrong: the shares of the faults that a schedule may have, that of the whims, and its least length. */
interface Weather {
  faults: number[];
  whims: number;
  steps: number;
}

class Schedule {
  readonly #judge: Judge;
  readonly #disk: Disk;
  readonly #settings: AppSettings;
  readonly #user: User;
  readonly #tablet: Tablet;
  /** The sessions that a page has shown, oldest first. */
  readonly #chats = new Set<string>();
  #process: Process;
  /** The session that the app has shown as the user's, and so has to open again. */
  #saved: string | undefined;

  constructor(
    private readonly scene: Scene,
    private readonly truth: Truth,
    private readonly weather: Weather,
  ) {
    const { dice, clock } = scene;
    truth.watch(scene);
    backgroundDevice.reset(clock);
    this.#disk = new Disk(dice.pick(['rdb', 'rdb', 'rdb', 'own', 'own', 'own', 'own', 'preferences']), () =>
      clock.nowMs(),
    );
    this.#judge = new Judge(scene, truth, this.#disk.kind === 'rdb');
    this.#settings = scene.traced({
      store: this.#disk.kind,
      hasList: dice.chance(0.3),
      pageSize: dice.pick([undefined, 4]),
      queueMs: dice.pick([0, 600000]),
      editableTurns: dice.pick([0, 1, 3]),
      mischief: dice.pick([0, 0, 0.005, 0.03]),
    });
    this.#process = new Process(this.#judge, this.#disk, this.#settings, 1);
    this.#user = new User(this.#judge, () => this.#process);
    this.#tablet = new Tablet(this.#judge, this.#user, () => this.#target());
    // With the small buffer or the newest anchor, frames go missing by themselves.
    this.#judge.calm = scene.service.limits.bufferFrames > 100 && !scene.requestsMayBeLost;
  }

  async run(): Promise<void> {
    const { scene } = this;
    const { dice } = scene;
    this.#process.openPage();
    await scene.clock.advance(dice.pick([0, 100, 100, 100]));
    const hiding = [
      ...scene.linkTroubles(CALLS),
      ...scene.serviceTroubles(() => this.#target()),
      ...this.#phoneTroubles(),
    ].map((action): Action => ({ ...action, run: () => ((this.#judge.calm = false), action.run()) }));
    // Each schedule leaves out some kinds of trouble, so that the others get to act together.
    const share = dice.pick(this.weather.faults);
    const troubles = [
      ...hiding.filter(() => dice.chance(share)),
      ...[...this.#tablet.actions(), ...this.#whims()].filter(() => dice.chance(this.weather.whims)),
    ];
    await scene.play([...this.#habits(), ...troubles], () => this.#look(), this.weather.steps);
    if (scene.isSound) {
      this.#settings.mischief = 0;
      this.#disk.writesLeft = Infinity;
      await new Comeback(this.#judge, this.#process, this.#user, this.#tablet, () => this.#look()).run();
      await (scene.isSound ? this.#stop() : undefined);
    }
  }

  async dispose(): Promise<void> {
    await this.#process.kill();
    this.scene.service.dispose();
    backgroundDevice.reset();
    await this.scene.clock.settle();
    await this.#disk.dispose();
  }

  #target(): string | undefined {
    const id = this.#process.top.sessionId;
    return this.scene.service.sessions().find(({ sessionId }) => sessionId === id)?.sessionId;
  }

  #action(name: string, weight: number, act: () => unknown): Action {
    return { name, weight, run: async () => void (this.#process.stopped ? this.#process.start() : await act()) };
  }

  #habits(): Action[] {
    const user = this.#user;
    return [
      this.#action('send', 7, () => user.send(user.freshWords('message'))),
      this.#action('answer', 8, () => user.answer()),
      this.#action('fidget', 3, () => user.fidget()),
      this.#action('interrupt', 1, () => void this.#process.top.chat.interrupt()),
      this.#action('scroll up', 1, () => this.#audit(this.#process.top)),
    ];
  }

  #whims(): Action[] {
    const user = this.#user;
    return [
      this.#action('say yes', 6, () => user.send('yes')),
      this.#action('send pictures', 4, () => user.sendPictures()),
      this.#action('edit', 5, () => user.editOrRegenerate()),
      this.#action('another page', 4, () => this.#turnPage()),
      this.#action('background', 3, () => this.#goAway()),
      { name: 'fill the disk', weight: 2, run: () => this.#fillDisk() },
    ];
  }

  #phoneTroubles(): Action[] {
    const { dice, network } = this.scene;
    const slowDown = (): void => void (network.bytesPerSecond = this.scene.traced(dice.pick([2000, 20000, 1e9])));
    return [
      { name: 'stop', weight: 2, run: () => this.#stop() },
      { name: 'cold start', weight: 3, run: () => this.#coldStart(false) },
      { name: 'cold start offline', weight: 2, run: () => this.#coldStart(true) },
      { name: 'change the date', weight: 1, run: () => this.#process.clock.jump(dice.pick([-1, 1]) * 7200000) },
      { name: 'slow link', weight: 1, run: slowDown },
      this.#action('lose the session', 1, () => (dice.chance(0.4) ? this.#loseSession() : undefined)),
    ];
  }

  #look(): void {
    const judge = this.#judge;
    judge.deliveries.judge();
    judge.demand(backgroundDevice.overruns === 0, 'A background task ran out without being cancelled.');
    judge.demand(backgroundDevice.held <= 1, `The app holds ${backgroundDevice.held} background tasks.`);
    for (const { chat, sessionId } of this.#process.screens) {
      const { failure } = chat.state;
      const isDisk = failure?.code === 'store_failed' && this.#disk.failedAtMs < Infinity;
      const isGone = failure?.code === 'not_found' && this.#target() === undefined;
      judge.demand(!failure || isDisk || isGone || PROVOKED.includes(failure.code), `It failed: ${failure?.stack}`);
      if (sessionId !== undefined) {
        this.#chats.add(sessionId);
        const expected = this.#settings.hasList ? sessionId : (this.#saved ??= sessionId);
        judge.demand(sessionId === expected, `G5: the app has moved from ${expected} to ${sessionId}.`);
      }
    }
  }

  async #audit(screen: Screen, isDue = screen.opened): Promise<void> {
    if (isDue && screen.sessionId !== undefined) {
      await screen.scrollUp();
      // Without rows on disk, an idle chat of a list may be read again from the history.
      const keepsRows = this.#disk.kind === 'rdb' && this.#disk.failedAtMs === Infinity;
      if (keepsRows || (!this.#settings.hasList && screen.chat.state.connection === 'live')) {
        this.#judge.audit(screen);
      }
    }
  }

  #turnPage(): void {
    const { dice } = this.scene;
    const process = this.#process;
    if (process.list !== undefined) {
      const others = [...this.#chats].filter((id) => id !== process.top.sessionId);
      process.openPage(this.scene.traced(dice.pick(this.#chats.size < MAX_CHATS ? [...others, undefined] : others)));
    } else if (process.screens.length === 1) {
      process.openPage();
    } else if (process.screens.every(({ opened }) => opened)) {
      process.closePage(dice.pick(process.screens));
    }
  }

  #fillDisk(): void {
    const { dice, clock } = this.scene;
    this.#disk.writesLeft = this.scene.traced(dice.below(4));
    clock.after(dice.pick([100, 5000, 60000]), () => (this.#disk.writesLeft = Infinity));
  }

  /** A turn that the page shows as running goes on for as long as the phone grants a task. */
  async #goAway(): Promise<void> {
    const { dice, clock, service } = this.scene;
    const process = this.#process;
    const judge = this.#judge;
    backgroundDevice.quotaMs = dice.pick([600000, 600000, 30000, 0]);
    const awayMs = dice.pick([1000, 8000, 100000, 100000, 420000, 2400000]);
    const turnId = (): string | undefined => service.sessions().find((s) => s.sessionId === this.#target())?.turnId;
    const { busy, connection } = process.top.chat.state;
    const running = busy && connection === 'live' && judge.calm ? turnId() : undefined;
    const grantedMs = this.scene.traced([backgroundDevice.quotaMs, awayMs])[0] === 600000 ? TASK_MS : 0;
    moveToBackground(process.context);
    await clock.advance(Math.min(awayMs, grantedMs));
    if (running !== undefined && grantedMs > 0 && judge.calm) {
      judge.demand(this.truth.turns.get(running)?.reason !== 'client_gone', 'The background has cost a turn.');
      judge.demand(turnId() !== running || !backgroundDevice.frozen, 'The app was frozen during a turn.');
      const isIdle = service.sessions().every((session) => session.turnId === undefined);
      await clock.advance(isIdle && awayMs > 10000 ? 10000 : 0);
      const stillIdle = isIdle && awayMs > 10000 && service.sessions().every((s) => s.turnId === undefined);
      judge.demand(!stillIdle || backgroundDevice.held === 0, 'A background task has outlived the work.');
    }
    judge.calm &&= awayMs <= grantedMs && running !== undefined;
    await clock.advance(Math.max(awayMs - grantedMs, 0));
    if (backgroundDevice.frozen && dice.chance(0.2)) {
      this.scene.trace('> killed in the background');
      await this.#coldStart(false);
    } else {
      this.scene.trace('> foreground');
      moveToForeground(process.context);
    }
  }

  /** Stops the app, and checks that nothing of it goes on. */
  async #stop(): Promise<void> {
    const { clock, network } = this.scene;
    if (this.#settings.hasList) {
      return;
    }
    this.#process.stop();
    await clock.settle();
    this.#judge.demand(network.openConnections === 0, 'G6: a connection is open after stop().');
    // Long enough for a last change to be delivered and stored.
    await clock.advance(100);
    const timers = this.#process.clock.pending;
    this.#judge.demand(timers === 0, `G6: ${timers} timers are left after stop().`);
  }

  async #coldStart(offline: boolean): Promise<void> {
    const { scene } = this;
    const old = this.#process;
    const page = old.top.sessionId;
    this.#look();
    this.#judge.calm = false;
    const isOrderly = old.frozenAtMs === Infinity && scene.dice.chance(0.3);
    if (isOrderly) {
      scene.trace('  after dispose');
      old.dispose();
      await scene.clock.settle();
    }
    const endMs = isOrderly ? Infinity : Math.min(scene.clock.nowMs(), old.frozenAtMs) - BATCH_MS;
    const storedUntilMs = Math.min(endMs, this.#disk.failedAtMs - BATCH_MS);
    await old.kill();
    this.#judge.killed(storedUntilMs);
    if (offline) {
      scene.goOffline();
    }
    this.#process = new Process(this.#judge, this.#disk, this.#settings, old.launch + 1);
    const screen = this.#process.openPage(page);
    if (offline) {
      await scene.clock.advance(1900);
      await this.#audit(screen, true);
    }
  }

  /** The service forgets the session. The user reads it once more, and takes a new chat. */
  async #loseSession(): Promise<void> {
    const { clock, service } = this.scene;
    const id = this.#target();
    const process = this.#process;
    if (id === undefined || process.screens.length > 1 || this.#disk.writesLeft < Infinity) {
      return;
    }
    service.deleteSession(id);
    await clock.advance(20000);
    await this.#audit(process.top);
    this.#chats.delete(id);
    if (process.list !== undefined) {
      process.openPage();
      return;
    }
    for (let tries = 0; (process.top.sessionId ?? id) === id; tries++) {
      this.#saved = undefined;
      process.top.switched();
      process.top.open(process.top.chat.newSession());
      await clock.until(() => process.top.opened, COMEBACK_MS);
      await clock.advance(10000);
      if (tries > 2) {
        this.scene.network.heal();
      }
    }
  }
}

async function play(seed: number, weather: Weather): Promise<Verdict> {
  const truth = new Truth();
  const scene = new Scene(seed, new VirtualClock({ idle: kitsIdle }), [truth]);
  const { random } = Math;
  Math.random = scene.dice.next;
  const schedule = new Schedule(scene, truth, weather);
  const verdict = await scene.verdictOf(() => schedule.run());
  await schedule.dispose();
  Math.random = random;
  return verdict;
}

/** The simulation of `AgentChat` and `ChatList`. It steers the kits' stand-ins, so only one can play at a time. */
export const chatSimulation: Simulation = (seed) => play(seed, { faults: [0, 0.2, 0.5, 0.5], whims: 0.5, steps: 15 });

/** The same with longer schedules and more faults in each, to find the rarest cases sooner. */
export const stormSimulation: Simulation = (seed) =>
  play(seed, { faults: [0.3, 0.5, 0.7, 0.7], whims: 0.7, steps: 30 });
