// The test runner: hypium suites and Node tests, one process a file, on every core.
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { commandLine } from '../support/commandLine';
import { filesNamed, filesUnder, MODULES, ROOT, shortPath } from '../support/files';
import { type FileResult, runFile } from './testing/runFile';

const USAGE = `Usage: npm test -- [--verbose] [FILE | FOLDER]...

Runs hypium suites (*.test.ets) and Node tests (*.test.ts), and prints what fails or is skipped. With no FILE, runs all
but those of a device (*.device.test.ets), the browser (npm run test:demo) and the packages (npm run test:package).
  --verbose  also print each file's time and output`;

const TEST_FILE = /(?<!\.device|[\\/]List)\.(test|browser)\.e?ts$/;
const GROUP = /^test\/(demo|package)\//;
const MAX_OUTPUT_CHARS = 8000;

const { values, positionals } = commandLine(USAGE, {
  verbose: { type: 'boolean' },
  group: { type: 'string' },
});

function findFiles(): string[] {
  if (positionals.length > 0) {
    return filesNamed(positionals, TEST_FILE);
  }
  // Node tests are the slowest, so they start first.
  const folders = ['test', ...MODULES.map((module) => join(module, 'src', 'ohosTest'))];
  return folders
    .flatMap((folder) => filesUnder(join(ROOT, folder)))
    .filter((file) => !shortPath(file).includes('/fixtures/'))
    .filter((file) => TEST_FILE.test(file) && GROUP.exec(shortPath(file))?.[1] === values.group);
}

const indent = (text: string): string => text.trimEnd().replace(/^/gm, '    ');

function print(name: string, { outcomes, output, seconds }: FileResult): void {
  for (const { status, name: test, detail } of outcomes) {
    if (status === 'failed') {
      console.log(`FAIL ${name}: ${test}${detail ? `\n${indent(detail.slice(0, MAX_OUTPUT_CHARS))}` : ''}`);
    } else if (status === 'skipped') {
      console.log(`SKIP ${name}: ${test}${detail ? ` (${detail})` : ''}`);
    }
  }
  if (values.verbose) {
    console.log(`${name}: ${outcomes.length} in ${seconds.toFixed(1)} s`);
  }
  if (output.trim() !== '' && (values.verbose || outcomes.some(({ status }) => status === 'failed'))) {
    console.log(`  Output of ${name}:\n${indent(output.slice(-MAX_OUTPUT_CHARS))}`);
  }
}

const counts = { passed: 0, failed: 0, skipped: 0 };
const queue = findFiles();

async function work(): Promise<void> {
  for (let file = queue.shift(); file !== undefined; file = queue.shift()) {
    const result = await runFile(file);
    result.outcomes.forEach(({ status }) => counts[status]++);
    print(shortPath(file), result);
  }
}

await Promise.all(Array.from({ length: availableParallelism() }, work));
if (counts.skipped > 0) {
  console.log(`${counts.skipped} skipped`);
}
console.log(`${counts.passed} passed, ${counts.failed} failed`);
process.exitCode = counts.failed === 0 && counts.passed > 0 ? 0 : 1;
