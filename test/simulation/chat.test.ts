import assert from 'node:assert/strict';
import { test } from 'node:test';
import { playSeeds } from '../../testkit/src/ohosTest/ets/simulation/Scene';
import { chatSimulation, stormSimulation } from './chatSimulation';

test('G1 to G7, G12, G13, G14, G15, G16: 120 seeded schedules of an assistant app violate no guarantee', async () => {
  assert.equal(await playSeeds('chat', chatSimulation, 1, 120), 120);
});

// A change to the schedules gives these seeds other meanings. Then take new ones from `npm run soak`.
const ONCE_BROKEN = [
  1758412, 1764150, 1766380, 1769221, 1775274, 1782994, 1790024, 1793970, 1794951, 1796449, 1812834, 1826819, 1841116,
  1846867, 1847362, 1877777, 1683793, 1923158, 1925679, 1934523, 1998705, 2014151, 2036119, 2054814, 1885517, 2032234,
  2065518, 2124444, 2133931, 2136594, 2146007, 2170821, 2215157, 2208809, 2220118, 2250484, 2267750, 2274275, 2285937,
  2286224, 2293322, 2298723, 2310402, 2313442, 2321162, 2345323, 2263737, 2267632, 2288015, 2344575, 2354206, 2377344,
  2367101, 2425463, 2428361, 2453386, 2455014, 2456226, 2458199, 2461144, 2475023, 2475118, 2494920, 2545496, 2545796,
  2568896, 2006, 2340573, 2579907, 2586752, 2600495, 2619497, 2667638, 2683648, 2688789, 2711377, 2713889, 2422883,
  2754523, 2760929, 2783026, 2794378, 2795948, 2804025, 2823669, 2858710, 2873457, 2874554, 2874748, 2876199, 2877645,
  2893860, 2898466, 2916754, 2935867, 2939531, 2956667, 2957756, 2983134, 2988017, 2978277, 5004677, 5048209, 5077822,
  5093886, 5089528, 5104659, 5106053, 5130671, 5150643, 5153243, 5154384, 5169447, 1918300, 5201394, 5209082, 5230459,
];
const ONCE_BROKEN_BY_STORM = [
  3200667, 3202672, 3203969, 3204432, 3204998, 3205151, 3211283, 3213751, 3215760, 3215853, 3221007, 3228913, 3232247,
  3233994, 3237319, 3241940, 3244350, 3259244, 3261354, 3262769, 3264695, 3267043, 3270302, 3286878, 3308471, 3312839,
  3318637, 3334301, 3327262, 3328492, 3332916, 3338173, 3341359, 3348102, 3242753, 3340554, 3348350, 3357707, 3360591,
  3362736, 3047747,
];

test('G1, G13, G14, G15, G16: the rare schedules that once broke a guarantee break none', async () => {
  for (const seed of ONCE_BROKEN) {
    assert.deepEqual((await chatSimulation(seed)).violations, [], `chat ${seed}`);
  }
  for (const seed of ONCE_BROKEN_BY_STORM) {
    assert.deepEqual((await stormSimulation(seed)).violations, [], `storm ${seed}`);
  }
});

test('a seed replays exactly', async () => {
  const { trace } = await chatSimulation(77);
  assert.ok(trace.length > 50);
  assert.deepEqual((await chatSimulation(77)).trace, trace);
});
