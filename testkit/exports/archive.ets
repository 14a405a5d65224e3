export { ArchiveSwitches } from '../src/main/ets/sdk2/archive/ArchiveSettings';
export type { LocalArchiveOptions } from '../src/main/ets/sdk2/archive/ArchiveSettings';
export type { PublishedRecord } from '../src/main/ets/sdk2/archive/Binding';
export { LocalArchive } from '../src/main/ets/sdk2/archive/LocalArchive';
export { RemoteArchiveStore } from '../src/main/ets/sdk2/archive/RemoteArchiveStore';
