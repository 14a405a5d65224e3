import { writeFileSync } from 'node:fs';
import { commandLine } from '../support/commandLine';
import { shortPath } from '../support/files';
import { formatted } from './formatter';
import { codeFiles, isGenerated, readText } from './sources';

const USAGE = `Usage: npm run format -- [FILE | FOLDER]...

Formats .ets, .ts and .mjs files in place. With no FILE, formats the whole project.`;

for (const file of codeFiles(commandLine(USAGE, {}).positionals).filter((path) => !isGenerated(path))) {
  const text = readText(file);
  try {
    const next = await formatted(file, text);
    if (next !== text) {
      writeFileSync(file, next);
      console.log(shortPath(file));
    }
  } catch (error) {
    console.error(`${shortPath(file)}: ${(error as Error).message}`);
    process.exitCode = 1;
  }
}
