export { TerminalClient } from '../src/main/ets/sdk2/terminal/TerminalClient';
export type { TerminalBindOptions } from '../src/main/ets/sdk2/terminal/TerminalClient';
export type { ToolOutputWriter } from '../src/main/ets/sdk2/terminal/ToolOutputWriter';
export type { ExecutorHint } from '../src/main/ets/sdk2/terminal/ExecutorWatch';
export type { OutputListener, OutputPiece, OutputSummary } from '../src/main/ets/sdk2/terminal/OutputAssembler';
export type {
  ConfigurationChanges,
  ConfigurationCommitResponse,
  ConfigurationRequest,
  FeatureAvailability,
  ForgetMemory,
  MemoryCommand,
  MemoryCommandRequest,
  MemoryIdentity,
  MemoryReceipt,
  MemoryState,
  OperationReference,
  OutputAuthority,
  OutputChannel,
  OutputCorrelation,
  OutputEncoding,
  OutputSeal,
  OutputStatus,
  PinMemory,
  RememberSession,
  SessionConfiguration,
  SessionContract,
  SessionReference,
  TerminalBinding,
  TerminalCapabilities,
  TerminalFeature,
  TerminalLimits,
  ThinkingSetting,
} from '../src/main/ets/sdk2/terminal/TerminalShapes.generated';
export type {
  ApplicationSwitches,
  BoundDeviceSwitches,
  CatalogModel,
  DailyUsage,
  DeviceToolSwitches,
  ExecutionSwitches,
  ModelCatalog,
  OutputCorrelations,
  PlatformSwitches,
  ProfileQuota,
  SessionResources,
  ToolSwitches,
  UsageReport,
} from '../src/main/ets/sdk2/terminal/ReportShapes.generated';
