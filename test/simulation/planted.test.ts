// A simulation that finds nothing proves something only if it can find a fault. Each test here plants one.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Fates } from '../../library/src/main/ets/chat/matching/Fates';
import { Outbox } from '../../library/src/main/ets/chat/outbox/Outbox';
import { Turns } from '../../library/src/main/ets/chat/Turns';
import { HistoryPager } from '../../library/src/main/ets/session/history/HistoryPager';
import { chatSimulation } from './chatSimulation';

const SEEDS = 120;

async function assertCaught(violation: RegExp): Promise<void> {
  for (let seed = 1; seed <= SEEDS; seed++) {
    if ((await chatSimulation(seed)).violations.some((each) => violation.test(each))) {
      return;
    }
  }
  assert.fail(`None of ${SEEDS} schedules reported ${violation}.`);
}

test('G13: the simulation catches a chat that drops the rows which the service has summarised', async (t) => {
  const of = Reflect.get(Fates.prototype, 'of');
  t.mock.method(Fates.prototype, 'of', function (this: Fates, at: number) {
    const fate = of.call(this, at);
    return fate === 'kept' ? 'removed' : fate;
  });
  await assertCaught(/^G13: .* has left the page/);
});

test('G14: the simulation catches a chat that leaves out a message which is too large to read', async (t) => {
  const before = Reflect.get(HistoryPager.prototype, 'before');
  t.mock.method(
    HistoryPager.prototype,
    'before',
    async function (this: HistoryPager, ...args: Parameters<typeof before>) {
      const page = await before.apply(this, args);
      page.messages = page.messages.filter((message) => message.meta?.kind !== 'too_large');
      return page;
    },
  );
  await assertCaught(/^G14: .* has no placeholder/);
});

test('G15: the simulation catches a chat that shows a stopped answer as completed', async (t) => {
  const close = Reflect.get(Turns.prototype, 'close');
  t.mock.method(Turns.prototype, 'close', function (this: Turns, ...[end, seq]: Parameters<typeof close>) {
    close.call(this, end.outcome === 'stopped' ? { outcome: 'completed', reason: 'completed' } : end, seq);
  });
  await assertCaught(/^G15: .* was shown as completed/);
});

for (const [planted, violation] of [
  ['refuse', /^G16: .* is shown as not sent/],
  ['accept', /^G16: .* is shown as accepted/],
] as const) {
  test(`G16: the simulation catches a chat that takes a lost reply for "${planted}"`, async (t) => {
    const move = Reflect.get(Outbox.prototype, 'move');
    t.mock.method(
      Outbox.prototype,
      'move',
      function (this: Outbox, ...[message, step, error]: Parameters<typeof move>) {
        move.call(this, message, step === 'lose' && message.stage === 'posted' ? planted : step, error);
      },
    );
    await assertCaught(violation);
  });
}
