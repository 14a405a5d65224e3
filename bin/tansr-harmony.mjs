#!/usr/bin/env node
import { join } from 'node:path';
import { launch } from '../scripts/host/loader/launch.mjs';
import { ROOT, version } from '../scripts/host/loader/packages.mjs';

const COMMANDS = ['chat', 'serve', 'conformance'];
const USAGE = `Usage: tansr-harmony COMMAND [OPTIONS]

  chat [TEXT]   talk to an agent through the HarmonyOS SDK, with no server needed
  serve         run the local service and its developer login, for an app on a phone
  conformance   check what the SDK assumes against a deployment

"tansr-harmony COMMAND --help" lists a command's options.`;

const words = process.argv.slice(2);
const [command, ...args] = words[0] === 'help' ? [...words.slice(1, 2), '--help'] : words;

if (COMMANDS.includes(command)) {
  await launch(join(ROOT, 'scripts', 'host', `${command}.ts`), args);
} else if (command === '--help' || command === '-h') {
  console.log(USAGE);
} else if (command === '--version' || command === '-v') {
  console.log(version());
} else {
  console.error(words.length === 0 ? USAGE : `${JSON.stringify(command)} is not a command.\n\n${USAGE}`);
  process.exitCode = 2;
}
