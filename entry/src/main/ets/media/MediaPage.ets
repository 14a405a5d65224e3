import { mediaAvailability, MediaFamily } from '@tansr/harmony';
import { ActivityError } from '../app/ActivityError';
import { AppModel } from '../app/AppModel';
import { Workspace } from '../app/Workspace';
import { TextButton } from '../design/Buttons';
import { Card, CardPage, Summary } from '../design/Containers';
import { Caption, Fact } from '../design/Texts';
import { ExampleList, MEDIA_EXAMPLES } from '../tools/Examples';
import { MediaItem } from './MediaItem';
import { MediaTile } from './MediaViews';
import { MoviePlayer } from './MoviePlayer';
import { ReadAloudCard } from './ReadAloudCard';
@ComponentV2
export struct MediaPage {
  @Param @Require app: AppModel;
  @Param @Require workspace: Workspace;

  /** The family's default model, or why there is none. */
  private modelOf(family: MediaFamily): ResourceStr | undefined {
    const found = mediaAvailability(this.workspace.details.meta?.media, family);
    if (found.state === 'disabled' || found.state === 'no_model') {
      return found.state === 'disabled' ? $r('app.string.media_off') : $r('app.string.media_no_model');
    }
    return found.model?.displayName;
  }

  @Builder
  gallery() {
    if (this.workspace.gallery.recent.length === 0) {
      Caption({ text: $r('app.string.gallery_empty') });
      ExampleList({ examples: MEDIA_EXAMPLES, onPick: (text: string) => this.app.suggest(text) });
    } else {
      Scroll() {
        Row({ space: 10 }) {
          ForEach(
            this.workspace.gallery.recent,
            (item: MediaItem) => {
              Row() {
                MediaTile({ item: item, ratio: 1.2, onOpen: () => this.app.open(item) })
              }.width(138);
            },
            (item: MediaItem) => item.id,
          )
        }
      }
      .width('100%')
      .align(Alignment.TopStart)
      .scrollable(ScrollDirection.Horizontal)
      .scrollBar(BarState.Off);
    }
  }

  build() {
    CardPage({ title: $r('app.string.area_media'), topic: this.workspace.movie.item?.id ?? '' }) {
      ActivityError({ activity: this.workspace.details.loading })
      // Keyed, so that each video gets a player of its own.
      ForEach(
        this.workspace.movie.item === undefined ? [] : [this.workspace.movie.item],
        (item: MediaItem) => {
          MoviePlayer({ movie: this.workspace.movie, item: item });
        },
        (item: MediaItem) => item.id,
      )
      Card({ title: $r('app.string.gallery'), testId: 'gallery' }) {
        this.gallery()
      }
      ReadAloudCard({ reader: this.workspace.readAloud, sound: this.workspace.sound })
      Card({ title: $r('app.string.voice_input') }) {
        Row({ space: 8 }) {
          Summary({
            glyph: $r('app.media.ic_mic'),
            title: $r('app.string.dictate'),
            note: $r('app.string.dictate_note'),
          })
          TextButton({ label: $r('app.string.record'), onTap: () => this.app.dictate() })
        }.width('100%')
      }
      Card({ title: $r('app.string.media_models'), testId: 'catalogue' }) {
        Fact({ label: $r('app.string.media_image'), value: this.modelOf('imageGen') })
        Fact({ label: $r('app.string.video'), value: this.modelOf('videoGen') })
        Fact({ label: $r('app.string.media_speech'), value: this.modelOf('textToSpeech') })
        Fact({ label: $r('app.string.media_transcription'), value: this.modelOf('speechToText') })
      }
    };
  }
}
