import {
  ArchiveCacheOptions,
  ArchiveRecords,
  keepSessionArchived,
  openSdk2EncryptedRdbArchiveReceiver,
  openSdk2RdbArchiveCache,
  openSdk2RdbArchiveReceiver,
  Sdk2ArchiveKeeper,
  Sdk2RdbArchiveReceiver,
} from '@tansr/harmony';
import { openFloor, receiveBare } from './ArchiveFloor';
import { ArchiveInput, deliver, STORE_NAME } from './ArchiveInput';
import { BenchCase, BenchInput, BenchRun, mustEqual } from './BenchCase';

/** How the records of a case arrive. */
interface Arrival {
  name: string;
  unit: string;
  size: number;
  batchRecords: number;
  encrypted: boolean;
}

const ARRIVALS: Arrival[] = [
  { name: 'receive', unit: 'records', size: 1000, batchRecords: 128, encrypted: false },
  { name: 'receive-encrypted', unit: 'records', size: 1000, batchRecords: 128, encrypted: true },
  { name: 'receive-one-by-one', unit: 'records', size: 100, batchRecords: 1, encrypted: true },
  { name: 'receive-large-body', unit: 'KiB', size: 3200, batchRecords: 1, encrypted: true },
];

function publish(input: BenchInput, arrival: Arrival): Promise<ArchiveInput> {
  return arrival.unit === 'KiB'
    ? ArchiveInput.publish(input, 1, input.size * 1024)
    : ArchiveInput.publish(input, input.size);
}

function receiveCase(arrival: Arrival): BenchCase {
  const prepare = async (input: BenchInput): Promise<BenchRun> => {
    const made = await publish(input, arrival);
    const deliveries = await made.deliveries(arrival.batchRecords);
    const open = arrival.encrypted ? openSdk2EncryptedRdbArchiveReceiver : openSdk2RdbArchiveReceiver;
    const store = await open(made.options('create'));
    return { run: () => deliver(store, deliveries), check: () => made.verify(store).finally(() => made.remove()) };
  };
  return { name: `archive/${arrival.name}`, unit: arrival.unit, size: arrival.size, prepare: prepare };
}

function floorCase(arrival: Arrival): BenchCase {
  const prepare = async (input: BenchInput): Promise<BenchRun> => {
    const made = await publish(input, arrival);
    const deliveries = await made.deliveries(arrival.batchRecords);
    const store = await openFloor(input.context);
    const check = async (): Promise<void> => {
      const confirmed = await store.querySql('SELECT id FROM batches WHERE receipt IS NOT NULL');
      mustEqual('number of batches', confirmed.rowCount, deliveries.length);
      confirmed.close();
      await store.close();
      await made.remove();
    };
    return { run: () => receiveBare(store, deliveries, arrival.encrypted), check: check };
  };
  return { name: `floor/archive-${arrival.name}`, unit: arrival.unit, size: arrival.size, prepare: prepare };
}

/** Reopening with the full audit, or reading every record and body back. */
function storedCase(name: string, batchRecords: number, reads: boolean): BenchCase {
  const prepare = async (input: BenchInput): Promise<BenchRun> => {
    const made = await ArchiveInput.publish(input, input.size);
    let store: Sdk2RdbArchiveReceiver = await openSdk2EncryptedRdbArchiveReceiver(made.options('create'));
    await deliver(store, await made.deliveries(batchRecords));
    const reopen = async (): Promise<void> => {
      await store.close();
      store = await openSdk2EncryptedRdbArchiveReceiver(made.options('reopen'));
    };
    const readAll = async (): Promise<void> => {
      let from: string | null = '1';
      while (from !== null) {
        const page: ArchiveRecords = await store.readRecords({ fromSequence: from });
        for (const record of page.records) {
          mustEqual('length of a body', (await store.body(record.payload)).length, record.payload.bytes);
        }
        from = page.nextFromSequence;
      }
    };
    return { run: reads ? readAll : reopen, check: () => made.verify(store).finally(() => made.remove()) };
  };
  return { name: name, unit: 'records', size: batchRecords === 1 ? 200 : 1000, prepare: prepare };
}

// These two run against the local service, whose own work is part of the figure.
const keep: BenchCase = {
  name: 'archive/keep-with-service',
  unit: 'records',
  size: 200,
  prepare: async (input: BenchInput): Promise<BenchRun> => {
    const made = await ArchiveInput.publish(input, input.size);
    let keeper: Sdk2ArchiveKeeper;
    const run = async (): Promise<void> => {
      keeper = keepSessionArchived(made.sdk2, made.sessionId, { context: input.context, name: STORE_NAME });
      await keeper.synced();
    };
    const check = async (): Promise<void> => {
      keeper.stop();
      await made.verify((await keeper.store())!);
      await keeper.close();
      await made.remove();
    };
    return { run: run, check: check };
  },
};

const synchronize: BenchCase = {
  name: 'archive/sync-with-service',
  unit: 'records',
  size: 200,
  prepare: async (input: BenchInput): Promise<BenchRun> => {
    const made = await ArchiveInput.publish(input, input.size);
    const backend = made.backend(128);
    const cache = await openSdk2RdbArchiveCache(made.options('create') as ArchiveCacheOptions);
    const run = async (pause: () => void): Promise<void> => {
      while ((await backend.synchronize(cache)) !== null) {
        pause();
      }
    };
    return { run: run, check: () => made.verify(cache).finally(() => made.remove()) };
  },
};

const cases: BenchCase[] = ARRIVALS.flatMap((arrival: Arrival) => [receiveCase(arrival), floorCase(arrival)]).concat([
  storedCase('archive/reopen', 128, false),
  storedCase('archive/reopen-one-by-one', 1, false),
  storedCase('archive/read', 128, true),
  keep,
  synchronize,
]);

export default cases;
