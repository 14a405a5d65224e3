import { AppModel } from '../app/AppModel';
import { Workspace } from '../app/Workspace';
import { IconButton } from '../design/Buttons';
import { GUTTER, Palette, Tone } from '../design/Theme';
import { Message } from './Message';
import { MessageView } from './MessageView';

/** A lazy list that keeps its end in view, unless the user has scrolled away from it. */
@ComponentV2
export struct MessageList {
  @Param @Require app: AppModel;
  @Param @Require workspace: Workspace;
  private scroller: Scroller = new Scroller();

  @Monitor(
    'workspace.conversation.messages.length',
    'workspace.conversation.following',
    'workspace.conversation.sessionId',
  )
  follow(): void {
    if (this.workspace.conversation.following) {
      this.scroller.scrollEdge(Edge.Bottom);
    }
  }

  build() {
    Stack({ alignContent: Alignment.Bottom }) {
      List({ scroller: this.scroller }) {
        Repeat<Message>(this.workspace.conversation.messages)
          .each((row: RepeatItem<Message>) => {
            ListItem() {
              MessageView({ message: row.item, app: this.app, workspace: this.workspace })
            }
            .id('message')
            .width('100%')
            .padding({ left: GUTTER, right: GUTTER, top: row.index === 0 ? 14 : 5, bottom: 5 })
            .onSizeChange(() => this.follow());
          })
          .key((message: Message) => message.key)
          .virtualScroll()
      }
      .id('messages')
      .width('100%')
      .height('100%')
      .scrollBar(BarState.Off)
      .edgeEffect(EdgeEffect.Spring)
      .onSizeChange(() => this.follow())
      .onDidScroll((offset: number, state: ScrollState) => {
        // The list's own jumps arrive as `Idle`.
        if (state !== ScrollState.Idle) {
          this.workspace.conversation.following = this.scroller.isAtEnd();
        }
      })

      if (!this.workspace.conversation.following) {
        Row() {
          IconButton({
            glyph: $r('app.media.ic_down'),
            label: $r('app.string.jump_to_end'),
            tone: Tone.raised,
            onTap: () => {
              this.workspace.conversation.following = true;
            },
          })
        }
        .margin({ bottom: 10 })
        .borderRadius(20)
        .shadow({ radius: 36, color: Palette.shadow, offsetY: 6 });
      }
    }
    .width('100%')
    .height('100%');
  }
}
