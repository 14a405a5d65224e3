import { commandLine, refuse } from '../support/commandLine';
import { bundle, DEMO_PROGRAM } from './bundle';
import { startPreview } from './server';

const USAGE = `Usage: npm run demo -- [--port NUMBER]

Serves the demo app's pages to a browser on this computer. It is a preview, not a device. Reload to see an edit.
  --port NUMBER  by default, any free one`;

const { values } = commandLine(USAGE, { port: { type: 'string' } });
const port = Number(values.port ?? 0);
if (!Number.isInteger(port) || port < 0 || port > 65535) {
  refuse('--port must be a whole number from 0 to 65535.');
}

/** A fault in the sources shows on the phone's screen, where the developer is looking. */
function script(): Promise<string> {
  return bundle(DEMO_PROGRAM).catch((error: Error) => {
    console.error(error.message);
    return `document.getElementById('crash').textContent = ${JSON.stringify(error.message)};`;
  });
}

const preview = await startPreview(script, port).catch((error: Error) => refuse(`Cannot listen: ${error.message}`));
console.log(`The demo's browser preview is at ${preview.url}\nPress Ctrl+C to stop it.`);
// Exiting, unlike dying of the signal, removes the sandbox.
process.on('SIGINT', () => process.exit()).on('SIGTERM', () => process.exit());
