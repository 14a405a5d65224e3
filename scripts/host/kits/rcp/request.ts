import { businessError } from '../strict';
import { habits } from './habits';

export type Headers = Record<string, string | string[] | undefined>;

export interface Handlers {
  onStatusCodeReceive?: (status: number, request: Request) => void;
  onHeaderReceive?: (headers: Headers, request: Request) => void;
  onDataReceive?: (chunk: ArrayBuffer, request: Request) => unknown;
  onUploadProgress?: (totalBytes: number, sentBytes: number, request: Request) => void;
  onDataEnd?: (request: Request) => void;
  onCanceled?: (request: Request) => void;
}

export interface Configuration {
  transfer?: { autoRedirect?: boolean; timeout?: { connectMs?: number; transferMs?: number; inactivityMs?: number } };
  tracing?: { httpEventsHandler?: Handlers };
  /** The stand-in's device has no proxy, so the two mean the same. */
  proxy?: 'system' | 'no-proxy';
  security?: { remoteValidation?: 'system' | { content?: string } };
}

export interface Response {
  request: Request;
  statusCode: number;
  headers: Headers;
  body?: ArrayBuffer;
}

let lastId = 0;

export class Request {
  readonly id = String(++lastId);
  url: URL;

  constructor(
    url: string,
    public method = 'GET',
    public headers?: Headers,
    public content?: string | object,
    public cookies?: undefined,
    public transferRange?: undefined,
    public configuration?: Configuration,
  ) {
    if (!URL.canParse(url)) {
      throw businessError(10200002, `Invalid url string: ${url}`);
    }
    this.url = new URL(url);
  }
}

function refuseUnknown(settings: object | undefined, known: string[]): void {
  const unknown = Object.entries(settings ?? {}).find(([key, value]) => value !== undefined && !known.includes(key));
  if (unknown !== undefined) {
    throw new Error(`The rcp stand-in does not implement ${unknown[0]}.`);
  }
}

/** The configuration in force for a request. Throws on any setting that the stand-in would ignore. */
export function configurationOf(request: Request, ofSession: Configuration | undefined): Configuration {
  const own = request.configuration;
  const whole = (habits.requestConfiguration === 'merges' ? { ...ofSession, ...own } : (own ?? ofSession)) ?? {};
  const roots = whole.security?.remoteValidation ?? 'system';
  refuseUnknown(request, ['id', 'url', 'method', 'headers', 'content', 'configuration']);
  refuseUnknown(whole, ['transfer', 'tracing', 'proxy', 'security']);
  refuseUnknown(whole.transfer, ['autoRedirect', 'timeout']);
  refuseUnknown(whole.tracing, ['httpEventsHandler']);
  refuseUnknown(whole.security, ['remoteValidation']);
  refuseUnknown(typeof roots === 'string' ? { [roots]: true } : roots, ['system', 'content']);
  refuseUnknown(typeof whole.proxy === 'object' ? whole.proxy : undefined, []);
  return whole;
}

/** The body as rcp would send it, and the content type that it would choose. A typed array is just an object. */
export function bodyOf(content: Request['content']): { bytes: Buffer; type: string } | undefined {
  if (content === undefined) {
    return undefined;
  }
  if (content instanceof ArrayBuffer) {
    return { bytes: Buffer.from(content), type: 'application/octet-stream' };
  }
  return typeof content === 'string'
    ? { bytes: Buffer.from(content), type: 'text/plain' }
    : { bytes: Buffer.from(JSON.stringify(content)), type: 'application/json' };
}

const DECLARED = /^(accept-ranges|allow|cache-control|content-(encoding|range|type)|date|etag|expires|location)$/;

/** Only names that rcp declares are sure to be lower case, and a repeated header is an array. */
export function responseHeaders(raw: string[]): Headers {
  const headers = new Map<string, string | string[]>();
  for (let index = 0; index < raw.length; index += 2) {
    const name = DECLARED.test(raw[index].toLowerCase()) ? raw[index].toLowerCase() : raw[index];
    const earlier = headers.get(name);
    headers.set(name, earlier === undefined ? raw[index + 1] : [earlier, raw[index + 1]].flat());
  }
  return Object.fromEntries(headers);
}
