// Writes the ArkTS that is generated from the contract table.
import { writeFileSync } from 'node:fs';
import { apiFiles } from './api';

for (const [path, text] of apiFiles()) writeFileSync(new URL(`../../${path}`, import.meta.url), text);
