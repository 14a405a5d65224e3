// The test runner: hypium suites and Node tests, one process a file, on every core.
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { filesNamed, filesUnder, MODULES, ROOT, shortPath } from '../support/files';
import { runFile } from './testing/runFile';

const TEST_FILE = /(?<!\.device|[\\/]List)\.(test|browser)\.e?ts$/;
const MAX_OUTPUT_CHARS = 8000;

const args = process.argv.slice(2);
const verbose = args.includes('--verbose');
const named = args.filter((arg) => arg !== '--verbose' && arg !== '--demo');

function findFiles(): string[] {
  if (named.length > 0) {
    return filesNamed(named, TEST_FILE);
  }
  // Node tests are the slowest, so they start first.
  const folders = ['test', ...MODULES.map((module) => join(module, 'src', 'ohosTest'))];
  return folders
    .flatMap((folder) => filesUnder(join(ROOT, folder)))
    .filter((file) => TEST_FILE.test(file) && shortPath(file).startsWith('test/demo/') === args.includes('--demo'));
}

const indent = (text: string): string => text.trimEnd().replace(/^/gm, '    ');
const counts = { passed: 0, failed: 0, skipped: 0 };
const queue = findFiles();

async function work(): Promise<void> {
  for (let file = queue.shift(); file !== undefined; file = queue.shift()) {
    const startedMs = performance.now();
    const { outcomes, output } = await runFile(file);
    for (const { status, name, detail } of outcomes) {
      counts[status]++;
      if (status === 'failed') {
        console.log(
          `FAIL ${shortPath(file)}: ${name}${detail ? `\n${indent(detail.slice(0, MAX_OUTPUT_CHARS))}` : ''}`,
        );
      } else if (status === 'skipped') {
        console.log(`SKIP ${shortPath(file)}: ${name}${detail ? ` (${detail})` : ''}`);
      }
    }
    if (verbose) {
      console.log(`${shortPath(file)}: ${outcomes.length} in ${((performance.now() - startedMs) / 1000).toFixed(1)} s`);
    }
    if (output.trim() !== '' && (verbose || outcomes.some((outcome) => outcome.status === 'failed'))) {
      console.log(`  Output of ${shortPath(file)}:\n${indent(output.slice(-MAX_OUTPUT_CHARS))}`);
    }
  }
}

await Promise.all(Array.from({ length: availableParallelism() }, work));
if (counts.skipped > 0) {
  console.log(`${counts.skipped} skipped`);
}
console.log(`${counts.passed} passed, ${counts.failed} failed`);
process.exitCode = counts.failed === 0 && counts.passed > 0 ? 0 : 1;
