// A phone with a disk, a bad network and the local service, on a virtual clock.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { AgentChat, ChatList, RdbChatStore, RefreshingAuthProvider, TansrError } from '@tansr/harmony';
import type { AgentChatOptions, AppContext, ChatRow, HttpTransport, ImageBlock, SendResult } from '@tansr/harmony';
import { FaultyTransport, LocalService, VirtualClock } from '@tansr/harmony-testkit';
import type { AgentTurn, LocalServiceOptions } from '@tansr/harmony-testkit';
import { createContext, moveToBackground, moveToForeground } from '../../scripts/host/kits/ability/context';
import { backgroundDevice } from '../../scripts/host/kits/BackgroundTasksKit';
import { kitsIdle } from '../../scripts/host/kits/later';

export const SEND = 'session.message.send';
export const HISTORY = 'session.history.read';
export const MINUTE = 60000;

/** Answers `x` with `re x`; a prompt that starts with `slow` takes ten seconds. */
export const echo = (turn: AgentTurn) => turn.say(['re ', turn.prompt], turn.prompt.startsWith('slow') ? 5000 : 10);

/** A tool call that takes `ms`. */
export const look = (turn: AgentTurn, ms = 0) =>
  turn.tool({ name: 'Look', run: () => turn.wait(ms).then(() => ({ text: 'found' })) });

/** A picture of about `bytes` Base64 characters, which differs for each `seed`. */
export function photo(seed: number, bytes = 64): ImageBlock {
  const data = Buffer.alloc((bytes / 4) * 3, `photo ${seed} `).toString('base64');
  return { t: 'image', mime: 'image/png', data: `iVBORw0KGgoAAAAN${data}` };
}

export function line(row: ChatRow): string {
  const parts = row.parts.map((part) =>
    part.type === 'text' ? part.text : part.type === 'toolCall' ? `[${part.status}]` : `[${part.type}]`,
  );
  const delivery = row.delivery === undefined || row.delivery === 'accepted' ? '' : ` <${row.delivery}>`;
  const ended = row.ended === undefined || row.ended.outcome === 'completed' ? '' : ` (${row.ended.outcome})`;
  return row.kind === undefined ? parts.join('+') + delivery + ended : `{${row.kind}}`;
}

export const screen = (chat: AgentChat): string => chat.rows.map(line).join(' | ');

export class Phone {
  readonly clock = new VirtualClock({ idle: kitsIdle });
  readonly device = this.clock.device();
  readonly service: LocalService;
  readonly network: FaultyTransport;
  readonly errors: Error[] = [];
  readonly context = this.sandbox as unknown as AppContext;
  private readonly launched: (AgentChat | ChatList)[] = [];
  chat!: AgentChat;

  constructor(
    readonly extra: Partial<AgentChatOptions> = {},
    service: LocalServiceOptions = {},
    readonly sandbox = createContext(),
  ) {
    this.service = new LocalService({ clock: this.clock, script: echo, ...service });
    this.network = new FaultyTransport(this.service, this.clock);
    backgroundDevice.reset(this.clock, [this.device, this.network]);
  }

  static async opened(extra?: Partial<AgentChatOptions>, service?: LocalServiceOptions): Promise<Phone> {
    const phone = new Phone(extra, service);
    await phone.coldStart();
    return phone;
  }

  get id(): string {
    return this.chat.sessionId!;
  }

  get screen(): string {
    return screen(this.chat);
  }

  options(extra: Partial<AgentChatOptions> = {}, user = 'u-alice'): AgentChatOptions {
    const issuer = this.service.issuer(user, 86400000);
    const issue: typeof issuer.issue = (cancel) =>
      this.network.online ? issuer.issue(cancel) : Promise.reject(new Error('The login is out of reach.'));
    return {
      baseUrl: this.service.baseUrl,
      transport: this.network,
      auth: new RefreshingAuthProvider({ issue }, { clock: this.device }),
      endUserId: user,
      store: new RdbChatStore(this.context),
      clock: this.device,
      ...this.extra,
      ...extra,
    };
  }

  /** The network, with a limit on a response that is small enough to reach. */
  cappedAt(mostBytes: number): HttpTransport {
    return {
      send: (request, sink, cancel) => {
        const onChunk = (bytes: Uint8Array): void => {
          if (bytes.length > mostBytes) {
            throw new TansrError('response_too_large', 'The response passed the limit.', 'unknown');
          }
          sink.onChunk(bytes);
        };
        return this.network.send(request, { onHead: (...head) => sink.onHead(...head), onChunk }, cancel);
      },
    };
  }

  launch(extra?: Partial<AgentChatOptions>, user?: string): AgentChat {
    this.chat = new AgentChat(this.options(extra, user));
    this.chat.onError = (error) => this.errors.push(error);
    this.chat.bindLifecycle(this.context);
    this.launched.push(this.chat);
    return this.chat;
  }

  list(extra?: Partial<AgentChatOptions>, user?: string): ChatList {
    const list = new ChatList(this.options(extra, user));
    list.onError = (error) => this.errors.push(error);
    list.bindLifecycle(this.context);
    this.launched.push(list);
    return list;
  }

  async quit(): Promise<void> {
    this.launched.splice(0).forEach((each) => each.dispose());
    await this.wait(1);
  }

  async coldStart(extra?: Partial<AgentChatOptions>): Promise<void> {
    await this.quit();
    await this.run(this.launch(extra).open());
    await this.wait(100);
  }

  run<T>(work: Promise<T>): Promise<T> {
    return this.clock.run(work);
  }

  wait(ms: number): Promise<void> {
    return this.clock.advance(ms);
  }

  send(text: string, images?: ImageBlock[]): Promise<SendResult> {
    return this.run(this.chat.send(text, images));
  }

  /** Sends each message, and waits for its answer. */
  async ask(...texts: string[]): Promise<void> {
    for (const text of texts) {
      await this.send(text);
      await this.quiet();
    }
  }

  async quiet(): Promise<void> {
    await this.wait(100);
    await this.clock.until(() => !this.chat.state.busy && this.chat.state.connection === 'live');
    await this.wait(5000);
  }

  /** The app dies without a last word to the service. */
  async kill(): Promise<void> {
    this.network.online = false;
    await this.quit();
    this.network.online = true;
  }

  /** The user's other device resumes the session if it must, sends a message and waits for the answer. */
  async askElsewhere(sessionId: string, text: string): Promise<void> {
    const { service, clock } = this;
    const tablet = new AgentChat({ baseUrl: service.baseUrl, auth: service.auth(), transport: service, clock });
    await this.run(tablet.openSession(sessionId));
    await this.run(tablet.send(text));
    await clock.until(() => !tablet.state.busy);
    tablet.dispose();
    await this.wait(5000);
  }

  async away(ms: number): Promise<void> {
    moveToBackground(this.sandbox);
    await this.wait(ms);
    moveToForeground(this.sandbox);
    await this.wait(100);
  }

  /** The code that the work fails with. */
  codeOf(work: Promise<unknown>): Promise<string> {
    return this.run(work.then(() => 'no failure').catch((error: TansrError) => error.code));
  }

  /** All the bytes of the app's databases and preferences. */
  files(): Buffer {
    const app = this.sandbox.getApplicationContext();
    const paths = [join(app.databaseDir, 'rdb'), app.preferencesDir].flatMap((folder) => {
      try {
        return readdirSync(folder).map((name) => join(folder, name));
      } catch {
        return [];
      }
    });
    return Buffer.concat(paths.map((path) => readFileSync(path)));
  }
}

export function databaseFile(phone: Phone): string {
  return join(phone.sandbox.getApplicationContext().databaseDir, 'rdb', 'tansr_chats.db');
}

/** For `JSON.stringify`. */
export const errorsAsCodes = (key: string, value: unknown): unknown =>
  key === 'error' ? (value as TansrError).code : value;
