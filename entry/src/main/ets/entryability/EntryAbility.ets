import { UIAbility } from '@kit.AbilityKit';
import { KeyboardAvoidMode, window } from '@kit.ArkUI';
import { AgentChat } from '@tansr/harmony';
import { AppModel } from '../app/AppModel';
import { RunningApp } from '../app/RunningApp';
import { systemNetwork } from '../connection/Backend';
import { systemDevice } from '../device/SystemDevice';

export default class EntryAbility extends UIAbility {
  onCreate(): void {
    const bindLifecycle = (chat: AgentChat): void => {
      chat.bindLifecycle(this.context);
    };
    RunningApp.model = new AppModel(systemDevice(this.context), systemNetwork, bindLifecycle);
    void RunningApp.model.connection.restore();
  }

  onWindowStageCreate(stage: window.WindowStage): void {
    stage
      .loadContent('pages/Index')
      .then(() => {
        const main = stage.getMainWindowSync();
        // By default the keyboard pushes the whole page up, title and all.
        main.getUIContext().setKeyboardAvoidMode(KeyboardAvoidMode.RESIZE);
        main.on('keyboardHeightChange', (height: number) => {
          RunningApp.model.keyboardOpen = height > 0;
        });
      })
      .catch((error: Error) => console.error(`The page did not load: ${error.message}`));
  }

  onForeground(): void {
    RunningApp.model.workspace?.enterForeground();
  }

  onBackground(): void {
    RunningApp.model.workspace?.leaveForeground();
  }

  onDestroy(): void {
    RunningApp.model.end();
  }
}
