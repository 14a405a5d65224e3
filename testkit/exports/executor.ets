export { ExecutionSettings } from '../src/main/ets/sdk2/execution/ExecutionState';
export type { HostedConnection, HostedOperation } from '../src/main/ets/sdk2/execution/ExecutionState';
export { LocalExecution } from '../src/main/ets/sdk2/execution/LocalExecution';
export type { Dispatch } from '../src/main/ets/sdk2/execution/Operations';
