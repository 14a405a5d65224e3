import assert from 'node:assert/strict';
import { test } from 'node:test';
import { playSeeds } from '../../testkit/src/ohosTest/ets/simulation/Scene';
import { chatSimulation } from './chatSimulation';

test('G1 to G7, G12, G13, G14, G15, G16: 120 seeded schedules of an assistant app violate no guarantee', async () => {
  assert.equal(await playSeeds('chat', chatSimulation, 1, 120), 120);
});

test('a seed replays exactly', async () => {
  const { trace } = await chatSimulation(77);
  assert.ok(trace.length > 50);
  assert.deepEqual((await chatSimulation(77)).trace, trace);
});
