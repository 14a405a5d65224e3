import { AgentChat, CancelToken, ImageBlock, SendResult } from '@tansr/harmony';
import { Activity } from '../app/Activity';
import { Device } from '../device/Device';

const NO_SESSION = '';

export interface Draft {
  text: string;
  photo?: ImageBlock;
}

/** One user's drafts that are not on the screen, by session. */
export type Drafts = Map<string, Draft>;

/** The draft. Each session has its own, and nothing but `send` ever sends it. */
@ObservedV2
export class Composer {
  @Trace text: string = '';
  @Trace photo: ImageBlock | undefined = undefined;
  readonly picking: Activity = new Activity();
  private readonly chat: AgentChat;
  private readonly device: Device;
  private readonly drafts: Drafts;
  private sessionId: string | undefined = undefined;
  private suggestion: string = '';

  constructor(chat: AgentChat, device: Device, drafts: Drafts) {
    this.chat = chat;
    this.device = device;
    this.drafts = drafts;
    this.bringBack(NO_SESSION);
  }

  get empty(): boolean {
    return this.text.trim() === '' && this.photo === undefined;
  }

  /** From here on the message is a row of the list, which shows whether it arrived and keeps it if it did not. */
  send(): void {
    if (!this.empty) {
      const draft = this.take();
      void this.chat.send(draft.text.trim(), draft.photo ? [draft.photo] : []).then((result: SendResult) => {
        // Refused before it became a row.
        if (result.key === '') {
          this.add(draft);
        }
      });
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
      this.putAway(this.sessionId);
    }
    this.sessionId = sessionId;
    if (sessionId !== undefined) {
      this.bringBack(sessionId);
    }
  }

  /** For a session that cannot be returned to: the draft goes on to the next one. */
  detach(): void {
    this.sessionId = undefined;
  }

  /** The draft comes back when this user next signs in. */
  end(): void {
    this.detach();
    this.putAway(NO_SESSION);
  }

  private putAway(key: string): void {
    this.picking.cancel();
    this.drafts.set(key, this.take());
  }

  private bringBack(key: string): void {
    this.add(this.drafts.get(key) ?? { text: '' });
    this.drafts.delete(key);
  }

  private take(): Draft {
    const draft: Draft = { text: this.text, photo: this.photo };
    this.text = '';
    this.photo = undefined;
    return draft;
  }

  private add(draft: Draft): void {
    if (draft.text !== '') {
      this.append(draft.text);
    }
    this.photo = this.photo ?? draft.photo;
  }
}
