import assert from 'node:assert/strict';
import { test } from 'node:test';
import { JsonNode } from '@tansr/harmony';

test('a number such as 2.e3 is refused on a runtime whose own parser takes it, as Ark does', (context) => {
  const parse = JSON.parse;
  context.mock.method(JSON, 'parse', (text: string) => parse(text.replace(/(\d)\.e/gi, '$1e')) as unknown);
  assert.deepEqual(JSON.parse('[2.e3]'), [2000]);
  for (const text of ['[2.e3]', '{"a":-0.E1}']) assert.throws(() => JsonNode.parse(text), { code: 'invalid_json' });
  assert.equal(JsonNode.parse('["v2.example",2.5e3]').items()[1].raw, 2500);
});
