/** What the optional event envelope says about a frame, beyond its id and type. */
export interface EnvelopeMarks {
  terminalStatus?: string;
  archiveCoverage?: Object;
  outputWatermark?: string;
  materialConsumed?: string;
}

/** One server-sent event. */
export interface StreamFrame {
  id?: string;
  event?: string;
  /** One line of JSON. */
  data: string;
  marks?: EnvelopeMarks;
}

/** The server's end of an event stream. Writing to a closed one does nothing. */
export interface EventStream {
  /** Writes a frame, inside the event envelope if the client asked for that. */
  send: (frame: StreamFrame) => void;
  /** Writes text as it is, such as a comment or a `retry:` line. */
  write: (text: string) => void;
  /** Ends the body after what was written. */
  end: () => void;
  /** Breaks the connection. */
  abort: () => void;
  /** Calls `listener` once, when either side closes the stream. */
  onClose: (listener: () => void) => void;
}

/** An operation's answer. The service adds the contract's headers. */
export class Reply {
  readonly status: number;
  readonly body: string | Uint8Array;
  readonly headers: Map<string, string> = new Map<string, string>();
  /** Set on a stream: runs once the head is on its way. */
  open?: (stream: EventStream) => void;

  /** `body` is sent as it is. It is JSON unless `contentType` says otherwise. */
  constructor(status: number, body: string | Uint8Array, contentType: string = 'application/json; charset=utf-8') {
    this.status = status;
    this.body = body;
    if (status !== 204) {
      this.headers.set('content-type', contentType);
    }
  }

  /** The value as ordinary JSON. */
  static json(status: number, value: Object): Reply {
    return new Reply(status, JSON.stringify(value));
  }

  /** An event stream. */
  static stream(open: (stream: EventStream) => void): Reply {
    const reply = new Reply(200, '', 'text/event-stream; charset=utf-8').withHeader('cache-control', 'no-cache');
    reply.open = open;
    return reply;
  }

  /** Adds a header, whose name is lower case. */
  withHeader(name: string, value: string): Reply {
    this.headers.set(name, value);
    return this;
  }

  /** Adds `ETag: "<revision>"`. */
  withEtag(revision: string | number): Reply {
    return this.withHeader('etag', `"${revision}"`);
  }
}
