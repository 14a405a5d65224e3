export type { StoreContext, StoreMode } from '../src/main/ets/platform/Rdb';
export { keepSessionArchived, Sdk2ArchiveKeeper } from '../src/main/ets/sdk2/archive/keeper/Sdk2ArchiveKeeper';
export { archiveStoreName } from '../src/main/ets/sdk2/archive/keeper/KeptStores';
export type {
  ArchiveProgress,
  ArchiveReplicaOptions,
  ArchiveState,
  KeepArchivedOptions,
} from '../src/main/ets/sdk2/archive/keeper/KeeperTypes';
export {
  openSdk2EncryptedRdbArchiveReceiver,
  openSdk2RdbArchiveCache,
  openSdk2RdbArchiveReceiver,
} from '../src/main/ets/sdk2/archive/store/OpenStore';
export { Sdk2ArchiveReader } from '../src/main/ets/sdk2/archive/store/Sdk2ArchiveReader';
export { Sdk2RdbArchiveCache } from '../src/main/ets/sdk2/archive/store/Sdk2RdbArchiveCache';
export { Sdk2RdbArchiveReceiver } from '../src/main/ets/sdk2/archive/store/Sdk2RdbArchiveReceiver';
export { Sdk2ArchiveClient } from '../src/main/ets/sdk2/archive/client/Sdk2ArchiveClient';
export { Sdk2MaterialClient } from '../src/main/ets/sdk2/archive/client/Sdk2MaterialClient';
export { Sdk2ArchiveSyncClient } from '../src/main/ets/sdk2/archive/sync/Sdk2ArchiveSyncClient';
export { Sdk2ReplicatedArchiveReceiver } from '../src/main/ets/sdk2/archive/sync/Sdk2ReplicatedArchiveReceiver';
export { archiveIdentity } from '../src/main/ets/sdk2/archive/rules/Views';
export type { ArchiveWrite } from '../src/main/ets/sdk2/archive/client/Sdk2ArchiveClient';
export type { ArchiveSyncOptions } from '../src/main/ets/sdk2/archive/sync/Sdk2ArchiveSyncClient';
export type { SharedReadAccess } from '../src/main/ets/sdk2/archive/sync/SyncChannel';
export type {
  ArchiveBatch,
  ArchiveCacheOptions,
  ArchiveCopy,
  ArchiveRecordQuery,
  ArchiveStoreOptions,
  ArchiveStoreSettings,
  ArchiveSyncReceipt,
} from '../src/main/ets/sdk2/archive/ArchiveTypes';
export type {
  AckRebaseReceipt,
  AckRebaseRequest,
  ArchiveAckFormat,
  ArchiveAckRequest,
  ArchiveArtifactReceipt,
  ArchiveCapability,
  ArchiveCapabilities,
  ArchiveCoverage,
  ArchiveEvent,
  ArchiveLimits,
  ArchivePage,
  ArchiveRecord,
  ArchiveRecordProjection,
  ArchiveRecordSourceEventRange,
  ArchiveStatus,
  ArchiveStatusEvent,
  ArchiveTarget,
  ArtifactRef,
  BindingCloseRequest,
  BindingCreateRequest,
  BindingCreateRequestArchive,
  BindingState,
  BindingStatusEvent,
  BindingTargetView,
  BindingView,
  BindingViewRejectedCapabilitiesItem,
  EpochView,
  Generations,
  MaterialReceipt,
  MaterialRequest,
  MaterialRequestEvent,
  MaterialRequestRequestedRecordsItem,
  MaterialResponseRequest,
  MaterialResponseRequestResultsItem,
  MaterialStatusEvent,
  MaterialUploadRef,
  MaterialUploadStatus,
  MutationReceipt,
  RecordsAvailableEvent,
  RecordsAvailableEventPayload,
  RequestIdentity,
} from '../src/main/ets/sdk2/archive/ArchiveShapes.generated';
export type {
  ArchiveCheckpoint,
  ArchiveHead,
  ArchiveIdentity,
  ArchiveIdentityScope,
  ArchiveIdentityTarget,
  ArchiveOperation,
  ArchiveRecords,
  ArchiveReplicaIdentity,
  ArchiveReplicaRole,
  ArchiveRetention,
  ArchiveStoreLimits,
  ArchiveSyncPage,
  ArchiveTombstone,
  SourceCoverage,
} from '../src/main/ets/sdk2/archive/SyncShapes.generated';
