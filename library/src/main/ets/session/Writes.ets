// The app's own writes. Each is sent once, when the session is ready for it; messages leave in the order given.
import { AgentError, ApiError } from '../api/ApiErrors';
import { CancelToken, unlessCancelled } from '../base/CancelToken';
import { TansrError, toError } from '../base/TansrError';
import { asTansrError, isAbsent } from './recovery/Failures';
import { Completion } from './recovery/Completion';

export type Write<T> = (cancel: CancelToken) => Promise<T>;

/** A copy of the error that held a write back, since the original may be the session's `failure`. */
export function notSent(cause: TansrError): AgentError {
  const error = new AgentError(cause.code, cause.message, 'not_sent');
  error.cause = cause;
  if (cause instanceof ApiError) {
    error.status = cause.status;
    error.unified = cause.unified;
    error.retryAction = cause.retryAction;
    error.domainCode = cause.domainCode;
  }
  return error;
}

export class Writes {
  private readonly completion: Completion;
  private readonly whenReady: Write<void>;
  private readonly onAbsent: () => void;
  private stopped: CancelToken = new CancelToken();
  private lastMessage: Promise<void> = Promise.resolve();

  /** `onAbsent` is called when a message is refused because the session is unknown or has ended. */
  constructor(completion: Completion, whenReady: Write<void>, onAbsent: () => void) {
    this.completion = completion;
    this.whenReady = whenReady;
    this.onAbsent = onAbsent;
  }

  abortAll(): void {
    const stopped = this.stopped;
    this.stopped = new CancelToken();
    stopped.cancel();
  }

  message(write: Write<void>, cancel?: CancelToken): Promise<void> {
    const earlier = this.lastMessage;
    this.completion.sendBegan();
    const sending = this.run<void>(
      async (attempt: CancelToken): Promise<void> => {
        try {
          await write(attempt);
        } catch (thrown) {
          if (!attempt.cancelled && isAbsent(thrown as Error)) {
            this.onAbsent();
          }
          throw thrown as Error;
        }
      },
      cancel,
      earlier,
    );
    // A message that gives up early must not let the next one overtake those before it.
    const afterEarlier = (): Promise<void> => {
      this.completion.sendSettled();
      return earlier;
    };
    this.lastMessage = sending.then(afterEarlier, afterEarlier);
    return sending;
  }

  async run<T>(write: Write<T>, cancel?: CancelToken, earlier?: Promise<void>): Promise<T> {
    const attempt = new CancelToken();
    const abort = (): void => attempt.cancel();
    const releaseStop = this.stopped.onCancel(abort);
    const releaseCancel = cancel?.onCancel(abort);
    try {
      await this.awaitTurn(attempt, earlier);
      return await write(attempt);
    } finally {
      releaseStop();
      releaseCancel?.();
    }
  }

  private async awaitTurn(attempt: CancelToken, earlier?: Promise<void>): Promise<void> {
    try {
      await this.whenReady(attempt);
      if (earlier !== undefined) {
        await unlessCancelled(earlier, attempt);
      }
      attempt.throwIfCancelled();
    } catch (thrown) {
      throw notSent(asTansrError(toError(thrown as Error)));
    }
  }
}
