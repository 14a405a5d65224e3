import { AgentChat } from '@tansr/harmony';
import { Draft, Drafts } from '../chat/Composer';
import { Backend, Network, ownerOf } from '../connection/Backend';
import { Connection } from '../connection/Connection';
import { Device } from '../device/Device';
import { MediaItem } from '../media/MediaItem';
import { Area, Workspace } from './Workspace';

/** The root of the app's state: who is signed in, and which area is showing. */
@ObservedV2
export class AppModel {
  @Trace area: Area = Area.Chat;
  @Trace workspace: Workspace | undefined = undefined;
  @Trace keyboardOpen: boolean = false;
  readonly connection: Connection;
  /** By owner, and only in memory. They outlive a workspace, because an expired sign-in ends that too. */
  private readonly drafts: Map<string, Drafts> = new Map<string, Drafts>();
  private readonly device: Device;
  private readonly bindLifecycle: (chat: AgentChat) => void;

  constructor(device: Device, network: Network, bindLifecycle: (chat: AgentChat) => void) {
    this.device = device;
    this.bindLifecycle = bindLifecycle;
    this.connection = new Connection(device.store, network, (backend: Backend | undefined) => this.use(backend));
  }

  show(area: Area): void {
    this.area = area;
    this.workspace?.show(area);
  }

  /** Puts an example in the draft, for the user to read and send. */
  suggest(text: string): void {
    this.workspace?.composer.suggest(text);
    this.show(Area.Chat);
  }

  readAloud(markdown: string): void {
    this.workspace?.readAloud.load(markdown);
    this.show(Area.Media);
  }

  dictate(): void {
    this.show(Area.Chat);
    this.workspace?.dictation.start();
  }

  open(item: MediaItem): void {
    if (item.kind === 'image') {
      this.workspace?.gallery.enlarge(item);
    } else if (item.kind === 'audio') {
      this.workspace?.sound.toggle(item);
    } else {
      this.workspace?.movie.open(item);
      this.show(Area.Media);
    }
  }

  end(): void {
    this.use(undefined);
  }

  private use(backend: Backend | undefined): void {
    this.workspace?.end();
    this.workspace = undefined;
    if (backend !== undefined) {
      const drafts = this.drafts.get(ownerOf(backend)) ?? new Map<string, Draft>();
      this.drafts.set(ownerOf(backend), drafts);
      const workspace = new Workspace(backend, this.device, drafts);
      this.workspace = workspace;
      this.bindLifecycle(workspace.chat);
      workspace.show(this.area);
      workspace.conversation.open();
    }
  }
}
