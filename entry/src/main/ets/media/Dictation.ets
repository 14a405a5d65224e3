import { util } from '@kit.ArkTS';
import { AgentChat, CancelToken, checkRecording, TansrError } from '@tansr/harmony';
import { Activity } from '../app/Activity';
import { Composer } from '../chat/Composer';
import { Microphone } from '../device/Device';

export type DictationStep = 'starting' | 'recording' | 'transcribing';

/** Speech into the draft of the chat that it began in. It sends no message, and asks for a transcript only once. */
@ObservedV2
export class Dictation {
  /** Has a meaning while `activity` runs. */
  @Trace step: DictationStep = 'starting';
  @Trace maxSeconds: number = 0;
  readonly activity: Activity = new Activity();
  private readonly chat: AgentChat;
  private readonly microphone: Microphone;
  private readonly composer: Composer;
  private finishing: CancelToken = new CancelToken();

  constructor(chat: AgentChat, microphone: Microphone, composer: Composer) {
    this.chat = chat;
    this.microphone = microphone;
    this.composer = composer;
  }

  start(): void {
    const sessionId = this.chat.sessionId;
    if (sessionId !== undefined && !this.activity.running) {
      this.step = 'starting';
      this.activity.start((cancel: CancelToken) => this.dictate(sessionId, cancel));
    }
  }

  /** Ends the recording and has it transcribed. */
  finish(): void {
    this.finishing.cancel();
  }

  /** Releases the microphone. A transcript that is on its way is dropped. */
  cancel(): void {
    this.activity.cancel();
  }

  private async dictate(sessionId: string, cancel: CancelToken): Promise<void> {
    const client = this.chat.client;
    const check = checkRecording((await client.meta(sessionId, cancel)).media);
    if (check.status !== 'ready') {
      throw new TansrError('recording_unavailable', `The service takes no M4A recordings (${check.reason}).`);
    }
    if (!(await this.microphone.allowed())) {
      throw new TansrError('microphone_denied', 'The app may not use the microphone.');
    }
    cancel.throwIfCancelled();
    const finishing = new CancelToken();
    cancel.onCancel(() => finishing.cancel());
    this.finishing = finishing;
    this.maxSeconds = check.maxSeconds;
    const sound = await this.microphone.record(check.maxSeconds, finishing, () => {
      this.step = cancel.cancelled ? this.step : 'recording';
    });
    cancel.throwIfCancelled();
    this.step = 'transcribing';
    const base64 = sound.length === 0 ? '' : new util.Base64Helper().encodeToStringSync(sound);
    const text =
      base64 === '' ? '' : (await client.audioTranscribe(sessionId, check.mime, base64, check.model, cancel)).text;
    cancel.throwIfCancelled();
    if (text.trim() === '') {
      throw new TansrError('nothing_heard', 'No speech was heard.');
    }
    if (this.chat.sessionId === sessionId) {
      this.composer.append(text.trim());
    }
  }
}
