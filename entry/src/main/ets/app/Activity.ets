import { CancelToken, TansrError } from '@tansr/harmony';

/** The kits throw errors of their own, whose text is of no use to a user. */
function asTansrError(thrown: Error): TansrError {
  if (thrown instanceof TansrError) {
    return thrown;
  }
  const error = new TansrError('device_error', 'The device could not do that.');
  error.cause = thrown;
  return error;
}

/** One thing that a page waits for, with its spinner and its error. Only the newest run counts. */
@ObservedV2
export class Activity {
  @Trace running: boolean = false;
  @Trace error: TansrError | undefined = undefined;
  private current: CancelToken = new CancelToken();

  /** Cancels the run before it. How this one ends shows in `running` and `error`. */
  start(task: (cancel: CancelToken) => Promise<void>): void {
    void this.run(task);
  }

  /** As `start`, for a caller that has something to do afterwards. It never rejects. */
  async run(task: (cancel: CancelToken) => Promise<void>): Promise<void> {
    this.cancel();
    const cancel = new CancelToken();
    this.current = cancel;
    this.running = true;
    let error: TansrError | undefined = undefined;
    try {
      await task(cancel);
    } catch (thrown) {
      error = asTansrError(thrown as Error);
    }
    if (!cancel.cancelled) {
      this.running = false;
      // The SDK also cancels by itself, as when the app goes to the background. That is no fault.
      this.error = error?.code === 'cancelled' ? undefined : error;
    }
  }

  /** Shows an error that came from elsewhere. */
  report(thrown: Error): void {
    this.error = asTansrError(thrown);
  }

  cancel(): void {
    this.current.cancel();
    this.running = false;
    this.error = undefined;
  }
}
