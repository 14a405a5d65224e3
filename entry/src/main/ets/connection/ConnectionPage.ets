import { AppModel } from '../app/AppModel';
import { Area, Workspace } from '../app/Workspace';
import { ActivityError } from '../app/ActivityError';
import { connectionLabel, connectionTone } from '../chat/Labels';
import { TextButton } from '../design/Buttons';
import { Card, CardPage, Summary } from '../design/Containers';
import { Caption, Pill } from '../design/Texts';
import { FontSize, Palette, Tone } from '../design/Theme';
import { SessionList } from './SessionList';
import { SignInForm } from './SignInForm';

@ComponentV2
struct Account {
  @Param @Require workspace: Workspace;
  @Event onSignOut: () => void = () => {};

  build() {
    Card({ title: $r('app.string.account') }) {
      Row({ space: 8 }) {
        if (this.workspace.backend.scripted) {
          Summary({
            glyph: $r('app.media.ic_spark'),
            title: $r('app.string.scripted_agent'),
            note: $r('app.string.scripted_place'),
          });
        } else {
          Summary({
            glyph: $r('app.media.ic_user'),
            title: this.workspace.backend.auth.endUserId ?? '',
            note: this.workspace.backend.baseUrl,
          });
        }
        Pill({
          text: connectionLabel(this.workspace.conversation.connection),
          tone: connectionTone(this.workspace.conversation.connection),
        })
      }.width('100%')

      if (this.workspace.backend.scripted) {
        Caption({ text: $r('app.string.scripted_note') });
      } else {
        Row() {
          TextButton({
            label: $r('app.string.sign_out'),
            tone: Tone.danger,
            large: true,
            onTap: () => this.onSignOut(),
          })
        }.width('100%');
      }
    };
  }
}
@ComponentV2
export struct ConnectionPage {
  @Param @Require app: AppModel;

  @Builder
  choice(label: Resource, builtIn: boolean) {
    Button({ type: ButtonType.Capsule }) {
      Text(label)
        .fontSize(FontSize.label)
        .fontWeight(FontWeight.Medium)
        .fontColor(this.app.connection.settings.builtIn === builtIn ? Palette.accent : Palette.muted)
    }
    .layoutWeight(1)
    .height(38)
    .backgroundColor(this.app.connection.settings.builtIn === builtIn ? Palette.accentSoft : Color.Transparent)
    .accessibilitySelected(this.app.connection.settings.builtIn === builtIn)
    .onClick(() => this.app.connection.choose(builtIn));
  }

  build() {
    CardPage({ title: $r('app.string.area_connection') }) {
      Row() {
        this.choice($r('app.string.service_built_in'), true)
        this.choice($r('app.string.service_own'), false)
      }
      .width('100%')
      .padding(4)
      .borderRadius(23)
      .backgroundColor(Palette.surface)

      if (this.app.workspace !== undefined) {
        ActivityError({ activity: this.app.connection.activity });
        Account({ workspace: this.app.workspace, onSignOut: () => this.app.connection.signOut() });
        SessionList({ workspace: this.app.workspace, onOpened: () => this.app.show(Area.Chat) });
      } else {
        SignInForm({ connection: this.app.connection });
      }
    };
  }
}
