import { describe, expect, it } from '@ohos/hypium';
import { Headers, Heard, Rig } from '../../support/service/Rig';

const DEMO = '{"username":"demo","password":"demo"}';

function post(rig: Rig, path: string, body: string, name: string = 'accept', value: string = ''): Promise<Heard> {
  const headers: Headers = { 'authorization': '', 'tansr-session-family': '' };
  headers[name] = value;
  return rig.post(rig.service.loginUrl + path, body, headers);
}

function refresh(rig: Rig, ticket: Heard): Promise<Heard> {
  return post(rig, '/refresh', `{"refreshToken":"${ticket.get('refreshToken')}"}`);
}

export default function loginTest() {
  describe('LocalLogin', () => {
    it('issues a ticket that the service takes for five minutes', 0, async () => {
      const rig = new Rig();
      const ticket = await post(rig, '/login', DEMO);
      expect(`${ticket.get('endUserId')} ${ticket.get('sdk2Scope.authorizationRevision')}`).assertEqual('u-alice 1');
      expect(Number(ticket.get('expiresAt')) - rig.clock.epochMs()).assertEqual(300000);
      rig.token = ticket.get('refreshToken');
      expect((await rig.get('/api/sessions')).status).assertEqual(401);
      rig.token = ticket.get('accessToken');
      await rig.clock.advance(299999);
      expect((await rig.get('/api/sessions')).status).assertEqual(200);
      await rig.clock.advance(1);
      expect((await rig.get('/api/sessions')).status).assertEqual(401);
    });

    it('takes a refresh token once, for a day from the sign-in, and not after a restart', 0, async () => {
      const rig = new Rig();
      const first = await post(rig, '/login', DEMO);
      await rig.clock.advance(86399999);
      const second = await refresh(rig, first);
      expect(second.get('refreshExpiresAt')).assertEqual(first.get('refreshExpiresAt'));
      expect((await refresh(rig, first)).word).assertEqual('401 login_required');
      await rig.clock.advance(1);
      expect((await refresh(rig, second)).word).assertEqual('401 login_required');
      const third = await post(rig, '/login', DEMO);
      rig.service.login.restart();
      expect((await refresh(rig, third)).word).assertEqual('401 login_required');
      expect(`${rig.service.login.logins} ${rig.service.login.refreshes}`).assertEqual('2 1');
    });

    it('names what is wrong with a request', 0, async () => {
      const rig = new Rig();
      rig.service.login.accounts.push({ username: 'eve', password: 'demo', endUserId: 'u-eve', blocked: true });
      await post(rig, '/login', '{"username":"demo","password":"x"}');
      await post(rig, '/login', DEMO.replace('demo', 'eve'));
      await post(rig, '/login', DEMO.replace('}', ',"more":""}'));
      await post(rig, '/login', 'null');
      await post(rig, '/login', DEMO, 'x-tansr-end-user', 'u-bob');
      await post(rig, '/login', DEMO, 'content-type', 'text/plain');
      await post(rig, '/login', DEMO + ' '.repeat(4096));
      await post(rig, '/logout', DEMO);
      expect(rig.heard.map((answer: Heard) => answer.word).join()).assertEqual(
        '401 unauthorized,403 forbidden,400 invalid_request,400 invalid_request,400 credential_domain_mismatch,' +
          '415 invalid_content_type,413 payload_too_large,404 not_found',
      );
      for (let count = 0; count < 100; count++) {
        await post(rig, '/login', DEMO);
      }
      expect((await post(rig, '/login', DEMO)).word).assertEqual('503 login_capacity');
    });
  });
}
