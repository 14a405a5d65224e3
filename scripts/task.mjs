// Starts one of the project's npm scripts, on a fresh clone too.
import './setup.mjs';
import { join } from 'node:path';
import { launch, returnToCallersFolder, withoutSeparator } from './host/loader/launch.mjs';
import { ROOT } from './host/loader/packages.mjs';

const [script, ...args] = process.argv.slice(2);
returnToCallersFolder();
await launch(join(ROOT, script), withoutSeparator(args));
