import { mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Browser } from 'playwright-core';
import { elements } from '../check/resources';
import { commandLine } from '../support/commandLine';
import { ROOT, shortPath } from '../support/files';
import { bundle, DEMO_PROGRAM } from './bundle';
import { launchChromium } from './chromium';
import { AREAS, Phone } from './Phone';
import { startPreview } from './server';

const USAGE = `Usage: npm run demo:shots -- [FOLDER]

Takes the manual's pictures of the demo's five areas in the browser preview: light in English, and dark in Chinese.
They go to docs/images unless a folder is named.`;

const folder = resolve(commandLine(USAGE, {}).positionals[0] ?? join(ROOT, 'docs', 'images'));
const script = await bundle(DEMO_PROGRAM);

/** Gives every area something to show. */
async function converse(phone: Phone, words: (name: string) => string): Promise<void> {
  await phone.settled();
  for (const [prompt, result] of [
    ['ask_video', 'video'],
    ['ask_image', 'image'],
    ['ask_plan', 'plan'],
  ]) {
    await phone.say(words(prompt));
    await phone.part(result).waitFor();
    await phone.settled();
  }
  await phone.button(words('read_aloud')).last().click();
  await phone.show('details');
  await phone.part('archive').getByRole('switch').click();
  await phone.sees(words('archive_current'));
}

async function photograph(browser: Browser, theme: string, language: string): Promise<void> {
  const strings = elements('string', language === 'zh' ? 'zh_CN' : 'base');
  const preview = await startPreview(() => Promise.resolve(script));
  const phone = new Phone(await browser.newPage({ viewport: { width: 900, height: 860 } }));
  const pictures: string[] = [];
  try {
    await phone.page.goto(`${preview.url}&theme=${theme}&lang=${language}`);
    await phone.page.addStyleTag({ content: '#phone { border-radius: 0; box-shadow: none; }' });
    await converse(phone, (name) => strings.get(name) ?? name);
    for (const area of AREAS) {
      await phone.show(area);
      // An area reads its facts when it opens.
      await phone.page.waitForTimeout(600);
      pictures.push((await phone.page.locator('#phone').screenshot()).toString('base64'));
    }
  } finally {
    await phone.page.close();
    preview.close();
  }
  const sheet = await browser.newPage({ viewport: { width: 2000, height: 860 } });
  const style = 'margin: 4px 6px; border-radius: 24px; border: 1px solid #8886';
  const images = pictures.map((png) => `<img style="${style}" src="data:image/png;base64,${png}">`);
  await sheet.setContent(`<div style="display: inline-flex">${images.join('')}</div>`);
  const path = join(folder, `preview-${theme}.png`);
  await sheet.locator('div').screenshot({ path, omitBackground: true });
  console.log(shortPath(path));
}

mkdirSync(folder, { recursive: true });
const browser = await launchChromium();
try {
  await photograph(browser, 'light', 'en');
  await photograph(browser, 'dark', 'zh');
} finally {
  await browser.close();
}
