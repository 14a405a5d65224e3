import { HttpTransport, NativeHttpOptions } from '@tansr/harmony';
import { FaultyTransport, LocalService, VirtualClock } from '@tansr/harmony-testkit';
import { AppModel } from '../../../main/ets/app/AppModel';
import { Workspace } from '../../../main/ets/app/Workspace';
import { Network } from '../../../main/ets/connection/Backend';
import { FakeDevice } from './FakeDevice';

/** The whole app but its pages, with the local service as "your service", on a virtual clock. */
export class Rig {
  readonly clock: VirtualClock = new VirtualClock();
  readonly service: LocalService = new LocalService({ clock: this.clock });
  readonly network: FaultyTransport = new FaultyTransport(this.service, this.clock);
  readonly device: FakeDevice = new FakeDevice();
  transportOptions: NativeHttpOptions = {};
  app: AppModel = this.launch();

  static async signedIn(): Promise<Rig> {
    const rig = new Rig();
    await rig.signIn('demo', 'demo');
    return rig;
  }

  get workspace(): Workspace {
    return this.app.workspace as Workspace;
  }

  async coldStart(): Promise<void> {
    this.app.end();
    this.app = this.launch();
    await this.clock.run(this.app.connection.restore());
    await this.rest();
  }

  async signIn(username: string, password: string): Promise<void> {
    const connection = this.app.connection;
    connection.choose(false);
    await this.rest();
    connection.username = username;
    connection.password = password;
    connection.signIn();
    await this.rest();
  }

  signInAsBob(): Promise<void> {
    this.service.login.accounts.push({ username: 'bob', password: 'bob', endUserId: 'u-bob' });
    return this.signIn('bob', 'bob');
  }

  async say(text: string): Promise<void> {
    this.workspace.composer.text = text;
    this.workspace.send();
    await this.rest();
  }

  /** Long enough for any scripted answer that does not wait for the user. */
  rest(): Promise<void> {
    return this.clock.advance(5000);
  }

  private launch(): AppModel {
    const network: Network = {
      clock: this.clock,
      transport: (options: NativeHttpOptions): HttpTransport => {
        this.transportOptions = options;
        return this.network;
      },
    };
    return new AppModel(this.device, network, () => {});
  }
}
