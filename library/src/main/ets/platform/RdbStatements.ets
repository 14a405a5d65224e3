import { relationalStore } from '@kit.ArkData';
import { validationFailed } from '../base/Demand';
import { TansrError } from '../base/TansrError';
import { damaged, storageFailure } from './RdbErrors';
import { utf8Length } from './Text';

/** What a statement can bind. A number is bound as a double, so keep it out of TEXT columns. */
export type SqlValue = string | number | Uint8Array | null;

/** RDB stores a row of 2 MB or more without complaint and then cannot read it. This leaves room for overhead. */
export const MAX_ROW_BYTES = 1900000;
const PAGE_BYTES = 4096;
const ZEROED_PAGES = 256;
const MAX_PARAMETERS = 2000;
const MAX_STATEMENT_BYTES = 4194304;

type Query = (sql: string, args: SqlValue[]) => Promise<relationalStore.ResultSet>;

/** One row of a result. Each getter refuses a value of another type as damage. */
export class RdbRow {
  private readonly values: relationalStore.ValueType[];

  constructor(values: relationalStore.ValueType[]) {
    this.values = values;
  }

  isNull(column: number): boolean {
    return this.values[column] === null;
  }

  text(column: number): string {
    const value = this.values[column];
    if (typeof value !== 'string') {
      throw damaged('a column that should hold text does not');
    }
    return value;
  }

  integer(column: number): number {
    const value = this.values[column];
    if (typeof value !== 'number' || !Number.isSafeInteger(value)) {
      throw damaged('a column that should hold an integer does not');
    }
    return value;
  }

  bytes(column: number): Uint8Array {
    // Inside a transaction, RDB reads an empty blob as null.
    const value = this.values[column] === null ? new Uint8Array(0) : this.values[column];
    if (!(value instanceof Uint8Array)) {
      throw damaged('a column that should hold bytes does not');
    }
    return value;
  }
}

/** Reads that cannot mistake a failure for the end of the data. Keep a result to a few thousand rows. */
export class RdbReader {
  private readonly query: Query;

  constructor(query: Query) {
    this.query = query;
  }

  async rows(sql: string, args: SqlValue[] = []): Promise<RdbRow[]> {
    boundBytes(args);
    try {
      const result = await this.query(sql, args);
      try {
        return readAll(result);
      } finally {
        result.close();
      }
    } catch (error) {
      throw storageFailure(error as Object);
    }
  }

  /** The first row, or null when the query matches none. */
  async row(sql: string, args: SqlValue[] = []): Promise<RdbRow | null> {
    const rows = await this.rows(sql, args);
    return rows.length === 0 ? null : rows[0];
  }
}

/** Statements inside one write transaction. Await each before the next. */
export class RdbWriter extends RdbReader {
  private readonly transaction: relationalStore.Transaction;

  constructor(transaction: relationalStore.Transaction) {
    super((sql: string, args: SqlValue[]) => transaction.querySql(sql, args));
    this.transaction = transaction;
  }

  /** Runs one INSERT, UPDATE, DELETE, PRAGMA or schema statement. */
  async run(sql: string, args: SqlValue[] = []): Promise<void> {
    boundBytes(args);
    await this.execute(sql, args);
  }

  /** Inserts rows of equal width into `target`, such as `notes (id, text)`, in few statements. Never replaces. */
  async insertAll(target: string, rows: SqlValue[][]): Promise<void> {
    let next = 0;
    while (next < rows.length) {
      const first = next;
      const args: SqlValue[] = [];
      let bytes = 0;
      while (next < rows.length && args.length < MAX_PARAMETERS && bytes < MAX_STATEMENT_BYTES) {
        bytes += boundBytes(rows[next]);
        args.push(...rows[next++]);
      }
      const tuple = `(${placeholders(rows[first].length)})`;
      await this.execute(`INSERT INTO ${target} VALUES ${tuple}${`,${tuple}`.repeat(next - first - 1)}`, args);
    }
  }

  private async execute(sql: string, args: SqlValue[]): Promise<void> {
    try {
      await this.transaction.execute(sql, args);
    } catch (error) {
      throw storageFailure(error as Object);
    }
  }
}

/** Overwrites what writes without `zeroFreedSpace` left in the file's unused pages. */
export async function zeroFreePages(writer: RdbWriter): Promise<void> {
  const freePages = async (): Promise<number> => (await writer.row('PRAGMA freelist_count'))?.integer(0) ?? 0;
  await writer.run('CREATE TABLE tansr_zeros (zeros BLOB)');
  for (let pages = await freePages(); pages > 0; pages = await freePages()) {
    await writer.run(`INSERT INTO tansr_zeros VALUES (zeroblob(${Math.min(pages, ZEROED_PAGES) * PAGE_BYTES}))`);
  }
  await writer.run('DROP TABLE tansr_zeros');
}

/** `?,?,?` for `count` (at least 1) values. */
export function placeholders(count: number): string {
  return '?' + ',?'.repeat(count - 1);
}

/** @throws The system's own error. */
function readAll(result: relationalStore.ResultSet): RdbRow[] {
  // A failed query still resolves, with a count of -1, and a failed step looks like the last one.
  const count = result.rowCount;
  const rows: RdbRow[] = [];
  const width = count > 0 ? result.columnCount : 0;
  while (rows.length < count && result.goToNextRow()) {
    const values: relationalStore.ValueType[] = [];
    for (let column = 0; column < width; column++) {
      values.push(result.getValue(column));
    }
    rows.push(new RdbRow(values));
  }
  if (rows.length !== count) {
    throw new TansrError('storage_error', 'The database could not answer a query; its file may be damaged.');
  }
  return rows;
}

/** An upper bound on the size of a row. Refuses what RDB would silently cut or could not read back. */
function boundBytes(values: SqlValue[]): number {
  let bytes = 0;
  for (const value of values) {
    if (typeof value === 'string') {
      if (value.includes('\u0000')) {
        throw validationFailed('Text with a NUL character cannot be stored as it is.');
      }
      bytes += value.length < 32768 ? value.length * 3 : utf8Length(value);
    } else if (value instanceof Uint8Array) {
      bytes += value.length;
    }
  }
  if (bytes > MAX_ROW_BYTES) {
    throw new TansrError('capacity_exceeded', `A stored row cannot be larger than ${MAX_ROW_BYTES} bytes.`);
  }
  return bytes;
}
