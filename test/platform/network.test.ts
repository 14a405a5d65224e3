import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { watchNetwork } from '../../library/src/main/ets/platform/Network';
import { deviceNetwork } from '../../scripts/host/kits/NetworkKit';

async function watching(permitted: boolean, netId: number): Promise<{ hints: number; stop: () => void }> {
  Object.assign(deviceNetwork, { permitted, netId });
  const watcher = { hints: 0, stop: (): void => undefined };
  watcher.stop = watchNetwork(() => void watcher.hints++);
  await nextTurn();
  return watcher;
}

test('a regained or changed network is a hint; the present one and a loss are not', async () => {
  const watcher = await watching(true, 100);
  const hints = [0, 100, 101].map((netId) => {
    deviceNetwork.switchTo(netId);
    return watcher.hints;
  });
  watcher.stop();
  assert.deepEqual(hints, [0, 1, 2]);
});

test('the first network of a device that had none is a hint', async () => {
  const watcher = await watching(true, 0);
  deviceNetwork.switchTo(100);
  watcher.stop();
  assert.equal(watcher.hints, 1);
});

test('without the permission there is no hint and no error', async () => {
  const watcher = await watching(false, 0);
  deviceNetwork.switchTo(100);
  watcher.stop();
  assert.equal(watcher.hints, 0);
});

test('G6: stopping ends the hints at once and unregisters, even before registering has finished', async () => {
  const watcher = await watching(true, 0);
  watcher.stop();
  watcher.stop();
  deviceNetwork.switchTo(100);
  watchNetwork(() => assert.fail('a hint'))();
  await nextTurn();
  await nextTurn();
  assert.deepEqual([watcher.hints, deviceNetwork.watchers()], [0, 0]);
});
