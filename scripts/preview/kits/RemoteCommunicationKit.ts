/** A page may not call other origins, so the server makes each request with the Node stand-in and relays its events. */
import { businessError, strict } from '../../host/kits/strict';
import { fromBase64, KEY_HEADER, RelayEvent, RelayRequest, toBase64 } from '../wire';
import { previewKey } from './hosted';

const CANCELLED = 1007900992;
const CONNECTION_LOST = 1007900056;

type Handlers = Record<string, ((...args: unknown[]) => void) | undefined>;

class Request {
  configuration: { tracing?: { httpEventsHandler?: Handlers } } = {};

  constructor(
    readonly url: string,
    readonly method: string,
    readonly headers: Record<string, string>,
    readonly content?: ArrayBuffer,
  ) {}
}

async function* relay(request: Request, signal: AbortSignal): AsyncGenerator<RelayEvent, void, undefined> {
  const sent: RelayRequest = { ...request, content: request.content && toBase64(new Uint8Array(request.content)) };
  const headers = { [KEY_HEADER]: previewKey };
  const { body } = await fetch('/relay', { method: 'POST', headers, body: JSON.stringify(sent), signal });
  const reader = (body as ReadableStream<Uint8Array>).pipeThrough(new TextDecoderStream()).getReader();
  let rest = '';
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    const lines = (rest + piece.value).split('\n');
    rest = lines.pop() ?? '';
    yield* lines.map((line) => JSON.parse(line) as RelayEvent);
  }
}

class Session {
  private readonly running = new Map<Request, AbortController>();

  async fetch(request: Request): Promise<object> {
    const handlers = request.configuration.tracing?.httpEventsHandler ?? {};
    const abort = new AbortController();
    let code = CONNECTION_LOST;
    this.running.set(request, abort);
    try {
      for await (const event of relay(request, abort.signal)) {
        if ('response' in event) return event.response;
        if ('error' in event) code = event.error;
        else if ('data' in event) handlers.onDataReceive?.(fromBase64(event.data).buffer);
        else handlers[event.call]?.(...event.args);
      }
    } catch {
      code = abort.signal.aborted ? CANCELLED : code;
    } finally {
      this.running.delete(request);
    }
    throw businessError(code, 'The transfer failed.');
  }

  cancel(request: Request): void {
    this.running.get(request)?.abort();
  }

  close(): void {
    this.running.forEach((abort) => abort.abort());
  }
}

export const rcp = strict('rcp', { Request, createSession: () => new Session() });
