// Checks a whole store, a page at a time, so that memory does not grow with it.
import { TansrError } from '../../../base/TansrError';
import { damaged } from '../../../platform/RdbErrors';
import { RdbReader } from '../../../platform/RdbStatements';
import { sameJson } from '../../client/Shape';
import { ArchiveRecord, ArtifactRef } from '../ArchiveShapes.generated';
import { verifyCheckpoint } from '../rules/Batch';
import { checkAckReceipt, requestKey } from '../rules/Receipts';
import { distinctRefs, headOf, sameRef } from '../rules/Records';
import { ArchiveHead, ArchiveTombstone } from '../SyncShapes.generated';
import { ArchiveStore } from './ArchiveStore';
import { StoredBatch } from './BatchTable';
import { countUses, StoredArtifact } from './BodyTable';
import { deletedAmong, recordsBetween, tombstoneOf } from './RecordTable';
import { checkRetention, namedRecords, retentionAt } from './Retention';
import { Totals } from './Schema';
import { SEGMENT_BYTES } from './SegmentCodec';

const RECORDS_AT_ONCE = 128;

function expect(holds: boolean, finding: string): void {
  if (!holds) {
    throw damaged(finding);
  }
}

/** Runs a rule over stored data, where any refusal means damage. */
function expectPass(what: string, rule: () => void): void {
  try {
    rule();
  } catch (thrown) {
    throw damaged(`${what} fails a check (${(thrown as TansrError).message})`);
  }
}

class Audit {
  private readonly store: ArchiveStore;
  private readonly reader: RdbReader;
  private readonly totals: Totals;
  private head: ArchiveHead | null = null;
  private uses: number = 0;

  constructor(store: ArchiveStore, reader: RdbReader, totals: Totals) {
    this.store = store;
    this.reader = reader;
    this.totals = totals;
  }

  async checkChain(): Promise<void> {
    for (let start = 1; start <= this.totals.records; ) {
      const batches = await StoredBatch.startingIn(this.reader, start, RECORDS_AT_ONCE);
      const last = batches[batches.length - 1]?.last ?? 0;
      expect(last >= start && last < start + 2 * RECORDS_AT_ONCE, `the batch at record ${start} is missing`);
      const records = await recordsBetween(this.reader, start, last);
      for (const batch of batches) {
        this.checkBatch(batch, records.slice(batch.first - start, batch.last - start + 1));
      }
      await this.checkRefs(records);
      start = last + 1;
    }
    expect(sameJson(this.head, this.totals.head()), 'the chain does not end at its head');
  }

  async checkBodies(): Promise<void> {
    let uses = 0;
    let segments = 0;
    let artifacts = await this.store.bodies.listAfter(this.reader, '');
    while (artifacts.length > 0) {
      for (const artifact of artifacts) {
        uses += artifact.uses;
        segments += artifact.uses > 0 ? Math.ceil(artifact.ref.bytes / SEGMENT_BYTES) : 0;
      }
      expect(uses <= this.uses && segments <= this.totals.segments, 'it counts bodies that no record names');
      await this.store.bodies.verify(this.reader, artifacts);
      artifacts = await this.store.bodies.listAfter(this.reader, artifacts[artifacts.length - 1].ref.artifactId);
    }
    const kept = await this.reader.row("SELECT COUNT(*) FROM segments WHERE typeof(data) <> 'null'");
    expect(uses === this.uses && kept!.integer(0) === segments, 'its bodies do not add up');
  }

  async checkDeletions(): Promise<void> {
    for (let revision = 1; revision <= this.totals.retentions; revision++) {
      const retention = await retentionAt(this.reader, revision);
      expectPass(`deletion ${revision}`, () => checkRetention(retention, this.store.identity));
      const deleted = await deletedAmong(this.reader, this.totals, retention.records);
      expect(
        retention.records.every((name: ArchiveTombstone) => deleted.has(name.sequence)),
        'a tombstone is missing',
      );
      await namedRecords(this.reader, this.totals, retention.records);
    }
  }

  async checkTotals(): Promise<void> {
    const row = await this.reader.row(
      'SELECT (SELECT COUNT(*) FROM records), (SELECT COUNT(*) FROM artifacts), (SELECT COUNT(*) FROM segments), ' +
        '(SELECT COUNT(*) FROM retentions), (SELECT COUNT(*) FROM tombstones), ' +
        '(SELECT TOTAL(length(json)) FROM records) + (SELECT TOTAL(length(data)) FROM segments) + ' +
        '(SELECT TOTAL(bytes) FROM batches) + (SELECT TOTAL(length(json)) FROM retentions)',
    );
    const totals = this.totals;
    const counts = [
      totals.records,
      totals.artifacts,
      totals.segments,
      totals.retentions,
      totals.tombstones,
      totals.bytes,
    ];
    expect(
      counts.every((count: number, column: number) => row!.integer(column) === count),
      'its totals do not add up',
    );
  }

  async checkStored(batch: StoredBatch): Promise<void> {
    const artifacts = await this.checkRefs(await recordsBetween(this.reader, batch.first, batch.last));
    await this.store.bodies.verify(this.reader, artifacts);
  }

  private checkBatch(batch: StoredBatch, records: ArchiveRecord[]): void {
    const store = this.store;
    const name = `the batch at record ${batch.first}`;
    const checkpoint = batch.checkpoint(records);
    const receipt = batch.receipt;
    let sound =
      batch.key === requestKey(checkpoint.request) && (receipt !== null || batch.last === this.totals.records);
    expectPass(name, () => {
      const ack = verifyCheckpoint(checkpoint, store.identity, store.limits, this.head).ack;
      sound = sound && sameJson(ack, batch.ack);
      batch.intent();
      if (receipt !== null) {
        checkAckReceipt(receipt, ack, store.scope);
      }
    });
    expect(sound, `${name} does not match its ack`);
    this.head = headOf(records[records.length - 1]);
  }

  private async checkRefs(records: ArchiveRecord[]): Promise<StoredArtifact[]> {
    const deleted = await deletedAmong(this.reader, this.totals, records.map(tombstoneOf));
    const uses = countUses(records.filter((record: ArchiveRecord) => !deleted.has(record.sequence)));
    const refs = distinctRefs(records);
    const stored = await this.store.bodies.find(this.reader, Array.from(refs.keys()));
    refs.forEach((ref: ArtifactRef, id: string) => {
      const artifact: StoredArtifact | undefined = stored.get(id);
      const count = uses.get(id) ?? 0;
      expect(
        artifact !== undefined && sameRef(artifact.ref, ref) && artifact.uses >= count,
        `the body ${id} is missing`,
      );
      this.uses += count;
    });
    return Array.from(stored.values());
  }
}

/** The pending batch, read back: its ack lets the service drop what may be the only sound copy. */
export async function auditPending(
  store: ArchiveStore,
  reader: RdbReader,
  totals: Totals,
): Promise<StoredBatch | null> {
  const batch = await StoredBatch.pending(reader);
  if (batch !== null) {
    await new Audit(store, reader, totals).checkStored(batch);
  }
  return batch;
}

export async function audit(store: ArchiveStore, reader: RdbReader, totals: Totals): Promise<void> {
  const walk = new Audit(store, reader, totals);
  await walk.checkChain();
  await walk.checkDeletions();
  await walk.checkBodies();
  await walk.checkTotals();
}
