import { AgentChat, ArchiveProgress, CancelToken, NativeSdk2Transport, Sdk2Client, TansrError } from '@tansr/harmony';
import { Activity } from '../app/Activity';
import { Backend } from '../connection/Backend';
import { Device, Keeper } from '../device/Device';

/** Keeps the open session archived on this device. It is off, and sends nothing, until the user turns it on. */
@ObservedV2
export class Archiving {
  @Trace on: boolean = false;
  @Trace progress: ArchiveProgress | undefined = undefined;
  readonly starting: Activity = new Activity();
  private readonly chat: AgentChat;
  private readonly backend: Backend;
  private readonly device: Device;
  private keeper: Keeper | undefined = undefined;
  /** A session's store has one keeper at a time. */
  private closed: Promise<void> = Promise.resolve();

  constructor(chat: AgentChat, backend: Backend, device: Device) {
    this.chat = chat;
    this.backend = backend;
    this.device = device;
  }

  /** How much of what the service has published is on this device, from 0 to 1. */
  get coverage(): number {
    const published = Number(this.progress?.publishedThrough ?? 0);
    return published === 0 ? 0 : Number(this.progress?.storedThrough) / published;
  }

  /** Turning it off deletes nothing: the service may have dropped its copy of what is stored here. */
  turn(on: boolean): void {
    const sessionId = this.chat.sessionId;
    if (on === this.on) {
      return;
    }
    this.on = on;
    this.progress = undefined;
    this.starting.cancel();
    this.closed = this.keeper?.close().catch(() => console.warn('The archive did not close.')) ?? this.closed;
    this.keeper = undefined;
    if (on) {
      this.starting.start((cancel: CancelToken) => this.begin(sessionId, cancel));
    }
  }

  pause(): void {
    this.keeper?.stop();
  }

  /** After the background, or a failure. */
  resume(): void {
    this.keeper?.start();
  }

  private async begin(sessionId: string | undefined, cancel: CancelToken): Promise<void> {
    await this.closed;
    cancel.throwIfCancelled();
    if (sessionId === undefined || this.backend.scope() === undefined) {
      throw new TansrError(
        'archive_unavailable',
        'The archive needs an open session and a sign-in with an SDK 2.0 scope.',
      );
    }
    const client = new Sdk2Client(new NativeSdk2Transport(this.chat.client, this.backend.scope));
    this.keeper = this.device.keepArchived(client, sessionId, (progress: ArchiveProgress) => {
      this.progress = cancel.cancelled ? this.progress : progress;
    });
  }
}
