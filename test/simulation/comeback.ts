// The end of a schedule: the faults stop, and every chat has to come to rest, be whole, and take one more message.
import { backgroundDevice } from '../../scripts/host/kits/BackgroundTasksKit';
import { FAREWELL } from '../../testkit/src/ohosTest/ets/simulation/Agent';
import { COMEBACK_MS, type Scene } from '../../testkit/src/ohosTest/ets/simulation/Scene';
import type { Judge } from './judge';
import type { Process } from './process';
import type { Screen } from './screen';
import type { Tablet } from './tablet';
import type { User } from './user';

export class Comeback {
  private readonly scene: Scene;

  constructor(
    private readonly judge: Judge,
    private readonly process: Process,
    private readonly user: User,
    private readonly tablet: Tablet,
    private readonly look: () => void,
  ) {
    this.scene = judge.scene;
  }

  async run(): Promise<void> {
    const { scene } = this;
    const judge = this.judge;
    scene.trace('> the faults stop');
    scene.network.heal();
    scene.service.sessions().forEach(({ sessionId }) => scene.service.shedFrames(sessionId, 0));
    scene.service.limits.contextMessages = Infinity;
    await this.#judgeClosed();
    await this.#finishChat();
    // Asked anew each time: a queued first message creates its session only now.
    const visited = new Set([this.process.top.sessionId]);
    const next = () => this.process.list && scene.service.sessions().find(({ sessionId }) => !visited.has(sessionId));
    for (let session = next(); session !== undefined && scene.isSound; session = next()) {
      visited.add(session.sessionId);
      this.process.openPage(session.sessionId);
      await this.#finishChat();
    }
    if (!scene.isSound) {
      return;
    }
    judge.deliveries.judge(true);
    judge.judgeEnds();
    scene.referee.judgeApprovalsAndErrors();
    this.tablet.judgeCheckpoints();
    for (const { message, restores } of this.user.edits) {
      judge.demand(restores === 0 || message.key !== undefined, `An edit has lost its words: ${message.name}.`);
    }
    for (const turn of judge.calm ? this.judge.truth.turns.values() : []) {
      const byPhone = this.judge.truth.takes.some((take) => take.turn === turn && take.byPhone);
      const wasCut = this.tablet.cutTurns.has(turn.id);
      judge.demand(!byPhone || wasCut || turn.reason !== 'client_gone', `${turn.id} was left without a subscriber.`);
    }
    await this.#judgeList();
    judge.demand(backgroundDevice.held === 0, 'A background task has outlived the work.');
  }

  /** A chat whose session the service has closed has to become whole without the user. */
  async #judgeClosed(): Promise<void> {
    const { clock, service } = this.scene;
    const isClosed = (): boolean =>
      this.process.screens.every(({ chat }) => chat.state.connection === 'closed') &&
      service.sessions().every(({ state }) => state !== 'active');
    await clock.advance(isClosed() ? 2 * 60000 : 0);
    await (isClosed() ? this.#judgeSettled() : undefined);
  }

  async #finishChat(): Promise<void> {
    const { scene } = this;
    const judge = this.judge;
    scene.agent.farewellOutcome = undefined;
    await this.#settleDown();
    await this.#judgeSettled();
    // A ticket may have been revoked, or the changed date may have hidden its end.
    for (let tries = 0, told = 'failed'; told === 'failed' && tries < 3 && scene.isSound; tries++) {
      const farewell = this.user.send(this.user.freshWords(FAREWELL));
      await this.#settleDown();
      told = farewell.told ?? 'failed';
    }
    const outcome = (scene.agent.farewellOutcome as { text: string } | undefined)?.text ?? 'nothing';
    judge.demand(!scene.isSound || outcome.startsWith('ran '), `After the faults, a tool call gave: ${outcome}`);
    await this.#judgeSettled();
  }

  async #judgeSettled(): Promise<void> {
    const judge = this.judge;
    for (const screen of this.process.screens) {
      if (this.scene.isSound && screen.sessionId !== undefined) {
        await screen.scrollUp();
        const { approvals, questions, hasOlder } = screen.chat.state;
        judge.demand(approvals.length + questions.length === 0, 'G4: a dialog has outlived its turn.');
        judge.demand(!hasOlder, 'G14: the older rows cannot be loaded.');
        judge.final(screen);
        const item = this.process.list?.items.find(({ sessionId }) => sessionId === screen.sessionId);
        const unsent = screen.rows.some(({ delivery }) => (delivery ?? 'accepted') !== 'accepted');
        judge.demand((item?.unsent ?? unsent) === unsent, `The list says that unsent is ${!unsent}.`);
      }
    }
  }

  async #judgeList(): Promise<void> {
    const { list } = this.process;
    if (list !== undefined) {
      await this.scene.clock.run(list.refresh().catch(() => list.refresh()));
      await this.scene.clock.advance(1000);
      const listed = list.items.map(({ sessionId }) => sessionId);
      const existing = this.scene.service.sessions().map(({ sessionId }) => sessionId);
      const isWhole = existing.every((id) => listed.includes(id));
      this.judge.demand(isWhole && new Set(listed).size === listed.length, `The list has ${listed.join()}.`);
      const waiting = list.items.filter(
        ({ sessionId, busy, needsAnswer }) => (busy || needsAnswer) && existing.includes(sessionId),
      );
      this.judge.demand(waiting.length === 0, `The list has a chat that is not at rest: ${JSON.stringify(waiting[0])}`);
    }
  }

  /** Acts as a patient user until the page has been at rest for a minute with no turn running. */
  async #settleDown(): Promise<void> {
    const { clock, service } = this.scene;
    const beganMs = clock.nowMs();
    for (let quietSinceMs = beganMs; clock.nowMs() - quietSinceMs < 60000 && this.scene.isSound; ) {
      const process = this.process;
      const { chat } = process.top;
      const { connection, busy } = chat.state;
      const session = service.sessions().find(({ sessionId }) => sessionId === process.top.sessionId);
      const waitedMs = clock.nowMs() - beganMs;
      if (waitedMs > COMEBACK_MS) {
        return this.judge.violate(`It did not come back: ${connection}, busy ${busy}, turn ${session?.turnId}.`);
      }
      // A chat of a list only reads a session that is not active.
      const hasRead = !['failed', 'retrying', 'recovering', 'connecting'].includes(connection);
      const reads = process.list !== undefined && session?.state !== 'active' && hasRead;
      const streams = service.sessions().reduce((sum, { subscribers }) => sum + subscribers, 0);
      const isReading = this.scene.network.openConnections > streams;
      if (
        busy ||
        isReading ||
        session?.turnId !== undefined ||
        !(connection === 'live' || reads) ||
        !process.top.opened
      ) {
        quietSinceMs = clock.nowMs();
      }
      if (this.scene.requestsMayBeLost && waitedMs > COMEBACK_MS / 2 && session?.turnId !== undefined) {
        void chat.interrupt();
      }
      // Anything else has to mend itself.
      const needsUser = ({ chat: { state } }: Screen): boolean => ['failed', 'closed'].includes(state.connection);
      const wasResumed = connection === 'idle' && process.list !== undefined && !reads;
      if (process.stopped || process.screens.some(needsUser) || wasResumed) {
        process.start();
      }
      this.user.answer();
      await clock.advance(10000);
      this.look();
    }
  }
}
