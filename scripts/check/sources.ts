import { readFileSync } from 'node:fs';
import { filesNamed, filesUnder, ROOT, shortPath } from '../support/files';

const CODE = /\.(ets|ts|mjs)$/;

/** The code files that a command line names, or all of the project's. Fixtures, being bad, must be asked for. */
export function codeFiles(args: string[]): string[] {
  const files = args.length === 0 ? filesUnder(ROOT) : filesNamed(args, CODE);
  const withFixtures = args.some((arg) => arg.includes('fixtures'));
  return files.filter((file) => CODE.test(file) && (withFixtures || !shortPath(file).includes('/fixtures/')));
}

export const readText = (path: string): string => readFileSync(path, 'utf8');

/** True for a file whose first line says that a script wrote it. Its layout is that script's affair. */
export const isGenerated = (path: string): boolean => /^\/[/*].*\bgenerated\b/i.test(readText(path));
