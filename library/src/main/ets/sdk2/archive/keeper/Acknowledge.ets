// Brings the pending ack to its receipt. Each step can be repeated, so a restart simply begins again.
import { CancelToken } from '../../../base/CancelToken';
import { TansrError } from '../../../base/TansrError';
import { randomId } from '../../../platform/Random';
import { ArchiveAckRequest, RequestIdentity } from '../ArchiveShapes.generated';
import { Sdk2ArchiveClient } from '../client/Sdk2ArchiveClient';
import { Sdk2ReplicatedArchiveReceiver } from '../sync/Sdk2ReplicatedArchiveReceiver';
import { Destination } from './KeptStores';
import { isConflict, notNow, passesByItself, refusalOf } from './Retry';

const STALE = ['binding_conflict', 'stale_revision', 'precondition_failed'];
const NOT_ABOUT_THE_ACK = ['unauthorized', 'forbidden'];

export class Acknowledger {
  private readonly api: Sdk2ArchiveClient;
  private readonly to: Destination;
  private readonly renews: boolean;
  private readonly cancel: CancelToken;

  constructor(api: Sdk2ArchiveClient, to: Destination, renews: boolean, cancel: CancelToken) {
    this.api = api;
    this.to = to;
    this.renews = renews && to.receiver === to.local;
    this.cancel = cancel;
  }

  /** Finishes what an earlier run left pending. */
  async resume(): Promise<void> {
    const receiver = this.to.receiver;
    const ack = await (receiver instanceof Sdk2ReplicatedArchiveReceiver
      ? receiver.recoverPending()
      : receiver.pending());
    if (ack !== null) {
      await this.settle(ack, (await receiver.pendingRebase())?.request);
    }
  }

  /** `rebase` is the identity of the rebase that is already prepared for the ack, if one is. */
  async settle(ack: ArchiveAckRequest, rebase?: RequestIdentity): Promise<void> {
    try {
      if (rebase !== undefined || !(await this.send(ack))) {
        await this.rebase(ack, rebase ?? { operationEpoch: ack.request.operationEpoch, requestId: randomId() });
      }
    } catch (thrown) {
      await this.afterFailure(ack, thrown as Error);
    }
  }

  /** False if the binding's revision has overtaken the ack. */
  private async send(ack: ArchiveAckRequest): Promise<boolean> {
    try {
      await this.to.receiver.confirm(await this.api.acknowledge(ack, this.cancel));
      return true;
    } catch (thrown) {
      if (STALE.includes(refusalOf(thrown as Error) ?? '')) {
        return false;
      }
      throw thrown as Error;
    }
  }

  private async rebase(ack: ArchiveAckRequest, request: RequestIdentity): Promise<void> {
    const intent = await this.to.receiver.prepareAckRebase(request);
    try {
      await this.to.receiver.confirmAckRebase(await this.api.rebase(intent, this.cancel));
    } catch (thrown) {
      // A delayed copy of the original may have been admitted after all.
      if (!isConflict(thrown as Error) || !(await this.confirmOriginal(ack))) {
        throw thrown as Error;
      }
    }
  }

  private async confirmOriginal(ack: ArchiveAckRequest): Promise<boolean> {
    try {
      await this.to.receiver.confirm(await this.api.receiptOf('archive-ack', ack, this.cancel));
      return true;
    } catch (thrown) {
      if (refusalOf(thrown as Error) === 'receipt_expired') {
        return false;
      }
      throw thrown as Error;
    }
  }

  /** The contract names no code for an ack whose epoch has ended, so the binding has to tell. */
  private async afterFailure(ack: ArchiveAckRequest, error: Error): Promise<void> {
    const refusal = refusalOf(error);
    const final = refusal === 'epoch_unavailable' || !passesByItself(error);
    if (refusal === undefined || !final || NOT_ABOUT_THE_ACK.includes(refusal)) {
      throw error;
    }
    const binding = await this.api.binding(ack.bindingId, this.cancel);
    if (binding.operationEpoch === null || binding.operationEpoch.id === ack.request.operationEpoch) {
      throw isConflict(error) ? notNow('A stale ack is rebased only between turns.', error) : error;
    }
    if (this.renews) {
      return this.settle(await this.to.local.renewAck(binding, randomId()));
    }
    const stranded = new TansrError(
      'ack_stranded',
      `Records up to ${ack.coverage.throughSequence} are stored, but the epoch of their ack ended before the service ` +
        'confirmed it. Nothing is lost; see the option renewStrandedAck.',
    );
    stranded.cause = error;
    throw stranded;
  }
}
