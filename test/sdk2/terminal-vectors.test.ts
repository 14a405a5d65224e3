// The vendor's terminal vectors, through the library's own validators and rules.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as common from '../../library/src/main/ets/sdk2/client/CommonShapes.generated';
import { OutputAssembler } from '../../library/src/main/ets/sdk2/terminal/OutputAssembler';
import { OutputQueue } from '../../library/src/main/ets/sdk2/terminal/OutputQueue';
import * as reports from '../../library/src/main/ets/sdk2/terminal/ReportShapes.generated';
import { checkOutputStatus } from '../../library/src/main/ets/sdk2/terminal/TerminalRules';
import * as services from '../../library/src/main/ets/sdk2/terminal/TerminalShapes.generated';
import terminal from '../../scripts/contract/shapes/terminal';
import terminalReports from '../../scripts/contract/shapes/terminalReports';
import { readVendor, skipWithoutVendor } from '../support/vendor';

interface Vectors<T> {
  positive: { id: string; definition: string; value: T }[];
  negative: { id: string; definition: string; value: T }[];
}

interface Semantic {
  outputStatus: Vectors<services.OutputStatus>;
  interleavedUtf8: { blocks: services.OutputBlock[]; seal: services.OutputSeal; decodedChannels: object };
}

// The library never meets these: /api wraps a family's errors in the unified envelope, and the SDK offers neither
// background shells nor a memory store on the device.
const NOT_SPOKEN = /^(ErrorResponse|Background.*|MemoryPublication.*)$/;

const validators = { ...common, ...services, ...reports } as unknown as Record<string, (value: unknown) => boolean>;
const renamed = Object.entries({ ...terminal.vendorNames, ...terminalReports.vendorNames });
const options = { skip: skipWithoutVendor };
const semantic = () => readVendor<{ semantic: Semantic }>('terminal-services-v1.golden.json').semantic;

for (const family of ['services', 'observation', 'profile']) {
  test(`the terminal-${family} vectors get the vendor's verdict`, options, () => {
    const golden = readVendor<Vectors<unknown>>(`terminal-${family}-v1.golden.json`);
    for (const verdict of ['positive', 'negative'] as const) {
      const vectors = golden[verdict].filter(({ definition }) => !NOT_SPOKEN.test(definition));
      assert.ok(vectors.length > 0);
      for (const { id, definition, value } of vectors) {
        const name = renamed.find(([, theirs]) => theirs === definition)?.[0] ?? definition;
        assert.equal(validators[`is${name}`](value), verdict === 'positive', id);
      }
    }
  });
}

test('the rules of an output status sort the 31 semantic vectors', options, () => {
  const { positive, negative } = semantic().outputStatus;
  assert.equal(positive.length + negative.length, 31);
  for (const { value } of positive) {
    checkOutputStatus(value, value.operation);
  }
  for (const { id, value } of negative) {
    assert.throws(() => checkOutputStatus(value, value.operation), { code: 'integrity_mismatch' }, id);
  }
});

test('a character split around another channel is written and read as the vendor does it', options, () => {
  const { blocks, seal, decodedChannels } = semantic().interleavedUtf8;
  const limits = {
    maxControlBytes: 9999,
    maxBlockBytes: 99,
    maxBatchBytes: 99,
    maxPendingBytes: 99,
    maxRetainedBytes: 99,
  };
  const queue = new OutputQueue(limits, 'utf-8', 9999);
  const shown = { stdout: '', stderr: '' };
  const output = new OutputAssembler({ onOutput: ({ channel, text }) => (shown[channel] += text) });
  for (const block of blocks) {
    queue.add(block.channel, Buffer.from(block.base64, 'base64'));
    output.addBlock(block);
  }
  queue.fillBatch();
  assert.deepEqual([queue.batch, queue.seal(), shown], [blocks, seal, decodedChannels]);
});
