import assert from 'node:assert/strict';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { NativeHttpTransport } from '@tansr/harmony';
import { rcpDevice, type RcpHabits } from '../../scripts/host/kits/RemoteCommunicationKit';
import { checkEachTestForLeaks, clientOf, failsWith, JSON_HEAD, Recording, serve, STREAM_HEAD } from './servers';
import { UNAUTHORIZED, until } from './servers';

checkEachTestForLeaks();

function orders<T>(steps: T[]): T[][] {
  return steps.length < 2
    ? [steps]
    : steps.flatMap((first) => orders(steps.filter((step) => step !== first)).map((rest) => [first, ...rest]));
}

const HEAD_READINGS: Partial<RcpHabits>[] = [
  ...orders<'status' | 'headers' | 'data'>(['status', 'headers', 'data']).map((headOrder) => ({ headOrder })),
  { headWaitsForBody: true },
  { skipsStatus: true },
];
const END_READINGS: Partial<RcpHabits>[] = [
  ...orders<'data' | 'end' | 'promise'>(['data', 'end', 'promise']).map((endOrder) => ({ endOrder })),
  { skipsEnd: true },
  { reusesChunks: false, requestConfiguration: 'merges', closeWhileRunning: 'cancels', endsAfterFailure: false },
];
const FRAMES = 'retry: 3000\n\nid: 1\ndata: {"text":"早安🙂"}\n\n';

for (const interim of [false, true]) {
  const after = interim ? ', after 1xx responses' : '';

  test(`a stream opens before it ends and loses no bytes, in every order of callbacks${after}`, async () => {
    const server = await serve((response) => {
      if (interim) {
        response.writeContinue();
        response.writeEarlyHints({ link: '</a.css>; rel=preload' });
      }
      response.writeHead(200, STREAM_HEAD).write(FRAMES);
    });
    for (const reading of HEAD_READINGS) {
      rcpDevice.reset(reading);
      const stream = new Recording(server.url, { stream: true });
      await until(() => stream.text === FRAMES, `the frames came under ${JSON.stringify(reading)}`);
      assert.equal(stream.heads[0].status, 200);
      assert.equal(stream.heads[0].headers.get('tansr-contract'), 'unified-v1');
      assert.equal(stream.heads[0].headers.has('link'), false);
      stream.cancel.cancel();
      await failsWith('cancelled', stream.done);
    }
  });

  test(`the body of a 401 is never read as events, in every order of callbacks${after}`, async () => {
    const server = await serve((response) => {
      if (interim) {
        response.writeContinue();
      }
      response.writeHead(401, JSON_HEAD).end(UNAUTHORIZED);
    });
    for (const reading of HEAD_READINGS) {
      rcpDevice.reset(reading);
      const sink = { onOpen: () => assert.fail('opened'), onChunk: () => assert.fail('read as events') };
      await failsWith('unauthorized', clientOf(server).observeEvents('s', -1, sink));
    }
  });
}

for (const framing of ['length', 'chunked', 'gzip']) {
  test(`a body is whole when the call settles, whichever of data, end and promise is last (${framing})`, async () => {
    const text = '早安🙂 '.repeat(500);
    const body = framing === 'gzip' ? gzipSync(text) : Buffer.from(text);
    const server = await serve((response) => {
      response.setHeader('content-type', 'text/plain');
      if (framing !== 'chunked') {
        response.setHeader('content-length', body.length);
        response.setHeader('content-encoding', framing === 'gzip' ? 'gzip' : 'identity');
      }
      response.write(body);
      response.end();
    });
    for (const reading of END_READINGS) {
      rcpDevice.reset({ ...reading, maxChunkBytes: 100 });
      const call = new Recording(server.url);
      await call.done;
      assert.equal(call.text, text, JSON.stringify(reading));
    }
  });
}

test('a response with no body and no content type still has its head', async () => {
  const server = await serve((response) => response.writeHead(204, { ETag: '"3"' }).end());
  for (const reading of [...HEAD_READINGS, ...END_READINGS]) {
    rcpDevice.reset(reading);
    const call = new Recording(server.url, { method: 'DELETE' });
    await call.done;
    assert.deepEqual(
      call.heads.map((head) => [head.status, head.headers.get('etag')]),
      [[204, '"3"']],
    );
  }
});

test('a stream with no content type is named as such, not waited for', async () => {
  const server = await serve((response) => response.writeHead(200).write('hello'));
  const sink = { onOpen: () => assert.fail('opened'), onChunk: () => assert.fail('read as events') };
  await failsWith('contract_unavailable', clientOf(server).observeEvents('s', -1, sink));
});

test('header names are lower case, and a repeated header is joined', async () => {
  const server = await serve((response) => response.writeHead(200, ['X-A', '1', 'X-A', '2', 'x-a', '3']).end());
  const call = new Recording(server.url);
  await call.done;
  assert.equal(call.heads[0].headers.get('x-a'), '1, 2, 3');
});

test('a body is sent exactly: a view of a larger buffer, an empty one, and one that asks for 100 Continue', async () => {
  const server = await serve((response, request, body) => {
    const { expect, 'content-length': length, 'content-type': type } = request.headers;
    response.end(JSON.stringify({ length, type, expect, ends: [body.at(0), body.at(-1)] }));
  });
  const transport = new NativeHttpTransport();
  const echo = async (body?: Uint8Array): Promise<unknown> => {
    const call = new Recording(server.url, { method: 'POST', body }, transport);
    await call.done;
    return JSON.parse(call.text);
  };
  assert.deepEqual(await echo(Uint8Array.of(1, 2, 3, 4).subarray(1, 3)), { length: '2', ends: [2, 3] });
  assert.deepEqual(await echo(), { length: '0', ends: [null, null] });
  assert.deepEqual(await echo(new Uint8Array(2e6).fill(7)), {
    length: '2000000',
    expect: '100-continue',
    ends: [7, 7],
  });
});
