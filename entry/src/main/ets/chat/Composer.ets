import { AgentChat, CancelToken, ImageBlock } from '@tansr/harmony';
import { Activity } from '../app/Activity';
import { Device } from '../device/Device';

interface Draft {
  text: string;
  photo?: ImageBlock;
}

/** The draft. Each session has its own, and nothing but `send` ever sends it. */
@ObservedV2
export class Composer {
  @Trace text: string = '';
  @Trace photo: ImageBlock | undefined = undefined;
  readonly picking: Activity = new Activity();
  private readonly chat: AgentChat;
  private readonly device: Device;
  private readonly drafts: Map<string, Draft> = new Map<string, Draft>();
  private sessionId: string | undefined = undefined;
  private suggestion: string = '';

  constructor(chat: AgentChat, device: Device) {
    this.chat = chat;
    this.device = device;
  }

  get empty(): boolean {
    return this.text.trim() === '' && this.photo === undefined;
  }

  /** From here on the message is a row of the list, which shows whether it arrived and keeps it if it did not. */
  send(): void {
    if (!this.empty) {
      void this.chat.send(this.text.trim(), this.photo === undefined ? [] : [this.photo]);
      this.text = '';
      this.photo = undefined;
    }
  }

  /** Adds to what the user has typed. */
  append(text: string): void {
    this.text = this.text.trim() === '' ? text : `${this.text.trimEnd()}\n${text}`;
  }

  /** An example replaces an example that was left as it was, but never the user's own words. */
  suggest(example: string): void {
    if (this.text === this.suggestion) {
      this.text = '';
    }
    this.suggestion = example;
    this.append(example);
  }

  pickPhoto(): void {
    this.picking.start(async (cancel: CancelToken) => {
      const photo = await this.device.pickPhoto();
      cancel.throwIfCancelled();
      this.photo = photo ?? this.photo;
    });
  }

  /** What was typed while no session was open goes to the one that opens. */
  moveTo(sessionId: string | undefined): void {
    if (this.sessionId !== undefined) {
      this.picking.cancel();
      this.drafts.set(this.sessionId, { text: this.text, photo: this.photo });
      this.text = '';
      this.photo = undefined;
    }
    this.sessionId = sessionId;
    const saved = this.drafts.get(sessionId ?? '');
    if (saved !== undefined && saved.text !== '') {
      this.append(saved.text);
    }
    this.photo = this.photo ?? saved?.photo;
  }
}
