import { describe, expect, it } from '@ohos/hypium';
import { TurnWatch } from '../../../../main/ets/chat/TurnWatch';
import { SessionView } from '../../../../main/ets/view/SessionView';
import { event, feed } from '../../support/view/Events';

export default function turnWatchTest() {
  describe('TurnWatch', () => {
    it('counts a fatal error and the abort that follows it as one end', 0, () => {
      const view = new SessionView('stream', 'stream', { errorEndsTurn: true });
      const watch = new TurnWatch(view);
      const names = ['turn.started', 'turn.error', 'turn.aborted', 'turn.started', 'turn.aborted'];
      const noted = names.map((name: string) => {
        feed(view, event(name));
        return `${watch.note(name)}/${watch.running}`;
      });
      expect(noted.join(' ')).assertEqual('true/true true/false false/false true/true true/false');
    });
  });
}
