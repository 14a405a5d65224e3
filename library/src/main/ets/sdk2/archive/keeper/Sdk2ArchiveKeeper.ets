import { CancelToken, unlessCancelled } from '../../../base/CancelToken';
import { guarded } from '../../../base/Hooks';
import { TansrError } from '../../../base/TansrError';
import { Settings } from '../../../session/SessionOptions';
import { LegacyIdShape } from '../../client/CommonShapes.generated';
import { demandShape } from '../../client/Wire';
import { Sdk2Client } from '../../Sdk2Client';
import { Sdk2ArchiveClient } from '../client/Sdk2ArchiveClient';
import { demand } from '../rules/Demands';
import { Sdk2ArchiveReader } from '../store/Sdk2ArchiveReader';
import { ArchiveRun, KeeperParts } from './ArchiveRun';
import { ArchiveProgress, KeepArchivedOptions } from './KeeperTypes';
import { archiveStoreName, KeptStores } from './KeptStores';
import { MaterialDesk } from './MaterialDesk';
import { PatientTransport } from './PatientTransport';
import { ProgressReport, Waiter } from './ProgressReport';

/**
 * Keeps a session archived on this device until you stop it: stores each turn as it is published, acknowledges it, and
 * hands records back when the service asks. It finishes what an earlier process left undone, and outlasts bad networks.
 */
export function keepSessionArchived(
  client: Sdk2Client,
  sessionId: string,
  options: KeepArchivedOptions,
): Sdk2ArchiveKeeper {
  const keeper = new Sdk2ArchiveKeeper(client, sessionId, options);
  keeper.start();
  return keeper;
}

/** The archiving of one session for the user who was signed in when it was made. See `keepSessionArchived`. */
export class Sdk2ArchiveKeeper {
  private readonly parts: KeeperParts;
  private running: ArchiveRun | null = null;
  /** Settles when every earlier run has let go of the stores. */
  private finished: Promise<void> = Promise.resolve();
  private closed: boolean = false;

  /** Makes a keeper that has not started. */
  constructor(client: Sdk2Client, sessionId: string, options: KeepArchivedOptions) {
    demandShape(LegacyIdShape, sessionId, 'sessionId');
    const transport = client.transport;
    const owner = transport.currentScope();
    const settings = new Settings(options.link ?? {}, transport.clock);
    const name = options.name ?? archiveStoreName(owner, sessionId);
    const api = new Sdk2ArchiveClient(new PatientTransport(transport, settings));
    this.parts = {
      transport: transport,
      api: api,
      sessionId: sessionId,
      owner: owner,
      options: options,
      settings: settings,
      stores: new KeptStores(options, name, () => transport.currentScope()),
      desk: new MaterialDesk(api, settings, options.onError),
      progress: new ProgressReport(options),
    };
  }

  /** Where archiving stands. The object is replaced, never changed. */
  get progress(): ArchiveProgress {
    return this.parts.progress.value;
  }

  /** Starts, also after a stop or a failure. While it runs, this does nothing. */
  start(): void {
    this.demandOpen();
    if (this.running === null) {
      const run = new ArchiveRun(this.parts);
      this.running = run;
      this.finished = this.finished.then(() => this.complete(run));
      this.parts.progress.setState('connecting');
    }
  }

  /** Ends all requests and timers, as for the background. Nothing stored is lost, and `store()` still works. */
  stop(): void {
    const run = this.running;
    if (run !== null) {
      this.running = null;
      run.cancel.cancel();
      guarded(() => this.parts.stores.closeReplica(), this.parts.options.onError);
      this.parts.progress.setState('stopped');
    }
  }

  /**
   * Resolves once everything that the service had published at the time of this call is stored and acknowledged. It
   * waits through retries, and rejects on a failure or a stop.
   */
  async synced(cancel?: CancelToken): Promise<ArchiveProgress> {
    const progress = this.parts.progress;
    if (this.running === null) {
      if (progress.value.state === 'ended') {
        return progress.value;
      }
      throw progress.value.failure ?? new TansrError('cancelled', 'Archiving is stopped. Call start() first.');
    }
    const waiter: Waiter = { resolve: () => {}, reject: () => {} };
    const caughtUp = new Promise<ArchiveProgress>((resolve, reject) => {
      waiter.resolve = resolve;
      waiter.reject = reject;
    });
    progress.waiters.add(waiter);
    this.running.look();
    return unlessCancelled(caughtUp, cancel).finally(() => progress.waiters.delete(waiter));
  }

  /** The store, for reading and deleting; null until there is one. It needs no network. The keeper closes it. */
  async store(): Promise<Sdk2ArchiveReader | null> {
    this.demandOpen();
    return this.parts.stores.existing();
  }

  /** Stops for good and closes the store. The archive stays on the device, and the binding stays open. */
  async close(): Promise<void> {
    this.closed = true;
    const closing = this.parts.stores.closeAfter(this.finished);
    this.stop();
    await closing;
  }

  private demandOpen(): void {
    demand(!this.closed, 'closed', 'This keeper has been closed. Make a new one.');
  }

  private async complete(run: ArchiveRun): Promise<void> {
    const stores = this.parts.stores;
    const failure = await run.run().then(
      (): Error | undefined => undefined,
      (error: Error): Error | undefined => error,
    );
    await stores.closeReplica().catch(() => {});
    if (this.running === run) {
      this.running = null;
      this.parts.progress.setState(failure === undefined ? 'ended' : 'failed', failure);
    }
  }
}
