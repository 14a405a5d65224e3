import { StoredBlock } from '../agent/Script';

export interface Receipt {
  inputId: string;
  sessionId: string;
  historyEpoch: string;
  turnId: string;
  ordinal: number;
  revision: number;
  source: string;
  state: string;
  durability: string;
  reason?: string;
}

export interface Input {
  text: string;
  receipt: Receipt;
}

/** The messages that arrived during one turn. */
export class TurnInputs {
  readonly turnId: string;
  readonly historyEpoch: string;
  readonly all: Input[] = [];
  private readonly sessionId: string;

  constructor(sessionId: string, historyEpoch: string, turnId: string) {
    this.sessionId = sessionId;
    this.historyEpoch = historyEpoch;
    this.turnId = turnId;
  }

  find(inputId: string): Input | undefined {
    return this.all.find((input: Input) => input.receipt.inputId === inputId);
  }

  add(inputId: string, text: string, source: string): Receipt {
    const receipt: Receipt = {
      inputId: inputId,
      sessionId: this.sessionId,
      historyEpoch: this.historyEpoch,
      turnId: this.turnId,
      ordinal: this.all.length + 1,
      revision: 1,
      source: source,
      state: 'accepted',
      durability: 'memory',
    };
    this.all.push({ text: text, receipt: receipt });
    return receipt;
  }

  /** Takes the oldest waiting message. */
  consume(): StoredBlock[] | undefined {
    const input = this.all.find((waiting: Input) => waiting.receipt.state === 'accepted');
    if (input === undefined) {
      return undefined;
    }
    input.receipt.state = 'consumed';
    input.receipt.revision++;
    return [{ t: 'text', text: input.text }];
  }

  close(reason: string): void {
    for (const input of this.all.filter((waiting: Input) => waiting.receipt.state === 'accepted')) {
      input.receipt.state = 'closed';
      input.receipt.reason = reason;
      input.receipt.revision++;
    }
  }
}
