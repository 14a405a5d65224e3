// A chat knows an `RdbChatStore` only through this, so that an app with another store does not ship the database.
import { AppContext } from '../../platform/Lifecycle';
import { ChatStorage } from './ChatStorage';
import { StringStorage } from './StringStorage';

export interface RowStore {
  /** The same for all the stores of one file. */
  database: Object;
  context: AppContext;
  /** `earlier` is what it moves in. `onReset` replaces any that was given before. */
  open: (scope: string, earlier: StringStorage, onReset: () => void) => ChatStorage;
}

export const rowStores: WeakMap<Object, RowStore> = new WeakMap<Object, RowStore>();
