import type { Sample } from '../../testkit/src/ohosTest/ets/bench/Measure';
import { type FoundCase, isYardstick } from './cases';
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
    return `${ratio.toFixed(ratio < 9.995 ? 2 : 0)}x${missed ? ' **missed**' : ''}`;
  });
  return ratios.some(Number.isNaN) ? [] : [[target.work, goal ?? '-', ...cells]];
}

/** The Markdown tables, by the name of their place in the manual. A table with no row is empty. */
export function tables(cases: FoundCase[], results: Results, footprints: Footprint[]): Record<string, string> {
  const measured = cases.map(({ bench }) => bench);
  const cost = (key: string): string => inBothModes(results, (samples) => costOf(samples.get(key)));
  const stall = (key: string): string => inBothModes(results, (samples) => stallOf(samples.get(key)));
  const size = (count: number, unit: string): string => `${count.toLocaleString('en')} ${unit}`;
  return {
    targets: table(
      ['Work', 'Target', 'With the JIT', 'Without'],
      TARGETS.flatMap((target) => targetRow(target, results)),
    ),
    footprint: table(
      ['What', 'KB', 'Limit'],
      footprints.map(({ what, kb, limitKb }) => [
        what,
        `${figure(kb)}${kb > (limitKb ?? Infinity) ? ' **missed**' : ''}`,
        limitKb === undefined ? '-' : figure(limitKb),
      ]),
    ),
    features: table(
      ['Case', 'Usual size', 'CPU ms', 'At 10x', 'Growth', 'Longest stall, ms', 'At 10x'],
      measured
        .filter(({ name }) => !isYardstick(name))
        .map(({ name, size: count, unit }) => [
          `\`${name}\``,
          size(count, unit),
          cost(name),
          cost(`${name}@10`),
          inBothModes(results, (samples) => costOf(samples.get(`${name}@10`)) / costOf(samples.get(name))),
          stall(name),
          stall(`${name}@10`),
        ]),
    ),
    peers: table(
      ['Peer or floor', 'Size', 'CPU ms'],
      measured
        .filter(({ name }) => isYardstick(name))
        .flatMap(({ name, size: count, unit }) =>
          [name, `${name}@10`]
            .filter((key) => results.jit.has(key))
            .map((key) => [`\`${name}\``, size(key === name ? count : count * 10, unit), cost(key)]),
        ),
    ),
  };
}

/** The page with each table put between its `<!-- bench:name -->` and `<!-- /bench -->` lines. */
export function withTables(page: string, byName: Record<string, string>): string {
  return Object.entries(byName).reduce((text, [name, content]) => {
    const place = new RegExp(`(<!-- bench:${name} -->\\r?\\n)[^]*?(<!-- /bench -->)`);
    if (!place.test(text)) {
      throw new Error(`The page has no place for the ${name} table.`);
    }
    return text.replace(place, (_all, start: string, end: string) => `${start}\n${content}\n${end}`);
  }, page);
}
