// The stored form of the journal. Stores outlive releases: change it only together with `version`, and keep reading
// the older ones.
import { TansrError } from '../../base/TansrError';
import { decodeCanonical } from '../../json/Canonical';
import { MAX_CONTROL_BYTES } from '../../json/CanonicalRules';
import { sha256Hex } from '../../platform/Crypto';
import { RdbFormat } from '../../platform/Rdb';
import { damaged } from '../../platform/RdbErrors';
import { RdbReader, RdbRow } from '../../platform/RdbStatements';
import { operationDigest } from '../client/Digests';
import { ExecutionOperation, ExecutionOperationShape } from '../client/ExecutionShapes.generated';
import { ExecutionReceiptRequest, ExecutionReceiptRequestShape } from '../client/ExecutionShapes.generated';
import { Shape } from '../client/Shape';

export const JOURNAL_FORMAT: RdbFormat = {
  kind: 'execution-journal',
  version: 1,
  statements: [
    // One row. `bytes` counts the operations and receipts, and the largest possible receipt for each open claim.
    'CREATE TABLE journal (owner BLOB NOT NULL, operations INTEGER NOT NULL, bytes INTEGER NOT NULL)',
    'CREATE TABLE operations (id TEXT NOT NULL UNIQUE, settled INTEGER NOT NULL, size INTEGER NOT NULL, ' +
      'receipt_sha256 TEXT, operation BLOB NOT NULL, receipt BLOB)',
    'CREATE INDEX unsettled ON operations (id) WHERE settled = 0',
  ],
};

/** The columns that `entryOf` reads. */
export const ENTRY_COLUMNS = 'id, operation, receipt, receipt_sha256';

// Rows are never deleted, so their rowids run from 1. Counting in slices keeps a full journal from stalling the thread.
const ROWS_PER_CHECK = 256;
const COUNT_FINDABLE =
  'SELECT COUNT(*) FROM operations AS stored NOT INDEXED WHERE stored.rowid > ? AND stored.rowid <= ? ' +
  'AND stored.rowid = (SELECT rowid FROM operations WHERE id = stored.id)';

export interface JournalEntry {
  operation: ExecutionOperation;
  receipt: ExecutionReceiptRequest | null;
}

function stored<T>(shape: Shape<T>, bytes: Uint8Array): T {
  try {
    return shape.check(decodeCanonical(bytes, MAX_CONTROL_BYTES), 'integrity_mismatch');
  } catch (thrown) {
    throw damaged('a row of the journal cannot be read');
  }
}

export function entryOf(row: RdbRow): JournalEntry {
  const operation = stored(ExecutionOperationShape, row.bytes(1));
  if (operation.operationId !== row.text(0) || operationDigest(operation) !== operation.digest) {
    throw damaged('an operation in the journal does not match its digest');
  }
  if (row.isNull(2) && row.isNull(3)) {
    return { operation, receipt: null };
  }
  const receipt = stored(ExecutionReceiptRequestShape, row.bytes(2));
  if (sha256Hex(row.bytes(2)) !== row.text(3) || receipt.digest !== operation.digest) {
    throw damaged('a receipt in the journal does not match its checksum');
  }
  return { operation, receipt };
}

/** A lost row or index entry would read as "never claimed", so both are counted whenever the journal opens. */
export async function checkJournal(reader: RdbReader, owner: Uint8Array): Promise<void> {
  const rows = await reader.rows('SELECT owner, operations FROM journal');
  if (rows.length !== 1) {
    throw damaged('the owner of the journal is not recorded');
  }
  if (sha256Hex(rows[0].bytes(0)) !== sha256Hex(owner)) {
    throw new TansrError('identity_mismatch', 'This journal belongs to another application, user or executor.');
  }
  const total = rows[0].integer(1);
  for (let checked = 0; checked <= total; checked += ROWS_PER_CHECK) {
    const found = await reader.row(COUNT_FINDABLE, [checked, checked + ROWS_PER_CHECK]);
    if (found?.integer(0) !== Math.min(total - checked, ROWS_PER_CHECK)) {
      throw damaged('operations are missing from the journal');
    }
  }
}
