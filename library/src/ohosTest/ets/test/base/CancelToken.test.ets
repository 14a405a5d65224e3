import { describe, expect, it } from '@ohos/hypium';
import { CancelToken, unlessCancelled } from '../../../../main/ets/base/CancelToken';
import { guarded } from '../../../../main/ets/base/Hooks';
import { failureOf, thrownBy } from '../../support/Failure';

export default function cancelTokenTest() {
  describe('CancelToken', () => {
    it('tells each listener once, unless it was removed', 0, () => {
      const token = new CancelToken();
      const heard: string[] = [];
      token.onCancel(() => heard.push('kept'));
      token.onCancel(() => heard.push('removed'))();
      token.cancel();
      token.cancel();
      token.onCancel(() => heard.push('late'));
      expect(heard.join()).assertEqual('kept,late');
      expect(thrownBy(() => token.throwIfCancelled()).code).assertEqual('cancelled');
    });

    it('G6: ends a wait on work that ignores it', 0, async () => {
      const token = new CancelToken();
      const wait = unlessCancelled(new Promise<void>(() => {}), token);
      token.cancel();
      expect((await failureOf(wait)).code).assertEqual('cancelled');
    });

    it('G12: a throw and a rejection both reach the error hook', 0, async () => {
      const heard: string[] = [];
      const hook = (error: Error): void => {
        heard.push(error.message);
      };
      guarded(() => {
        throw new Error('thrown');
      }, hook);
      guarded(() => Promise.reject<void>(new Error('rejected')), hook);
      await Promise.resolve();
      expect(heard.join()).assertEqual('thrown,rejected');
    });
  });
}
