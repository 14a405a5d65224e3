import { AppModel } from '../app/AppModel';
import { Area } from '../app/Workspace';
import { TextButton } from '../design/Buttons';
import { Spinner } from '../design/Icons';
import { Placeholder } from '../design/Messages';
import { Tone } from '../design/Theme';

/** Stands in for every area that needs a user. */
@ComponentV2
export struct SignedOut {
  @Param @Require app: AppModel;

  build() {
    Column({ space: 8 }) {
      if (this.app.connection.restored) {
        Placeholder({
          glyph: $r('app.media.ic_user'),
          title: $r('app.string.signed_out_title'),
          note: $r('app.string.signed_out_note'),
        });
        Row() {
          TextButton({
            label: $r('app.string.go_to_sign_in'),
            tone: Tone.primary,
            large: true,
            onTap: () => this.app.show(Area.Connection),
          })
        }.width(220);
      } else {
        Spinner({ extent: 36 });
      }
    }
    .width('100%')
    .height('100%')
    .justifyContent(FlexAlign.Center);
  }
}
