import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { test } from 'node:test';
import { ApiOps, CanonicalError, canonicalJson, JsonNode, parseCanonical } from '@tansr/harmony';
import { apiPath } from '../../library/src/main/ets/api/ApiPath';
import { definitionDigest, operationDigest } from '../../library/src/main/ets/sdk2/client/Digests';
import { sameJson } from '../../library/src/main/ets/sdk2/client/Shape';
import { routeOf } from '../../testkit/src/main/ets/facade/Router';
import { readVendor, skipWithoutVendor as skip } from '../support/vendor';

interface CrossVector {
  id: string;
  inputKind: string;
  input?: string;
  generator?: { element: string; count: number; tail?: string };
  maxBytes?: number;
  expect: 'accept' | 'reject';
  canonicalHex?: string;
  canonicalSha256?: string;
}

interface WireVectors {
  metadata: { value: object; utf8: string }[];
  invalidMetadata: string[];
  pathIds: { id: string; segment: string }[];
  invalidPathSegments: string[];
  sse: { frame: object; utf8: string };
}

const canonicalText = (value: object): string => Buffer.from(canonicalJson(JsonNode.from(value))).toString();

function bytesOf({ generator, input = '', inputKind }: CrossVector): Buffer {
  const items = generator && [...Array<string>(generator.count).fill(generator.element), generator.tail ?? []].flat();
  return items ? Buffer.from(`[${items.join(',')}]`) : Buffer.from(input, inputKind === 'bytes' ? 'base64' : 'utf8');
}

function refusalOf(bytes: Uint8Array, maxBytes?: number): string | undefined {
  try {
    parseCanonical(bytes, maxBytes);
    return undefined;
  } catch (error) {
    assert.ok(error instanceof CanonicalError);
    return error.code;
  }
}

// The vectors judge a decoder that also takes untidy text. Ours is strict, and calls exactly those `not_canonical`.
test("the vendor's canonical vectors pass", { skip }, () => {
  const { vectors } = readVendor<{ vectors: CrossVector[] }>('canonical-cross-vectors.json');
  assert.ok(vectors.length >= 85);
  for (const vector of vectors) {
    const input = bytesOf(vector);
    const refusal = refusalOf(input, vector.maxBytes);
    if (vector.expect === 'reject') {
      assert.ok(refusal !== undefined && refusal !== 'not_canonical', `${vector.id}: ${refusal}`);
      continue;
    }
    const output = Buffer.from(canonicalJson(JsonNode.parse(input.toString())));
    const actual = vector.canonicalHex ? output.toString('hex') : createHash('sha256').update(output).digest('hex');
    assert.equal(actual, vector.canonicalHex ?? vector.canonicalSha256, vector.id);
    assert.equal(refusal, output.equals(input) ? undefined : 'not_canonical', vector.id);
    assert.deepEqual(parseCanonical(output).raw, JSON.parse(input.toString()), vector.id);
  }
});

test("the vendor's wire vectors pass", { skip }, () => {
  const wire = readVendor<WireVectors>('sdk2-wire-v1.json');
  for (const { value, utf8 } of wire.metadata) {
    assert.equal(canonicalText(value), utf8);
    assert.deepEqual(parseCanonical(Buffer.from(utf8)).raw, value);
  }
  wire.invalidMetadata.forEach((text) => assert.notEqual(refusalOf(Buffer.from(text)), undefined, text));
  for (const { id, segment } of wire.pathIds) {
    assert.equal(apiPath(ApiOps.executionInitialize, [id]), `/api/sessions/${segment}/initialize`);
  }
  assert.ok(wire.sse.utf8.endsWith(`data: ${canonicalText(wire.sse.frame)}\n\n`));
});

test("the vendor's invalid path segments are never sent, and the local service routes none", { skip }, () => {
  const operation = ApiOps.executionInitialize;
  const idIn = (path: string): string | undefined => routeOf('POST', path).params[0];
  for (const segment of readVendor<WireVectors>('sdk2-wire-v1.json').invalidPathSegments) {
    assert.equal(idIn(`/api/sessions/${segment}/initialize`), undefined, segment);
    if (segment === '') {
      assert.throws(() => apiPath(operation, [segment]), { code: 'validation_failed' });
    } else {
      assert.equal(idIn(apiPath(operation, [segment])), segment);
    }
  }
});

test('sameJson takes no inherited member for a key', () => {
  assert.deepEqual(
    [
      sameJson({}, JSON.parse('{"constructor":1}') as object),
      sameJson({ a: undefined, b: [1] }, { b: [1] }),
      sameJson([1], { 0: 1 }),
    ],
    [false, true, false],
  );
});

// These four digests are from the tests of the vendor's Go and Python clients (MIT).
test("a declaration's digest is the vendor's, whatever the order of its keys", () => {
  const string = { type: 'string' };
  const orderId = { type: 'string', description: 'Sample order ID: DEMO-001' };
  const description = 'Read the status of sample order DEMO-001; this is demonstration data.';
  const indexes = { '01': { type: 'boolean' }, '10': string, '2': { type: 'number' } };
  const withProto = JSON.parse('{"x":{"type":"string"},"__proto__":{"type":"string"}}') as object;
  const declarations = [
    { readOnly: true, name: 'DemoOrderStatus', parameters: { orderId }, description },
    { name: 'Indexes', description: '<>& 中文 \u2028 \u2029', parameters: indexes },
    { name: 'Echo', description: '😀', parameters: { '\ue000': string, '😀': string } },
    { name: 'Echo', description: 'echo', parameters: withProto },
  ];
  assert.deepEqual(declarations.map(definitionDigest), [
    'fb0ae6b3fd7dbfca35be5f54694fa5d70bf9587234d5d559188fefaa86da65fd',
    '05536eedfce5c077e587e5a2e2fc48e77f075cea6c3cb8f3139095f1e7af6491',
    '2e5a97eec07ce492b896823ba9b506605857e805d5239de6d93c3b603cba30f2',
    '2669a09e015995805baf39f14e8507ffbf4a52b1430904ef09ed46a38ff66b2e',
  ]);
});

test("an operation's digest covers its canonical text without the digest", () => {
  const expected = createHash('sha256')
    .update('tansr.sdk2.execution.v1\0{"a":{"x":"{ }","y":1},"z":null}')
    .digest('hex');
  assert.equal(operationDigest({ z: null, digest: 'left out', a: { y: 1, x: '{ }' } }), expected);
});
