import { describe, expect, it } from '@ohos/hypium';
import {
  AgentChat,
  AgentChatOptions,
  Credential,
  defineTool,
  RefreshingAuthProvider,
  TansrError,
} from '@tansr/harmony';
import { AgentTurn } from '../../../../../Index';
import { Rig, screen } from '../../support/chat/Rig';

function refusalOf(options: AgentChatOptions): string {
  try {
    return `${new AgentChat(options).state.connection}`;
  } catch (thrown) {
    return (thrown as TansrError).message;
  }
}

export default function openingTest() {
  describe('AgentChatOpening', () => {
    it('G5: opens one session however often it is asked, and saves its id before it subscribes', 0, async () => {
      const rig = new Rig();
      let savedFirst = true;
      rig.chat.onChange = (change) =>
        (savedFirst = savedFirst && rig.store.contents.includes(change.state.sessionId ?? ''));
      await rig.clock.run(Promise.all([rig.chat.open(), rig.chat.open(), rig.chat.send('hi')]));
      await rig.quiet();
      rig.service.makeDormant(rig.id);
      await rig.coldStart();
      expect(`${rig.screen}, ${rig.service.sessions().length}, ${savedFirst}`).assertEqual('hi | re hi, 1, true');
    });

    it('G5: a failed save shows nothing, and the next try saves the same session', 0, async () => {
      const rig = new Rig();
      rig.store.failsWrites = true;
      expect(await rig.codeOf(rig.chat.open())).assertEqual('store_failed');
      expect(`${rig.chat.state.connection} ${rig.chat.sessionId} ${rig.network.openStreams}`).assertEqual(
        'failed undefined 0',
      );
      rig.store.failsWrites = false;
      await rig.open();
      expect(rig.service.sessions().length === 1 && rig.store.contents.includes(rig.id)).assertTrue();
    });

    it('G5: a lost reply to the create, or a stop during it, leads to the same session', 0, async () => {
      const rig = new Rig();
      rig.network.inject({ kind: 'lose_response', on: 'session.create' }, { kind: 'hold_head', on: 'session.create' });
      expect(await rig.codeOf(rig.chat.open())).assertEqual('network_error');
      const opening = rig.chat.open();
      await rig.clock.advance(10);
      rig.chat.stop();
      expect(`${await rig.codeOf(opening)} ${rig.chat.state.connection}`).assertEqual('cancelled idle');
      await rig.open();
      expect(rig.service.sessions().length).assertEqual(1);
    });

    it(
      'G5: an unreadable store or a failed recovery creates nothing, until the app asks for a new session',
      0,
      async () => {
        const rig = await Rig.opened();
        const first = rig.id;
        const key = Array.from(rig.store.disk.values.keys())[0];
        const saved = rig.store.contents;
        const codes: string[] = [];
        rig.chat.dispose();
        rig.service.deleteSession(first);
        for (const stored of ['{"version":1', '{"version":1}', '{"version":2}', '', saved]) {
          rig.store.failsReads = stored === '';
          rig.store.disk.values.set(key, stored);
          codes.push(await rig.codeOf(rig.launch().open()));
        }
        expect(codes.join()).assertEqual('store_damaged,store_damaged,format_too_new,store_failed,not_found');
        expect(`${rig.service.effectsOf('create').length} ${rig.store.contents}`).assertEqual(`1 ${saved}`);
        await rig.clock.run(rig.chat.newSession());
        expect(rig.id !== first && rig.store.contents.includes(rig.id)).assertTrue();
      },
    );

    it('opens what version 1 stored', 0, async () => {
      const rig = new Rig();
      const id = rig.service.seedSession([{ role: 'user', blocks: [{ t: 'text', text: 'old' }] }]);
      const scope = `"sdk1 ${rig.service.baseUrl}","u-alice"`;
      const message = '{"key":"k","text":"old","delivery":"unknown","earlier":1,"afterSeq":3}';
      rig.store.disk.values.set(`["session",${scope},""]`, `{"version":1,"sessionId":"${id}"}`);
      rig.store.disk.values.set(
        `["outbox",${scope},"${id}"]`,
        `{"version":1,"outbox":{"opening":"","messages":[${message}]}}`,
      );
      await rig.open();
      expect(rig.screen).assertEqual('old | old <unknown>');
    });

    it('switches sessions with their unsent messages, and a bad id keeps the saved one', 0, async () => {
      const rig = await Rig.opened();
      const first = rig.id;
      await rig.ask('one');
      rig.network.inject({ kind: 'unreachable', on: 'session.message.send' });
      await rig.send('unsent');
      void rig.chat.newSession();
      await rig.ask('two');
      expect(rig.screen).assertEqual('two | re two');
      await rig.clock.run(rig.chat.openSession(first));
      expect(await rig.codeOf(rig.chat.openSession('no such session'))).assertEqual('not_found');
      await rig.coldStart();
      expect(rig.screen).assertEqual('one | re one | unsent <failed>');
    });

    it('G5: a failed close is reported, and after a close only open() makes another session', 0, async () => {
      const rig = await Rig.opened();
      rig.network.inject({ kind: 'unreachable', on: 'session.close' });
      expect(`${await rig.codeOf(rig.chat.close())} ${rig.chat.state.connection}`).assertEqual('network_error live');
      expect(`${await rig.codeOf(rig.chat.close())} ${rig.chat.state.connection}`).assertEqual('no failure closed');
      rig.chat.start();
      expect(`${(await rig.send('late')).error?.code} ${rig.service.sessions().length}`).assertEqual('stopped 1');
      await rig.open();
      expect(rig.service.sessions().length).assertEqual(2);
    });

    it('declares its tools once, for the create and for each resume, and waits for the approval', 0, async () => {
      const rig = new Rig();
      const options = rig.options();
      options.tools = [defineTool<Object>({ name: 'pay', description: 'Pays.' }, () => 'paid')];
      rig.service.script = async (turn: AgentTurn) => turn.say((await turn.tool({ name: 'pay' })).text);
      const chat = rig.launch(options);
      for (const allows of [true, false, true]) {
        await rig.send('go');
        await rig.clock.until(() => chat.state.approvals.length === 1);
        await rig.clock.advance(60000);
        const id = chat.state.approvals[0].id;
        expect(await rig.clock.run(allows ? chat.approve(id) : chat.deny(id))).assertTrue();
        await rig.quiet();
        rig.service.makeDormant(rig.id);
        await rig.clock.until(() => chat.state.connection === 'closed');
      }
      expect(`${rig.service.effectsOf('tool_result').join()} ${rig.errors.length}`).assertEqual('paid,paid 0');
    });

    it('renews the ticket once after a 401, and fails if the new one is refused too', 0, async () => {
      const rig = new Rig();
      const options = rig.options();
      let issued = 0;
      let honest = true;
      const issue = (): Promise<Credential> => {
        const accessToken = ++issued > 1 && honest ? rig.service.token() : `refused-${issued}`;
        const ticket: Credential = { accessToken, endUserId: 'u-alice', expiresAt: rig.clock.epochMs() + 86400000 };
        return Promise.resolve(ticket);
      };
      const expire = async (): Promise<string> => {
        await rig.clock.advance(20000);
        rig.service.expireTickets();
        rig.network.disturbStreams({ kind: 'cut' });
        await rig.clock.advance(60000);
        return `${rig.chat.state.failure?.code ?? rig.chat.state.connection} ${issued}`;
      };
      options.auth = new RefreshingAuthProvider({ issue }, { clock: rig.phone });
      rig.launch(options);
      await rig.open();
      expect(await expire()).assertEqual('live 3');
      honest = false;
      expect(await expire()).assertEqual('unauthorized 4');
    });

    it(
      'G6: signing out empties the chat and leaves nothing running, and the next user sees none of it',
      0,
      async () => {
        const rig = new Rig();
        const options = rig.options();
        const alice = rig.launch(options);
        await rig.send('slow secret');
        rig.network.inject({ kind: 'delay', on: 'session.input.submit' });
        const late = alice.send('in flight');
        await rig.clock.advance(10);
        alice.signOut();
        await rig.clock.settle();
        expect(
          `${screen(alice)}${rig.phone.pending} ${rig.network.openConnections} ${(await late).delivery}`,
        ).assertEqual('0 0 unknown');
        expect(await rig.codeOf(options.auth.headers())).assertEqual('identity_changed');
        expect(`${await rig.codeOf(alice.open())} ${(await alice.send('x')).error?.code}`).assertEqual(
          'disposed disposed',
        );
        rig.launch(rig.options('u-bob'));
        await rig.open();
        expect(rig.screen).assertEqual('');
        await rig.clock.advance(30000);
        await rig.coldStart();
        expect(rig.screen).assertEqual('slow secret | re slow secret | in flight | re in flight');
      },
    );

    it("never saves another user's session under this user", 0, async () => {
      const rig = new Rig();
      const options = rig.options('u-bob');
      options.endUserId = 'u-alice';
      expect(`${await rig.codeOf(rig.launch(options).open())} ${rig.store.contents}`).assertEqual('forbidden ');
    });

    it('refuses bad options before it sends anything', 0, () => {
      const rig = new Rig();
      const baseUrl = rig.service.baseUrl;
      const auth = rig.service.auth();
      expect(refusalOf({ baseUrl, auth, store: rig.store })).assertContain('endUserId');
      expect(refusalOf({ baseUrl, auth, create: { prompt: 'hi' } })).assertContain('send()');
      expect(refusalOf({ baseUrl, auth, session: { silenceMs: -1 } })).assertContain('silenceMs');
      expect(refusalOf({ baseUrl, auth, updateMs: NaN })).assertContain('updateMs');
    });
  });
}
