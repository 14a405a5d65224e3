import { RdbReader, RdbRow, RdbWriter } from '../../../platform/RdbStatements';
import {
  AckRebaseRequest,
  ArchiveAckRequest,
  ArchiveRecord,
  MutationReceipt,
  MutationReceiptShape,
  RequestIdentity,
} from '../ArchiveShapes.generated';
import { VerifiedCheckpoint, withRecords } from '../rules/Batch';
import { rebaseIntent, rekeyed, requestKey } from '../rules/Receipts';
import { canonicalBytes } from '../rules/Records';
import { ArchiveCheckpoint, ArchiveCheckpointShape } from '../SyncShapes.generated';
import { parseStored, readStored, Totals } from './Schema';

/** Set aside with each batch, so that no limit can keep it from being confirmed or rebased. */
const RESERVE_BYTES = 4096;
const SELECT =
  'SELECT first_sequence, last_sequence, request, rebase, other_request, stale_revision, receipt, ack, checkpoint ' +
  'FROM batches';

/** A batch is rebased at most once: `none`, then `prepared`, then `rebased` or `original-confirmed`. */
export type RebaseState = 'none' | 'prepared' | 'rebased' | 'original-confirmed';

function requestOf(key: string): RequestIdentity {
  const parts = key.split('/');
  return { operationEpoch: parts[0], requestId: parts[1] };
}

function withoutRecords(checkpoint: ArchiveCheckpoint): Uint8Array {
  const bare: ArchiveCheckpoint = {
    binding: checkpoint.binding,
    page: withRecords(checkpoint.page, []),
    request: checkpoint.request,
    status: checkpoint.status,
  };
  return canonicalBytes(bare);
}

/** One received page with its ack: a row of `batches`. */
export class StoredBatch {
  readonly first: number;
  readonly last: number;
  readonly key: string;
  readonly rebase: RebaseState;
  readonly ack: ArchiveAckRequest;
  readonly receipt: MutationReceipt | null;
  private readonly row: RdbRow;

  private constructor(row: RdbRow) {
    this.row = row;
    this.first = row.integer(0);
    this.last = row.integer(1);
    this.key = row.text(2);
    this.rebase = row.text(3) as RebaseState;
    this.receipt = row.isNull(6) ? null : readStored(row.bytes(6), MutationReceiptShape);
    // An ack is long. Its shape is checked when it is sent, and its content against its receipt.
    this.ack = parseStored(row.bytes(7), 'ack') as ArchiveAckRequest;
  }

  /** The batch that awaits its receipt. Only the newest can. */
  static pending(reader: RdbReader): Promise<StoredBatch | null> {
    return StoredBatch.where(
      reader,
      'first_sequence = (SELECT MAX(first_sequence) FROM batches) AND receipt IS NULL',
      [],
    );
  }

  /** The batch whose ack or rebase has ever had this identity. */
  static using(reader: RdbReader, request: RequestIdentity): Promise<StoredBatch | null> {
    return StoredBatch.where(reader, 'request = ? OR other_request = ?', [requestKey(request), requestKey(request)]);
  }

  /** The batches that begin at one of the `count` records from `sequence` on. */
  static async startingIn(reader: RdbReader, sequence: number, count: number): Promise<StoredBatch[]> {
    const sql = `${SELECT} WHERE first_sequence >= ? AND first_sequence < ? ORDER BY first_sequence`;
    return (await reader.rows(sql, [sequence, sequence + count])).map((row: RdbRow) => new StoredBatch(row));
  }

  static add(
    writer: RdbWriter,
    totals: Totals,
    checkpoint: ArchiveCheckpoint,
    batch: VerifiedCheckpoint,
    receipt: MutationReceipt | null,
  ): Promise<void> {
    const bare = withoutRecords(checkpoint);
    const bytes = bare.length + batch.ackBytes.length + RESERVE_BYTES;
    const coverage = batch.ack.coverage;
    totals.bytes += bytes;
    return writer.run("INSERT INTO batches VALUES (?, ?, ?, ?, 'none', NULL, NULL, ?, ?, ?)", [
      Number(coverage.fromSequence),
      Number(coverage.throughSequence),
      bytes,
      requestKey(checkpoint.request),
      receipt === null ? null : canonicalBytes(receipt),
      batch.ackBytes,
      bare,
    ]);
  }

  private static async where(reader: RdbReader, condition: string, args: string[]): Promise<StoredBatch | null> {
    const row = await reader.row(`${SELECT} WHERE ${condition}`, args);
    return row === null ? null : new StoredBatch(row);
  }

  checkpoint(records: ArchiveRecord[]): ArchiveCheckpoint {
    const checkpoint = readStored(this.row.bytes(8), ArchiveCheckpointShape);
    checkpoint.page.records = records;
    return checkpoint;
  }

  /** The rebase that was prepared for this batch, whatever became of it. */
  intent(): AckRebaseRequest | null {
    if (this.rebase === 'none') {
      return null;
    }
    const other = requestOf(this.row.text(4));
    return this.rebase === 'rebased'
      ? rebaseIntent(rekeyed(this.ack, other, this.row.text(5)), this.ack.request)
      : rebaseIntent(this.ack, other);
  }

  confirm(writer: RdbWriter, receipt: MutationReceipt): Promise<void> {
    const rebase: RebaseState = this.rebase === 'prepared' ? 'original-confirmed' : 'none';
    const sql = 'UPDATE batches SET receipt = ?, rebase = ? WHERE first_sequence = ?';
    return writer.run(sql, [canonicalBytes(receipt), rebase, this.first]);
  }

  prepareRebase(writer: RdbWriter, request: RequestIdentity): Promise<void> {
    const sql = "UPDATE batches SET rebase = 'prepared', other_request = ? WHERE first_sequence = ?";
    return writer.run(sql, [requestKey(request), this.first]);
  }

  /** Puts `ack` in the place of this batch's own: with its receipt after a rebase, without one after a renewal. */
  rekey(
    writer: RdbWriter,
    checkpoint: ArchiveCheckpoint,
    ack: ArchiveAckRequest,
    receipt: MutationReceipt | null,
  ): Promise<void> {
    checkpoint.request = ack.request;
    checkpoint.binding.revision = ack.expectedRevision;
    checkpoint.status.revision = ack.expectedRevision;
    return writer.run(
      'UPDATE batches SET request = ?, rebase = ?, other_request = ?, stale_revision = ?, receipt = ?, ack = ?, ' +
        'checkpoint = ? WHERE first_sequence = ?',
      [
        requestKey(ack.request),
        receipt === null ? 'none' : 'rebased',
        this.key,
        this.ack.expectedRevision,
        receipt === null ? null : canonicalBytes(receipt),
        canonicalBytes(ack),
        withoutRecords(checkpoint),
        this.first,
      ],
    );
  }
}
