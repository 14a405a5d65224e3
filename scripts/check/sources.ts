import { readFileSync } from 'node:fs';
import { filesNamed, filesUnder, ROOT, shortPath } from '../support/files';

const CODE = /\.(ets|ts|mjs)$/;

/** The files that a command line names, or else the project's. Its fixtures are bad on purpose: they must be named. */
export function sourceFiles(args: string[], pattern: RegExp): string[] {
  const files = args.length === 0 ? filesUnder(ROOT).filter((file) => pattern.test(file)) : filesNamed(args, pattern);
  const withFixtures = args.some((arg) => arg.includes('fixtures'));
  return files.filter((file) => withFixtures || !/^test\/.*\/fixtures\//.test(shortPath(file)));
}

export const codeFiles = (args: string[]): string[] => sourceFiles(args, CODE).filter((file) => CODE.test(file));

export const readText = (path: string): string => readFileSync(path, 'utf8');

/** True for a file whose first line says that a script wrote it. Its layout is that script's affair. */
export const isGenerated = (path: string): boolean => /^\/[/*].*\bgenerated\b/i.test(readText(path));
