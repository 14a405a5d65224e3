import { createRequire } from 'node:module';
import type Libsql from 'libsql';
import { businessError } from '../strict';

export type ValueType = string | number | boolean | Uint8Array | null;

const MAX_STRING_BYTES = 8 * 1024 * 1024;
const CODE_OF_SQLITE_RESULT = new Map([
  [1, 14800021],
  [5, 14800024],
  [6, 14800025],
  [8, 14800027],
  [10, 14800028],
  [11, 14800011],
  [13, 14800029],
  [14, 14800030],
  [18, 14800031],
  [19, 14800032],
  [20, 14800033],
  [26, 14800011],
]);

let Database: typeof Libsql | undefined;

/** RDB silently cuts a string at its first NUL and at 8 MB. libsql, like RDB, binds every number as a double. */
function bound(value: ValueType): unknown {
  if (typeof value === 'string') {
    const nul = value.indexOf('\0');
    const text = nul < 0 ? value : value.slice(0, nul);
    return text.length * 3 > MAX_STRING_BYTES ? Buffer.from(text).subarray(0, MAX_STRING_BYTES).toString() : text;
  }
  if (value === null || typeof value === 'number' || value instanceof Uint8Array) {
    return value;
  }
  if (typeof value === 'boolean') {
    return value ? 1n : 0n;
  }
  throw businessError(401, 'A bound value is not a ValueType.');
}

function translated<T>(task: () => T): T {
  try {
    return task();
  } catch (error) {
    const { rawCode, message } = error as { rawCode?: number; message: string };
    throw rawCode === undefined ? error : businessError(CODE_OF_SQLITE_RESULT.get(rawCode & 0xff) ?? 14800000, message);
  }
}

/** One real SQLite connection, set up as RDB sets up its own. */
export class Connection {
  private readonly database: Libsql.Database;
  private readonly statements = new Map<string, Libsql.Statement>();

  constructor(readonly file: string) {
    // Loaded here, so that programs that open no store do not need it.
    Database ??= createRequire(import.meta.url)('libsql') as typeof Libsql;
    this.database = new Database(file);
    this.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = OFF');
  }

  exec(sql: string): void {
    translated(() => this.database.exec(sql));
  }

  run(sql: string, args: ValueType[]): Libsql.RunResult {
    return translated(() => this.prepared(sql, args).run(args.map(bound)));
  }

  all(sql: string, args: ValueType[]): ValueType[][] {
    return translated(() => this.prepared(sql, args).raw().all(args.map(bound)) as ValueType[][]);
  }

  /** As `all`, but fetches text as bytes and decodes it here. */
  allLeniently(sql: string, args: ValueType[]): ValueType[][] {
    const names = translated(() => this.prepared(sql, args).columns()).map((_, index) => `c${index}`);
    const pairs = names.map((c) => `typeof(${c}), iif(typeof(${c}) = 'text', CAST(${c} AS BLOB), ${c})`);
    return this.all(`WITH query(${names.join()}) AS (${sql}) SELECT ${pairs.join()} FROM query`, args).map((row) =>
      names.map((_, at) => (row[2 * at] === 'text' ? (row[2 * at + 1] as Buffer).toString() : row[2 * at + 1])),
    );
  }

  close(): void {
    this.statements.clear();
    this.database.close();
  }

  private prepared(sql: string, args: ValueType[]): Libsql.Statement {
    if (sql.split('?').length - 1 !== args.length) {
      throw businessError(14800000, 'The number of bound values is not that of the parameters.');
    }
    // libsql frees a statement only when it is collected, so reuse keeps native memory flat.
    let statement = this.statements.get(sql);
    if (!statement) {
      statement = this.database.prepare(sql);
      this.statements.set(sql, statement);
    }
    return statement;
  }
}
