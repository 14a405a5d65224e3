import { RdbDatabase } from '../../../platform/Rdb';
import { RdbReader, RdbWriter } from '../../../platform/RdbStatements';
import { Sdk2Scope } from '../../client/CommonShapes.generated';
import { ArchiveRecord, MutationReceipt } from '../ArchiveShapes.generated';
import { VerifiedCheckpoint } from '../rules/Batch';
import { demandWithin } from '../rules/Demands';
import { ownerScope } from '../rules/Receipts';
import {
  ArchiveCheckpoint,
  ArchiveIdentity,
  ArchiveReplicaIdentity,
  ArchiveStoreLimits,
} from '../SyncShapes.generated';
import { Authority } from './Authority';
import { StoredBatch } from './BatchTable';
import { BodyTable, countUses } from './BodyTable';
import { addRecords } from './RecordTable';
import { Totals } from './Schema';
import { SegmentCodec } from './SegmentCodec';

/** `current` work needs a store that has applied every deletion. Work that gives out no content may be `behind`. */
export type Currency = 'current' | 'behind';

/** An open store: what the receiver and the cache share. Nothing about its content is remembered between calls. */
export class ArchiveStore {
  readonly owner: ArchiveReplicaIdentity;
  readonly identity: ArchiveIdentity;
  readonly limits: ArchiveStoreLimits;
  readonly scope: Sdk2Scope;
  readonly bodies: BodyTable;
  readonly authority: Authority;
  readonly database: RdbDatabase;
  private readonly codec: SegmentCodec;
  private closing: Promise<void> | null = null;

  constructor(database: RdbDatabase, owner: ArchiveReplicaIdentity, authority: Authority, codec: SegmentCodec) {
    this.database = database;
    this.owner = owner;
    this.identity = owner.receiver;
    this.limits = owner.limits;
    this.scope = ownerScope(owner.receiver);
    this.authority = authority;
    this.codec = codec;
    this.bodies = new BodyTable(codec, owner.receiver.sourceId);
  }

  async read<T>(currency: Currency, work: (reader: RdbReader, totals: Totals) => Promise<T>): Promise<T> {
    const recheck = this.authority.begin(this.identity.scope);
    return this.database.read((reader: RdbReader) =>
      this.guarded(reader, currency, recheck, (totals: Totals) => work(reader, totals)),
    );
  }

  async write<T>(currency: Currency, work: (writer: RdbWriter, totals: Totals) => Promise<T>): Promise<T> {
    const recheck = this.authority.begin(this.identity.scope);
    const result = await this.database.write((writer: RdbWriter) =>
      this.guarded(writer, currency, recheck, (totals: Totals) => work(writer, totals)),
    );
    recheck();
    return result;
  }

  /** Adds a verified batch. `bodies` are those of `live`, its records that are not deleted. */
  async append(
    writer: RdbWriter,
    totals: Totals,
    checkpoint: ArchiveCheckpoint,
    batch: VerifiedCheckpoint,
    live: ArchiveRecord[],
    bodies: Map<string, Uint8Array>,
    receipt: MutationReceipt | null,
  ): Promise<void> {
    demandWithin(totals.records + batch.records.length, this.limits.maxRecords, 'maxRecords');
    await StoredBatch.add(writer, totals, checkpoint, batch, receipt);
    await addRecords(writer, totals, batch);
    await this.bodies.add(writer, totals, batch.refs, countUses(live), bodies);
    demandWithin(totals.artifacts, this.limits.maxArtifacts, 'maxArtifacts');
    demandWithin(totals.bytes, this.limits.maxStoredBytes, 'maxStoredBytes');
    await totals.save(writer);
  }

  async close(): Promise<void> {
    this.authority.refuseReentry();
    // Queued work still needs the key.
    this.closing = this.closing ?? this.database.close().finally(() => this.codec.destroy());
    return this.closing;
  }

  private async guarded<T>(
    reader: RdbReader,
    currency: Currency,
    recheck: () => void,
    work: (totals: Totals) => Promise<T>,
  ): Promise<T> {
    const totals = await Totals.load(reader);
    this.authority.checkRetention(totals.retentions, currency === 'behind');
    const result = await work(totals);
    this.authority.checkRetention(totals.retentions, currency === 'behind');
    recheck();
    return result;
  }
}
