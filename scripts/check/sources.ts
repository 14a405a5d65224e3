import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { filesNamed, ROOT, shortPath } from '../support/files';

const CODE = /\.(ets|ts|mjs)$/;

const isFixture = (path: string): boolean => /^test\/(.*\/)?fixtures(\/|$)/.test(shortPath(path));

/** The files that a command line names, or else the project's. Its fixtures are bad on purpose: they must be named. */
export function sourceFiles(args: string[], pattern: RegExp): string[] {
  return (args.length === 0 ? [ROOT] : args).flatMap((arg) =>
    filesNamed([arg], pattern).filter((file) => isFixture(resolve(arg)) || !isFixture(file)),
  );
}

export const codeFiles = (args: string[]): string[] => sourceFiles(args, CODE).filter((file) => CODE.test(file));

export const readText = (path: string): string => readFileSync(path, 'utf8');

/** True for a file whose first line says that a script wrote it. Its layout is that script's affair. */
export const isGenerated = (path: string): boolean => /^\/[/*].*\bgenerated\b/i.test(readText(path));
