import { ServiceCall } from '../extension/Extension';
import { LoggedRequest } from '../settings/Records';
import { World } from '../settings/World';
import { JsonFields } from '../wire/Json';
import { Reply } from '../wire/Reply';
import { Refusal } from './Refusal';

interface Receipt {
  fingerprint: string;
  expiresAtMs: number;
  running: boolean;
  /** Absent once it has been pushed out. */
  outcome?: Promise<Reply>;
}

function refuseKey(code: string, reason: string, key: string, domainCode?: string): Refusal {
  const detail: JsonFields = { 'header': 'idempotency-key', 'reason': reason, 'domainCode': domainCode };
  const refusal = new Refusal(code, `The Idempotency-Key cannot be honoured (${reason}).`, detail);
  refusal.requestId = key;
  return refusal;
}

/** Gives the first answer again for a repeated `Idempotency-Key`. */
export class Replays {
  private readonly world: World;
  private readonly byUser: Map<string, Map<string, Receipt>> = new Map<string, Map<string, Receipt>>();

  constructor(world: World) {
    this.world = world;
  }

  forget(): void {
    this.byUser.clear();
  }

  /** Keeps the keys and loses their answers. */
  dropAnswers(): void {
    this.byUser.forEach((receipts: Map<string, Receipt>) => {
      receipts.forEach((receipt: Receipt) => {
        receipt.outcome = undefined;
      });
    });
  }

  once(call: ServiceCall, key: string, entry: LoggedRequest, work: () => Promise<Reply>): Promise<Reply> {
    const receipts = this.receiptsOf(call.endUserId);
    const slot = `${call.operation.name} ${key}`;
    const fingerprint = JSON.stringify([call.params, Array.from(call.query), call.text]);
    const earlier = receipts.get(slot);
    if (earlier !== undefined) {
      if (earlier.fingerprint !== fingerprint) {
        throw refuseKey('conflict', 'idempotency_key_reused', key, 'request_id_conflict');
      }
      if (earlier.outcome === undefined) {
        throw refuseKey('result_unknown', 'receipt_not_retained', key);
      }
      entry.replayed = true;
      return earlier.outcome;
    }
    this.makeRoom(receipts, key);
    const outcome = work();
    const expiresAtMs = this.world.nowMs() + this.world.limits.replayMs;
    const receipt: Receipt = { fingerprint: fingerprint, expiresAtMs: expiresAtMs, running: true, outcome: outcome };
    receipts.set(slot, receipt);
    const settled = (failed: boolean): void => {
      receipt.running = false;
      if (failed && !this.world.switches.replaysErrors) {
        receipts.delete(slot);
      }
    };
    outcome.then(
      () => settled(false),
      () => settled(true),
    );
    return outcome;
  }

  private receiptsOf(endUserId: string): Map<string, Receipt> {
    const receipts = this.byUser.get(endUserId) ?? new Map<string, Receipt>();
    this.byUser.set(endUserId, receipts);
    const nowMs = this.world.nowMs();
    for (const slot of receipts.keys()) {
      if ((receipts.get(slot) as Receipt).expiresAtMs > nowMs) {
        break;
      }
      receipts.delete(slot);
    }
    return receipts;
  }

  private makeRoom(receipts: Map<string, Receipt>, key: string): void {
    if (receipts.size < this.world.limits.replaysPerUser) {
      return;
    }
    const held = Array.from(receipts.values()).filter((receipt: Receipt) => receipt.outcome !== undefined);
    if (held.length >= this.world.limits.replaysPerUser) {
      const oldest = held.find((receipt: Receipt) => !receipt.running);
      if (oldest === undefined) {
        throw refuseKey('result_unknown', 'receipt_window_full', key);
      }
      oldest.outcome = undefined;
    }
  }
}
