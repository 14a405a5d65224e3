import { appendFileSync, readFileSync } from 'node:fs';

/** Names the file to which a test process appends its outcomes, so that they survive a crash and are not its output. */
export const OUTCOMES_VARIABLE = 'TANSR_TEST_OUTCOMES';

export interface Outcome {
  status: 'passed' | 'failed' | 'skipped';
  name: string;
  detail?: string;
}

export function record(outcome: Outcome): void {
  appendFileSync(process.env[OUTCOMES_VARIABLE] ?? '', `${JSON.stringify(outcome)}\n`);
}

export function readOutcomes(path: string): Outcome[] {
  const lines = readFileSync(path, 'utf8').split('\n').slice(0, -1);
  return lines.map((line) => JSON.parse(line) as Outcome);
}
