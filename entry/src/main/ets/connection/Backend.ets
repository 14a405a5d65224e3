import {
  CancelToken,
  ChatStore,
  Clock,
  HttpTransport,
  JsonNode,
  MemoryChatStore,
  NativeHttpOptions,
} from '@tansr/harmony';
import { NativeHttpTransport, RefreshingAuthProvider, Sdk2Scope, systemClock } from '@tansr/harmony';
import { LocalArchive, LocalService } from '@tansr/harmony-testkit';
import { DeveloperLogin } from './DeveloperLogin';
import { addressOf, Settings } from './Settings';

/** A service with a signed-in user. */
export interface Backend {
  /** True for the built-in service, whose agent follows a script. */
  scripted: boolean;
  baseUrl: string;
  transport: HttpTransport;
  auth: RefreshingAuthProvider;
  /** Whose SDK 2.0 data this is, if the login says. */
  scope: () => Sdk2Scope | undefined;
  /** Where the id of the open session, and each session's archive switch, are kept. */
  store: ChatStore;
  clock: Clock;
  release: () => void;
}

/** The service and the user together, as JSON so that no name can pose as another's. */
export function ownerOf(backend: Backend): string {
  return JSON.stringify([backend.baseUrl, backend.auth.endUserId]);
}

/** Time and HTTP, which tests replace. */
export interface Network {
  clock: Clock;
  transport: (options: NativeHttpOptions) => HttpTransport;
}

export const systemNetwork: Network = {
  clock: systemClock,
  transport: (options: NativeHttpOptions): HttpTransport => new NativeHttpTransport(options),
};

const GUEST = 'guest';

/** The testkit's service, inside this app. It forgets its sessions when the app ends, so no id is stored for it. */
export function builtInBackend(clock: Clock): Backend {
  const service = new LocalService({
    clock: clock,
    record: false,
    limits: { paceMs: 30, sessionsPerUser: 200 },
    extensions: [new LocalArchive()],
  });
  return {
    scripted: true,
    baseUrl: service.baseUrl,
    transport: service,
    auth: new RefreshingAuthProvider(service.issuer(GUEST), { endUserId: GUEST, clock: clock }),
    scope: () => JsonNode.from(service.scopeOf(GUEST)).as<Sdk2Scope>(),
    store: new MemoryChatStore(),
    clock: clock,
    release: () => service.dispose(),
  };
}

export async function signIn(
  settings: Settings,
  username: string,
  password: string,
  store: ChatStore,
  network: Network,
  cancel: CancelToken,
): Promise<Backend> {
  const baseUrl = addressOf(settings.serviceAddress);
  const transport = network.transport({
    allowPrivateNetworkHttp: settings.allowPrivateHttp,
    certificateAuthorityPem: settings.authorityPem.trim() === '' ? undefined : settings.authorityPem,
  });
  const login = await DeveloperLogin.signIn(transport, addressOf(settings.loginAddress), username, password, cancel);
  return {
    scripted: false,
    baseUrl: baseUrl,
    transport: transport,
    auth: new RefreshingAuthProvider(login, { endUserId: login.endUserId, clock: network.clock }),
    scope: () => login.scope,
    store: store,
    clock: network.clock,
    release: () => {},
  };
}
