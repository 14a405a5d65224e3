/**
 * What became of a failed write: `not_sent` never left the device, `refused` was turned down by the service and had no
 * effect, `unknown` may have taken effect.
 */
export type WriteOutcome = 'not_sent' | 'refused' | 'unknown';

// Without `implements`, the ArkTS linter does not let a subclass of Error be passed as an Error.
/** The base of every error of the SDK. Its message never holds a credential, a signed URL or a user's words. */
export class TansrError extends Error implements Error {
  /** Stable, and safe to branch on. The unified code where the service sent one. */
  readonly code: string;
  /** Set when a write failed. */
  outcome?: WriteOutcome;
  /** The error of the app's own code that led to this one, if any. */
  cause?: Error;

  constructor(code: string, message: string, outcome?: WriteOutcome) {
    super(message);
    this.name = 'TansrError';
    this.code = code;
    this.outcome = outcome;
  }
}

/** Whatever was thrown, as an `Error`: JavaScript callers and native code may throw any value. */
export function toError(thrown: Object | null | undefined): Error {
  return thrown instanceof Error ? thrown : new TansrError('host_error', 'A value that is not an Error was thrown.');
}
