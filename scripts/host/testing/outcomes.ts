import { appendFileSync, readFileSync } from 'node:fs';

/** Names the file to which a test process appends its outcomes, so that they survive a crash and are not its output. */
export const OUTCOMES_VARIABLE = 'TANSR_TEST_OUTCOMES';

export interface Outcome {
  status: 'passed' | 'failed' | 'skipped';
  name: string;
  detail?: string;
}

const FINISHED = '"finished"';

function append(line: string): void {
  appendFileSync(process.env[OUTCOMES_VARIABLE] ?? '', `${line}\n`);
}

export function record(outcome: Outcome): void {
  append(JSON.stringify(outcome));
}

/** Says that every test has had its turn. Without it, code that exits with 0 would hide the tests after it. */
export function recordFinished(): void {
  append(FINISHED);
}

export function readOutcomes(path: string): { outcomes: Outcome[]; finished: boolean } {
  const lines = readFileSync(path, 'utf8').split('\n').slice(0, -1);
  const outcomes = lines.filter((line) => line !== FINISHED).map((line) => JSON.parse(line) as Outcome);
  return { outcomes, finished: lines.includes(FINISHED) };
}
