// The benchmarks on a device. They run only when asked for, with `-s bench all` or `-s bench <part of a name>`.
import { systemDateTime } from '@kit.BasicServicesKit';
import { abilityDelegatorRegistry } from '@kit.TestKit';
import { describe, it } from '@ohos/hypium';
import { BenchCase } from '../bench/BenchCase';
import { ALL_CASES } from '../bench/Catalogue';
import { BenchHost, measure } from '../bench/Measure';

function nowMs(): number {
  return systemDateTime.getUptime(systemDateTime.TimeType.ACTIVE, true) / 1e6;
}

async function report(bench: BenchCase, scale: number): Promise<void> {
  const delegator = abilityDelegatorRegistry.getAbilityDelegator();
  const beforeRun = (): Promise<void> => new Promise<void>((resolve: () => void) => setTimeout(resolve, 50));
  const host: BenchHost = { context: delegator.getAppContext(), costMs: nowMs, nowMs, beforeRun };
  const seed = 1 + (Date.now() % 1000000);
  const sample = await measure(bench, scale, seed, host);
  const times = `${sample.costMs.toFixed(1)} ms, longest stall ${sample.stallMs.toFixed(1)} ms`;
  await delegator.print(`bench ${bench.name}, ${bench.size * scale} ${bench.unit}, seed ${seed}: ${times}`);
}

export default function benchTest(): void {
  describe('Bench', () => {
    const parameters = abilityDelegatorRegistry.getArguments().parameters;
    const filter: string | undefined = parameters['-s bench'];
    const scale = Number(parameters['-s scale'] ?? '1');
    for (const bench of ALL_CASES) {
      if (filter !== undefined && (filter === 'all' || bench.name.includes(filter))) {
        it(bench.name.replaceAll('/', '_').replaceAll('-', '_'), 0, () => report(bench, scale));
      }
    }
  });
}
