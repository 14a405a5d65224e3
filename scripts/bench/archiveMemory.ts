// The most that an archive holds on the heap while it works, in a process of its own: SEED. Prints footprints as JSON.
// SQLite's own page cache, 2 MB a connection, is not on the heap.
import { openSdk2EncryptedRdbArchiveReceiver } from '@tansr/harmony';
import { ArchiveInput, deliver } from '../../testkit/src/ohosTest/ets/bench/ArchiveInput';
import type { BenchInput } from '../../testkit/src/ohosTest/ets/bench/BenchCase';
import { BenchRandom } from '../../testkit/src/ohosTest/ets/bench/BenchRandom';
import { createContext } from '../host/kits/ability/context';
import { rdbControl } from '../host/kits/arkdata/rdbControl';
import type { Footprint } from './report';

const ALLOWED_GROWTH = 1.5;

function heapKb(): number {
  gc?.();
  gc?.();
  const { heapUsed, external } = process.memoryUsage();
  return (heapUsed + external) / 1024;
}

/** The peak above the start. Collecting is slow, so it looks at the 1st, 2nd, 4th... statement of each kind. */
async function peakKb(work: () => Promise<void>): Promise<number> {
  const before = heapKb();
  const counts = new Map<string, number>();
  let peak = before;
  rdbControl.before = ({ sql }) => {
    const kind = sql?.slice(0, 22) ?? '';
    const count = (counts.get(kind) ?? 0) + 1;
    counts.set(kind, count);
    peak = sql !== undefined && Number.isInteger(Math.log2(count)) ? Math.max(peak, heapKb()) : peak;
  };
  await work();
  rdbControl.reset();
  return peak - before;
}

async function measure(records: number): Promise<number[]> {
  const context = createContext() as unknown as BenchInput['context'];
  const made = await ArchiveInput.publish(
    { size: records, random: new BenchRandom(Number(process.argv[2])), context },
    records,
  );
  const deliveries = await made.deliveries(128);
  let store = await openSdk2EncryptedRdbArchiveReceiver(made.options('create'));
  const receiving = await peakKb(() => deliver(store, deliveries));
  await store.close();
  const reopening = await peakKb(async () => {
    store = await openSdk2EncryptedRdbArchiveReceiver(made.options('reopen'));
  });
  await made.verify(store);
  await made.remove();
  return [receiving, reopening];
}

// The first run pays for loading and compiling.
await measure(200);
const [small, large] = [await measure(1000), await measure(10000)];
const footprints = ['receiving', 'reopening'].flatMap((work, index): Footprint[] => [
  { what: `Heap: peak of an archive ${work} 1,000 records`, kb: small[index] },
  { what: 'The same for 10,000', kb: large[index], limitKb: ALLOWED_GROWTH * small[index] },
]);
console.log(JSON.stringify(footprints));
