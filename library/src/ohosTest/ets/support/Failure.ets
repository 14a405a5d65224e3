import { TansrError } from '../../../main/ets/base/TansrError';

function own(thrown: Error): TansrError {
  if (thrown instanceof TansrError) {
    return thrown;
  }
  throw thrown;
}

/** The SDK error that the work rejects with. Throws if it succeeds, or fails with another error. */
export async function failureOf<T>(work: Promise<T>): Promise<TansrError> {
  try {
    await work;
  } catch (thrown) {
    return own(thrown as Error);
  }
  throw new Error('Expected a failure, but the work succeeded.');
}

/** The SDK error that the task throws. Throws if it returns, or throws another error. */
export function thrownBy<T>(task: () => T): TansrError {
  try {
    task();
  } catch (thrown) {
    return own(thrown as Error);
  }
  throw new Error('Expected an error, but none was thrown.');
}
