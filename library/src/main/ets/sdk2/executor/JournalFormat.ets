// The stored form of the journal. Stores outlive releases: change it only together with `version`, and keep reading
// the older ones. See test/sdk2/fixtures.
import { demand } from '../../base/Demand';
import { decodeCanonical, encodeCanonical } from '../../json/Canonical';
import { MAX_CONTROL_BYTES } from '../../json/CanonicalRules';
import { AesGcmKey, sha256Hex } from '../../platform/Crypto';
import { newDataKey, openDataKey } from '../../platform/Huks';
import { RdbFormat } from '../../platform/Rdb';
import { damaged } from '../../platform/RdbErrors';
import { RdbReader, RdbRow, RdbWriter, zeroFreePages } from '../../platform/RdbStatements';
import { encodeUtf8 } from '../../platform/Text';
import { operationDigest } from '../client/Digests';
import { ExecutionOperationShape, ExecutionReceiptRequestShape } from '../client/ExecutionShapes.generated';
import { Shape } from '../client/Shape';
import { JournalOwner } from './ExecutionJournal';

const KEY_ALIAS = 'tansr.journal';
/** Set aside with each claim, so that no limit can keep its receipt out. */
export const RECEIPT_RESERVE = MAX_CONTROL_BYTES;

const TABLES = [
  // One row. `bytes` counts what `unsettled` holds, and the reserve for each receipt that it lacks.
  'CREATE TABLE totals (owner BLOB NOT NULL, claims INTEGER NOT NULL, bytes INTEGER NOT NULL, wrapped_key BLOB)',
  // Every id that was ever claimed. This alone keeps an operation from running twice.
  'CREATE TABLE claims (id TEXT NOT NULL UNIQUE)',
  // Sealed, and deleted once the service needs nothing more.
  'CREATE TABLE unsettled (id TEXT PRIMARY KEY, size INTEGER NOT NULL, operation BLOB NOT NULL, receipt BLOB)',
];

// Ids are never deleted, so their rowids run from 1. Counting in slices keeps a long journal from stalling the thread.
const IDS_PER_CHECK = 1024;

/** Seals the operations and receipts of one journal. */
export class JournalCipher {
  private readonly key: AesGcmKey;

  private constructor(key: AesGcmKey) {
    this.key = key;
  }

  static async open(owner: Uint8Array, wrapped: Uint8Array): Promise<JournalCipher> {
    return new JournalCipher(await openDataKey(KEY_ALIAS, wrapped, owner));
  }

  /** Only for a journal that holds nothing sealed. */
  static async create(writer: RdbWriter, owner: Uint8Array): Promise<JournalCipher> {
    const made = await newDataKey(KEY_ALIAS, owner);
    await writer.run('UPDATE totals SET wrapped_key = ?', [made.wrapped]);
    return new JournalCipher(made.key);
  }

  seal<T>(id: string, shape: Shape<T>, bytes: Uint8Array): Uint8Array {
    return this.key.seal(bytes, encodeUtf8(`${shape.name} ${id}`));
  }

  unseal<T>(id: string, shape: Shape<T>, sealed: Uint8Array): T {
    const bytes = this.key.open(sealed, encodeUtf8(`${shape.name} ${id}`));
    if (bytes === null) {
      throw damaged('a row of the journal has been altered');
    }
    return decoded(shape, bytes);
  }

  destroy(): void {
    this.key.destroy();
  }
}

function decoded<T>(shape: Shape<T>, bytes: Uint8Array): T {
  try {
    return shape.check(decodeCanonical(bytes, MAX_CONTROL_BYTES));
  } catch (thrown) {
    throw damaged('a row of the journal cannot be read');
  }
}

export function ownerBytes(owner: JournalOwner): Uint8Array {
  return encodeCanonical(owner, MAX_CONTROL_BYTES);
}

/** A lost row or index entry would read as "never claimed", so both are counted whenever the journal opens. */
async function checkIds(reader: RdbReader, totals: string, table: string, owner: Uint8Array): Promise<void> {
  const rows = await reader.rows(`SELECT owner, ${table} FROM ${totals}`);
  if (rows.length !== 1) {
    throw damaged('the owner of the journal is not recorded');
  }
  const ours = sha256Hex(rows[0].bytes(0)) === sha256Hex(owner);
  demand(ours, 'This journal belongs to another application, user or executor.', 'identity_mismatch');
  const total = rows[0].integer(1);
  const countFindable =
    `SELECT COUNT(*) FROM ${table} AS stored NOT INDEXED WHERE stored.rowid > ? AND stored.rowid <= ? ` +
    `AND stored.rowid = (SELECT rowid FROM ${table} WHERE id = stored.id)`;
  for (let checked = 0; checked <= total; checked += IDS_PER_CHECK) {
    const found = await reader.row(countFindable, [checked, checked + IDS_PER_CHECK]);
    if (found?.integer(0) !== Math.min(total - checked, IDS_PER_CHECK)) {
      throw damaged('operations are missing from the journal');
    }
  }
}

export function checkClaims(reader: RdbReader, owner: Uint8Array): Promise<void> {
  return checkIds(reader, 'totals', 'claims', owner);
}

/** What `totals.bytes` counts for the rows of `unsettled` that a query selects. */
export const HELD_BYTES = `TOTAL(size + (receipt IS NULL) * ${RECEIPT_RESERVE})`;

export async function checkUnsettled(reader: RdbReader): Promise<void> {
  const row = await reader.row(
    `SELECT (SELECT bytes FROM totals) = ${HELD_BYTES} FROM unsettled AS held NOT INDEXED ` +
      'WHERE id IN (SELECT id FROM claims) AND held.rowid = (SELECT rowid FROM unsettled WHERE id = held.id)',
  );
  if (row?.integer(0) !== 1) {
    throw damaged('an operation or a receipt is missing from the journal');
  }
}

/** Seals one row of version 1, once it has passed that version's checks. */
async function sealOldRow(writer: RdbWriter, cipher: JournalCipher, row: RdbRow): Promise<void> {
  const id = row.text(0);
  const operation = decoded(ExecutionOperationShape, row.bytes(1));
  const receipt = row.isNull(2) && row.isNull(3) ? null : row.bytes(2);
  const intact = operation.operationId === id && operationDigest(operation) === operation.digest;
  if (!intact || (receipt !== null && sha256Hex(receipt) !== row.text(3))) {
    throw damaged('a row of the journal does not match its digest');
  }
  await writer.run('INSERT INTO unsettled VALUES (?, ?, ?, ?)', [
    id,
    row.bytes(1).length + (receipt?.length ?? 0),
    cipher.seal(id, ExecutionOperationShape, row.bytes(1)),
    receipt === null ? null : cipher.seal(id, ExecutionReceiptRequestShape, receipt),
  ]);
}

/** Version 1 kept every operation and receipt for good, in clear, and left copies in the pages that it freed. */
async function migrateFrom1(writer: RdbWriter, owner: Uint8Array): Promise<void> {
  await checkIds(writer, 'journal', 'operations', owner);
  await zeroFreePages(writer);
  await writer.run('DROP INDEX unsettled');
  for (const statement of TABLES) {
    await writer.run(statement);
  }
  await writer.run('INSERT INTO totals SELECT owner, operations, 0, NULL FROM journal');
  await writer.run('INSERT INTO claims SELECT id FROM operations ORDER BY rowid');
  const cipher = await JournalCipher.create(writer, owner);
  const next =
    'SELECT id, operation, receipt, receipt_sha256, rowid FROM operations NOT INDEXED ' +
    'WHERE rowid > ? AND settled IS NOT 1 ORDER BY rowid LIMIT 1';
  try {
    for (let row = await writer.row(next, [0]); row !== null; row = await writer.row(next, [row.integer(4)])) {
      await sealOldRow(writer, cipher, row);
    }
  } finally {
    cipher.destroy();
  }
  await writer.run(`UPDATE totals SET bytes = (SELECT ${HELD_BYTES} FROM unsettled)`);
  await writer.run('DROP TABLE operations');
  await writer.run('DROP TABLE journal');
}

export function journalFormat(owner: Uint8Array): RdbFormat {
  const migrate = (writer: RdbWriter): Promise<void> => migrateFrom1(writer, owner);
  return { kind: 'execution-journal', version: 2, statements: TABLES, zeroFreedSpace: true, migrate };
}
