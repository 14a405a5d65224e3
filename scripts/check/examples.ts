import { readFileSync } from 'node:fs';
import { filesUnder, ROOT, shortPath } from '../support/files';

/** The pages whose `ts` blocks must compile. The API reference shows only declarations. */
export function manualPages(): string[] {
  return filesUnder(ROOT).filter((file) => /^((\w+\/)?README[^/]*|docs\/(?!api\/).*)\.md$/.test(shortPath(file)));
}

/** A fenced block of ArkTS. */
export interface Example {
  /** The line of the page on which the code starts. */
  line: number;
  code: string;
}

export function examplesIn(page: string): Example[] {
  const text = readFileSync(page, 'utf8');
  const blocks = text.matchAll(/^[ \t]*(`{3,})[ \t]*(?:ts|typescript|ets|arkts)\b.*\r?\n([^]*?)^[ \t]*\1/gim);
  return [...blocks].map((block) => ({ line: text.slice(0, block.index).split('\n').length + 1, code: block[2] }));
}

/** The pages' examples as files of an app, each padded so that its line numbers are those of its page. */
export function exampleFiles(pages: string[]): Map<string, string> {
  return new Map(
    pages.flatMap((page) =>
      examplesIn(page).map(({ line, code }) => [`${page}.${line}.ets`, `${'\n'.repeat(line - 1)}${code}\nexport {};`]),
    ),
  );
}

/** Points a problem in one of `exampleFiles` at its page. */
export function atPage(problem: string): string {
  return problem.replace(/\.md\.\d+\.ets:/, '.md:');
}
