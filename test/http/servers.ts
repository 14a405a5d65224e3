// Servers on loopback that answer as a test tells them to, and clients for them.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import type { AddressInfo, Socket } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { afterEach, beforeEach } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { CancelToken, NativeHttpTransport, StaticAuthProvider, TansrAgentClient, TansrError } from '@tansr/harmony';
import type { HttpRequest, NativeHttpOptions } from '@tansr/harmony';
import type { KeyPair } from '../../scripts/host/certificates';
import { rcpDevice } from '../../scripts/host/kits/RemoteCommunicationKit';

export const TOKEN = 'SECRET-TICKET';
export const GATE = {
  'Tansr-Contract': 'unified-v1',
  'Tansr-Manifest-Revision': '7',
  'Tansr-Domain': 'session',
  'Tansr-Schema-Hash': 'none',
};
export const JSON_HEAD = { ...GATE, 'Content-Type': 'application/json' };
export const STREAM_HEAD = { ...GATE, 'Content-Type': 'text/event-stream' };
export const META = JSON.stringify({
  sessionId: 's',
  endUserId: 'u',
  status: 'idle',
  live: true,
  lastSeq: 0,
  createdAt: '2026-01-01T00:00:00Z',
  lastActivityAt: '2026-01-01T00:00:00Z',
});
export const UNAUTHORIZED = JSON.stringify({
  contract: 'unified-v1',
  traceId: 't',
  requestId: null,
  code: 'unauthorized',
  status: 401,
  retryAction: 'none',
  message: 'no',
  detail: {},
});

export type Handler = (response: ServerResponse, request: IncomingMessage, body: Buffer) => void;

export interface TestServer {
  url: string;
  /** Those that arrived whole. */
  requests: IncomingMessage[];
  connections: number;
  sockets: Set<Socket>;
  stopListening: () => void;
}

const running: TestServer[] = [];

export async function serve(handler: Handler, tls?: KeyPair): Promise<TestServer> {
  const listener = (request: IncomingMessage, response: ServerResponse): void => {
    const answer = (body: Buffer): void => {
      served.requests.push(request);
      handler(response, request, body);
    };
    buffer(request).then(answer, () => undefined);
  };
  const server = tls === undefined ? createServer(listener) : createSecureServer(tls, listener);
  server.keepAliveTimeout = 0;
  server.on('connection', (socket: Socket) => {
    served.connections++;
    served.sockets.add(socket.once('close', () => served.sockets.delete(socket)));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `${tls === undefined ? 'http' : 'https'}://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const served: TestServer = {
    url,
    requests: [],
    connections: 0,
    sockets: new Set(),
    stopListening: () => server.close(),
  };
  running.push(served);
  return served;
}

export async function until(condition: () => boolean, what: string): Promise<void> {
  for (let waits = 0; !condition(); waits++) {
    assert.ok(waits < 10000, `Gave up waiting until ${what}.`);
    await sleep(2);
  }
}

export function untilNothingIsLeft(): Promise<void> {
  const left = (): number =>
    running.reduce((sum, server) => sum + server.sockets.size, rcpDevice.openSessions() + rcpDevice.runningRequests());
  return until(() => left() === 0, 'no RCP session, request or socket is left');
}

/** Gives each test of the file the stand-in's default habits, and fails one that leaves anything open (G6). */
export function checkEachTestForLeaks(): void {
  beforeEach(() => rcpDevice.reset());
  afterEach(async () => {
    try {
      await untilNothingIsLeft();
    } finally {
      for (const server of running.splice(0)) {
        server.sockets.forEach((socket) => socket.destroy());
        server.stopListening();
      }
    }
  });
}

/** Writes the piece again and again, as fast as it is read, until the client hangs up. Returns a count of bytes. */
export function pour(response: ServerResponse, piece: string | Buffer): () => number {
  let poured = 0;
  const more = (): void => {
    poured += piece.length;
    response.write(piece, (error) => (error ? undefined : setImmediate(more)));
  };
  more();
  return () => poured;
}

export function clientOf(server: { url: string }, options?: NativeHttpOptions): TansrAgentClient {
  return new TansrAgentClient(server.url, new NativeHttpTransport(options), StaticAuthProvider.bearer(TOKEN));
}

/** What a transport hands to its sink, as it arrives. */
export class Recording {
  readonly heads: { status: number; headers: Map<string, string> }[] = [];
  readonly chunks: Uint8Array[] = [];
  readonly cancel = new CancelToken();
  readonly done: Promise<void>;

  constructor(url: string, request: Partial<HttpRequest> = {}, transport = new NativeHttpTransport()) {
    const sink = {
      onHead: (status: number, headers: Map<string, string>) => void this.heads.push({ status, headers }),
      onChunk: (bytes: Uint8Array) => {
        assert.equal(this.heads.length, 1, 'The head comes once, and before the body.');
        this.chunks.push(bytes);
      },
    };
    this.done = transport.send({ method: 'GET', url, headers: new Map(), ...request }, sink, this.cancel);
  }

  get text(): string {
    return Buffer.concat(this.chunks).toString();
  }
}

/** The SDK error that the work rejects with. It must have this code, and must not show a secret. */
export async function failsWith(code: string, work: Promise<unknown>): Promise<TansrError> {
  const error = await work.then(
    () => assert.fail(`Expected ${code}, but the work succeeded.`),
    (thrown: unknown) => thrown,
  );
  assert.ok(error instanceof TansrError, String(error));
  assert.equal(error.code, code, error.message);
  assert.doesNotMatch(`${error.stack} ${JSON.stringify(error)} ${error.cause?.message}`, /SECRET/);
  return error;
}
