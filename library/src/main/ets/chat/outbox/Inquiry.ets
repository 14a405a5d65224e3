// Asks the service what became of messages in doubt. It only ever reads.
import { CancelToken } from '../../base/CancelToken';
import { TansrError } from '../../base/TansrError';
import { InputReceipt } from '../../session/client/ResultTypes';
import { TansrAgentClient } from '../../session/client/TansrAgentClient';
import { SessionView } from '../../view/SessionView';
import { Outbox } from './Outbox';
import { Outgoing } from './Outgoing';

const PAUSE_MS = 1500;

function isDue(message: Outgoing): boolean {
  const unconsumed = message.delivery === 'accepted' && message.input !== undefined;
  return message.checksLeft > 0 && message.work === undefined && (message.delivery === 'unknown' || unconsumed);
}

export function applyReceipt(outbox: Outbox, message: Outgoing, receipt: InputReceipt): void {
  if (receipt.state === 'closed' || receipt.state === 'cancelled') {
    const text = 'The turn ended before it could use this message. Send it again.';
    outbox.update(message, 'failed', new TansrError('turn_closed', text, 'refused'));
    return;
  }
  if (receipt.state === 'consumed') {
    message.input = undefined;
  }
  outbox.update(message, 'accepted');
}

export class Inquiry {
  private readonly client: TansrAgentClient;
  private readonly outbox: Outbox;
  private running?: CancelToken;

  constructor(client: TansrAgentClient, outbox: Outbox) {
    this.client = client;
    this.outbox = outbox;
  }

  /** By receipt where there is one, and otherwise by the history. */
  async lookUp(sessionId: string, messages: Outgoing[], cancel: CancelToken): Promise<void> {
    for (const message of messages) {
      const input = message.input;
      const receipt = input === undefined ? undefined : await this.client.inputStatus(sessionId, input, cancel);
      if (receipt !== undefined && message.input === input) {
        applyReceipt(this.outbox, message, receipt);
      }
    }
    if (messages.some((message: Outgoing) => message.posted && message.delivery !== 'accepted')) {
      const history = await this.client.history(sessionId, cancel);
      const view = new SessionView('stream', 'off', { userImages: true });
      view.restoreHistory(history.messages);
      this.outbox.confirm(view.state.messages, history.lastSeq);
    }
  }

  /** Settles what it can without the user. After a failure it waits to be called again. */
  review(sessionId: string, cancel: CancelToken): void {
    if (this.running === cancel || cancel.cancelled || !this.outbox.any(isDue)) {
      return;
    }
    const due = this.outbox.unsettled().filter(isDue);
    const finish = (): void => {
      this.running = this.running === cancel ? undefined : this.running;
    };
    this.running = cancel;
    this.lookUp(sessionId, due, cancel).then(() => {
      due.forEach((message: Outgoing) => message.checksLeft--);
      if (!this.outbox.any(isDue)) {
        finish();
        return;
      }
      const release = cancel.onCancel(
        this.client.api.clock.after(PAUSE_MS, () => {
          release();
          finish();
          this.review(sessionId, cancel);
        }),
      );
    }, finish);
  }
}
