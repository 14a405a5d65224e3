import { describe, expect, it } from '@ohos/hypium';
import { Area } from '../../../main/ets/app/Workspace';
import { addressOf } from '../../../main/ets/connection/Settings';
import { Rig } from '../support/Rig';

function stored(rig: Rig): string {
  return Array.from(rig.device.store.values.values()).join('\n');
}

export default function connectionTest(): void {
  describe('Connection', () => {
    it('works straight after installing, on the built-in service', 0, async () => {
      const rig = new Rig();
      await rig.coldStart();
      await rig.say('Hello');
      expect(rig.workspace.backend.scripted).assertTrue();
      expect(rig.workspace.conversation.messages.length).assertEqual(2);
      expect(rig.service.requests.length).assertEqual(0);
      await rig.coldStart();
      expect(rig.workspace.conversation.connection).assertEqual('live');
    });

    it('takes addresses as people type them', 0, () => {
      expect(addressOf(' 127.0.0.1:8787/login/ ')).assertEqual('http://127.0.0.1:8787');
      expect(addressOf('HTTP://localhost:8788/')).assertEqual('http://localhost:8788');
      expect(addressOf('127。0。0。1：8788')).assertEqual('http://127.0.0.1:8788');
      expect(addressOf('login.example.com/auth')).assertEqual('https://login.example.com/auth');
      expect(addressOf('127.0.0.1.example.com')).assertEqual('https://127.0.0.1.example.com');
    });

    it('names what is wrong with a sign-in, and creates nothing', 0, async () => {
      const rig = new Rig();
      const connection = rig.app.connection;
      await rig.signIn('demo', 'wrong');
      expect(connection.activity.error?.code).assertEqual('wrong_password');
      rig.network.inject({ kind: 'proxy_page', status: 200 });
      await rig.signIn('demo', 'demo');
      expect(connection.activity.error?.code).assertEqual('not_a_login_service');
      rig.service.login.accounts[0].blocked = true;
      await rig.signIn('demo', 'demo');
      expect(connection.activity.error?.code).assertEqual('login_forbidden');
      for (const address of ['', 'ftp://example.com', 'two words', 'https://']) {
        connection.settings.loginAddress = address;
        await rig.signIn('demo', 'demo');
        expect(connection.activity.error?.code).assertEqual('invalid_address');
      }
      expect(rig.app.workspace).assertUndefined();
      expect(rig.service.sessions().length).assertEqual(0);
    });

    it('G8: stores no password or key, even one that was pasted into a setting', 0, async () => {
      const rig = new Rig();
      const settings = rig.app.connection.settings;
      const certificate = '-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----';
      settings.serviceAddress = 'https://demo:hush@example.com';
      settings.authorityPem = `-----BEGIN PRIVATE KEY-----\nhush\n-----END PRIVATE KEY-----\n${certificate}`;
      await rig.signIn('demo', 'hush');
      expect(stored(rig).includes('hush')).assertFalse();
      await rig.coldStart();
      expect(rig.app.connection.settings.authorityPem).assertEqual(certificate);
    });

    it('G8: allows private-network HTTP only when asked', 0, async () => {
      const rig = await Rig.signedIn();
      expect(rig.transportOptions.allowPrivateNetworkHttp).assertFalse();
      expect(rig.app.connection.password).assertEqual('');
      rig.app.connection.settings.allowPrivateHttp = true;
      await rig.signIn('demo', 'demo');
      expect(rig.transportOptions.allowPrivateNetworkHttp).assertTrue();
    });

    it('renews the ticket without the password, on a connection that is never resent', 0, async () => {
      const rig = await Rig.signedIn();
      rig.network.inject({ kind: 'resend', on: '/refresh', times: Infinity });
      await rig.clock.advance(280000);
      await rig.say('Hello');
      expect(rig.service.login.logins).assertEqual(1);
      expect(rig.service.login.refreshes).assertEqual(1);
      expect(rig.service.effectsOf('message')).assertDeepEquals(['Hello']);
    });

    it('returns to the same session after a cold start and a new sign-in, resending nothing', 0, async () => {
      const rig = await Rig.signedIn();
      await rig.say('Hello');
      await rig.coldStart();
      expect(rig.app.workspace).assertUndefined();
      await rig.signIn('demo', 'demo');
      expect(rig.workspace.conversation.messages[0].words()).assertEqual('Hello');
      expect(rig.service.sessions().length).assertEqual(1);
      expect(rig.service.effectsOf('message')).assertDeepEquals(['Hello']);
    });

    it('G5: offers a new chat for a session that is gone, and makes none by itself', 0, async () => {
      const rig = await Rig.signedIn();
      rig.service.deleteSession(rig.service.sessions()[0].sessionId);
      await rig.coldStart();
      await rig.signIn('demo', 'demo');
      expect(rig.workspace.conversation.remedy).assertEqual('new_chat');
      expect(rig.service.sessions().length).assertEqual(0);
      rig.workspace.conversation.startNew();
      await rig.rest();
      expect(rig.workspace.conversation.remedy).assertEqual('none');
    });

    it('gives the drafts back to the user whose sign-in expired, and to nobody else', 0, async () => {
      const rig = await Rig.signedIn();
      const earlier = rig.workspace.chat.sessionId;
      rig.workspace.composer.text = 'In the earlier chat';
      rig.workspace.conversation.startNew();
      await rig.rest();
      rig.workspace.composer.text = 'Half a thought';
      rig.workspace.composer.pickPhoto();
      rig.service.login.restart();
      rig.service.expireTickets();
      rig.network.disturbStreams({ kind: 'cut' });
      await rig.clock.advance(60000);
      expect(rig.workspace.conversation.remedy).assertEqual('sign_in');
      rig.app.connection.signOut();
      await rig.signInAsBob();
      expect(rig.workspace.composer.empty).assertTrue();
      await rig.signIn('demo', 'demo');
      expect(rig.workspace.composer.text).assertEqual('Half a thought');
      expect(rig.workspace.composer.photo?.mime).assertEqual('image/jpeg');
      rig.workspace.conversation.open(earlier);
      await rig.rest();
      expect(rig.workspace.composer.text).assertEqual('In the earlier chat');
      expect(rig.service.effectsOf('message').length).assertEqual(0);
    });

    it('takes the draft along when its session is gone', 0, async () => {
      const rig = await Rig.signedIn();
      rig.workspace.composer.text = 'Half a thought';
      rig.service.deleteSession(rig.service.sessions()[0].sessionId);
      await rig.clock.advance(60000);
      rig.workspace.conversation.open();
      await rig.rest();
      expect(rig.workspace.conversation.remedy).assertEqual('new_chat');
      rig.workspace.newChat();
      await rig.rest();
      expect(rig.workspace.conversation.connection).assertEqual('live');
      expect(rig.workspace.composer.text).assertEqual('Half a thought');
    });

    it('keeps the draft when the chat refuses it outright', 0, async () => {
      const rig = await Rig.signedIn();
      rig.workspace.chat.dispose();
      await rig.say('Half a thought');
      expect(rig.workspace.composer.text).assertEqual('Half a thought');
    });

    it('offers a new chat when the saved one cannot be read', 0, async () => {
      for (const saved of ['{"version":1,', '{"version":2}']) {
        const rig = await Rig.signedIn();
        await rig.coldStart();
        const values = rig.device.store.values;
        values.forEach((value: string, key: string) => values.set(key, value.includes('sessionId') ? saved : value));
        await rig.signIn('demo', 'demo');
        expect(rig.workspace.conversation.remedy).assertEqual('new_chat');
        rig.workspace.newChat();
        await rig.rest();
        expect(rig.workspace.conversation.connection).assertEqual('live');
      }
    });

    it('closes the open session and reopens it', 0, async () => {
      const rig = await Rig.signedIn();
      const conversation = rig.workspace.conversation;
      await rig.say('Hello');
      rig.app.show(Area.Connection);
      rig.workspace.sessions.close(conversation.sessionId as string);
      await rig.rest();
      expect(rig.workspace.sessions.list[0].status).assertEqual('ended');
      expect(conversation.remedy).assertEqual('reconnect');
      conversation.open(conversation.sessionId);
      await rig.rest();
      expect(conversation.connection).assertEqual('live');
      expect(conversation.messages.length).assertEqual(2);
    });

    it(
      'G6: leaves nothing running or cached after signing out, and drops a sign-in that was overtaken',
      0,
      async () => {
        const rig = await Rig.signedIn();
        await rig.say('Draw an image');
        await rig.clock.run(rig.workspace.gallery.recent[0].file());
        expect(rig.device.files.paths.length).assertEqual(1);
        rig.app.connection.signOut();
        await rig.rest();
        expect(rig.device.files.paths.length).assertEqual(0);
        expect(rig.network.openConnections).assertEqual(0);

        rig.network.inject({ kind: 'delay', on: '/login' });
        rig.app.connection.username = 'demo';
        rig.app.connection.password = 'demo';
        rig.app.connection.signIn();
        await rig.clock.advance(100);
        rig.app.connection.choose(true);
        await rig.rest();
        expect(rig.workspace.backend.scripted).assertTrue();
      },
    );

    it('starts with the defaults when its settings are damaged or from a later version', 0, async () => {
      for (const saved of ['{"format":1,', '{"format":2,"builtIn":false}']) {
        const rig = new Rig();
        rig.device.store.values.set('demo.connection', saved);
        await rig.coldStart();
        expect(rig.workspace.backend.scripted).assertTrue();
        expect(stored(rig)).assertEqual(saved);
      }
    });
  });
}
