import { ApplicationStateChangeCallback, common } from '@kit.AbilityKit';
import { guarded } from '../base/Hooks';

/** The context of an app, an ability or a page's host. */
export type AppContext = common.Context;

/** Tells `listener` of each move between foreground and background, until the returned function is called. */
export function watchForeground(context: common.Context, listener: (foreground: boolean) => void): () => void {
  const application = context.getApplicationContext();
  const callback: ApplicationStateChangeCallback = {
    onApplicationForeground: (): void => guarded(() => listener(true)),
    onApplicationBackground: (): void => guarded(() => listener(false)),
  };
  application.on('applicationStateChange', callback);
  // Without the callback, `off` would remove the app's own listeners too.
  return (): void => application.off('applicationStateChange', callback);
}
