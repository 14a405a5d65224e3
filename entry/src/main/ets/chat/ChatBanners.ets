import { ActivityError } from '../app/ActivityError';
import { AppModel } from '../app/AppModel';
import { problemText } from '../app/Wording';
import { Area, Workspace } from '../app/Workspace';
import { Banner } from '../design/Messages';
import { GUTTER, Tone } from '../design/Theme';
import { Remedy } from './Conversation';
import { shown } from './ToolSummary';

const REMEDIES: Record<Remedy, Resource | undefined> = {
  'none': undefined,
  'reconnect': $r('app.string.reconnect'),
  'sign_in': $r('app.string.sign_in'),
  'new_chat': $r('app.string.new_chat'),
};

/** Fixed above the list: the state of the connection, and what waits for the user. */
@ComponentV2
export struct ChatBanners {
  @Param @Require app: AppModel;
  @Param @Require workspace: Workspace;

  private showing(): boolean {
    const conversation = this.workspace.conversation;
    const down = conversation.remedy !== 'none' || conversation.connection === 'retrying';
    return down || this.workspace.requests.waiting.length > 0;
  }

  private remedy(): void {
    const conversation = this.workspace.conversation;
    if (conversation.remedy === 'sign_in') {
      this.app.connection.signOut();
      this.app.show(Area.Connection);
    } else if (conversation.remedy === 'new_chat') {
      this.workspace.newChat();
    } else {
      conversation.open(conversation.sessionId);
    }
  }

  build() {
    Column({ space: 6 }) {
      if (this.workspace.conversation.remedy !== 'none') {
        Banner({
          text: problemText(this.workspace.conversation.problem) || $r('app.string.banner_closed'),
          tone: this.workspace.conversation.problem === undefined ? Tone.neutral : Tone.danger,
          action: REMEDIES[this.workspace.conversation.remedy],
          testId: 'connection-banner',
          onAction: () => this.remedy(),
        });
      } else if (this.workspace.conversation.connection === 'retrying') {
        Banner({
          text: $r('app.string.banner_retrying'),
          glyph: $r('app.media.ic_refresh'),
          tone: Tone.warning,
          testId: 'connection-banner',
        });
      }
      if (this.workspace.requests.waiting.length > 0) {
        Banner({
          text: $r('app.string.pending_confirmation', this.workspace.requests.waiting.length),
          glyph: $r('app.media.ic_shield'),
          tone: Tone.warning,
          action: $r('app.string.review'),
          testId: 'pending',
          onAction: () => this.workspace.requests.review(),
        });
      }
    }
    .width('100%')
    .padding({ left: GUTTER, right: GUTTER, top: this.showing() ? 8 : 0, bottom: this.showing() ? 8 : 0 });
  }
}

/** Above the composer: what went wrong in this turn, or with something that the user just tried. */
@ComponentV2
export struct TurnBanners {
  @Param @Require workspace: Workspace;

  build() {
    Column({ space: 6 }) {
      if (this.workspace.conversation.turnError !== undefined) {
        Banner({ text: $r('app.string.turn_failed', shown(this.workspace.conversation.turnError?.message ?? '')) });
      } else if (this.workspace.conversation.notice !== undefined) {
        Banner({
          text: shown(this.workspace.conversation.notice?.message ?? this.workspace.conversation.notice?.code ?? ''),
          glyph: $r('app.media.ic_info'),
          tone: Tone.accent,
          action: $r('app.string.dismiss'),
          onAction: () => {
            this.workspace.conversation.notice = undefined;
          },
        });
      }
      ActivityError({ activity: this.workspace.conversation.fault })
      ActivityError({ activity: this.workspace.conversation.stopping })
      ActivityError({ activity: this.workspace.requests.answering })
      ActivityError({ activity: this.workspace.dictation.activity })
      ActivityError({ activity: this.workspace.composer.picking })
      ActivityError({ activity: this.workspace.sound.clip })
    }.width('100%');
  }
}
