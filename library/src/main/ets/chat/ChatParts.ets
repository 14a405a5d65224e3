// The options of a chat or a list, checked, and the client that is made from them.
import { RefreshingAuthProvider } from '../auth/RefreshingAuthProvider';
import { checkOptionalFlag, checkOptionalInteger, checkOptionalText, demand } from '../base/Demand';
import { ErrorHook } from '../base/Hooks';
import { HttpTransport } from '../http/HttpTransport';
import { NativeHttpTransport } from '../http/NativeHttpTransport';
import { JsonNode } from '../json/JsonNode';
import { Tool } from '../session/bridges/Tool';
import { CreateSessionOptions } from '../session/client/RequestTypes';
import { TansrAgentClient } from '../session/client/TansrAgentClient';
import { checkToolDeclarations } from '../session/client/ToolDeclarations';
import { ChatCompanion } from '../session/Companion';
import { Settings } from '../session/SessionOptions';
import { SessionView } from '../view/SessionView';
import { TextMode, ThinkingMode } from '../view/ViewTypes';
import { AgentChatOptions } from './ChatOptions';
import { ChatStore, MemoryChatStore } from './store/ChatStore';
import { RdbChatStore } from './store/RdbChatStore';
import { rowStores } from './store/rowStores';

const UPDATE_MS = 50;

export function checkCreateOptions(create: CreateSessionOptions | undefined): void {
  demand(create?.prompt === undefined, 'A chat takes no prompt when it creates a session. Call send().');
  demand(create?.resume === undefined, 'A chat takes no resume when it creates a session. Call openSession().');
  demand(create?.clientTools === undefined, 'A chat declares its tools itself. Pass them as `tools`.');
}

function checkOptions(options: AgentChatOptions): void {
  demand(typeof options?.auth?.headers === 'function', 'auth must be an AuthProvider, such as RefreshingAuthProvider.');
  const store = options.store;
  demand(
    store === undefined ||
      rowStores.has(store) ||
      (typeof (store as ChatStore)?.read === 'function' && typeof (store as ChatStore).write === 'function'),
    'store must be an RdbChatStore, or a ChatStore with read and write.',
  );
  demand(
    store === undefined || options.endUserId !== undefined || options.auth instanceof RefreshingAuthProvider,
    'A store keeps each user apart, so give endUserId, or use a RefreshingAuthProvider.',
  );
  checkOptionalText(options.endUserId, 'endUserId');
  checkOptionalText(options.name, 'name', 1, 128);
  checkOptionalInteger(options.updateMs, 'updateMs', 0);
  checkOptionalInteger(options.pageSize, 'pageSize', 1);
  checkOptionalInteger(options.queueMs, 'queueMs', 0);
  checkOptionalInteger(options.editableTurns, 'editableTurns', 0);
  checkOptionalFlag(options.finishInBackground, 'finishInBackground');
  checkCreateOptions(options.create);
  checkToolDeclarations((options.tools ?? []).map((tool: Tool) => tool.declaration));
}

export class ChatParts {
  readonly options: AgentChatOptions;
  readonly transport: HttpTransport;
  readonly client: TansrAgentClient;
  readonly settings: Settings;
  readonly store: RdbChatStore | ChatStore;
  readonly updateMs: number;
  readonly pageSize: number;
  readonly queueMs: number;
  textMode: TextMode = 'stream';
  thinkingMode: ThinkingMode = 'stream';
  companions: ChatCompanion[] = [];

  /** `pageSize` and `queueMs` are the defaults. Throws `validation_failed` for a bad option. */
  constructor(options: AgentChatOptions, onError: ErrorHook, pageSize: number, queueMs: number) {
    checkOptions(options);
    this.options = options;
    this.transport = options.transport ?? new NativeHttpTransport();
    this.client = new TansrAgentClient(options.baseUrl, this.transport, options.auth, {
      family: options.family,
      clock: options.clock,
      onDiagnostic: options.onDiagnostic,
      onError,
    });
    this.settings = new Settings(options.session ?? {}, this.client.api.clock, options.maxFrameChars);
    this.store = options.store ?? new MemoryChatStore();
    this.updateMs = options.updateMs ?? UPDATE_MS;
    this.pageSize = options.pageSize ?? pageSize;
    this.queueMs = options.queueMs ?? queueMs;
    this.setModes(options.textMode ?? 'stream', options.thinkingMode ?? 'stream');
  }

  /** The app's, and those of its companions. */
  get tools(): Tool[] {
    return (this.options.tools ?? []).concat(...this.companions.map((each: ChatCompanion): Tool[] => each.tools ?? []));
  }

  setModes(textMode: TextMode, thinkingMode: ThinkingMode): void {
    // A view refuses a bad mode.
    new SessionView().setDelivery(textMode, thinkingMode);
    this.textMode = textMode;
    this.thinkingMode = thinkingMode;
  }

  /** What a session of this chat is created with. `key` makes a second request the same one. */
  createOptions(given: CreateSessionOptions | undefined, key: string): CreateSessionOptions {
    const options = this.options;
    const settings: CreateSessionOptions = given ?? options.create ?? {};
    const create = JsonNode.from(settings).as<CreateSessionOptions>();
    if (this.tools.length > 0) {
      create.clientTools = this.tools.map((tool: Tool) => tool.declaration);
    }
    if (options.endUserId !== undefined) {
      // The service refuses a credential of anyone else, whose session would be saved under this user.
      create.endUser = { id: options.endUserId };
    }
    if (options.family === 'sdk2-offload-v1') {
      create.requestId = create.requestId ?? key;
    }
    return create;
  }
}
