// A terminal chat on AgentChat: the library as an app uses it, over real sockets.
import { readFileSync } from 'node:fs';
import { constants } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { AgentChat, NativeHttpTransport, RdbChatStore, StaticAuthProvider, type TansrError } from '@tansr/harmony';
import { commandLine } from '../support/commandLine';
import { COMMANDS, Dialogue } from './chat/dialogue';
import { atFixedAddress, startLocalService } from './chat/localService';
import { oneLine, Printer } from './chat/printer';
import { loadTools } from './chat/tools';
import { createContext } from './kits/ability/context';
import { kitsIdle } from './kits/later';
import { huksControl } from './kits/UniversalKeystoreKit';
import { chooseAgent, MODEL_HELP, MODEL_OPTIONS } from './model/options';
import { DataFolder } from './serve/DataFolder';

const HELP = `Usage: tansr-harmony chat [options] [message]
       npm start -- [options] [message]

With a message, prints the answer and exits. Without one, chats on standard input.
By default it talks to the local service, whose agent is scripted, on a free loopback port.

Options:
${MODEL_HELP}
  --tools FILE          give the agent the tools that this .ets or .ts file exports; may be repeated
  --data FOLDER         keep the conversation there, and go on with it at the next run
  --url URL             a session service instead; its token comes from TANSR_TOKEN
  --user ID             that token's end user, whom --data needs there
  --session ID          continue one of your sessions there
  --ca FILE             trust this PEM bundle in place of the system's roots
  --allow-private-http  allow cleartext HTTP to a private address
  --no-thinking         hide the model's reasoning
  -h, --help            show this text

Commands:
${COMMANDS}

A tool runs only if you answer "y". The exit code is 1 after a failure or a cut-off answer, and 2 for bad usage.`;

const OPTIONS = {
  ...MODEL_OPTIONS,
  tools: { type: 'string', multiple: true },
  data: { type: 'string' },
  user: { type: 'string' },
  url: { type: 'string' },
  session: { type: 'string' },
  ca: { type: 'string' },
  'allow-private-http': { type: 'boolean' },
  'no-thinking': { type: 'boolean' },
} as const;
const CLOSE_WAIT_MS = 3000;
const UNREADABLE = ['store_damaged', 'key_missing', 'key_mismatch'];

const printer = new Printer(process.stdout, process.stderr);

function stop(code: number, message: string): never {
  printer.note(message);
  process.exit(code);
}

function describe(error: unknown): string {
  const { code, message } = error as TansrError;
  return oneLine(code === undefined || message.includes(code) ? message : `${message} (${code})`, Infinity);
}

async function orUsageError<T>(step: () => T | Promise<T>): Promise<T> {
  try {
    return await step();
  } catch (error) {
    return stop(2, describe(error));
  }
}

const { values, positionals } = commandLine(HELP, OPTIONS);
const message = positionals.length > 0 ? positionals.join(' ') : undefined;
const token = process.env.TANSR_TOKEN?.trim() ?? '';
const agent = await orUsageError(() => chooseAgent(values));
if (message?.trim() === '') {
  stop(2, 'The message is blank. Give some text, or none to chat.');
} else if (values.url !== undefined && agent.model) {
  stop(2, 'Choose one: the service at --url has its own model, and --model is for the local service.');
} else if (values.url !== undefined && token === '') {
  stop(2, '--url needs an access token in the environment variable TANSR_TOKEN.');
} else if (values.url === undefined && values.data === undefined && values.session !== undefined) {
  stop(2, '--session needs --url or --data: the local service starts empty each time.');
} else if (values.url !== undefined && values.data !== undefined && values.user === undefined) {
  stop(2, "--data with --url needs --user ID, the token's end user: a store keeps each user apart.");
}

const data = await orUsageError(() => (values.data === undefined ? undefined : new DataFolder(values.data)));
const context = createContext(data && join(data.path, 'app'));
huksControl.directory = join(context.filesDir, 'keys');
const tools = await orUsageError(() => loadTools(values.tools ?? [], context));
const server = values.url === undefined ? await orUsageError(() => startLocalService(agent, data)) : undefined;
if (server !== undefined) {
  printer.note(`Local service at ${server.url}, with ${agent.description}.`, '2');
}
if (tools.length > 0) {
  const caveat =
    server !== undefined && !agent.model
      ? ' The scripted agent does not choose among them: add --model-url and --model.'
      : '';
  printer.note(`Tools: ${tools.map(({ declaration }) => declaration.name).join(', ')}.${caveat}`, '2');
}
printer.showsUsage = agent.model !== undefined;

const chat = await orUsageError(() => {
  const transport = new NativeHttpTransport({
    allowPrivateNetworkHttp: values['allow-private-http'],
    certificateAuthorityPem: values.ca && readFileSync(values.ca, 'utf8'),
  });
  const endUserId = values.user?.trim() ?? (server && 'u-alice');
  return new AgentChat({
    endUserId,
    store:
      endUserId === undefined
        ? undefined
        : new RdbChatStore(context as unknown as ConstructorParameters<typeof RdbChatStore>[0]),
    baseUrl: server?.service.baseUrl ?? values.url ?? '',
    auth: server?.service.auth(endUserId) ?? StaticAuthProvider.bearer(token),
    transport: server ? atFixedAddress(transport, server) : transport,
    thinkingMode: values['no-thinking'] === true ? 'off' : 'stream',
    tools,
  });
});

const person = process.stdin.isTTY && process.stdout.isTTY;
// With a message and no person, standard input may be a pipe that never ends, so it is left alone.
const input =
  message === undefined || person ? createInterface(process.stdin, person ? process.stdout : undefined) : undefined;
const prompt = (text: string): void => {
  printer.endLine();
  input?.setPrompt(text);
  input?.prompt();
};
const dialogue = new Dialogue(chat, printer, person ? prompt : undefined);
input?.on('line', (line) => dialogue.type(line)).on('close', () => dialogue.end());
input?.on('SIGINT', () =>
  chat.state.busy && chat.state.connection === 'live' ? void chat.interrupt() : void leave(130),
);
if (input === undefined) {
  dialogue.end();
}
// Dying of a signal would lose the running turn and leave the session active. In a pipeline, Ctrl+C is a signal.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
  process.on(signal, () => void leave(128 + constants.signals[signal]));
}
// The same goes for the launcher's exit when a reader such as `head` has seen enough.
for (const output of [process.stdout, process.stderr]) {
  output.removeAllListeners('error').on('error', () => void leave(141));
}

const briefly = (work: Promise<unknown>) =>
  Promise.race([work.catch(() => {}), new Promise((done) => setTimeout(done, CLOSE_WAIT_MS))]);

let leaving: Promise<never> | undefined;

/** The first reason to leave gives the exit code. */
function leave(code: number): Promise<never> {
  return (leaving ??= tidyAndExit(code));
}

async function tidyAndExit(code: number): Promise<never> {
  const { sessionId } = chat;
  const closes = server === undefined && sessionId !== undefined && sessionId !== values.session;
  chat.onChange = undefined;
  printer.endLine();
  // The answer would end with its session anyway, and this way the store learns how.
  if (data !== undefined && chat.state.busy && (closes || server !== undefined)) {
    await briefly(Promise.all([new Promise((ended) => (chat.onTurnEnd = ended)), chat.interrupt()]));
  }
  chat.dispose();
  // A user may hold only a few active sessions. The service keeps the history of a closed one.
  if (closes) {
    printer.note(`Continue with ${data ? 'the same --data' : `--session ${oneLine(sessionId)}`}`, '2');
    await briefly(chat.client.closeSession(sessionId));
  }
  await kitsIdle();
  await server?.close();
  await Promise.all([process.stdout, process.stderr].map((stream) => new Promise((done) => stream.write('', done))));
  return process.exit(code);
}

try {
  await (values.session === undefined ? chat.open() : chat.openSession(values.session));
  printer.showsUser = false;
  if (message === undefined && person) {
    printer.line(
      `${server === undefined || agent.model ? '' : 'Try "Where is order DEMO-001?". '}/help lists the commands.`,
      '2',
    );
  }
  await (message === undefined ? dialogue.converse() : dialogue.ask(message));
  await leave(dialogue.faulted && (message !== undefined || !person) ? 1 : 0);
} catch (error) {
  await leaving;
  printer.note(describe(error));
  if (data !== undefined && UNREADABLE.includes((error as TansrError).code)) {
    printer.note('The stored chat is left as it is. To start anew, give --data another folder.');
  }
  await leave(1);
}
