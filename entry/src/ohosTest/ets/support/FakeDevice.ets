import { CancelToken, ChatStore, ImageBlock } from '@tansr/harmony';
import { Device, Keeper, MediaFiles, Microphone, Speaker, SpeakerListener } from '../../../main/ets/device/Device';

export class FakeStore implements ChatStore {
  readonly values: Map<string, string> = new Map<string, string>();

  async read(key: string): Promise<string | undefined> {
    return this.values.get(key);
  }

  async write(key: string, value: string | undefined): Promise<void> {
    if (value === undefined) {
      this.values.delete(key);
    } else {
      this.values.set(key, value);
    }
  }
}

export class FakeFiles implements MediaFiles {
  paths: string[] = [];

  async save(bytes: Uint8Array, extension: string): Promise<string> {
    this.paths.push(`/cache/${this.paths.length}.${extension}`);
    return this.paths[this.paths.length - 1];
  }

  uriOf(path: string): string {
    return `file://demo${path}`;
  }

  clear(): void {
    this.paths = [];
  }
}

export class FakeMicrophone implements Microphone {
  granted: boolean = true;
  recording: boolean = false;
  maxSeconds: number = 0;
  /** The recorder stops itself. */
  reachLimit: () => void = () => {};

  async allowed(): Promise<boolean> {
    return this.granted;
  }

  async record(maxSeconds: number, finish: CancelToken, onStart: () => void): Promise<Uint8Array> {
    this.maxSeconds = maxSeconds;
    this.recording = true;
    onStart();
    await new Promise<void>((resolve: () => void) => {
      this.reachLimit = resolve;
      finish.onCancel(resolve);
    });
    this.recording = false;
    return new Uint8Array([0, 0, 0, 24, 102, 116, 121, 112, 77, 52, 65, 32]);
  }
}

export class FakeSpeaker implements Speaker {
  readonly played: string[] = [];
  listener: SpeakerListener | undefined = undefined;
  reachEnd: () => void = () => {};

  async play(path: string, stop: CancelToken, listener: SpeakerListener): Promise<void> {
    this.played.push(path);
    this.listener = listener;
    listener.onPlaying(true);
    await new Promise<void>((resolve: () => void) => {
      this.reachEnd = resolve;
      stop.onCancel(resolve);
    });
  }

  pause(): void {
    this.listener?.onPlaying(false);
  }

  resume(): void {
    this.listener?.onPlaying(true);
  }
}

export class FakeDevice implements Device {
  store: FakeStore = new FakeStore();
  files: FakeFiles = new FakeFiles();
  microphone: FakeMicrophone = new FakeMicrophone();
  speaker: FakeSpeaker = new FakeSpeaker();
  readonly keeperCalls: string[] = [];

  keepArchived(): Keeper {
    this.keeperCalls.push('open');
    return {
      start: () => this.keeperCalls.push('start'),
      stop: () => this.keeperCalls.push('stop'),
      close: async () => {
        this.keeperCalls.push('close');
      },
    };
  }

  async pickPhoto(): Promise<ImageBlock | undefined> {
    return { t: 'image', mime: 'image/jpeg', data: '/9j/4AAQ' };
  }
}
