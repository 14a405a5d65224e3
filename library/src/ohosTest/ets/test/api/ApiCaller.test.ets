import { describe, expect, it } from '@ohos/hypium';
import { AgentError, ApiContractError, ApiError, ApiFacadeError } from '../../../../main/ets/api/ApiErrors';
import { ApiOps } from '../../../../main/ets/api/ApiOps.generated';
import { StreamSink } from '../../../../main/ets/api/Exchange';
import { AuthProvider } from '../../../../main/ets/auth/AuthProvider';
import { CancelToken } from '../../../../main/ets/base/CancelToken';
import { causedBy, TansrError } from '../../../../main/ets/base/TansrError';
import { JsonNode } from '../../../../main/ets/json/JsonNode';
import { TansrAgentClient } from '../../../../main/ets/session/client/TansrAgentClient';
import { CannedTransport, envelope } from '../../support/CannedTransport';
import { failureOf } from '../../support/Failure';

async function sendFailure(transport: CannedTransport, text: string = 'hi'): Promise<ApiError> {
  return (await failureOf(transport.client().send('s', text))) as ApiError;
}

async function contractReason(transport: CannedTransport): Promise<string> {
  const error = await sendFailure(transport);
  expect(`${error.code} ${error.outcome}`).assertEqual('contract_unavailable unknown');
  return (error as ApiContractError).reason;
}

function withHeader(name: string, value: string, transport: CannedTransport = new CannedTransport()): CannedTransport {
  transport.headers.set(name, value);
  return transport;
}

function recorder(heard: string[]): StreamSink {
  return { onOpen: () => heard.push('open'), onChunk: () => heard.push('chunk') };
}

export default function apiCallerTest() {
  describe('ApiCaller', () => {
    it('restores the envelope, as the error class of the surface', 0, async () => {
      const transport = new CannedTransport(
        410,
        envelope('gone', 410, '{"domainCode":"session_ended","domainStatus":409}'),
      );
      const error = await sendFailure(transport);
      expect(error instanceof AgentError).assertTrue();
      const fields = [error.code, error.unified, error.retryAction, error.domainCode, error.traceId, error.outcome];
      expect(`${fields.join()} ${error.status} ${error.domainStatus}`).assertEqual(
        'gone,gone,none,session_ended,t-1,refused 410 409',
      );
      expect(error.message.includes('Resume the session') && !error.message.includes('SECRET')).assertTrue();
      const facade = await failureOf(transport.client().api.call(ApiOps.archiveCapabilities, {}));
      expect(facade instanceof ApiFacadeError && facade.outcome === undefined).assertTrue();
    });

    it('G2: says refused only when a silent first copy would have been refused too', 0, async () => {
      const large = 'x'.repeat(1100000);
      const outcome = async (code: string, status: number, detail: string, text?: string): Promise<string> =>
        `${(await sendFailure(new CannedTransport(status, envelope(code, status, detail)), text)).outcome}`;
      expect(await outcome('invalid_request', 400, '{}')).assertEqual('refused');
      expect(await outcome('capacity_exceeded', 429, '{"domainCode":"session_limit_exceeded"}')).assertEqual('refused');
      expect(await outcome('internal_error', 500, '{"domainCode":"plan_required","domainStatus":403}')).assertEqual(
        'refused',
      );
      expect(await outcome('unauthorized', 401, '{}')).assertEqual('unknown');
      expect(await outcome('unauthorized', 401, '{}', large)).assertEqual('refused');
      expect(await outcome('capacity_exceeded', 503, '{"domainCode":"draining"}')).assertEqual('unknown');
      expect(await outcome('precondition_failed', 412, '{"closureId":"c"}')).assertEqual('unknown');
      expect(await outcome('internal_error', 500, '{}', large)).assertEqual('unknown');
      expect(await outcome('result_unknown', 503, '{}', large)).assertEqual('unknown');
    });

    it('G2: keeps not_sent only from a transport that is sure, and sends nothing again', 0, async () => {
      const transport = new CannedTransport(0);
      transport.failure = new TansrError('network_error', 'No route.', 'not_sent');
      expect((await sendFailure(transport)).outcome).assertEqual('not_sent');
      transport.failure = new Error('SECRET');
      const error = await sendFailure(transport);
      expect(`${error.code} ${error.outcome} ${error.transient}`).assertEqual('network_error unknown true');
      expect(error.message.includes('SECRET')).assertFalse();
      expect(transport.requests.length).assertEqual(2);
    });

    it('gates the headers and the body', 0, async () => {
      const bare = new CannedTransport(200, '<html>Sign in</html>');
      bare.headers.clear();
      expect(await contractReason(bare)).assertEqual('missing_header:tansr-contract');
      expect(await contractReason(withHeader('tansr-domain', 'session, session'))).assertEqual(
        'invalid_header:tansr-domain',
      );
      expect(await contractReason(new CannedTransport(307))).assertEqual('redirect');
      expect(await contractReason(new CannedTransport(202, '<html>'))).assertEqual('invalid_json');
      expect(await contractReason(new CannedTransport(202, '{"accepted":true,"accepted":true}'))).assertEqual(
        'invalid_json',
      );
      expect(await contractReason(new CannedTransport(202, '{}'))).assertEqual('invalid_body');
      expect(await contractReason(new CannedTransport(404, envelope('gone', 410)))).assertEqual('invalid_error_body');
    });

    it("goes by status for a proxy's page, and never takes it for the service's word", 0, async () => {
      const proxy = new CannedTransport(503, '<html>');
      proxy.headers = new Map<string, string>().set('retry-after', '7');
      const error = await sendFailure(proxy);
      expect(`${error.status} ${error.transient} ${error.retryAfterMs} ${error.unified}`).assertEqual(
        '503 true 7000 undefined',
      );
    });

    it("takes a proxy's retry date by the proxy's clock", 0, async () => {
      const proxy = new CannedTransport(503, '<html>');
      proxy.headers = new Map<string, string>([
        ['date', 'Mon, 01 Jan 2035 00:00:00 GMT'],
        ['retry-after', 'Mon, 01 Jan 2035 00:00:30 GMT'],
      ]);
      expect((await sendFailure(proxy)).retryAfterMs).assertEqual(30000);
    });

    it('does not call a refusal transient because it arrived as a 500', 0, async () => {
      const transient = async (detail: string): Promise<boolean> =>
        (await sendFailure(new CannedTransport(500, envelope('internal_error', 500, detail)))).transient;
      expect(await transient('{"domainCode":"insufficient_balance","domainStatus":402}')).assertFalse();
      expect(await transient('{"domainCode":"tts_quota_exceeded","domainStatus":429}')).assertTrue();
      expect(await transient('{}')).assertTrue();
    });

    it("G8: an error as JSON has its message, and none of the service's or the app's words", 0, async () => {
      const refused = await sendFailure(new CannedTransport(410, envelope('gone', 410, '{"path":"SECRET"}')));
      const broken = new CannedTransport(0);
      broken.failure = causedBy(new TansrError('x', 'SECRET'), 'network_error', 'Cut.');
      const logged = JsonNode.from(refused);
      expect(`${logged.stringAt('code')} ${logged.numberAt('status')}`).assertEqual('gone 410');
      expect(logged.stringAt('message')).assertEqual(refused.message);
      expect(JSON.stringify([refused, await sendFailure(broken)]).includes('SECRET')).assertFalse();
      expect(refused.serverMessage).assertContain('SECRET');
    });

    it("never takes the issuer's own failed call for an answer about the session", 0, async () => {
      const codes: string[] = [];
      for (const body of [envelope('not_found', 404), envelope('capacity_exceeded', 503)]) {
        const own = await sendFailure(new CannedTransport(JsonNode.parse(body).numberAt('status'), body));
        const auth: AuthProvider = { headers: () => Promise.reject(own) };
        const client = new TansrAgentClient('https://a.example', new CannedTransport(), auth);
        const error = (await failureOf(client.meta('s'))) as ApiError;
        codes.push(`${error.code} ${error.unified} ${error.cause === own} ${own.outcome}`);
      }
      expect(codes.join('; ')).assertEqual('auth_failed undefined true refused; network_error undefined true unknown');
    });

    it('does not blame the network for what failed before sending', 0, async () => {
      const beforeSend = (): void => {
        throw new TypeError('SECRET');
      };
      const error = await failureOf(new CannedTransport().client().api.call(ApiOps.sessionList, { beforeSend }));
      expect(`${error.code} ${error.outcome} ${error.cause?.name}`).assertEqual('validation_failed not_sent TypeError');
    });

    it('treats a refusal that was cut short as a dropped link', 0, async () => {
      const transport = new CannedTransport(404, '{"contr');
      transport.failure = new TansrError('network_error', 'Cut.', 'unknown');
      const error = await sendFailure(transport);
      expect(`${error.code} ${error.transient} ${error.outcome}`).assertEqual('network_error true unknown');
    });

    it('reports another revision once, and carries on', 0, async () => {
      const heard: number[] = [];
      const client = withHeader('tansr-manifest-revision', '9').client({
        onRevisionDrift: (revision) => heard.push(revision),
      });
      await client.send('s', 'a');
      await client.send('s', 'b');
      expect(heard.join()).assertEqual('9');
    });

    it('opens a stream only for an event stream, and never passes an error body to it', 0, async () => {
      const heard: string[] = [];
      const html = withHeader('content-type', 'text/html', new CannedTransport(200));
      expect((await failureOf(html.client().observeEvents('s', -1, recorder(heard)))).message).assertContain(
        'event-stream',
      );
      expect(html.last.headers.has('last-event-id')).assertFalse();
      const refused = new CannedTransport(401, envelope('unauthorized', 401));
      expect((await failureOf(refused.client().observeEvents('s', 0, recorder(heard)))).code).assertEqual(
        'unauthorized',
      );
      const events = withHeader('content-type', 'Text/Event-Stream; charset=utf-8', new CannedTransport(200));
      const unechoed = events.client().observeEvents('s', 0, recorder(heard), undefined, { eventEnvelope: true });
      expect(((await failureOf(unechoed)) as ApiContractError).reason).assertEqual('envelope_not_negotiated');
      await events.client().observeEvents('s', 5000000000, recorder(heard), undefined, { exclude: ['hook', 'mcp'] });
      expect(heard.join()).assertEqual('open,chunk');
      expect(events.last.url).assertEqual('https://agent.example.com/api/sessions/s/events?exclude=hook%2Cmcp');
      expect(events.last.headers.get('last-event-id')).assertEqual('5000000000');
    });

    it('G6: a cancel while the credential is awaited sends nothing', 0, async () => {
      const transport = new CannedTransport();
      const auth: AuthProvider = { headers: () => new Promise<Map<string, string>>(() => {}) };
      const cancel = new CancelToken();
      const sending = new TansrAgentClient('https://a.example', transport, auth).send('s', 'hi', cancel);
      cancel.cancel();
      const error = await failureOf(sending);
      expect(`${error.code} ${error.outcome} ${transport.requests.length}`).assertEqual('cancelled not_sent 0');
    });

    it('G6: a reply that arrives after a change of user is dropped', 0, async () => {
      const transport = new CannedTransport();
      const ended = new CancelToken();
      const auth: AuthProvider = { headers: () => Promise.resolve(new Map<string, string>()), ended };
      const sending = new TansrAgentClient('https://a.example', transport, auth).send('s', 'hi');
      while (transport.requests.length === 0) {
        await Promise.resolve();
      }
      ended.cancel();
      const error = await failureOf(sending);
      expect(`${error.code} ${error.outcome}`).assertEqual('identity_changed unknown');
    });
  });
}
