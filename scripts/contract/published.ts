// Finds the contract files that Tansr publishes, which this repository does not carry.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const folder = process.env.TANSR_CONTRACT_DIR ?? fileURLToPath(new URL('../../../shared/contract', import.meta.url));

export function hasContract(): boolean {
  return existsSync(join(folder, 'vendor'));
}

export function readContract<T>(file: string): T {
  return JSON.parse(readFileSync(join(folder, file), 'utf8')) as T;
}
