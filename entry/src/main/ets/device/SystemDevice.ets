import { common } from '@kit.AbilityKit';
import { ArchiveProgress, keepSessionArchived, PreferencesChatStore, Sdk2Client } from '@tansr/harmony';
import { CacheFiles } from './CacheFiles';
import { Device, Keeper } from './Device';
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
    keepArchived: (client: Sdk2Client, sessionId: string, onProgress: (progress: ArchiveProgress) => void): Keeper => {
      const keeper = keepSessionArchived(client, sessionId, { context, onProgress });
      return { start: () => keeper.start(), stop: () => keeper.stop(), close: () => keeper.close() };
    },
  };
}
