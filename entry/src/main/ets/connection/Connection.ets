import { CancelToken, ChatStore } from '@tansr/harmony';
import { Activity } from '../app/Activity';
import { Backend, builtInBackend, Network, signIn } from './Backend';
import { Settings } from './Settings';

/** The choice of service, and signing in and out. */
@ObservedV2
export class Connection {
  /** False until the saved settings have been read. */
  @Trace restored: boolean = false;
  @Trace username: string = '';
  @Trace password: string = '';
  readonly settings: Settings = new Settings();
  readonly activity: Activity = new Activity();
  private readonly store: ChatStore;
  private readonly network: Network;
  private readonly onBackend: (backend: Backend | undefined) => void;

  constructor(store: ChatStore, network: Network, onBackend: (backend: Backend | undefined) => void) {
    this.store = store;
    this.network = network;
    this.onBackend = onBackend;
  }

  get canSignIn(): boolean {
    return !this.activity.running && this.username.trim() !== '' && this.password !== '';
  }

  /** No credential is stored, so a user of their own service signs in again after a cold start. */
  async restore(): Promise<void> {
    await this.activity.run(() => this.settings.load(this.store));
    this.restored = true;
    if (this.settings.builtIn) {
      this.onBackend(builtInBackend(this.network.clock));
    }
  }

  choose(builtIn: boolean): void {
    if (builtIn !== this.settings.builtIn) {
      this.settings.builtIn = builtIn;
      this.password = '';
      this.onBackend(builtIn ? builtInBackend(this.network.clock) : undefined);
      this.activity.start(() => this.settings.save(this.store));
    }
  }

  signIn(): void {
    if (!this.canSignIn) {
      return;
    }
    this.activity.start(async (cancel: CancelToken) => {
      await this.settings.save(this.store);
      const backend = await signIn(
        this.settings,
        this.username.trim(),
        this.password,
        this.store,
        this.network,
        cancel,
      );
      cancel.throwIfCancelled();
      this.onBackend(backend);
      this.password = '';
    });
  }

  signOut(): void {
    this.activity.cancel();
    this.username = '';
    this.password = '';
    this.onBackend(undefined);
  }
}
