// Writes the ArkTS that is generated from the contract table.
import { writeFileSync } from 'node:fs';
import { generatedFiles } from './files';

for (const [path, text] of await generatedFiles()) writeFileSync(new URL(`../../${path}`, import.meta.url), text);
