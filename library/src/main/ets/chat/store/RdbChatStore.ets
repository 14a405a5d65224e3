import { checkOptionalInteger } from '../../base/Demand';
import { AppContext } from '../../platform/Lifecycle';
import { checkContext } from '../../platform/Rdb';
import { ChatStorage } from './ChatStorage';
import { ChatDatabase } from './rdb/ChatDatabase';
import { RdbStorage } from './rdb/RdbStorage';
import { rowStores } from './rowStores';
import { StringStorage } from './StringStorage';

/** The defaults suit a phone. */
export interface RdbChatStoreOptions {
  /**
   * How many bytes of pictures to keep that the service also holds; 256 MiB by default. The oldest go first, and are
   * downloaded again when they are shown. Pictures that only the device has are never dropped.
   */
  pictureBytes?: number;
}

/**
 * Keeps whole conversations in an encrypted database: rows, pictures, drafts and unsent messages. All the stores of one
 * app are the same one, and none needs closing. It moves in what a `PreferencesChatStore` saved in its default file.
 */
export class RdbChatStore {
  private readonly database: ChatDatabase;

  constructor(context: AppContext, options?: RdbChatStoreOptions) {
    checkContext(context);
    checkOptionalInteger(options?.pictureBytes, 'pictureBytes', 0);
    this.database = ChatDatabase.of(context.getApplicationContext());
    this.database.pictureBytes = options?.pictureBytes ?? this.database.pictureBytes;
    const database = this.database;
    const open = (scope: string, earlier: StringStorage, onReset: () => void): ChatStorage => {
      database.onReset = onReset;
      return new RdbStorage(database, scope, earlier);
    };
    rowStores.set(this, { database, context: database.context, open });
  }

  /**
   * Deletes everything in the store, for all users. It is the way out of `store_damaged`, `key_missing` and
   * `key_mismatch`, so ask the user first. Call `open()` again afterwards. The service keeps its sessions.
   */
  reset(): Promise<void> {
    return this.database.reset();
  }
}
