// Erasing takes away every body and keeps the chain. Without the chain the device could acknowledge nothing more, and
// the service would hold later turns until it refused them. It needs neither the key nor the network.
import { demand } from '../../../base/Demand';
import { openedStore, RdbDatabase, StoreContext } from '../../../platform/Rdb';
import { RdbReader, RdbWriter } from '../../../platform/RdbStatements';
import { Sdk2Scope } from '../../client/CommonShapes.generated';
import { hasCode } from '../../client/Failures';
import { readScope } from '../../client/Scope';
import { ArchiveRecord } from '../ArchiveShapes.generated';
import { isUser } from '../rules/Views';
import { StoredBatch } from './BatchTable';
import { BodyTable, countUses } from './BodyTable';
import { addTombstones, deletedAmong, recordsBetween, tombstoneOf } from './RecordTable';
import { archiveFormat, readOwner, Totals } from './Schema';
import { PlainCodec } from './SegmentCodec';
import { archiveStoreNames, inTurnOf } from './StoreFiles';

/** Small steps, so that a nearly full disk has room for the log of each. */
const RECORDS_AT_ONCE = 16;

async function eraseRecords(writer: RdbWriter, sourceId: string, first: number, last: number): Promise<void> {
  const totals = await Totals.load(writer);
  const records = await recordsBetween(writer, first, last);
  const deleted = await deletedAmong(writer, totals, records.map(tombstoneOf));
  const live = records.filter((record: ArchiveRecord) => !deleted.has(record.sequence));
  await new BodyTable(new PlainCodec(), sourceId).release(writer, totals, countUses(live));
  await addTombstones(writer, totals, live.map(tombstoneOf));
  await totals.save(writer);
}

export async function eraseBodies(database: RdbDatabase): Promise<void> {
  const owner = await database.read(readOwner);
  const waits =
    owner.replica !== null && (await database.read((reader: RdbReader) => StoredBatch.pending(reader))) !== null;
  demand(!waits, 'The other copy of this pair may still need the last batch. Let the keeper finish it.', 'pending_ack');
  const count = (await database.read((reader: RdbReader) => Totals.load(reader))).records;
  for (let first = 1; first <= count; first += RECORDS_AT_ONCE) {
    const last = Math.min(first + RECORDS_AT_ONCE - 1, count);
    const step = database.write((writer: RdbWriter) => eraseRecords(writer, owner.receiver.sourceId, first, last));
    await Promise.all([step, database.truncateLog()]);
  }
}

/** Runs `work` on a store's file, through whoever has it open, or else by itself. */
async function withFile(
  context: StoreContext,
  name: string,
  work: (file: RdbDatabase) => Promise<void>,
): Promise<void> {
  const shared = openedStore(context, name);
  if (shared !== undefined) {
    try {
      return await work(shared);
    } catch (thrown) {
      if (shared.usable && !hasCode(thrown as Error, 'integrity_mismatch')) {
        throw thrown as Error;
      }
      // A keeper that holds it opens it again.
      await shared.abandon();
    }
  }
  const own = await RdbDatabase.open(context, name, 'reopen', archiveFormat(false, undefined), async () => {});
  await work(own).finally(() => own.abandon());
}

async function eraseIfOwned(context: StoreContext, name: string, scope: Sdk2Scope): Promise<void> {
  let owned = false;
  try {
    await withFile(context, name, async (file: RdbDatabase) => {
      owned = isUser((await file.read(readOwner)).receiver.scope, scope.applicationScopeId, scope.endUserId);
      await (owned ? eraseBodies(file) : Promise.resolve());
    });
  } catch (thrown) {
    if (owned && hasCode(thrown as Error, 'integrity_mismatch')) {
      await RdbDatabase.remove(context, name);
    } else if (!hasCode(thrown as Error, 'store_missing')) {
      throw thrown as Error;
    }
  }
}

/**
 * Erases what was said in every archive that keepers hold for this user under their default names, open or not. Ids,
 * sizes and hashes stay, so that later turns can be archived; a damaged archive is deleted whole.
 */
export async function eraseArchives(context: StoreContext, scope: Sdk2Scope): Promise<void> {
  const owner = readScope(scope);
  const failures: Error[] = [];
  for (const name of await archiveStoreNames(context)) {
    await inTurnOf(context, name, () => eraseIfOwned(context, name, owner)).catch((error: Error) => {
      failures.push(error);
    });
  }
  if (failures.length > 0) {
    throw failures[0] as Error;
  }
}
