// The other tests prove little unless the stand-in really has the habits that they rely on.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { createAuthority, issueCertificate } from '../../scripts/host/certificates';
import type { Configuration } from '../../scripts/host/kits/rcp/request';
import { rcp, rcpDevice } from '../../scripts/host/kits/RemoteCommunicationKit';
import { ROOT } from '../../scripts/support/files';
import { checkEachTestForLeaks, JSON_HEAD, META, serve, until } from './servers';

const ca = await createAuthority();
const tls = await issueCertificate(ca);

checkEachTestForLeaks();

/** `ok`, or the last digits of the error's code. */
async function outcome(url: string, configuration?: Configuration, session = rcp.createSession()): Promise<string> {
  const request = new rcp.Request(url);
  request.configuration = configuration;
  try {
    await session.fetch(request);
    return 'ok';
  } catch (error) {
    return String((error as { code: number }).code).slice(-3);
  } finally {
    session.close();
  }
}

test('by default the callbacks come in varying orders, and a chunk is overwritten after its handler', async () => {
  const server = await serve((response) => response.end('x'));
  const orders = new Set<string>();
  for (let round = 0; round < 60; round++) {
    const seen: string[] = [];
    let kept = new ArrayBuffer(0);
    const httpEventsHandler = {
      onStatusCodeReceive: () => seen.push('status'),
      onHeaderReceive: () => seen.push('headers'),
      onDataEnd: () => seen.push('end'),
      onDataReceive: (chunk: ArrayBuffer) => {
        seen.push('data');
        kept = chunk;
      },
    };
    await outcome(server.url, { tracing: { httpEventsHandler } });
    seen.push('promise');
    await until(() => seen.length === 5, 'every callback has come');
    orders.add(seen.slice(0, 3).join()).add(seen.slice(3).join());
    assert.equal(Buffer.from(kept).toString(), '?');
  }
  assert.equal(orders.size, 6 + 2);
});

test('a handler that throws, or takes too few bytes, fails the request', async () => {
  const server = await serve((response) => response.write('xx'));
  const reading = (onDataReceive: () => number): Configuration => ({
    tracing: { httpEventsHandler: { onDataReceive } },
  });
  assert.equal(
    await outcome(
      server.url,
      reading(() => assert.fail()),
    ),
    '042',
  );
  assert.equal(
    await outcome(
      server.url,
      reading(() => 0),
    ),
    '023',
  );
});

test('the time limits follow each reading', async () => {
  const server = await serve((response) => setTimeout(() => response.end(), 60));
  const limited = (timeout: object): Promise<string> => outcome(server.url, { transfer: { timeout } });
  const outcomes = async (): Promise<string[]> => [
    await limited({ transferMs: 0 }),
    await limited({ inactivityMs: 20 }),
  ];
  assert.deepEqual([await limited({ transferMs: 3600001 }), await limited({ transferMs: 0 })], ['401', '028']);
  rcpDevice.reset({ zeroTransferMs: 'unlimited', inactivityCoversFirstByte: true });
  assert.deepEqual(await outcomes(), ['ok', '028']);
});

test('a seventh request fails, and closing leaves requests running', async () => {
  const server = await serve(() => undefined);
  const session = rcp.createSession();
  const six = Array.from({ length: 6 }, () => session.fetch(new rcp.Request(server.url)));
  assert.equal(await outcome(server.url, undefined, session), '089');
  assert.equal(rcpDevice.runningRequests(), 6);
  assert.throws(() => session.fetch(new rcp.Request(server.url)), { code: 1007900993 });
  session.cancel();
  await Promise.all(six.map((request) => assert.rejects(request, { code: 1007900992 })));
});

test("custom roots replace the system's or add to them, and a setting that is not played throws", async () => {
  const server = await serve((response) => response.end(), tls);
  const security = { remoteValidation: { content: (await createAuthority('Other')).cert } };
  rcpDevice.reset({ systemRoots: [ca.cert] });
  assert.equal(await outcome(server.url, { security }), '060');
  rcpDevice.habits.customRoots = 'add';
  assert.equal(await outcome(server.url, { security }), 'ok');
  const session = rcp.createSession({ requestConfiguration: { dns: {} } as Configuration });
  assert.throws(() => session.fetch(new rcp.Request(server.url)), /does not implement dns/);
  session.close();
});

test('G6: a program that has made a call ends by itself, also without the JIT', async () => {
  const server = await serve((response) => response.writeHead(200, JSON_HEAD).end(META), tls);
  const command = [join(ROOT, 'scripts', 'run.mjs'), '--jitless', join(ROOT, 'test', 'http', 'oneCall.ts'), server.url];
  const env = { ...process.env, CA_PEM: ca.cert };
  const { stdout } = await promisify(execFile)(process.execPath, command, { env, timeout: 100000 });
  assert.equal(stdout.trim(), 'idle');
});
