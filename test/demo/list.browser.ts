import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Phone } from '../../scripts/preview/Phone';
import { gate, openPhone, signIn, startRemote, until } from './support';

const MESSAGES = 2000;
const lines = (from: number, to: number): string[] =>
  Array.from({ length: to - from }, (_, at) => [`Line **${from + at}**`, ' grows', '\n']).flat();

function distanceFromEnd(phone: Phone): Promise<number> {
  return phone.part('messages').evaluate((list) => list.scrollHeight - list.scrollTop - list.clientHeight);
}

void test('with 2,000 messages, a streamed answer redraws no other row and no finished line', async (t) => {
  const { phone } = await openPhone(t);
  const [watching, scrolledUp] = [gate(), gate()];
  const remote = await startRemote(t, {
    script: async (turn) => {
      // One block, so that it is one Markdown document that grows.
      const stream = async (deltas: string[], paceMs: number): Promise<void> => {
        for (const text of deltas) {
          turn.emit('msg.text.delta', { index: 0, text });
          await turn.wait(paceMs);
        }
      };
      turn.emit('msg.block.start', { index: 0, blockType: 'text' });
      await stream(['Finished line\n', 'Open'], 0);
      await watching.passed;
      await stream(['\n', ...lines(0, 8)], 25);
      await scrolledUp.passed;
      await stream(lines(8, 60), 2);
      turn.emit('msg.block.end', { index: 0 });
    },
  });
  const history = Array.from({ length: MESSAGES }, (_, at) => ({
    role: at % 2 === 0 ? 'user' : 'assistant',
    blocks: [{ t: 'text', text: `Message ${at}` }],
  }));
  remote.service.seedSession(history, 'u-alice');
  await signIn(phone, remote);
  await phone.show('connection');
  await phone.part('session').filter({ hasText: 'Ended' }).click();
  await phone.sees(`Message ${MESSAGES - 1}`);
  assert.ok((await phone.part('message').count()) < 60, 'The list is not lazy.');

  await phone.say('Go on');
  await phone.sees(/^Open$/);
  // Every drawing of an element writes its `data-draws`, so the observer sees even one that changes nothing.
  const touched = await phone.part('messages').evaluateHandle((list) => {
    const texts = new Set<string>();
    const record = (change: MutationRecord): void => {
      const element = change.target instanceof Element ? change.target : change.target.parentElement;
      const row = element?.closest('[data-id="message"]');
      if (row)
        texts.add(
          element?.textContent === 'Finished line' ? 'the finished line' : (row.textContent ?? '').slice(0, 13),
        );
    };
    new MutationObserver((changes) => changes.forEach(record)).observe(list, {
      subtree: true,
      childList: true,
      attributes: true,
      characterData: true,
    });
    return texts;
  });
  const kept = await phone.text(/^(Message 1999|Go on|Finished line)$/).elementHandles();
  watching.open();
  await phone.sees('Line 7 grows');
  assert.deepEqual(await touched.evaluate((texts) => [...texts]), ['Finished line']);
  const stillThere = await Promise.all(kept.map((element) => element.evaluate((node) => node.isConnected)));
  assert.deepEqual(stillThere, [true, true, true]);
  await until(async () => (await distanceFromEnd(phone)) < 2);

  await phone.part('messages').hover();
  await phone.page.mouse.wheel(0, -300);
  await phone.button('Jump to the latest message').waitFor();
  const anchor = phone.text(`Message ${MESSAGES - 3}`);
  await until(async () => (await distanceFromEnd(phone)) >= 299);
  const before = await anchor.boundingBox();
  scrolledUp.open();
  await phone.settled();
  assert.deepEqual(await anchor.boundingBox(), before);
  await phone.button('Jump to the latest message').click();
  await phone.sees('Line 59 grows');
  await until(async () => (await distanceFromEnd(phone)) < 2);

  // Rows are handed on to other messages while the list scrolls, and each must show its new one.
  await phone.part('messages').hover();
  await until(async () => {
    await phone.page.mouse.wheel(0, -380);
    return (await phone.text(`Message ${MESSAGES - 60}`).count()) > 0;
  });
  const numbers = (await phone.part('messages').innerText()).match(/(?<=Message )\d+/g)?.map(Number) ?? [];
  assert.deepEqual(
    numbers,
    numbers.map((_, at) => numbers[0] + at),
  );
});
