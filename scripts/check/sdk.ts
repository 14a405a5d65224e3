import { existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { filesUnder, ROOT } from '../support/files';

/** The declarations of the system that ArkTS code is checked against. */
export interface Sdk {
  /** Where `@kit.X`, `@ohos.X` and the like are declared. */
  folders: string[];
  /** The files that declare the globals, ArkUI among them. */
  globals: string[];
  /** The text of any file, as the compiler should see it. */
  read: (path: string) => string;
}

const NPM_DECLARATIONS = join(ROOT, 'node_modules/@dcloudio/uni-uts-v1/lib/uts/types/uni-x/app-harmony');
const read = (path: string): string => readFileSync(path, 'utf8');

/**
 * Huawei's API 12 declarations from npm, which cannot let through anything too new for API 20. The later members that
 * we use are in `additions/`, each appended to the file of its name, since module augmentation does not merge there.
 */
export const BUNDLED_SDK: Sdk = {
  folders: ['ohos/kits', 'ohos/api', 'hms/kits', 'hms/api'].map((folder) => join(NPM_DECLARATIONS, folder)),
  globals: filesUnder(join(ROOT, 'scripts/check/declarations')),
  read: (path) => {
    const addition = join(ROOT, 'scripts/check/additions', basename(path));
    return path.includes('app-harmony') && existsSync(addition) ? `${read(path)}\n${read(addition)}` : read(path);
  },
};

/** The SDK that DevEco Studio or the command-line tools installed. Undefined if `home` holds none. */
export function installedSdk(home: string): Sdk | undefined {
  const root = [home, join(home, 'default')].find((folder) => existsSync(join(folder, 'openharmony/ets/kits')));
  if (root === undefined) {
    return undefined;
  }
  const folders = [
    'openharmony/ets/kits',
    'openharmony/ets/api',
    'openharmony/ets/arkts',
    'hms/ets/kits',
    'hms/ets/api',
  ];
  const globals = filesUnder(join(root, 'openharmony/ets/build-tools/ets-loader/declarations'));
  return {
    folders: folders.map((folder) => join(root, folder)),
    globals: globals.filter((file) => /\.d\.e?ts$/.test(file)),
    read,
  };
}
