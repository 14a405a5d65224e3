// The app as it is straight after installing: on its built-in service.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { filesUnder } from '../../scripts/support/files';
import { openPhone } from './support';

void test('a first chat: an example fills the draft, a tool runs, and the answer is Markdown', async (t) => {
  const { phone } = await openPhone(t);
  await phone.sees('Scripted agent');
  await phone.part('example-lookup').click();
  assert.equal(await phone.part('draft').inputValue(), 'Where is order DEMO-001?');
  assert.equal(await phone.part('message').count(), 0);

  await phone.part('send').click();
  await phone.sees('shipped, arriving tomorrow');
  await phone.settled();
  assert.equal(await phone.part('draft').inputValue(), '');
  assert.match(await phone.part('tool').innerText(), /DemoOrderStatus.*Done/s);
  assert.equal(await phone.text(/^DEMO-001$/).evaluate((span) => getComputedStyle(span).fontWeight), '700');
  await phone.sees('Plan 2/2');
  assert.equal(await phone.text('I should look it up').count(), 0);
  await phone.text(/^Thinking$/).click();
  await phone.sees('I should look it up');

  await phone.ask('Where is order NOPE-7?', 'I could not look up');
  assert.match(await phone.part('tool').last().innerText(), /Failed.*There is no order NOPE-7/s);
  await phone.say('Please fail');
  await phone.sees('The answer failed: The scripted agent was asked to fail.');
});

void test('G4: a refund happens when it is allowed, and neither on a denial nor on putting the sheet away', async (t) => {
  const { phone } = await openPhone(t);
  const orderStatus = async (): Promise<string> => {
    await phone.show('tools');
    const status = await phone.part('order').innerText();
    await phone.show('chat');
    return status;
  };
  await phone.say('Refund order DEMO-001');
  await phone.sees('A refund moves money');
  await phone.page.locator('.layer').click({ position: { x: 20, y: 20 } });
  await phone.part('request').waitFor({ state: 'detached' });
  assert.match(await orderStatus(), /Shipped/);
  await phone.button('Review', phone.part('pending')).click();
  await phone.part('deny').click();
  await phone.sees('is unchanged');
  await phone.settled();
  assert.match(await orderStatus(), /Shipped/);
  assert.equal(await phone.part('pending').count(), 0);

  await phone.say('Refund order DEMO-001');
  await phone.part('allow').click();
  await phone.sees('is refunded');
  assert.match(await orderStatus(), /Refunded/);
});

void test('a question is answered from its sheet', async (t) => {
  const { phone } = await openPhone(t);
  await phone.say('Ask me a question');
  await phone.sees('When should it arrive?');
  assert.equal(await phone.button('Send answer').isEnabled(), false);
  await phone.text('Morning').click();
  await phone.text('Evening').click();
  await phone.button('Send answer').click();
  await phone.sees('The delivery is set for: Evening');
  assert.equal(await phone.part('request').count(), 0);
});

void test('Stop ends the answer and keeps the chat usable', async (t) => {
  const { phone } = await openPhone(t);
  // This answer cannot end by itself: it waits for the user.
  await phone.say('Refund order DEMO-001');
  await phone.part('request').waitFor();
  await phone.page.locator('.layer').click({ position: { x: 20, y: 20 } });
  await phone.part('stop').click();
  await phone.settled();
  assert.match(await phone.part('tool').innerText(), /Stopped/);
  assert.equal(await phone.part('pending').count(), 0);
  await phone.ask('Hello', 'Write a long report');
});

void test('the web examples only fill the draft, and never replace what the user typed', async (t) => {
  const { phone } = await openPhone(t);
  const pick = async (id: string): Promise<string> => {
    await phone.show('tools');
    await phone.part(`example-${id}`).click();
    return phone.part('draft').inputValue();
  };
  assert.match(await pick('search'), /^Use WebSearch/);
  assert.equal(await pick('fetch'), 'Use WebFetch to read https://example.com');
  await phone.part('draft').fill('My words');
  assert.equal(await pick('http'), 'My words\nUse Http to GET https://example.com');
  assert.equal(await phone.part('message').count(), 0);
});

void test('details, checkpoints and the session list', async (t) => {
  const { phone } = await openPhone(t);
  await phone.ask('Hello there', 'Write a long report');
  await phone.show('details');
  await phone.part('context').getByText('128,000').waitFor();
  await phone.button('Save now').click();
  await phone.sees('2 messages');
  await phone.show('chat');
  await phone.ask('Show some Markdown', '"late": 0');
  await phone.show('details');
  await phone.button('Restore').click();
  await phone.button('Restore', phone.page.getByRole('dialog')).click();
  await phone.sees('The chat was restored.');
  await phone.show('chat');
  await phone.text('Delivery report').waitFor({ state: 'detached' });

  await phone.part('draft').fill('An unsent draft');
  await phone.button('New chat').click();
  await phone.sees('How can I help?');
  assert.equal(await phone.part('draft').inputValue(), '');
  await phone.show('connection');
  await phone.button('Close session', phone.part('session').filter({ hasText: 'Hello there' })).click();
  await phone.button('Close', phone.page.getByRole('dialog')).click();
  await phone.part('session').filter({ hasText: 'Ended' }).getByText('Hello there').click();
  await phone.sees('Write a long report');
  assert.equal(await phone.part('draft').inputValue(), 'An unsent draft');
});

void test('an approval shows the address that it is about, even a signed one', async (t) => {
  const { phone } = await openPhone(t);
  await phone.say('WebFetch https://example.com/report?token=abc123');
  await phone.part('request').getByText('https://example.com/report?token=abc123').waitFor();
});

void test('the archive stores nothing until it is switched on, then covers every turn, encrypted', async (t) => {
  const { phone, sandbox } = await openPhone(t);
  const databases = (): string[] => filesUnder(join(sandbox, 'database'));
  const covers = async (turns: number): Promise<void> => {
    await phone.show('details');
    const figures = `${turns}Turns${turns}Stored${turns}ConfirmedCoverageUp to date`;
    await phone.part('archive').filter({ hasText: figures }).waitFor();
  };
  await phone.ask('Remember the marmalade', 'Write a long report');
  await phone.show('details');
  assert.deepEqual(databases(), []);
  await phone.part('archive').getByRole('switch').click();
  await covers(1);
  await phone.show('chat');
  await phone.ask('Show some Markdown', '"late": 0');
  await covers(2);
  await phone.part('archive').getByRole('switch').click();
  await phone.part('archive').getByRole('switch').click();
  await covers(2);
  await phone.show('connection');
  await phone.button('New chat').click();
  await phone.ask('Hello', 'Write a long report');
  await phone.show('connection');
  await phone
    .part('session')
    .getByText(/marmalade/)
    .click();
  await phone.sees('"late": 0');
  await phone.ask('Where is order DEMO-001?', 'arriving tomorrow');
  await covers(3);
  assert.ok(databases().length > 0 && databases().every((file) => !readFileSync(file).includes('marmalade')));
});

void test('Chinese and dark: every area opens, and every button has a name', async (t) => {
  const { phone } = await openPhone(t, { query: 'lang=zh&theme=dark' });
  await phone.part('example-lookup').click();
  await phone.part('send').click();
  await phone.sees('设备返回的');
  assert.equal(await phone.text('订单助手').evaluate((title) => getComputedStyle(title).color), 'rgb(236, 238, 243)');
  for (const [area, words] of [
    ['connection', '脚本智能体'],
    ['details', '检查点'],
    ['media', '朗读'],
    ['tools', '在本机执行'],
  ] as const) {
    await phone.show(area);
    await phone.sees(words);
  }
  const names = await phone.page
    .locator('#screen button')
    .evaluateAll((buttons) => buttons.map((button) => button.getAttribute('aria-label') ?? button.textContent));
  assert.ok(names.length > 10 && names.every((name) => name), `A button has no name: ${names.join()}`);
});
