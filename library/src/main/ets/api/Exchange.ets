import { CancelToken } from '../base/CancelToken';
import { toError } from '../base/TansrError';
import { mediaType } from '../http/Headers';
import { ResponseSink } from '../http/HttpTransport';
import { concatBytes } from '../platform/Text';
import { ApiContractError } from './ApiErrors';
import { ApiReply } from './ApiReply';
import { ENVELOPE_HEADER, gateFailure } from './HeaderGate';

/** Receives the bytes of an event stream that has passed the header gate. */
export interface StreamSink {
  onOpen: () => void;
  /** If it throws, the stream is closed and the call rejects with that error. */
  onChunk: (bytes: Uint8Array) => void;
}

/** One response as it arrives: gates its head, then collects its body or, for an open stream, passes it on. */
export class Exchange implements ResponseSink {
  /** Aborts the request. Nothing that arrives afterwards has any effect. */
  readonly abort: CancelToken = new CancelToken();
  status: number = 0;
  headers: Map<string, string> = new Map<string, string>();
  /** The transport vouches that the request was not silently sent twice. */
  sentOnce: boolean = false;
  /** Why the response is not the service's. */
  foreign?: ApiContractError;
  /** What the stream's sink threw. */
  sinkError?: Error;
  private readonly sink?: StreamSink;
  private readonly wantsEnvelope: boolean;
  private readonly onGated: (headers: Map<string, string>) => void;
  private readonly chunks: Uint8Array[] = [];
  private open?: StreamSink;

  constructor(sink: StreamSink | undefined, wantsEnvelope: boolean, onGated: (headers: Map<string, string>) => void) {
    this.sink = sink;
    this.wantsEnvelope = wantsEnvelope;
    this.onGated = onGated;
    this.abort.onCancel(() => {
      this.open = undefined;
    });
  }

  readonly onHead: (status: number, headers: Map<string, string>) => void = (
    status: number,
    headers: Map<string, string>,
  ) => {
    if (this.abort.cancelled) {
      return;
    }
    this.status = status;
    this.headers = headers;
    this.foreign = gateFailure(status, headers) ?? this.streamFailure();
    if (this.foreign !== undefined) {
      this.abort.cancel();
      return;
    }
    this.onGated(headers);
    if (status < 400 && !this.abort.cancelled) {
      this.open = this.sink;
      try {
        this.open?.onOpen();
      } catch (thrown) {
        this.stopWith(thrown as Error);
      }
    }
  };

  readonly onChunk: (bytes: Uint8Array) => void = (bytes: Uint8Array) => {
    if (this.open !== undefined) {
      try {
        this.open.onChunk(bytes);
      } catch (thrown) {
        this.stopWith(thrown as Error);
      }
    } else if (!this.abort.cancelled) {
      this.chunks.push(bytes);
    }
  };

  readonly onFreshConnection: () => void = () => {
    this.sentOnce = true;
  };

  reply(): ApiReply {
    return new ApiReply(this.status, this.headers, concatBytes(this.chunks));
  }

  private stopWith(thrown: Error): void {
    this.sinkError = toError(thrown);
    this.abort.cancel();
  }

  private streamFailure(): ApiContractError | undefined {
    if (this.sink === undefined || this.status >= 400) {
      return undefined;
    }
    if (mediaType(this.headers) !== 'text/event-stream') {
      return new ApiContractError('not_event_stream', `The response (HTTP ${this.status}) is not text/event-stream.`);
    }
    if (this.wantsEnvelope !== this.headers.has(ENVELOPE_HEADER)) {
      return new ApiContractError('envelope_not_negotiated', 'The service did not agree on the event envelope.');
    }
    return undefined;
  }
}
