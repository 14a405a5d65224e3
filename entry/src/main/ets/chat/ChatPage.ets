import { AppModel } from '../app/AppModel';
import { Workspace } from '../app/Workspace';
import { IconButton } from '../design/Buttons';
import { FontSize, GUTTER, Palette, Tone } from '../design/Theme';
import { PictureSheet } from '../media/MediaViews';
import { ChatBanners, TurnBanners } from './ChatBanners';
import { ComposerBar } from './ComposerBar';
import { connectionLabel, connectionTone, workLabel } from './Labels';
import { MessageList } from './MessageList';
import { PlanStrip } from './PlanStrip';
import { RequestSheet } from './RequestSheet';
import { Welcome } from './Welcome';
@ComponentV2
export struct ChatPage {
  @Param @Require app: AppModel;
  @Param @Require workspace: Workspace;

  private statusLine(): Resource {
    const conversation = this.workspace.conversation;
    if (!conversation.busy || conversation.connection !== 'live') {
      return connectionLabel(conversation.connection);
    }
    return workLabel(this.workspace.requests.waiting.length > 0 ? 'awaiting_permission' : conversation.status);
  }

  @Builder
  header() {
    Row() {
      Column({ space: 3 }) {
        Text($r('app.string.assistant'))
          .fontSize(FontSize.heading)
          .fontWeight(FontWeight.Bold)
          .fontColor(Palette.text)
        Row({ space: 6 }) {
          Row()
            .width(7)
            .height(7)
            .borderRadius(4)
            .backgroundColor(connectionTone(this.workspace.conversation.connection).ink)
          Text(this.statusLine())
            .id('status')
            .fontSize(FontSize.caption)
            .fontColor(Palette.muted)
          if (this.workspace.backend.scripted) {
            Text($r('app.string.scripted_suffix')).fontSize(FontSize.caption).fontColor(Palette.muted);
          }
        }
      }
      .layoutWeight(1)
      .alignItems(HorizontalAlign.Start)
      IconButton({
        glyph: $r('app.media.ic_plus'),
        label: $r('app.string.new_chat'),
        tone: Tone.raised,
        active: !this.workspace.conversation.opening.running,
        onTap: () => this.workspace.newChat(),
      })
    }
    .width('100%')
    .padding({ left: GUTTER + 4, right: GUTTER, top: 8, bottom: 8 })
    .bindSheet(this.workspace.gallery.sheetOpen, this.picture(), {
      height: SheetSize.FIT_CONTENT,
      backgroundColor: Palette.surface,
      showClose: false,
      onWillDismiss: () => {
        this.workspace.gallery.sheetOpen = false;
      },
    });
  }

  @Builder
  picture() {
    Column() {
      PictureSheet({ gallery: this.workspace.gallery })
    };
  }

  @Builder
  request() {
    Column() {
      RequestSheet({ requests: this.workspace.requests })
    };
  }

  build() {
    Column() {
      this.header()
      Divider().color(Palette.line)
      ChatBanners({ app: this.app, workspace: this.workspace })
      Stack() {
        if (this.workspace.conversation.messages.length > 0) {
          MessageList({ app: this.app, workspace: this.workspace });
        } else {
          Welcome({ app: this.app, conversation: this.workspace.conversation });
        }
      }
      .width('100%')
      .layoutWeight(1)
      Column({ space: 8 }) {
        TurnBanners({ workspace: this.workspace })
        if (this.workspace.conversation.todos.length > 0) {
          PlanStrip({ todos: this.workspace.conversation.todos });
        }
        ComposerBar({ workspace: this.workspace })
      }
      .width('100%')
      .padding({ left: 12, right: 12, top: 6, bottom: 10 })
    }
    .width('100%')
    .height('100%')
    .bindSheet(this.workspace.requests.sheetOpen, this.request(), {
      height: SheetSize.FIT_CONTENT,
      backgroundColor: Palette.surface,
      showClose: false,
      onWillDismiss: () => {
        this.workspace.requests.sheetOpen = false;
      },
    });
  }
}
