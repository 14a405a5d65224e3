import { minutesAndSeconds, problemText } from '../app/Wording';
import { IconButton } from '../design/Buttons';
import { Card } from '../design/Containers';
import { Banner } from '../design/Messages';
import { Bar, Caption } from '../design/Texts';
import { Palette, Radius, Tone } from '../design/Theme';
import { MediaItem } from './MediaItem';
import { Movie, MovieControls } from './Movie';
@ComponentV2
export struct MoviePlayer {
  @Param @Require movie: Movie;
  @Param @Require item: MediaItem;
  private controller: VideoController = new VideoController();

  private controls(): MovieControls {
    return {
      start: () => {
        this.controller.start();
      },
      pause: () => {
        this.controller.pause();
      },
      seek: (seconds: number) => {
        this.controller.setCurrentTime(seconds, SeekMode.Accurate);
      },
    };
  }

  private progress(): number {
    return this.movie.state === 'preparing'
      ? this.item.fraction
      : this.movie.seconds / Math.max(this.movie.duration, 1);
  }

  private time(): ResourceStr {
    const position = `${minutesAndSeconds(this.movie.seconds)} / ${minutesAndSeconds(this.movie.duration)}`;
    return this.movie.state === 'preparing' ? $r('app.string.loading') : position;
  }

  build() {
    Card({ title: $r('app.string.video'), testId: 'player' }) {
      if (this.item.loading.error !== undefined) {
        Banner({
          text: problemText(this.item.loading.error),
          action: $r('app.string.reload'),
          onAction: () => this.item.load(),
        });
      } else {
        Stack() {
          if (this.item.uri !== '') {
            Video({ src: this.item.uri, controller: this.controller })
              .width('100%')
              .height('100%')
              .controls(false)
              .objectFit(ImageFit.Contain)
              .onPrepared((info: PreparedInfo) => this.movie.prepared(this.controls(), info.duration))
              .onStart(() => this.movie.started())
              .onPause(() => this.movie.paused())
              .onUpdate((info: PlaybackInfo) => this.movie.advanced(info.time))
              .onFinish(() => this.movie.finished())
              .onError(() => this.item.markUnreadable());
          }
        }
        .width('100%')
        .aspectRatio(16 / 9)
        .borderRadius(Radius.small)
        .clip(true)
        .backgroundColor(Palette.stage);
      }
      Row({ space: 10 }) {
        IconButton({
          glyph: this.movie.state === 'playing' ? $r('app.media.ic_pause') : $r('app.media.ic_play'),
          label: this.movie.state === 'playing' ? $r('app.string.pause') : $r('app.string.play'),
          tone: Tone.primary,
          extent: 36,
          active: this.movie.state !== 'preparing' && this.item.uri !== '',
          onTap: () => (this.movie.state === 'playing' ? this.movie.pause() : this.movie.play()),
        })
        Row() {
          Bar({ fraction: this.progress(), label: $r('app.string.progress') })
        }.layoutWeight(1)
        Caption({ text: this.time() })
        IconButton({
          glyph: $r('app.media.ic_close'),
          label: $r('app.string.close'),
          extent: 36,
          onTap: () => this.movie.close(),
        })
      }.width('100%')
    };
  }
}
