import type { Sample } from '../../testkit/src/ohosTest/ets/bench/Measure';
import { type FoundCase, isYardstick, keysOf } from './cases';
import { type Target, TARGETS } from './targets';

export const MODES = ['jit', 'jitless'] as const;
export type Mode = (typeof MODES)[number];

/** Samples by `name` or `name@10`. */
export type Results = Record<Mode, Map<string, Sample[]>>;

/** A size that is held to a limit. */
export interface Footprint {
  what: string;
  kb: number;
  limitKb?: number;
}

function median(values: number[]): number {
  const sorted = [...values].sort((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

function costOf(samples: Sample[] | undefined): number {
  return samples === undefined ? NaN : median(samples.map((sample) => sample.costMs));
}

/** A stall is elapsed time, which other programs can only add to, so the lowest is the truest. */
function stallOf(samples: Sample[] | undefined): number {
  return samples === undefined ? NaN : Math.min(...samples.map((sample) => sample.stallMs));
}

const figure = (value: number): string => (Number.isNaN(value) ? '-' : value.toFixed(value < 9.95 ? 1 : 0));
const inBothModes = (results: Results, value: (samples: Results[Mode]) => number): string =>
  MODES.map((mode) => figure(value(results[mode]))).join(' / ');

function table(head: string[], rows: string[][]): string {
  const lines = [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |\n`);
  return rows.length === 0 ? '' : lines.join('');
}

function targetRow(target: Target, results: Results): string[][] {
  const ratios = MODES.map((mode) => {
    const cost = (key: string): number => costOf(results[mode].get(key));
    return Math.min(...target.of.map(cost)) / cost(target.by);
  });
  const bounds = target.atLeast ?? target.atMost;
  const goal = bounds && `${target.atLeast ? 'at least' : 'at most'} ${[...new Set(bounds)].join('x / ')}x`;
  const cells = ratios.map((ratio, mode) => {
    const missed = ratio < (target.atLeast?.[mode] ?? 0) || ratio > (target.atMost?.[mode] ?? Infinity);
    // Rounded against us, so that a miss never reads as the target itself.
    const shown = (target.atMost ? Math.ceil : Math.floor)(ratio * 100) / 100;
    return `${shown.toFixed(shown < 10 ? 2 : 1)}x${missed ? ' **missed**' : ''}`;
  });
  return ratios.some(Number.isNaN) ? [] : [[target.work, goal ?? '-', ...cells]];
}

/** The Markdown tables that have rows. A case that was measured at both sizes shows its growth and its stalls. */
export function tables(cases: FoundCase[], results: Results, footprints: Footprint[], targets = TARGETS): string[] {
  const cost = (key: string): string => inBothModes(results, (samples) => costOf(samples.get(key)));
  const stall = (key: string): string => inBothModes(results, (samples) => stallOf(samples.get(key)));
  const grown: string[][] = [];
  const single: string[][] = [];
  for (const { name, size, unit } of cases.map(({ bench }) => bench)) {
    const [usual, large] = keysOf(name);
    const label = (times: number): string[] => [`\`${name}\``, `${(size * times).toLocaleString('en')} ${unit}`];
    const measured = [usual, large].filter((key) => results.jit.has(key));
    if (measured.length === 2 && !isYardstick(name)) {
      const growth = inBothModes(results, (samples) => costOf(samples.get(large)) / costOf(samples.get(usual)));
      grown.push([...label(1), cost(usual), cost(large), growth, stall(usual), stall(large)]);
    } else {
      single.push(...measured.map((key) => [...label(key === usual ? 1 : 10), cost(key)]));
    }
  }
  const sizes = footprints.map(({ what, kb, limitKb }) => [
    what,
    `${figure(kb)}${kb > (limitKb ?? Infinity) ? ' **missed**' : ''}`,
    limitKb === undefined ? '-' : figure(limitKb),
  ]);
  const ratios = targets.flatMap((target) => targetRow(target, results));
  return [
    table(['Work', 'Target', 'With the JIT', 'Without'], ratios),
    table(['What', 'KB', 'Limit'], sizes),
    table(['Case', 'Usual size', 'CPU ms', 'At 10x', 'Growth', 'Longest stall, ms', 'At 10x'], grown),
    table(['Case', 'Size', 'CPU ms'], single),
  ].filter((text) => text !== '');
}

/** The page with the report between its `<!-- bench:part -->` and `<!-- /bench -->` lines. */
export function withReport(page: string, part: string, report: string): string {
  const place = new RegExp(`(<!-- bench:${part} -->\\r?\\n)[^]*?(<!-- /bench -->)`);
  if (!place.test(page)) {
    throw new Error(`The page has no place for the ${part} part.`);
  }
  return page.replace(place, (_all, start: string, end: string) => `${start}\n${report}\n${end}`);
}
