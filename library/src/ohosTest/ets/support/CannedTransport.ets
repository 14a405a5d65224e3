import { StaticAuthProvider } from '../../../main/ets/auth/StaticAuthProvider';
import { ApiClientOptions } from '../../../main/ets/api/ApiCaller';
import { CancelToken } from '../../../main/ets/base/CancelToken';
import { HttpRequest, HttpTransport, ResponseSink } from '../../../main/ets/http/HttpTransport';
import { decodeUtf8, encodeUtf8 } from '../../../main/ets/platform/Text';
import { TansrAgentClient } from '../../../main/ets/session/client/TansrAgentClient';

export function contractHeaders(): Map<string, string> {
  return new Map<string, string>([
    ['tansr-contract', 'unified-v1'],
    ['tansr-manifest-revision', '7'],
    ['tansr-domain', 'session'],
    ['tansr-schema-hash', 'none'],
  ]);
}

export function envelope(code: string, status: number, detail: string = '{}'): string {
  return (
    `{"contract":"unified-v1","traceId":"t-1","requestId":null,"code":"${code}","status":${status},` +
    `"retryAction":"none","message":"the user said SECRET","detail":${detail}}`
  );
}

/** Gives every request the same answer, and records the requests. */
export class CannedTransport implements HttpTransport {
  readonly requests: HttpRequest[] = [];
  headers: Map<string, string> = contractHeaders();
  /** Thrown after the answer; with status 0, instead of it. */
  failure?: Error;
  private readonly status: number;
  private readonly body: string;

  constructor(status: number = 202, body: string = '{"accepted":true}') {
    this.status = status;
    this.body = body;
  }

  readonly send: (request: HttpRequest, sink: ResponseSink, cancel: CancelToken) => Promise<void> = async (
    request: HttpRequest,
    sink: ResponseSink,
  ) => {
    this.requests.push(request);
    await Promise.resolve();
    if (this.status !== 0) {
      sink.onHead(this.status, this.headers);
      sink.onChunk(encodeUtf8(this.body));
    }
    if (this.failure !== undefined) {
      throw this.failure;
    }
  };

  get last(): HttpRequest {
    return this.requests[this.requests.length - 1];
  }

  get lastBody(): string {
    return decodeUtf8(this.last.body ?? new Uint8Array(0));
  }

  client(options?: ApiClientOptions): TansrAgentClient {
    return new TansrAgentClient('https://agent.example.com', this, StaticAuthProvider.bearer('SECRET'), options);
  }
}
