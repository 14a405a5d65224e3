import { common } from '@kit.AbilityKit';
import { relationalStore } from '@kit.ArkData';
import { fileIo } from '@kit.CoreFileKit';
import { demand, validationFailed } from '../base/Demand';
import { TansrError } from '../base/TansrError';
import { TaskQueue } from '../base/TaskQueue';
import { damaged, KitError, storageFailure } from './RdbErrors';
import { RdbReader, RdbWriter, SqlValue } from './RdbStatements';

/** The context whose database folder holds a store. One name under two contexts is two stores. */
export type StoreContext = common.Context;

/** `create` never overwrites a store; `reopen` never creates or repairs one. */
export type StoreMode = 'create' | 'reopen';

/** What a kind of store holds. */
export interface RdbFormat {
  /** Stores of two kinds never open as each other. */
  kind: string;
  /** Other kinds with the same schema, which `reopen` takes too. */
  otherKinds?: string[];
  version: number;
  /** The schema, one statement each. */
  statements: string[];
  /** Overwrite freed space with zeros. It has to be on for every write, not only for deletions. */
  zeroFreedSpace?: boolean;
  /** Brings an older store to `version`, in one transaction: a crash or a throw leaves it as it was. */
  migrate?: (writer: RdbWriter, fromVersion: number) => Promise<void>;
}

interface StoredFormat {
  kind: string;
  version: number;
}

const NO_SUCH_FILE = 13900002;
const FILE_NAME = new RegExp('^[A-Za-z0-9_][A-Za-z0-9._-]{0,127}$');

// Two objects on one file would each queue their own writers and lock each other out.
// Null while one is opening.
const openFiles = new Map<string, RdbDatabase | null>();

/** One SQLite file. Reads and writes run one at a time, in call order; never await one from inside another. */
export class RdbDatabase {
  /** What it was created as. */
  kind: string;
  private readonly store: relationalStore.RdbStore;
  private readonly file: string;
  private readonly format: RdbFormat;
  private readonly reader: RdbReader;
  private readonly queue: TaskQueue = new TaskQueue();
  private closing: Promise<void> | null = null;
  private uncertain: boolean = false;

  private constructor(store: relationalStore.RdbStore, file: string, format: RdbFormat) {
    this.store = store;
    this.file = file;
    this.format = format;
    this.kind = format.kind;
    this.reader = new RdbReader((sql: string, args: SqlValue[]) => store.querySql(sql, args));
  }

  /**
   * Opens the store `name`. In `create` mode the schema and `fill` commit together, so a store that a crash
   * interrupted counts as missing. A refusal writes nothing.
   */
  static async open(
    context: StoreContext,
    name: string,
    mode: StoreMode,
    format: RdbFormat,
    fill: (writer: RdbWriter) => Promise<void>,
  ): Promise<RdbDatabase> {
    checkRequest(context, name, mode);
    const file = reserve(context, name);
    let database: RdbDatabase;
    try {
      const config: relationalStore.StoreConfig = { name, securityLevel: relationalStore.SecurityLevel.S3 };
      database = new RdbDatabase(await relationalStore.getRdbStore(context, config), file, format);
    } catch (error) {
      openFiles.delete(file);
      throw storageFailure(error as Object);
    }
    try {
      if (mode === 'create') {
        await database.write((writer: RdbWriter) => createSchema(writer, format, fill));
      } else {
        await database.reopen();
      }
    } catch (error) {
      await database.abandon();
      throw error as Error;
    }
    openFiles.set(file, database);
    return database;
  }

  /** Deletes a store that is not open, whatever it holds. A missing one is no error. */
  static async remove(context: StoreContext, name: string): Promise<void> {
    checkRequest(context, name, 'reopen');
    const file = reserve(context, name);
    try {
      await relationalStore.deleteRdbStore(context, name);
    } catch (error) {
      throw storageFailure(error as Object);
    } finally {
      openFiles.delete(file);
    }
  }

  /** False once it is closed, or a commit is in doubt. Only opening it again helps then. */
  get usable(): boolean {
    return this.closing === null && !this.uncertain;
  }

  /** Runs `work` while no write of this object is under way. */
  read<T>(work: (reader: RdbReader) => Promise<T>): Promise<T> {
    return this.enqueue(() => work(this.reader).catch((error: Error) => this.explain<T>(error)));
  }

  /** Runs `work` in one transaction: on disk when this resolves, undone when `work` throws. */
  write<T>(work: (writer: RdbWriter) => Promise<T>): Promise<T> {
    return this.enqueue(() => this.transact(work));
  }

  /** Empties the write-ahead log, which otherwise keeps old copies of changed pages. */
  truncateLog(): Promise<void> {
    return this.enqueue(() =>
      this.store.executeSql('PRAGMA wal_checkpoint(TRUNCATE)').catch((error: Error) => {
        throw storageFailure(error);
      }),
    );
  }

  /** Lets queued work finish, then closes the file. A second call joins the first. */
  close(): Promise<void> {
    if (this.closing === null) {
      this.closing = this.queue
        .run(() => this.store.close())
        .catch((error: Error) => {
          throw storageFailure(error);
        })
        .finally(() => openFiles.delete(this.file));
    }
    return this.closing;
  }

  /** Closes after a failed opening, whose own error is the one worth reporting. */
  abandon(): Promise<void> {
    return this.close().catch(() => {});
  }

  private async reopen(): Promise<void> {
    const format = this.format;
    const stored = await this.read((reader: RdbReader) => checkFormat(reader, format));
    this.kind = stored.kind;
    if (stored.version < format.version) {
      await this.write(async (writer: RdbWriter) => {
        await format.migrate?.(writer, stored.version);
        await writer.run('UPDATE tansr_format SET version = ?', [format.version]);
      });
    }
  }

  /** A failed query gives no reason, and damage must not be taken for a fault that passes, nor the other way round. */
  private async explain<T>(error: Error): Promise<T> {
    if (error instanceof TansrError && error.code === 'storage_error') {
      const check = 'PRAGMA quick_check(1)';
      const verdict = await this.reader.row(check).catch(async (): Promise<null> => {
        await this.store.executeSql(check).catch((thrown: Error) => {
          throw storageFailure(thrown);
        });
        return null;
      });
      if (verdict !== null && verdict.text(0) !== 'ok') {
        throw damaged('SQLite reports a corrupt file');
      }
    }
    throw error;
  }

  private enqueue<T>(task: () => Promise<T>): Promise<T> {
    if (this.closing !== null) {
      return Promise.reject(new TansrError('closed', 'This store has been closed.'));
    }
    return this.queue.run((): Promise<T> => {
      if (this.uncertain) {
        throw uncertainOutcome();
      }
      return task();
    });
  }

  private async transact<T>(work: (writer: RdbWriter) => Promise<T>): Promise<T> {
    const transaction = await this.store
      .createTransaction({ transactionType: relationalStore.TransactionType.IMMEDIATE })
      .catch((error: Error) => {
        throw storageFailure(error);
      });
    const writer = new RdbWriter(transaction);
    let result: T;
    try {
      if (this.format.zeroFreedSpace === true) {
        // The setting belongs to a connection, and each transaction may get another.
        await writer.run('PRAGMA secure_delete = ON');
      }
      result = await work(writer);
    } catch (error) {
      await transaction.rollback().catch(() => {
        // After a full disk SQLite has rolled back by itself, which is why ours fails.
        this.uncertain = !isDiskFull(error as Object);
      });
      throw error as Error;
    }
    await transaction.commit().catch((error: Error) => {
      const failure = storageFailure(error);
      this.uncertain = !isDiskFull(failure);
      throw this.uncertain ? uncertainOutcome() : failure;
    });
    return result;
  }
}

function isDiskFull(error: Object): boolean {
  return error instanceof TansrError && error.code === 'storage_full';
}

function uncertainOutcome(): TansrError {
  return new TansrError(
    'reconciliation_required',
    'The database could not say whether its last transaction took effect. Close the store and reopen it.',
  );
}

/** Tells stores apart across contexts. */
export function fileKey(context: StoreContext, name: string): string {
  return `${context?.databaseDir}/${name}`;
}

function reserve(context: StoreContext, name: string): string {
  const file = fileKey(context, name);
  demand(!openFiles.has(file), 'This store is already open. Share that object, or close it first.', 'store_in_use');
  openFiles.set(file, null);
  return file;
}

/** The object through which this process has the store open, if it has. */
export function openedStore(context: StoreContext, name: string): RdbDatabase | undefined {
  return openFiles.get(fileKey(context, name)) ?? undefined;
}

/** The names of the files in the context's folder of stores. */
export function listStores(context: StoreContext): Promise<string[]> {
  checkContext(context);
  return fileIo.listFile(`${context.databaseDir}/rdb`).catch((error: Error): string[] => {
    if ((error as KitError).code === NO_SUCH_FILE) {
      return [];
    }
    throw storageFailure(error);
  });
}

export function checkContext(context: StoreContext): void {
  demand(typeof context?.databaseDir === 'string', 'A store needs the context of the ability or of the application.');
}

function checkRequest(context: StoreContext, name: string, mode: StoreMode): void {
  checkContext(context);
  if (typeof name !== 'string' || !FILE_NAME.test(name)) {
    throw validationFailed('A store name is a file name of up to 128 letters, digits, ".", "_" or "-".');
  }
  if (mode !== 'create' && mode !== 'reopen') {
    throw validationFailed("The mode of a store is 'create' or 'reopen'.");
  }
}

async function tableNames(reader: RdbReader): Promise<string[]> {
  const rows = await reader.rows("SELECT name FROM sqlite_master WHERE type = 'table'");
  return rows.map((row) => row.text(0));
}

async function createSchema(
  writer: RdbWriter,
  format: RdbFormat,
  fill: (writer: RdbWriter) => Promise<void>,
): Promise<void> {
  if ((await tableNames(writer)).length > 0) {
    throw new TansrError('store_exists', "A store of this name exists. Open it with the mode 'reopen'.");
  }
  await writer.run('CREATE TABLE tansr_format (kind TEXT NOT NULL, version INTEGER NOT NULL)');
  await writer.run('INSERT INTO tansr_format VALUES (?, ?)', [format.kind, format.version]);
  for (const statement of format.statements) {
    await writer.run(statement);
  }
  await fill(writer);
}

async function checkFormat(reader: RdbReader, format: RdbFormat): Promise<StoredFormat> {
  const tables = await tableNames(reader);
  if (tables.length === 0) {
    throw new TansrError('store_missing', "There is no store of this name. A first one needs the mode 'create'.");
  }
  if (!tables.includes('tansr_format')) {
    throw new TansrError('identity_mismatch', 'This database was not made by the SDK.');
  }
  const row = await reader.row('SELECT kind, version FROM tansr_format');
  if (row === null || row.integer(1) < 1) {
    throw damaged('its format is not recorded');
  }
  if (row.text(0) !== format.kind && format.otherKinds?.includes(row.text(0)) !== true) {
    throw new TansrError('identity_mismatch', `This store is of another kind than ${format.kind}.`);
  }
  if (row.integer(1) > format.version) {
    throw new TansrError(
      'format_too_new',
      `This store has format version ${row.integer(1)} and this release reads up to ${format.version}. ` +
        'It was left as it is; update the app.',
    );
  }
  return { kind: row.text(0), version: row.integer(1) };
}
