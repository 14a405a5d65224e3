import { AgentChat, ArchiveProgress, CancelToken, NativeSdk2Transport, Sdk2Client, TansrError } from '@tansr/harmony';
import { Activity } from '../app/Activity';
import { Backend, ownerOf } from '../connection/Backend';
import { Device, Keeper } from '../device/Device';

const SWITCHED_ON = '{"format":1}';

/**
 * Keeps the open session archived on this device. It is off, and sends nothing, until the user turns it on. Then it is
 * remembered: the service holds each turn until the device has it, and refuses new ones when it holds too many.
 */
@ObservedV2
export class Archiving {
  @Trace on: boolean = false;
  @Trace progress: ArchiveProgress | undefined = undefined;
  readonly starting: Activity = new Activity();
  private readonly chat: AgentChat;
  private readonly backend: Backend;
  private readonly device: Device;
  private keeper: Keeper | undefined = undefined;
  private sessionId: string | undefined = undefined;
  private paused: boolean = false;
  /** A session's store has one keeper at a time. */
  private closed: Promise<void> = Promise.resolve();
  /** The switch is saved in the order of the taps. */
  private saved: Promise<void> = Promise.resolve();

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

  /** Puts the switch where this user left it for the session. */
  enter(sessionId: string | undefined): void {
    this.sessionId = sessionId;
    if (sessionId === undefined) {
      return;
    }
    this.starting.start(async (cancel: CancelToken) => {
      await this.saved;
      const remembered = await this.backend.store.read(this.keyOf(sessionId));
      cancel.throwIfCancelled();
      this.on = remembered !== undefined;
      if (this.on) {
        await this.begin(this.archivable(), cancel);
      }
    });
  }

  /** Stops, and leaves the saved switch as it is. */
  leave(): void {
    this.halt();
    this.on = false;
    this.sessionId = undefined;
  }

  /** Turning it off deletes nothing: the service may have dropped its copy of what is stored here. */
  turn(on: boolean): void {
    if (on === this.on) {
      return;
    }
    this.halt();
    this.on = on;
    this.starting.start(async (cancel: CancelToken) => {
      if (on) {
        const sessionId = this.archivable();
        // Saved first, so that the service never waits for a device that has forgotten.
        await this.save(sessionId, SWITCHED_ON);
        await this.begin(sessionId, cancel);
      } else if (this.sessionId !== undefined) {
        await this.save(this.sessionId, undefined);
      }
    });
  }

  pause(): void {
    this.paused = true;
    this.keeper?.stop();
  }

  /** After the background, or a failure. */
  resume(): void {
    this.paused = false;
    this.keeper?.start();
  }

  private halt(): void {
    this.progress = undefined;
    this.starting.cancel();
    this.closed = this.keeper?.close().catch(() => console.warn('The archive did not close.')) ?? this.closed;
    this.keeper = undefined;
  }

  private keyOf(sessionId: string): string {
    return JSON.stringify(['demo.archive', ownerOf(this.backend), sessionId]);
  }

  private save(sessionId: string, value: string | undefined): Promise<void> {
    const writing = this.saved.then(() => this.backend.store.write(this.keyOf(sessionId), value));
    // The caller shows the failure.
    this.saved = writing.catch(() => {});
    return writing;
  }

  private archivable(): string {
    if (this.sessionId === undefined || this.backend.scope() === undefined) {
      throw new TansrError(
        'archive_unavailable',
        'The archive needs an open session and a sign-in with an SDK 2.0 scope.',
      );
    }
    return this.sessionId;
  }

  private async begin(sessionId: string, cancel: CancelToken): Promise<void> {
    await this.closed;
    cancel.throwIfCancelled();
    const client = new Sdk2Client(new NativeSdk2Transport(this.chat.client, this.backend.scope));
    this.keeper = this.device.keepArchived(client, sessionId, (progress: ArchiveProgress) => {
      this.progress = cancel.cancelled ? this.progress : progress;
    });
    if (this.paused) {
      this.keeper.stop();
    }
  }
}
