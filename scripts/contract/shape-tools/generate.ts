// Writes the ArkTS of the families named on the command line, or of all.
import { mkdirSync, writeFileSync } from 'node:fs';
import { shapeFiles } from './emit';

for (const [path, text] of await shapeFiles(process.argv.slice(2))) {
  const file = new URL(`../../../${path}`, import.meta.url);
  mkdirSync(new URL('.', file), { recursive: true });
  writeFileSync(file, text);
}
