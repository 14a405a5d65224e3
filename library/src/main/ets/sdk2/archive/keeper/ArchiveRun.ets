// One run of a keeper, from a start to a stop or a failure. Three loops go side by side: the stream says when to look,
// the pull stores and acknowledges, and the desk answers requests for materials, which cannot wait for a pull.
import { CancelToken } from '../../../base/CancelToken';
import { TansrError } from '../../../base/TansrError';
import { Backoff, STABLE_MS } from '../../../session/recovery/Backoff';
import { askedWaitMs } from '../../../session/recovery/Failures';
import { backOff } from '../../../session/recovery/Waiting';
import { Settings } from '../../../session/SessionOptions';
import { Sdk2Scope } from '../../client/CommonShapes.generated';
import { NativeSdk2Transport, Sdk2EventListener } from '../../client/NativeSdk2Transport';
import { sameScope } from '../../client/Scope';
import { compareSequences } from '../../client/Shape';
import { ArchiveEvent } from '../ArchiveShapes.generated';
import { Sdk2ArchiveClient } from '../client/Sdk2ArchiveClient';
import { acknowledgedHead, checkAcknowledgedUpTo, checkBindingIsOurs, checkStatusIsOurs } from '../rules/Views';
import { Acknowledger } from './Acknowledge';
import { attach, readViews, Views } from './Attach';
import { KeepArchivedOptions } from './KeeperTypes';
import { Destination, KeptStores } from './KeptStores';
import { MaterialDesk } from './MaterialDesk';
import { ProgressReport } from './ProgressReport';
import { Puller } from './Pull';
import { notNow, passesByItself, refusalOf } from './Retry';

const LOST_CURSOR = ['stream_cursor_unknown', 'stream_cursor_expired', 'stream_gap'];

/** What outlasts a run. */
export interface KeeperParts {
  transport: NativeSdk2Transport;
  api: Sdk2ArchiveClient;
  sessionId: string;
  owner: Sdk2Scope;
  options: KeepArchivedOptions;
  settings: Settings;
  stores: KeptStores;
  desk: MaterialDesk;
  progress: ProgressReport;
  cursor?: string;
}

/** Wakes a loop. A ring that comes while the loop is at work is kept for its next wait. */
class Bell {
  rung: CancelToken = new CancelToken();

  ring(): void {
    this.rung.cancel();
  }

  clear(): void {
    this.rung = new CancelToken();
  }

  wait(): Promise<void> {
    return new Promise<void>((resolve: () => void) => this.rung.onCancel(resolve));
  }
}

export class ArchiveRun {
  readonly cancel: CancelToken = new CancelToken();
  private readonly parts: KeeperParts;
  private readonly pullBell: Bell = new Bell();
  private readonly deskBell: Bell = new Bell();

  constructor(parts: KeeperParts) {
    this.parts = parts;
    this.cancel.onCancel(() => {
      this.pullBell.ring();
      this.deskBell.ring();
    });
  }

  look(): void {
    this.pullBell.ring();
  }

  /** Resolves when the binding has ended, and rejects otherwise. Either way nothing of the run is left at work. */
  async run(): Promise<void> {
    const parts = this.parts;
    const to = await this.retried(async () => {
      const local = await parts.stores.existing();
      if (local !== null) {
        await parts.progress.readFrom(local, this.cancel);
      }
      return parts.stores.destination(await attach(parts.api, parts.sessionId, parts.options.sourceId, this.cancel));
    });
    const loops = [this.pullLoop(to), this.streamLoop(to), this.deskLoop(to)];
    try {
      await Promise.race(loops);
    } finally {
      this.cancel.cancel();
      await Promise.allSettled(loops);
    }
  }

  /** Whether to try again after `error`. New rights for the same user only void the attempt. */
  private isPassing(error: Error, before: Sdk2Scope): boolean {
    this.cancel.throwIfCancelled();
    const voided = (error as TansrError).code === 'context_changed' && !sameScope(before, this.scope());
    return voided || passesByItself(error);
  }

  private scope(): Sdk2Scope {
    this.parts.transport.checkScope(this.parts.owner, true);
    return this.parts.transport.currentScope();
  }

  private async retried<T>(task: () => Promise<T>): Promise<T> {
    const settings = this.parts.settings;
    const backoff = new Backoff(settings);
    while (true) {
      this.cancel.throwIfCancelled();
      this.pullBell.clear();
      const scope = this.scope();
      try {
        return await task();
      } catch (thrown) {
        const error = thrown as Error;
        if (!this.isPassing(error, scope)) {
          throw error;
        }
        this.parts.progress.setState('retrying', error);
        // News from the stream, such as the end of a turn, cuts the wait short; but not one that the service asked for.
        await backOff(settings, backoff, error, askedWaitMs(error) > 0 ? this.cancel : this.pullBell.rung);
      }
    }
  }

  private async pullLoop(to: Destination): Promise<void> {
    const parts = this.parts;
    const acks = new Acknowledger(parts.api, to, parts.options.renewStrandedAck === true, this.cancel);
    const puller = new Puller(parts.api, to, parts.transport, parts.settings, this.cancel);
    while (true) {
      const open = await this.retried(() => this.catchUp(to, acks, puller));
      if (!open) {
        return;
      }
      await this.pullBell.wait();
    }
  }

  /** Pulls until nothing is left. False once the binding is closed. */
  private async catchUp(to: Destination, acks: Acknowledger, puller: Puller): Promise<boolean> {
    const progress = this.parts.progress;
    const asked = progress.waitersSoFar();
    await acks.resume();
    while (true) {
      const head = await to.receiver.head();
      const views = await readViews(this.parts.api, to.identity.bindingId, this.cancel);
      checkBindingIsOurs(views.binding, to.identity);
      checkStatusIsOurs(views.status, to.identity);
      checkAcknowledgedUpTo(views.status, head);
      this.cancel.throwIfCancelled();
      const stored = head?.sequence ?? '0';
      const published = views.status.publishedThroughSequence ?? '0';
      if (published === stored) {
        progress.caughtUp(stored, asked);
        return views.binding.state !== 'closed';
      }
      progress.pulling(stored, stored, published);
      await this.pullOnce(to, acks, puller, views);
    }
  }

  private async pullOnce(to: Destination, acks: Acknowledger, puller: Puller, views: Views): Promise<void> {
    const head = acknowledgedHead(views.status);
    const batch = await puller.next(views, head);
    this.cancel.throwIfCancelled();
    if (batch === null) {
      throw notNow('The status announces records that the service does not give yet.');
    }
    const ack = await to.receiver.receive(batch);
    this.cancel.throwIfCancelled();
    const published = batch.checkpoint.page.publishedThroughSequence!;
    this.parts.progress.pulling(ack.coverage.throughSequence, head?.sequence ?? '0', published);
    await acks.settle(ack);
  }

  private async streamLoop(to: Destination): Promise<void> {
    const parts = this.parts;
    const settings = parts.settings;
    const backoff = new Backoff(settings);
    while (true) {
      const scope = this.scope();
      let openedMs = Infinity;
      let failure: Error | undefined = undefined;
      const listener: Sdk2EventListener<ArchiveEvent> = {
        onOpen: () => {
          openedMs = settings.clock.nowMs();
          // Nothing promises a replay of what happened before this moment.
          this.look();
        },
        onEvent: (event: ArchiveEvent) => this.hear(event),
        onRetry: (delayMs: number) => backoff.hint(delayMs),
      };
      try {
        await parts.api.observe(to.identity, parts.cursor, listener, this.cancel, settings.silenceMs);
      } catch (thrown) {
        failure = thrown as Error;
        const refusal = refusalOf(failure) ?? '';
        if (LOST_CURSOR.includes(refusal) && parts.cursor !== undefined) {
          parts.cursor = undefined;
        } else if (refusal !== 'binding_closed' && !this.isPassing(failure, scope)) {
          throw failure as Error;
        }
      }
      // Without the stream only a look can tell whether the archive is still current.
      if (parts.progress.value.state === 'current') {
        this.look();
      }
      if (settings.clock.nowMs() - openedMs >= STABLE_MS) {
        backoff.reset(false);
      }
      await backOff(settings, backoff, failure, this.cancel);
      this.cancel.throwIfCancelled();
    }
  }

  /** The cursor can move at once: each new connection pulls anyway, and the desk keeps what it was offered. */
  private hear(event: ArchiveEvent): void {
    const progress = this.parts.progress.value;
    const isNew = (published: string | null): boolean => compareSequences(published ?? '0', progress.storedThrough) > 0;
    this.parts.cursor = event.cursor;
    if (event.eventType === 'material.request') {
      this.parts.desk.offer(event.payload);
      this.deskBell.ring();
    } else if (event.eventType === 'binding.status') {
      if (event.payload.state === 'closed' || progress.state !== 'current') {
        this.look();
      }
    } else if (event.eventType !== 'material.status' && isNew(event.payload.publishedThroughSequence)) {
      this.look();
    } else if (event.eventType === 'archive.status' && event.payload.state === 'closed') {
      this.look();
    }
  }

  private async deskLoop(to: Destination): Promise<void> {
    while (true) {
      this.cancel.throwIfCancelled();
      this.deskBell.clear();
      await this.parts.desk.drain(to, this.cancel);
      await this.deskBell.wait();
    }
  }
}
