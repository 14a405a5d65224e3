import { AgentChat, CancelToken, mediaAvailability, MediaModel, SessionMedia, sessionSpeech } from '@tansr/harmony';
import { SpeechPlan, SpeechRefusal, SpeechSegment } from '@tansr/harmony';
import { Activity } from '../app/Activity';
import { plainText } from '../markdown/PlainText';
import { Gallery } from './Gallery';
import { Sound, SoundState } from './Sound';

/** Text to speech with a preview of what will be billed. Nothing is requested but by `start`, and nothing twice. */
@ObservedV2
export class ReadAloud {
  @Trace text: string = '';
  /** The user's agreement that a long text is sent, and billed, as several requests. */
  @Trace consent: boolean = false;
  @Trace model: MediaModel | undefined = undefined;
  /** Why there is no plan. */
  @Trace refusal: SpeechRefusal | undefined = undefined;
  @Trace estimatedCharacters: number = 0;
  @Trace segments: SpeechSegment[] = [];
  /** The segment that is being read, or that reading will go on from. */
  @Trace position: number = 0;
  readonly activity: Activity = new Activity();
  private readonly chat: AgentChat;
  private readonly gallery: Gallery;
  private readonly sound: Sound;
  private plan: SpeechPlan | undefined = undefined;

  constructor(chat: AgentChat, gallery: Gallery, sound: Sound) {
    this.chat = chat;
    this.gallery = gallery;
    this.sound = sound;
  }

  get state(): SoundState {
    return !this.activity.running ? 'silent' : this.sound.state === 'silent' ? 'loading' : this.sound.state;
  }

  get fraction(): number {
    const within = this.activity.running ? this.sound.fraction : 0;
    return this.segments.length === 0 ? 0 : (this.position + within) / this.segments.length;
  }

  /** Takes an answer. Consent is for one text, so a new one asks again. */
  load(markdown: string): void {
    const text = plainText(markdown);
    if (text !== this.text) {
      this.consent = false;
      this.edit(text);
    }
  }

  edit(text: string): void {
    if (text !== this.text) {
      this.text = text;
      this.prepare();
    }
  }

  agree(consent: boolean): void {
    if (consent !== this.consent) {
      this.consent = consent;
      this.prepare();
    }
  }

  /** A plan holds what has been paid for, so it is made again only if the model has changed. */
  useCatalogue(media: SessionMedia | undefined): void {
    const model = mediaAvailability(media, 'textToSpeech').model;
    if (JSON.stringify(model) !== JSON.stringify(this.model)) {
      this.model = model;
      this.prepare();
    }
  }

  start(): void {
    const plan = this.plan;
    const sessionId = this.chat.sessionId;
    if (plan === undefined || sessionId === undefined || this.activity.running) {
      return;
    }
    const speech = sessionSpeech(this.chat.client, sessionId, { model: this.model?.model });
    this.sound.stop();
    this.activity.start(async (cancel: CancelToken) => {
      for (; this.position < plan.segments.length; this.position++) {
        // Stopping leaves a request to finish: cancelled, it would be paid for and lost.
        const result = await plan.speak(this.position, speech);
        cancel.throwIfCancelled();
        if (!(await this.sound.play(this.gallery.speech(result.audio)))) {
          return;
        }
        cancel.throwIfCancelled();
      }
      this.position = 0;
    });
  }

  stop(): void {
    if (this.activity.running) {
      this.sound.stop();
    }
    this.activity.cancel();
    this.position = 0;
  }

  /** For the background: between two sounds there is no player to pause, and the next must not begin. */
  suspend(): void {
    if (this.state === 'loading') {
      this.activity.cancel();
    }
  }

  /** A reset is for a segment whose outcome is unknown, or whose sound has just failed to play. */
  canReset(segment: SpeechSegment): boolean {
    const unplayable = segment.state === 'done' && segment.index === this.position && this.activity.error !== undefined;
    return segment.resetsLeft > 0 && !this.activity.running && (segment.state === 'uncertain' || unplayable);
  }

  /** Lets one segment be requested again. It sends nothing. */
  reset(index: number): void {
    this.activity.start(async () => this.plan?.reset(index));
  }

  clear(): void {
    this.consent = false;
    this.edit('');
  }

  private prepare(): void {
    this.stop();
    const result = SpeechPlan.prepare(this.text, this.model?.constraints, { allowSegmentation: this.consent });
    const plan = result.status === 'ready' ? result.plan : undefined;
    this.plan = plan;
    this.refusal = result.status === 'ready' ? undefined : result.reason;
    this.estimatedCharacters = result.status === 'ready' ? result.plan.estimatedCharacters : result.estimatedCharacters;
    const showSegments = (): void => {
      this.segments = this.plan?.segments.slice() ?? [];
    };
    if (plan !== undefined) {
      plan.onChange = showSegments;
    }
    showSegments();
  }
}
