// What a phone shows, for tests that do not care where a summary stands.
import assert from 'node:assert/strict';
import { MINUTE, type Phone } from './phone';

export const turns = (...words: string[]): string => words.map((word) => `${word} | re ${word}`).join(' | ');
export const said = (phone: Phone): string[] => phone.screen.split(' | ').filter((row) => row !== '{summary}');

/** The screen without its summaries, which must be the same after another cold start. */
export async function settled(phone: Phone): Promise<string> {
  await phone.wait(MINUTE);
  const shown = said(phone);
  await phone.coldStart();
  await phone.wait(MINUTE);
  assert.deepEqual(said(phone), shown);
  await phone.quit();
  return shown.join(' | ');
}
