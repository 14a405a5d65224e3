import { describe, expect, it } from '@ohos/hypium';
import { JsonNode } from '@tansr/harmony';
import { AgentTurn, everySwitch, ToolOutcome } from '../../../../../Index';
import { App, echo, HISTORY, Rig, SlowTool, STREAM } from '../../support/session/Rig';

const LETTERS = 'ABCDEFGHIJ'.split('');

function spelling(turn: AgentTurn): Promise<void> {
  return turn.say(LETTERS, 1000);
}

/** 5,000 deltas, with an approval asked in the middle. */
async function marathon(turn: AgentTurn): Promise<void> {
  const half = new Array<string>(2500).fill('x');
  await turn.say(half, 0);
  await turn.tool({
    name: 'Publish',
    approval: true,
    run: (): Promise<ToolOutcome> => Promise.resolve<ToolOutcome>({ text: 'ok' }),
  });
  await turn.say(half, 0);
}

async function loseTheMarathon(rig: Rig): Promise<App> {
  const app = await rig.open();
  rig.network.disturbStreams({ kind: 'cut', afterBytes: 5000 });
  await rig.send(app);
  await rig.clock.until(() => app.session.bridges.pendingPermissions.length > 0);
  return app;
}

export default function recoveryTest() {
  describe('Recovery', () => {
    it('G1: L1 gives the view of an undisturbed link, wherever the stream is cut', 0, async () => {
      const views = new Set<string>();
      for (let afterBytes = 1; afterBytes < 1500; afterBytes += 13) {
        const rig = new Rig((turn: AgentTurn) => turn.say(['早安', '🙂', '!'], 0), { switches: { replayOverlap: 2 } });
        const app = await rig.open();
        rig.network.disturbStreams({ kind: 'cut', afterBytes });
        await rig.chat(app);
        await rig.clock.advance(5000);
        views.add(JSON.stringify(app.view.state));
        expect(`${app.text} ${app.histories}`).assertEqual('早安🙂! 1');
      }
      expect(views.size).assertEqual(1);
    });

    it("G1: L2 subscribes from the history's anchor, and completes the view when the turn ends", 0, async () => {
      const rig = new Rig(spelling);
      const app = await rig.open();
      await rig.send(app);
      await rig.clock.advance(3500);
      rig.service.shedFrames(rig.sessionId);
      await rig.clock.advance(3000);
      expect(app.text).assertEqual('ABCDEF');
      expect(rig.service.requestsOf(STREAM).pop()?.request.headers.get('last-event-id')).assertEqual('0');
      await rig.turnEnd();
      expect(app.text).assertEqual('hi|ABCDEFGHIJ');
      expect(app.states.slice(0, 4).join()).assertEqual('connecting,live,recovering,live');
    });

    it('G1: a cold start in mid-turn gets the prompt with one more read, on the same stream', 0, async () => {
      const rig = new Rig(spelling);
      await rig.create();
      rig.service.sendAsUser(rig.sessionId, 'hi');
      await rig.clock.advance(2500);
      const app = await rig.start(rig.attach());
      expect(app.text).assertEqual('AB');
      await rig.turnEnd();
      await rig.chat(app, 'again');
      expect(app.text).assertEqual('hi|ABCDEFGHIJ|ABCDEFGHIJ');
      expect(`${rig.count(HISTORY)} ${rig.count(STREAM)} ${app.states.join()}`).assertEqual('2 1 connecting,live');
    });

    it('G1: that read is still made if the phone was offline for minutes when it fell due', 0, async () => {
      const rig = new Rig(spelling, { switches: { commitDelayMs: 3000 }, limits: { unattendedMs: 3600000 } });
      await rig.create();
      rig.service.sendAsUser(rig.sessionId, 'hi');
      const app = await rig.start(rig.attach());
      await rig.turnEnd();
      rig.network.online = false;
      await rig.clock.advance(600000);
      rig.network.heal();
      await rig.until(app, 'live');
      expect(app.text).assertEqual('hi|ABCDEFGHIJ');
    });

    it(
      'G1: a history that has gained only an earlier turn does not wipe the one that was joined midway',
      0,
      async () => {
        const rig = new Rig(spelling, {
          switches: {
            openingEvents: false,
            firstAnchor: 'none',
            gapWithoutCursor: false,
            commitDelayMs: 3000,
            runningUntilCommit: false,
          },
        });
        const app = await rig.open();
        rig.network.disturbStreams({ kind: 'stall', afterBytes: 0 });
        rig.service.sendAsUser(rig.sessionId, 'one');
        await rig.clock.advance(40000);
        rig.service.sendAsUser(rig.sessionId, 'two');
        await rig.clock.advance(2500);
        rig.service.evictFrames(rig.sessionId, 1);
        await rig.clock.advance(60000);
        expect(app.text).assertEqual('one|ABCDEFGHIJ|two|ABCDEFGHIJ');
      },
    );

    it('G1: a message that waits for a resume gets its row back when its turn ends', 0, async () => {
      const rig = new Rig();
      const app = await rig.open();
      app.session.stop();
      rig.service.makeDormant(rig.sessionId);
      app.session.start();
      app.view.appendUserMessage('hi');
      await rig.chat(app);
      expect(app.text).assertEqual('hi|re: hi');
    });

    it('G1: that read does not wipe the error of a failed turn', 0, async () => {
      const rig = new Rig(async (turn: AgentTurn) => {
        await turn.wait(1000);
        turn.fail('overloaded', 'Busy.');
      });
      await rig.create();
      rig.service.sendAsUser(rig.sessionId, 'hi');
      const app = await rig.start(rig.attach());
      await rig.clock.advance(60000);
      expect(app.view.state.lastError?.code).assertEqual('overloaded');
    });

    it('G1: that read is made when the turn was cut, even if the service sent an error first', 0, async () => {
      const rig = new Rig(spelling, { switches: { errorBeforeCut: true } });
      await rig.create();
      rig.service.sendAsUser(rig.sessionId, 'hi');
      const app = await rig.start(rig.attach());
      await rig.clock.advance(2500);
      rig.service.cutTurn(rig.sessionId, 'client_gone');
      await rig.clock.advance(1000);
      expect(app.text).assertEqual('hi|AB');
    });

    it('G1: a gap in a 5,000-frame turn costs 3 history reads, and an approval can still be given', 0, async () => {
      const rig = new Rig(marathon);
      const app = await loseTheMarathon(rig);
      const requests = rig.service.requests.length;
      await rig.clock.advance(100000);
      expect(app.session.state).assertEqual('recovering');
      expect(rig.service.requests.length).assertEqual(requests);
      const bridges = app.session.bridges;
      expect(await rig.clock.run(bridges.answerPermission(bridges.pendingPermissions[0].id, 'allow'))).assertTrue();
      await rig.clock.advance(60000);
      expect(app.text).assertEqual(`hi|${'x'.repeat(2500)}|${'x'.repeat(2500)}`);
      expect(app.states.join()).assertEqual('connecting,live,retrying,live,recovering,live');
      expect(rig.count(HISTORY)).assertEqual(3);
    });

    it('G1: when the commit trails that turn, the history is read again at growing intervals', 0, async () => {
      const rig = new Rig(marathon, { switches: { commitDelayMs: 5000 } });
      const app = await loseTheMarathon(rig);
      void app.session.bridges.answerPermission(app.session.bridges.pendingPermissions[0].id, 'deny');
      await rig.until(app, 'live');
      expect(app.text.length).assertEqual(5004);
      expect(rig.count(HISTORY)).assertLess(9);
    });

    it('G1: a commit that trails by two minutes leaves the session usable, and is shown when it comes', 0, async () => {
      const rig = new Rig(marathon, { switches: { commitDelayMs: 120000, runningUntilCommit: false } });
      const app = await loseTheMarathon(rig);
      void app.session.bridges.answerPermission(app.session.bridges.pendingPermissions[0].id, 'deny');
      await rig.clock.advance(90000);
      expect(`${app.session.state} ${app.text.length}`).assertEqual('live 0');
      await rig.clock.advance(61000);
      expect(`${app.session.state} ${app.text.length}`).assertEqual('live 5004');
    });

    it('G1: a restored checkpoint replaces the view', 0, async () => {
      const rig = new Rig(echo, { switches: { rewriteMovesAnchor: false } });
      const app = await rig.open();
      await rig.chat(app, 'one');
      const checkpoint = await rig.clock.run(rig.client().createCheckpoint(rig.sessionId));
      await rig.chat(app, 'two');
      await rig.clock.run(rig.client().restoreCheckpoint(rig.sessionId, checkpoint.checkpointId));
      await rig.clock.advance(60000);
      expect(`${app.text} ${app.histories}`).assertEqual('one|re: one 2');
    });

    it('G1: reload() shows what another device sent', 0, async () => {
      const rig = new Rig();
      const app = await rig.open();
      rig.service.sendAsUser(rig.sessionId, 'tablet');
      await rig.turnEnd();
      app.session.reload();
      await rig.clock.advance(1000);
      expect(`${app.text} ${app.session.state}`).assertEqual('tablet|re: tablet live');
    });

    it('G1: L3 resumes after a crash with the registered tools, under every switch of the service', 0, async () => {
      for (const switches of everySwitch()) {
        const rig = new Rig(echo, { switches });
        const app = await rig.open([new SlowTool(rig.clock, 'pay', 0).tool]);
        const continuity = app.session.continuity;
        await rig.chat(app, 'one');
        await rig.clock.advance(5000);
        rig.service.crash(4000);
        await rig.clock.advance(30000);
        await rig.chat(app, 'two');
        const seen = `${JSON.stringify(switches)} ${app.text} ${rig.remote.clientTools.length} ${app.session.state}`;
        expect(seen).assertEqual(`${JSON.stringify(switches)} one|re: one|re: two 1 live`);
        expect(app.session.continuity).assertLarger(continuity);
      }
    });

    it('names each frame by its type, and numbers all but a gap', 0, async () => {
      const rig = new Rig((turn: AgentTurn) => Promise.resolve(turn.emit('server.future.thing', {})));
      const app = await rig.open();
      const heard: string[] = [];
      app.session.onFrame = (eventName: string, _data: JsonNode, seq: number) => heard.push(`${seq} ${eventName}`);
      await rig.chat(app);
      rig.service.shedFrames(rig.sessionId);
      await rig.chat(app);
      expect(heard.slice(0, 4).join()).assertEqual(
        '1 turn.started,2 server.future.thing,3 turn.completed,-1 server.replay.gap',
      );
    });

    it('keeps the requests of a chat without faults to the least', 0, async () => {
      const rig = new Rig();
      const app = await rig.open();
      await rig.chat(app);
      await rig.chat(app);
      await rig.clock.advance(300000);
      expect(rig.service.requests.map((request) => request.operation.slice(8)).join()).assertEqual(
        'create,get,history.read,events.observe,message.send,message.send',
      );
    });
  });
}
