// The main faults again, with the native transport, real sockets and the system's clock.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  AgentSession,
  defineTool,
  NativeHttpTransport,
  RefreshingAuthProvider,
  TansrAgentClient,
} from '@tansr/harmony';
import type { AuthProvider } from '@tansr/harmony';
import { FaultyTransport, LocalService, type AgentScript } from '@tansr/harmony-testkit';
import { rcpDevice } from '../../scripts/host/kits/RemoteCommunicationKit';
import { startServer, type RunningServer } from '../../scripts/host/serve/startServer';
import { App } from '../../testkit/src/ohosTest/ets/support/session/Rig';
import { checkEachTestForLeaks, failsWith, until } from '../http/servers';

checkEachTestForLeaks();

const WORDS = Array.from({ length: 30 }, (_, index) => `${index}早🙂`);
const ANSWER = `${WORDS.join('')}|paid`;

const errand: AgentScript = async (turn) => {
  await turn.say(WORDS, 0);
  await turn.say([(await turn.tool({ name: 'pay' })).text], 0);
};

interface Setting {
  app: App;
  service: LocalService;
  network: FaultyTransport;
  server: RunningServer;
}

async function withServer(run: (server: RunningServer, network: FaultyTransport) => Promise<void>): Promise<void> {
  const service = new LocalService({ script: errand, limits: { retryMs: 5, heartbeatMs: 200 } });
  const network = new FaultyTransport(service);
  const server = await startServer({ service, transport: network });
  try {
    await run(server, network);
  } finally {
    await server.close();
  }
}

const clientOf = (server: RunningServer, auth: AuthProvider) =>
  new TansrAgentClient(server.url, new NativeHttpTransport(), auth);

/** Does the errand once after `disturb`, and checks that it all happened exactly once. */
function survives(name: string, disturb: (setting: Setting) => Promise<void> | void, silenceMs?: number): void {
  test(`G1 G2 G3: a chat survives ${name}`, () =>
    withServer(async (server, network) => {
      const { service } = server;
      const client = clientOf(server, service.auth());
      let runs = 0;
      const pay = defineTool({ name: 'pay', description: 'Pays.' }, () => (++runs === 1 ? 'paid' : 'paid again'));
      const { sessionId } = await client.createSession({ clientTools: [pay.declaration] });
      const session = new AgentSession(client, sessionId, 'u-alice', { minBackoffMs: 5, maxBackoffMs: 50, silenceMs });
      const app = new App(session, [pay]);
      session.bridges.onPermission = (request) => void session.bridges.answerPermission(request.id, 'allow');
      try {
        session.start();
        await until(() => session.state === 'live', 'the session is live');
        await disturb({ app, service, network, server });
        await session.send('pay');
        await until(() => app.text.endsWith(ANSWER) && session.state === 'live', 'the answer is whole');
        assert.equal(app.text.replace(/^pay\|/, ''), ANSWER);
        assert.deepEqual([runs, service.effectsOf('message'), app.errors], [1, ['pay'], []]);
      } finally {
        session.stop();
      }
    }));
}

survives('a stream that is cut again and again', ({ network }) => {
  network.disturbStreams({ kind: 'cut', afterBytes: 333 });
  network.inject({ kind: 'cut', on: '/events', afterBytes: 1111, times: 4 });
});

survives('a half-open link', ({ network }) => network.disturbStreams({ kind: 'stall', afterBytes: 700 }), 2000);

survives('lost responses, which the HTTP stack answers by resending', ({ network }) => {
  for (const on of ['session.message.send', 'session.permission.decide', 'session.tool.result']) {
    network.inject({ kind: 'lose_response', on });
  }
});

survives('429, 503 and the pages of a proxy', ({ network }) => {
  network.disturbStreams({ kind: 'end', afterBytes: 500 });
  network.inject(
    { kind: 'proxy_page', on: '/events' },
    { kind: 'refusal', on: '/events', status: 429, delayMs: 1 },
    { kind: 'refusal', on: 'session.tool.result', status: 500 },
  );
});

survives('a gap', ({ app, service }) => service.shedFrames(app.session.sessionId, 10));

survives('a turn that overflows the buffer while the link is down', ({ network, service }) => {
  service.limits.bufferFrames = 12;
  network.disturbStreams({ kind: 'cut', afterBytes: 10 });
});

survives('a crash of the service', async ({ app, service, server }) => {
  service.crash(50);
  server.dropConnections();
  await until(() => app.histories === 2, 'the session is resumed');
});

survives('a spell in the background in which the session goes dormant', ({ app, service }) => {
  app.session.stop();
  service.makeDormant(app.session.sessionId);
  app.session.start();
});

survives('a change of network', async ({ app }) => {
  rcpDevice.loseNetwork('error');
  await until(() => app.states.length > 2 && app.session.state === 'live', 'the session is back');
});

test('eight calls that draw a 401 together spend one single-use refresh', () =>
  withServer(async (server) => {
    const issuer = server.service.issuer();
    let issued = 0;
    const auth = new RefreshingAuthProvider({
      issue: (cancel) =>
        ++issued > 2 ? Promise.reject(new Error('The refresh token is spent.')) : issuer.issue(cancel),
    });
    const client = clientOf(server, auth);
    const { sessionId } = await client.createSession();
    const eight = <T>(call: () => Promise<T>): Promise<T[]> => Promise.all(Array.from({ length: 8 }, call));
    server.service.expireTickets();
    await eight(() => failsWith('unauthorized', client.meta(sessionId)));
    const owners = await eight(async () => (await client.meta(sessionId)).endUserId);
    assert.deepEqual([new Set(owners), issued], [new Set(['u-alice']), 2]);
  }));
