// The vendor's golden vectors, through the client's own decoders.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ApiCallOptions, ApiError, ApiOps, JsonNode, readEventEnvelope } from '@tansr/harmony';
import { StaticAuthProvider, TansrAgentClient, type HttpRequest } from '@tansr/harmony';
import { readVendor, skipWithoutVendor, vendorValidator } from '../support/vendor';

type Json = Record<string, unknown>;
type Headers = Record<string, string>;

interface Vector {
  name: string;
  definition: string;
  expect: 'valid' | 'invalid';
  value?: Json;
  base?: string;
  patch?: { op: string; path: string; value?: unknown }[];
}

// The schema describes what today's service emits. A client must also take what a later revision adds, and must not
// drop an error because its parts disagree with a table. So it accepts these, and refuses every other invalid vector.
const TOLERATED = {
  'an added key': `capabilities-url-entry-field capabilities-top-level-prefix capabilities-non-session-with-family
    closure-discovery-read-operation closure-discovery-domain closure-extra-timestamp facade-error-protocol-field
    unified-error-fallback-top-level event-envelope-payload-present event-envelope-cursor-set-extra-position
    event-envelope-identity-field response-headers-identity-leak`,
  'another vocabulary or set of operations': `manifest-operation-name-case manifest-operation-method-put
    manifest-operation-post-read capabilities-session-available-duplicate capabilities-session-contract-mismatch
    closure-missing-operation event-envelope-type-case`,
  'a field that the client does not read': `manifest-family-golden-sha-invalid manifest-family-request-id-path-string
    manifest-operation-read-with-expected-revision manifest-discovery-operation-with-family
    manifest-operation-schema-ref-form manifest-capability-limit-string-value manifest-platform-api-empty-entries`,
  'a header that the service replaces when it is malformed': 'request-headers-traceparent-form',
  'a readable error': `facade-error-request-id-not-null facade-error-code-not-facade facade-error-status-mismatch
    facade-error-precondition-without-detail facade-error-detail-closure-id-invalid facade-error-outside-closure-enabled
    facade-error-404-outside-closure-disabled facade-error-retry-after-ms unified-error-precondition-failed-retry
    unified-error-not-canonical-replay unified-error-gone-status-mismatch unified-error-fallback-unknown
    unified-error-domain-retry-action-unknown unified-error-domain-status-string`,
};

const GATE = {
  'tansr-contract': 'unified-v1',
  'tansr-manifest-revision': '7',
  'tansr-domain': 'session',
  'tansr-schema-hash': 'none',
};
const STILL = { nowMs: () => 0, epochMs: () => 0, after: () => () => undefined };

function valueOf(vector: Vector, all: Vector[]): Json | undefined {
  const base = all.find((other) => other.name === vector.base);
  const value = structuredClone(base ? valueOf(base, all) : vector.value);
  for (const { op, path, value: replacement } of vector.patch ?? []) {
    const keys = path
      .split('/')
      .slice(1)
      .map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
    const last = keys.pop() as string;
    const parent = keys.reduce((node, key) => node[key] as Json, value as Json);
    if (op === 'remove') Reflect.deleteProperty(parent, last);
    else parent[last] = replacement;
  }
  return value;
}

function clientOf(status: number, headers: Headers, body: Json, sent: HttpRequest[] = [], credentials: Headers = {}) {
  const auth = new StaticAuthProvider(new Map(Object.entries(credentials)));
  return new TansrAgentClient(
    'https://agent.example.com',
    {
      send: (request, sink) => {
        sent.push(request);
        sink.onHead(status, new Map(Object.entries(headers)));
        sink.onChunk(Buffer.from(JSON.stringify(body)));
        return Promise.resolve();
      },
    },
    auth,
    { clock: STILL },
  );
}

async function decodeError(value: Json): Promise<void> {
  const failure = await clientOf(value.status as number, GATE, value)
    .meta('s')
    .catch((error: ApiError) => error);
  assert.ok(failure instanceof ApiError);
  if (failure.unified === undefined) throw failure;
  const detail = value.detail as Json | undefined;
  assert.deepEqual(
    [failure.code, failure.status, failure.retryAction, failure.retryAfterMs, failure.traceId, failure.domainCode],
    [value.code, value.status, value.retryAction, value.retryAfterMs, value.traceId, detail?.domainCode],
  );
}

/** Sends the headers the way an app would give them. No operation takes both a revision and a closure. */
async function sendHeaders(value: Headers): Promise<void> {
  const { 'idempotency-key': key, 'if-match': revision, deadline, 'tansr-closure-id': closure, ...others } = value;
  delete others['tansr-session-family'];
  delete others['tansr-event-envelope'];
  const sent: HttpRequest[] = [];
  const client = clientOf(202, GATE, { accepted: true }, sent, others);
  await client.send('s', 'hi', undefined, new ApiCallOptions(key, undefined, deadline, closure));
  // The schema admits a weak tag, which the service refuses; only its revision can be sent.
  const options = new ApiCallOptions(key, revision?.replace(/^W\/"cfg-/, '"'));
  await client.api.call(ApiOps.archiveAckCommit, { params: ['b'], options });
  for (const request of sent) {
    const contractual = [...request.headers].filter(
      ([name]) => !['accept', 'content-type', 'traceparent'].includes(name),
    );
    assert.ok(vendorValidator('unified-v1.schema.json', 'RequestHeaders')(Object.fromEntries(contractual)));
  }
}

const DECODERS: Record<string, (value: Json) => unknown> = {
  Manifest: (value) => clientOf(200, GATE, value).manifest(),
  Capabilities: (value) => clientOf(200, GATE, value).capabilities(),
  CapabilityClosure: (value) =>
    clientOf(200, { ...GATE, 'tansr-closure-id': value.closureId as string }, value).sessionCapabilities('s'),
  FacadeError: decodeError,
  UnifiedError: decodeError,
  EventEnvelope: (value) => readEventEnvelope(JsonNode.parse(JSON.stringify(value))),
  RequestHeaders: (value) => sendHeaders(value as Headers),
  ResponseHeaders: (value) => clientOf(202, value as Headers, { accepted: true }).send('s', 'hi'),
};

test(
  'the unified golden vectors get the expected verdict from the real decoders',
  { skip: skipWithoutVendor },
  async () => {
    const { vectors } = readVendor<{ vectors: Vector[] }>('unified-v1.golden.json');
    const tolerated = Object.values(TOLERATED).join(' ').split(/\s+/);
    const wrong: string[] = [];
    let judged = 0;
    for (const vector of vectors) {
      const value = valueOf(vector, vectors);
      // One vector names a file that the vendor does not ship with them.
      if (value === undefined) continue;
      let accepted = true;
      try {
        await DECODERS[vector.definition](value);
      } catch (error) {
        assert.ok(error instanceof ApiError, `${vector.name}: ${String(error)}`);
        accepted = false;
      }
      if (accepted !== (vector.expect === 'valid' || tolerated.includes(vector.name))) wrong.push(vector.name);
      judged++;
    }
    assert.deepEqual(wrong, []);
    assert.equal(judged, vectors.length - 1);
  },
);
