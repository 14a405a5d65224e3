// The local service and the developer login on loopback, for a phone, an emulator or another program.
import { randomBytes } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { LocalArchive, LocalExecution, LocalTerminal } from '@tansr/harmony-testkit';
import { commandLine, refuse } from '../support/commandLine';
import { readScript, readSwitches, wholeNumber } from './serve/arguments';
import { startServer, type RunningServer, type ServerOptions } from './serve/startServer';

const USAGE = `Usage: tansr-harmony serve [options]

Runs the session service with a scripted agent and SDK 2.0, and the developer login, on 127.0.0.1. It calls no model
and keeps nothing when it stops.

  --port N              the API (8788); 0 takes a free port
  --login-port N        the developer login (8787)
  --secure-port N       the API and the media links over HTTPS (8789)
  --cert FILE           a PEM certificate for that port; by default one is made, with its own authority
  --key FILE            its private key
  --access-seconds N    how long a login's access token lasts, 1 to 3600 (300)
  --pace N              milliseconds between the agent's deltas (15)
  --script FILE         an .ets or .ts file whose default export is an AgentScript
  --switch NAME=VALUE   sets one of the service's switches; may be repeated

  TANSR_DEMO_PASSWORD   the password of the users demo and guest; by default one is made
  TANSR_TOKEN           a bearer token to accept for u-alice; by default one is made`;

const text = { type: 'string' } as const;
const { values, positionals } = commandLine(USAGE, {
  port: text,
  'login-port': text,
  'secure-port': text,
  cert: text,
  key: text,
  'access-seconds': text,
  pace: text,
  script: text,
  switch: { type: 'string', multiple: true },
});
if (positionals.length > 0) refuse(`serve takes only options.\n\n${USAGE}`);
if ((values.cert === undefined) !== (values.key === undefined)) refuse('--cert and --key go together.');

const pem = (path: string): string => readFileSync(path, 'utf8');
const accessSeconds = wholeNumber('access-seconds', values['access-seconds'] ?? '300', 1, 3600);
const givenPassword = process.env.TANSR_DEMO_PASSWORD || undefined;
const givenToken = process.env.TANSR_TOKEN?.trim().replace(/^bearer\s+/i, '') || undefined;
if (givenToken !== undefined && !/^[\x21-\x7e]{1,8185}$/.test(givenToken)) {
  refuse('TANSR_TOKEN must be printable ASCII without spaces.');
}

async function start(): Promise<RunningServer> {
  const execution = new LocalExecution();
  try {
    const options: ServerOptions = {
      port: wholeNumber('port', values.port ?? '8788', 0, 65535),
      loginPort: wholeNumber('login-port', values['login-port'] ?? '8787', 0, 65535),
      securePort: wholeNumber('secure-port', values['secure-port'] ?? '8789', 0, 65535),
      tls: values.cert && values.key ? { cert: pem(values.cert), key: pem(values.key) } : true,
      limits: { paceMs: wholeNumber('pace', values.pace ?? '15', 0, 60000) },
      switches: readSwitches(values.switch ?? []),
      script: values.script === undefined ? undefined : await readScript(values.script),
      extensions: [execution, new LocalArchive(), new LocalTerminal(execution)],
      record: false,
    };
    return await startServer(options);
  } catch (error) {
    const { code, port, message } = error as NodeJS.ErrnoException & { port?: number };
    const taken = `Port ${port ?? 0} is in use. Choose another with --port, --login-port or --secure-port.`;
    return refuse(code === 'EADDRINUSE' ? taken : `The service could not start: ${message}`);
  }
}

function saveCertificate(certificate: string): string {
  const folder = mkdtempSync(join(tmpdir(), 'tansr-serve-'));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  writeFileSync(join(folder, 'ca.pem'), certificate);
  return join(folder, 'ca.pem');
}

const server = await start();
const password = givenPassword ?? randomBytes(6).toString('hex');
const token = server.service.token('u-alice', undefined, givenToken);
server.service.login.accessMs = accessSeconds * 1000;
server.service.login.accounts = [
  { username: 'demo', password, endUserId: 'u-alice' },
  { username: 'guest', password, endUserId: 'u-bob' },
];
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => void server.close());

const ports = [server.url, server.loginUrl, server.secureUrl].map((url) => new URL(url).port);
console.log(`The local service is running, with a scripted agent.

  API          ${server.url}
  Login        ${server.loginUrl}
  HTTPS        ${server.secureUrl}
  Certificate  ${values.cert ?? saveCertificate(server.certificateAuthorityPem)}
  Users        demo (u-alice), guest (u-bob)
  Password     ${givenPassword === undefined ? password : 'as in TANSR_DEMO_PASSWORD'}
  Token        ${givenToken === undefined ? token : 'as in TANSR_TOKEN'}

For a phone or an emulator, forward each port under its own number:

${ports.map((port) => `  hdc rport tcp:${port} tcp:${port}`).join('\n')}

Ctrl+C stops it.`);
