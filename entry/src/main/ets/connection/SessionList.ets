import { SessionMeta } from '@tansr/harmony';
import { ActivityError } from '../app/ActivityError';
import { localTime } from '../app/Wording';
import { Workspace } from '../app/Workspace';
import { IconButton, TextButton } from '../design/Buttons';
import { confirm } from '../design/Confirm';
import { Card, Summary } from '../design/Containers';
import { Caption, Pill } from '../design/Texts';
import { Tone } from '../design/Theme';
@ComponentV2
export struct SessionList {
  @Param @Require workspace: Workspace;
  @Event onOpened: () => void = () => {};

  private reopen(sessionId: string): void {
    this.workspace.conversation.open(sessionId);
    this.onOpened();
  }

  private askToClose(sessionId: string): void {
    const title = $r('app.string.close_session');
    confirm(this.getUIContext(), title, $r('app.string.close_session_note'), $r('app.string.close'), () => {
      this.workspace.sessions.close(sessionId);
    });
  }

  @Builder
  row(session: SessionMeta) {
    Row({ space: 4 }) {
      Row() {
        Summary({
          glyph: $r('app.media.ic_chat'),
          title: session.title ? session.title : $r('app.string.untitled'),
          note: localTime(session.lastActivityAt),
          tone: session.sessionId === this.workspace.conversation.sessionId ? Tone.primary : Tone.neutral,
        })
      }
      .layoutWeight(1)
      .onClick(() => this.reopen(session.sessionId))

      if (session.status === 'ended' || !session.live) {
        Pill({ text: $r('app.string.session_ended') });
      } else {
        IconButton({
          glyph: $r('app.media.ic_close'),
          label: $r('app.string.close_session'),
          extent: 36,
          onTap: () => this.askToClose(session.sessionId),
        });
      }
    }
    .id('session')
    .width('100%');
  }

  build() {
    Card({ title: $r('app.string.sessions') }) {
      ActivityError({ activity: this.workspace.sessions.loading })
      ActivityError({ activity: this.workspace.sessions.closing })
      // The rows are plain data, so all that they show is in their key.
      ForEach(
        this.workspace.sessions.list,
        (session: SessionMeta) => {
          this.row(session);
        },
        (session: SessionMeta) =>
          [session.sessionId, session.status, session.live, session.lastActivityAt, session.title].join(),
      )
      if (this.workspace.sessions.list.length === 0) {
        Caption({
          text: this.workspace.sessions.loading.running ? $r('app.string.loading') : $r('app.string.no_sessions'),
        });
      } else if (this.workspace.sessions.total > this.workspace.sessions.list.length) {
        Caption({
          text: $r('app.string.sessions_shown', this.workspace.sessions.list.length, this.workspace.sessions.total),
        });
      }
      Row() {
        TextButton({
          label: $r('app.string.new_chat'),
          large: true,
          active: !this.workspace.conversation.opening.running,
          onTap: () => {
            this.workspace.newChat();
            this.onOpened();
          },
        })
      }.width('100%')
    };
  }
}
