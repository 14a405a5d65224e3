// Carries one real HTTP request to an in-process transport, and its answer back.
import type { IncomingMessage, ServerResponse } from 'node:http';
import { CancelToken, type HttpTransport } from '@tansr/harmony';

// One byte over the largest cap is enough for the service to refuse the body itself.
const MAX_BODY_BYTES = 88 * 1024 * 1024 + 1;
const SLOW_READER_MS = 10000;

// A web page can reach loopback under a name of its own, or send a request from its own origin.
function isLocal({ headers, socket }: IncomingMessage): boolean {
  const own = ['127.0.0.1', 'localhost', '[::1]'].map((host) => `${host}:${socket.localPort ?? 0}`);
  const host = headers.host?.toLowerCase() ?? '';
  return own.includes(host) && [undefined, `http://${host}`, `https://${host}`].includes(headers.origin);
}

async function bodyOf(request: IncomingMessage): Promise<Uint8Array> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request as AsyncIterable<Buffer>) {
    if (size < MAX_BODY_BYTES) {
      chunks.push(chunk);
      size += chunk.length;
    }
  }
  return Buffer.concat(chunks, Math.min(size, MAX_BODY_BYTES));
}

// Like the real service, it gives up a subscriber that stays behind. A plain answer may be read at any pace.
function dropSlowReader(response: ServerResponse, graceMs: number): () => void {
  let timer: NodeJS.Timeout | undefined;
  const forgive = (): void => {
    clearTimeout(timer);
    timer = undefined;
  };
  response.on('drain', forgive).on('close', forgive);
  return () => {
    if (response.writableNeedDrain) {
      timer ??= setTimeout(() => response.destroy(), graceMs);
    }
  };
}

/** Answers `request` with what `transport` says for the same path at `origin`. A failed transport breaks the socket. */
export async function relay(
  transport: HttpTransport,
  origin: string,
  request: IncomingMessage,
  response: ServerResponse,
  slowReaderMs = SLOW_READER_MS,
): Promise<void> {
  if (!isLocal(request) || request.url?.startsWith('/') !== true) {
    const error = { code: 'forbidden', message: 'Use a loopback host with the port that this service listens on.' };
    response.writeHead(403, { 'content-type': 'application/json' }).end(JSON.stringify({ error }));
    return;
  }
  const gone = new CancelToken();
  let checkReader: (() => void) | undefined;
  response.on('close', () => gone.cancel());
  try {
    const body = await bodyOf(request);
    const headers = new Map(
      Object.entries(request.headersDistinct).map(([name, all]) => [name, all?.join(', ') ?? '']),
    );
    const stream = headers.get('accept') === 'text/event-stream';
    await transport.send(
      { method: request.method ?? 'GET', url: origin + request.url, headers, body, stream },
      {
        onHead: (status, answer) => {
          const events = answer.get('content-type')?.startsWith('text/event-stream');
          checkReader = events ? dropSlowReader(response, slowReaderMs) : undefined;
          response.writeHead(status, Object.fromEntries(answer)).flushHeaders();
        },
        onChunk: (bytes) => {
          response.write(bytes);
          checkReader?.();
        },
      },
      gone,
    );
    response.end();
  } catch {
    // What was written still goes out, so that a cut falls on the byte that was asked for.
    request.socket.destroySoon();
  }
}
