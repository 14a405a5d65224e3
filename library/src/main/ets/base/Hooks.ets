import { toError } from './TansrError';

/** Receives what the app's own callbacks threw. */
export type ErrorHook = (error: Error) => void;

/** Hands an error to the hook. Without a hook, or if it throws, only the error's name is logged. */
export function report(error: Error, onError?: ErrorHook): void {
  let unheard = error;
  if (onError !== undefined) {
    try {
      // An async hook returns a promise, whatever its type says.
      const hook: (error: Error) => Object | void = onError;
      watchResult(hook(error));
      return;
    } catch (thrown) {
      unheard = toError(thrown as Error);
    }
  }
  console.error(`@tansr/harmony: ${unheard.name} in a callback. Set onError to receive it.`);
}

/** Reports the rejection of a callback that turned out to be async. */
export function watchResult(result: Object | void, onError?: ErrorHook): void {
  if (result instanceof Promise) {
    result.catch((thrown: Error) => report(toError(thrown), onError));
  }
}

/** Runs the app's code. An uncaught exception would crash the app, so a throw or a rejection goes to the hook. */
export function guarded(task: () => Object | void, onError?: ErrorHook): void {
  try {
    watchResult(task(), onError);
  } catch (thrown) {
    report(toError(thrown as Error), onError);
  }
}
