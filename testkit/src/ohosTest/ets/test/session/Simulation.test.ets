import { describe, expect, it } from '@ohos/hypium';
import { runSchedule, runSchedules } from '../../simulation/Schedule';
import { sessionDriver } from '../../simulation/SessionDriver';

export default function simulationTest() {
  describe('Simulation', () => {
    it('G1 G2 G3 G4 G5 G6 G7 G12: 300 seeded schedules of faults violate no guarantee', 0, async () => {
      expect(await runSchedules(1, 300, 'session', sessionDriver)).assertEqual(300);
    });

    it('replays a seed exactly', 0, async () => {
      const first = await runSchedule(77, sessionDriver);
      expect(first.trace.length).assertLarger(50);
      expect((await runSchedule(77, sessionDriver)).trace.join('\n')).assertEqual(first.trace.join('\n'));
    });
  });
}
