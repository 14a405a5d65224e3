export type { StoreContext, StoreMode } from '../src/main/ets/platform/Rdb';
