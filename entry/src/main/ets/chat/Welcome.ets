import { AppModel } from '../app/AppModel';
import { Spinner } from '../design/Icons';
import { Placeholder } from '../design/Messages';
import { GUTTER, Palette, Radius } from '../design/Theme';
import { Example, ExampleRow, STARTERS } from '../tools/Examples';
import { Conversation } from './Conversation';

/** A chat without messages. */
@ComponentV2
export struct Welcome {
  @Param @Require app: AppModel;
  @Param @Require conversation: Conversation;

  build() {
    Scroll() {
      if (this.conversation.opening.running || this.conversation.connection === 'connecting') {
        Spinner({ extent: 36 });
      } else {
        Column({ space: 10 }) {
          Placeholder({
            glyph: $r('app.media.ic_spark'),
            title: $r('app.string.welcome_title'),
            note: $r('app.string.welcome_note'),
          })
          ForEach(
            STARTERS,
            (example: Example) => {
              Row() {
                ExampleRow({ example: example, onPick: (text: string) => this.app.suggest(text) })
              }
              .width('100%')
              .padding(12)
              .borderRadius(Radius.medium)
              .backgroundColor(Palette.surface);
            },
            (example: Example) => example.id,
          )
        }
        .width('100%')
        .padding(GUTTER);
      }
    }
    .width('100%')
    .height('100%')
    .scrollBar(BarState.Off);
  }
}
