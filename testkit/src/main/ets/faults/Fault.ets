/**
 * What goes wrong with a request.
 *
 * Before the service sees it: `unreachable` (no connection), `lose_request`, `refusal` (the service's own 429, 500 or
 * 503), `proxy_page`, `redirect`, and `delay` (it arrives `delayMs` late, even if the caller has given up).
 *
 * After: `lose_response`; `resend` (the answer is lost and the HTTP stack silently sends it again, unless it asked for
 * a fresh connection); `proxy_timeout` (a proxy's page replaces the answer).
 *
 * Within the answer, after `afterBytes` of its body: `cut` (the connection breaks), `end` (the body ends as if whole),
 * `stall` (a half-open link: no bytes and no error), `hold` (bytes are kept for `delayMs` and then come at once).
 * `hold_head` keeps the head back too, and `rechunk` delivers the body in pieces of `chunkBytes`.
 */
export type FaultKind =
  | 'unreachable'
  | 'lose_request'
  | 'refusal'
  | 'proxy_page'
  | 'redirect'
  | 'delay'
  | 'lose_response'
  | 'resend'
  | 'proxy_timeout'
  | 'cut'
  | 'end'
  | 'stall'
  | 'hold'
  | 'hold_head'
  | 'rechunk';

/** A fault, as plain data. */
export interface Fault {
  kind: FaultKind;
  /** The requests it applies to: an operation such as `session.message.send`, or a part of the URL. All by default. */
  on?: string;
  /** How many matching requests pass first. 0 by default. */
  skip?: number;
  /** How many it then strikes. 1 by default; `Infinity` for all. */
  times?: number;
  /** 0 by default. */
  afterBytes?: number;
  /** 1000 by default. For `refusal` it is the `retry-after`; for `resend`, the time between the copies (0). */
  delayMs?: number;
  /** For `refusal` 503 by default, for `proxy_page` 502 (200 is a portal), for `proxy_timeout` 504. */
  status?: number;
  /** The sizes of the pieces, used in turn. One byte each by default. */
  chunkBytes?: number[];
}
