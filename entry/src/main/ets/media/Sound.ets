import { CancelToken } from '@tansr/harmony';
import { Activity } from '../app/Activity';
import { Speaker, SpeakerListener } from '../device/Device';
import { MediaItem } from './MediaItem';

export type SoundState = 'silent' | 'loading' | 'playing' | 'paused';

/** The one owner of what is audible. `playing` and `paused` come from the player, never from a tap. */
@ObservedV2
export class Sound {
  @Trace item: MediaItem | undefined = undefined;
  @Trace state: SoundState = 'silent';
  @Trace fraction: number = 0;
  /** The playing of a tool's clip. */
  readonly clip: Activity = new Activity();
  private readonly speaker: Speaker;
  private current: CancelToken = new CancelToken();

  constructor(speaker: Speaker) {
    this.speaker = speaker;
  }

  /** Ends what was playing. Resolves to true if `item` played to its end. */
  async play(item: MediaItem): Promise<boolean> {
    this.stop();
    const stop = new CancelToken();
    this.current = stop;
    this.item = item;
    this.state = 'loading';
    const listener: SpeakerListener = {
      onPlaying: (playing: boolean) => {
        this.state = stop.cancelled ? this.state : playing ? 'playing' : 'paused';
      },
      onProgress: (fraction: number) => {
        this.fraction = stop.cancelled ? this.fraction : fraction;
      },
    };
    try {
      const path = await item.file();
      if (!stop.cancelled) {
        await this.speaker.play(path, stop, listener);
      }
      return !stop.cancelled;
    } finally {
      if (!stop.cancelled) {
        this.stop();
      }
    }
  }

  /** The play button of a clip. */
  toggle(item: MediaItem): void {
    if (item !== this.item) {
      this.clip.start(async () => {
        await this.play(item);
      });
    } else if (this.state === 'paused') {
      this.resume();
    } else {
      this.pause();
    }
  }

  /** A sound that has not begun is given up, so that it cannot start in the background. */
  pause(): void {
    if (this.state === 'loading') {
      this.stop();
    } else {
      this.speaker.pause();
    }
  }

  resume(): void {
    this.speaker.resume();
  }

  stop(): void {
    this.current.cancel();
    this.item = undefined;
    this.state = 'silent';
    this.fraction = 0;
  }
}
