import { MediaItem } from './MediaItem';

export type MovieState = 'preparing' | 'playing' | 'paused';

/** The commands of a `Video` component. */
export interface MovieControls {
  start: () => void;
  pause: () => void;
  seek: (seconds: number) => void;
}

/** The one owner of a video's state. It only ever pauses, because stopping a player loses its position. */
@ObservedV2
export class Movie {
  @Trace item: MediaItem | undefined = undefined;
  @Trace state: MovieState = 'preparing';
  @Trace seconds: number = 0;
  @Trace duration: number = 0;
  private controls: MovieControls | undefined = undefined;
  private wanted: boolean = false;

  open(item: MediaItem): void {
    if (item !== this.item) {
      this.close();
      this.item = item;
    }
    item.load();
    this.play();
  }

  play(): void {
    this.wanted = true;
    this.controls?.start();
  }

  pause(): void {
    this.wanted = false;
    this.controls?.pause();
  }

  close(): void {
    this.pause();
    this.controls = undefined;
    this.item = undefined;
    this.state = 'preparing';
    this.seconds = 0;
    this.duration = 0;
  }

  /** Comes again, with the player back at zero, if the system took the player away in the background. */
  prepared(controls: MovieControls, duration: number): void {
    this.controls = controls;
    this.duration = duration;
    this.state = 'paused';
    if (this.seconds > 0) {
      controls.seek(this.seconds);
    }
    if (this.wanted) {
      controls.start();
    }
  }

  started(): void {
    this.state = 'playing';
  }

  paused(): void {
    this.wanted = false;
    this.state = 'paused';
  }

  advanced(seconds: number): void {
    if (this.state === 'playing') {
      this.seconds = seconds;
    }
  }

  finished(): void {
    this.paused();
    this.seconds = 0;
  }
}
