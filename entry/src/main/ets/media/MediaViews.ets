import { problemText } from '../app/Wording';
import { IconButton, TextButton } from '../design/Buttons';
import { IconTile, Spinner } from '../design/Icons';
import { Bar, Caption } from '../design/Texts';
import { FontSize, Palette, Radius, Tone } from '../design/Theme';
import { Gallery } from './Gallery';
import { MediaItem } from './MediaItem';
import { Sound } from './Sound';

/** A picture, which loads when it first shows, or the cover of a video, which loads when it is opened. */
@ComponentV2
export struct MediaTile {
  @Param @Require item: MediaItem;
  @Param ratio: number = 1;
  @Event onOpen: () => void = () => {};

  aboutToAppear(): void {
    if (this.item.kind === 'image' && this.item.loading.error === undefined) {
      // Deferred, because state must not change while the page is being built.
      void Promise.resolve().then(() => this.item.load());
    }
  }

  build() {
    Stack() {
      if (this.item.kind === 'video') {
        Column({ space: 8 }) {
          IconTile({ glyph: $r('app.media.ic_play'), tone: Tone.primary, extent: 40 })
          Caption({ text: $r('app.string.play_video'), tint: Palette.accent })
        };
      } else if (this.item.uri !== '') {
        Image(this.item.uri)
          .width('100%')
          .height('100%')
          .objectFit(ImageFit.Cover)
          .accessibilityText($r('app.string.picture'))
          .onError(() => this.item.markUnreadable());
      } else if (this.item.loading.error !== undefined) {
        Column({ space: 8 }) {
          Text(problemText(this.item.loading.error))
            .maxLines(3)
            .textAlign(TextAlign.Center)
            .fontSize(FontSize.caption)
            .fontColor(Palette.muted)
          TextButton({ label: $r('app.string.reload'), onTap: () => this.item.load() })
        }.padding(8);
      } else {
        Spinner({ extent: 28 });
      }
    }
    .id(this.item.kind)
    .width('100%')
    .aspectRatio(this.ratio)
    .borderRadius(Radius.medium)
    .clip(true)
    .backgroundColor(this.item.kind === 'video' ? Palette.accentSoft : Palette.field)
    .onClick(() => {
      if (this.item.kind === 'video' || this.item.uri !== '') {
        this.onOpen();
      }
    });
  }
}

/** Speech that a tool made. */
@ComponentV2
export struct SoundClip {
  @Param @Require item: MediaItem;
  @Param @Require sound: Sound;

  private playing(): boolean {
    return this.sound.item === this.item && this.sound.state === 'playing';
  }

  build() {
    Row({ space: 12 }) {
      IconButton({
        glyph: this.playing() ? $r('app.media.ic_pause') : $r('app.media.ic_play'),
        label: this.playing() ? $r('app.string.pause') : $r('app.string.play'),
        tone: Tone.primary,
        extent: 36,
        onTap: () => this.sound.toggle(this.item),
      })
      Row() {
        Bar({ fraction: this.sound.item === this.item ? this.sound.fraction : 0, label: $r('app.string.progress') })
      }.layoutWeight(1)
    }
    .width(228)
    .padding({ left: 6, right: 16, top: 6, bottom: 6 })
    .borderRadius(24)
    .backgroundColor(Palette.surface);
  }
}

/** A picture, whole. */
@ComponentV2
export struct PictureSheet {
  @Param @Require gallery: Gallery;

  build() {
    Column({ space: 16 }) {
      if (this.gallery.enlarged !== undefined) {
        Image(this.gallery.enlarged?.uri ?? '')
          .width('100%')
          .height(420)
          .objectFit(ImageFit.Contain)
          .accessibilityText($r('app.string.picture'));
      }
      Row() {
        TextButton({
          label: $r('app.string.close'),
          large: true,
          onTap: () => {
            this.gallery.sheetOpen = false;
          },
        })
      }.width('100%')
    }
    .width('100%')
    .padding({ left: 16, right: 16, top: 24, bottom: 32 });
  }
}
