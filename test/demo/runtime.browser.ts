// The preview must go stale wherever ArkUI does, or it would hide faults that a device shows.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { bundle, pageProgram } from '../../scripts/preview/bundle';
import { openPhone, until } from './support';

const script = await bundle(pageProgram('./test/demo/fixtures/UpdateRules'));

void test('only what read a traced field is drawn again, once for many changes', async (t) => {
  const { phone } = await openPhone(t, { script });
  await phone.button('change').click();
  await phone.sees('traced 2');
  const lines = await phone.page.locator('#screen .text').allInnerTexts();
  assert.deepEqual(lines.slice(0, 10), [
    'traced 2',
    'untraced 0',
    'inside a plain object 0',
    'builder argument 0',
    'same key 0',
    'new key 2',
    'branch kept, built 1',
    'param 2',
    'first event 0',
    'monitor ran 1',
  ]);
  assert.equal(await phone.text('traced 2').getAttribute('data-draws'), '2');
  assert.equal(await phone.text('change').getAttribute('data-draws'), '1');
});

void test("a lazy list hands a row's own state on to another item", async (t) => {
  const { phone } = await openPhone(t, { script });
  await phone.sees('item 0, built for 0');
  await phone.part('list').hover();
  await until(async () => {
    await phone.page.mouse.wheel(0, 400);
    return (await phone.text(/^item ([2-9]\d), built for \d$/).count()) > 0;
  });
  assert.ok((await phone.text(/^item/).count()) < 30);
});

for (const [fault, message] of [
  ['unknown attribute', /does not implement Text\.blur/],
  ['unknown enum member', /FontWeight\.Bolder is not implemented/],
  ['unknown resource', /No string resource app\.string\.missing/],
  ['duplicate key', /same key twice/],
  ['assigned param', /@Param count cannot be assigned/],
] as const) {
  void test(`the app crashes on: ${fault}`, async (t) => {
    const { phone, crashes } = await openPhone(t, { script });
    await phone.text(fault).click();
    await phone.page.locator('#crash').getByText(message).waitFor();
    await until(() => crashes.length > 0);
    assert.match(crashes.splice(0).join(), message);
  });
}
