import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import type * as Http from 'node:http';
import type * as Https from 'node:https';
import { createRequire } from 'node:module';
import type { AddressInfo } from 'node:net';
import type { HttpTransport } from '@tansr/harmony';
import { LocalService, type LocalServiceOptions } from '@tansr/harmony-testkit';
import { createAuthority, issueCertificate, type KeyPair } from '../certificates';
import { relay } from './relay';

// Importing node:http as a module touches WebAssembly, which --jitless lacks.
const require = createRequire(import.meta.url);

export interface ServerOptions extends LocalServiceOptions {
  /** Serves this one, instead of a new service made from the other options. */
  service?: LocalService;
  /** Stands between the sockets and the service: a `FaultyTransport` around it, for one. */
  transport?: HttpTransport;
  /** Also listens for HTTPS, and makes media links point there. True makes a certificate. */
  tls?: boolean | KeyPair;
  /** How long a subscriber may stay behind before it is disconnected; 10 s by default. */
  slowReaderMs?: number;
  /** Each is 0 by default, which takes a free port. */
  port?: number;
  loginPort?: number;
  securePort?: number;
}

export interface RunningServer {
  service: LocalService;
  url: string;
  loginUrl: string;
  /** Empty without `tls`. */
  secureUrl: string;
  /** What a client must trust, if the certificate was made here. */
  certificateAuthorityPem: string;
  /** Breaks every socket, idle ones too, and goes on listening. */
  dropConnections: () => void;
  /** Stops listening and disposes of the service. */
  close: () => Promise<void>;
}

/** Puts the local service behind real sockets, on loopback only. */
export async function startServer(options: ServerOptions = {}): Promise<RunningServer> {
  const service = options.service ?? new LocalService({ secret: randomUUID(), ...options });
  const authority = options.tls === true ? await createAuthority() : undefined;
  const certificate = authority ? await issueCertificate(authority) : typeof options.tls === 'object' && options.tls;
  const servers: Http.Server[] = [];
  const dropConnections = (): void => servers.forEach((server) => server.closeAllConnections());
  const close = async (): Promise<void> => {
    service.dispose();
    const closing = servers.map((server) => new Promise((resolve) => server.close(resolve)));
    dropConnections();
    await Promise.all(closing);
  };
  const listen = async (origin: string, port = 0, tls?: KeyPair): Promise<string> => {
    const listener: Http.RequestListener = (request, response) =>
      void relay(options.transport ?? service, origin, request, response, options.slowReaderMs);
    const server = tls
      ? (require('node:https') as typeof Https).createServer({ ...tls, noDelay: true }, listener)
      : (require('node:http') as typeof Http).createServer(listener);
    servers.push(server);
    await once(server.listen(port, '127.0.0.1'), 'listening');
    return `${tls ? 'https' : 'http'}://127.0.0.1:${(server.address() as AddressInfo).port}`;
  };
  try {
    const url = await listen(service.baseUrl, options.port);
    const loginUrl = await listen(service.loginUrl, options.loginPort);
    const secureUrl = certificate ? await listen(service.baseUrl, options.securePort, certificate) : '';
    service.mediaUrl = secureUrl || service.mediaUrl;
    const certificateAuthorityPem = authority?.cert ?? '';
    return { service, url, loginUrl, secureUrl, certificateAuthorityPem, dropConnections, close };
  } catch (error) {
    await close();
    throw error;
  }
}
