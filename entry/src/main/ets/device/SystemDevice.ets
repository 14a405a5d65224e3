import { common } from '@kit.AbilityKit';
import { PreferencesChatStore } from '@tansr/harmony';
import { CacheFiles } from './CacheFiles';
import { Device } from './Device';
import { pickPhoto } from './Photos';
import { SystemMicrophone } from './SystemMicrophone';
import { SystemSpeaker } from './SystemSpeaker';

export function systemDevice(context: common.UIAbilityContext): Device {
  const files = new CacheFiles(context.cacheDir);
  return {
    store: new PreferencesChatStore(context),
    files: files,
    microphone: new SystemMicrophone(context, files),
    speaker: new SystemSpeaker(),
    pickPhoto: pickPhoto,
  };
}
