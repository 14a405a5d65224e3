// No event says whether a turn has read a message that joined it. Only its receipt does.
import { isAbsent } from '../../api/Failures';
import { CancelToken } from '../../base/CancelToken';
import { InputSubmission } from '../../session/client/InputSubmission';
import { Link } from '../link/Link';
import { Outbox } from '../outbox/Outbox';
import { Outgoing } from '../outbox/Outgoing';

/** Mid-turn inputs that are in doubt, or whose turn has ended without word of them. */
export function awaitingReceipts(outbox: Outbox, running: string | undefined): Outgoing[] {
  return outbox.messages.filter((message: Outgoing) => {
    const isDue = message.stage === 'accepted' ? message.turnId !== running : message.stage !== 'posted';
    return message.attempt?.input !== undefined && message.stage !== 'unsettled' && isDue;
  });
}

export async function readReceipts(
  link: Link,
  outbox: Outbox,
  running: string | undefined,
  cancel: CancelToken,
): Promise<void> {
  for (const message of awaitingReceipts(outbox, running)) {
    const attempt = message.attempt;
    if (attempt?.input !== undefined) {
      const input = InputSubmission.parse(attempt.input);
      // A session that has just ended has no receipts any more.
      const receipt = await link
        .within(cancel, (limit) => link.client.inputStatus(link.id, input, limit))
        .catch((error: Error) => (isAbsent(error) ? undefined : Promise.reject<undefined>(error)));
      if (message.attempt === attempt) {
        outbox.noteReceipt(message, receipt);
      }
    }
  }
}
