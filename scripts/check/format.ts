import { writeFileSync } from 'node:fs';
import { commandLine, refuse } from '../support/commandLine';
import { shortPath } from '../support/files';
import { formatted, noFormatter } from './formatter';
import { codeFiles, isGenerated, readText } from './sources';

const USAGE = `Usage: npm run format -- [FILE | FOLDER]...

Formats .ets, .ts and .mjs files in place. With no FILE, formats the whole project.`;

const { positionals } = commandLine(USAGE, {});
if (noFormatter) {
  refuse(`Nothing was formatted: ${noFormatter}.`);
}

for (const file of codeFiles(positionals).filter((path) => !isGenerated(path))) {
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
