import { minutesAndSeconds } from '../app/Wording';
import { Workspace } from '../app/Workspace';
import { IconButton } from '../design/Buttons';
import { Spinner } from '../design/Icons';
import { Caption } from '../design/Texts';
import { FontSize, Palette, Radius, Tone } from '../design/Theme';
import { Ticker } from '../design/Ticker';
import { Dictation } from '../media/Dictation';

@ComponentV2
struct RecordingClock {
  @Param @Require maxSeconds: number;
  private startedMs: number = Date.now();

  build() {
    Ticker({
      tint: Tone.danger.ink,
      read: () => {
        const elapsed = minutesAndSeconds((Date.now() - this.startedMs) / 1000);
        return $r('app.string.recording', elapsed, minutesAndSeconds(this.maxSeconds));
      },
    });
  }
}

@ComponentV2
struct DictationRow {
  @Param @Require dictation: Dictation;

  build() {
    Row({ space: 8 }) {
      IconButton({
        glyph: $r('app.media.ic_close'),
        label: $r('app.string.cancel'),
        onTap: () => this.dictation.cancel(),
      })
      if (this.dictation.step === 'recording') {
        Row().width(8).height(8).borderRadius(4).backgroundColor(Tone.danger.ink);
        RecordingClock({ maxSeconds: this.dictation.maxSeconds });
        Blank();
        IconButton({
          glyph: $r('app.media.ic_check'),
          label: $r('app.string.finish_recording'),
          tone: Tone.primary,
          onTap: () => this.dictation.finish(),
        });
      } else {
        Spinner();
        Caption({
          text: this.dictation.step === 'starting' ? $r('app.string.loading') : $r('app.string.transcribing'),
        });
      }
    }
    .id('dictation')
    .width('100%');
  }
}
@ComponentV2
export struct ComposerBar {
  @Param @Require workspace: Workspace;

  @Builder
  attachment() {
    Row({ space: 4 }) {
      Image(`data:image/jpeg;base64,${this.workspace.composer.photo?.data}`)
        .width(56)
        .height(56)
        .borderRadius(Radius.small)
        .accessibilityText($r('app.string.attached_photo'))
      IconButton({
        glyph: $r('app.media.ic_close'),
        label: $r('app.string.remove_photo'),
        extent: 32,
        onTap: () => {
          this.workspace.composer.photo = undefined;
        },
      })
    }
    .width('100%')
    .padding(6);
  }

  /** With something in the draft, Send stays beside Stop: the message then joins the running turn. */
  @Builder
  actions() {
    if (this.workspace.conversation.busy) {
      IconButton({
        glyph: $r('app.media.ic_stop'),
        label: $r('app.string.stop_answer'),
        tone: Tone.accent,
        testId: 'stop',
        onTap: () => this.workspace.conversation.stopAnswer(),
      });
    } else {
      IconButton({
        glyph: $r('app.media.ic_mic'),
        label: $r('app.string.dictate'),
        active: this.workspace.conversation.sessionId !== undefined && !this.workspace.dictation.activity.running,
        onTap: () => this.workspace.dictation.start(),
      });
    }
    if (!this.workspace.conversation.busy || !this.workspace.composer.empty) {
      IconButton({
        glyph: $r('app.media.ic_send'),
        label: $r('app.string.send'),
        tone: Tone.primary,
        active: !this.workspace.composer.empty && this.workspace.conversation.sessionId !== undefined,
        testId: 'send',
        onTap: () => this.workspace.send(),
      });
    }
  }

  build() {
    Column({ space: 6 }) {
      if (this.workspace.dictation.activity.running) {
        DictationRow({ dictation: this.workspace.dictation });
      }
      if (this.workspace.composer.photo !== undefined) {
        this.attachment();
      }
      Row({ space: 2 }) {
        IconButton({
          glyph: $r('app.media.ic_image'),
          label: $r('app.string.add_photo'),
          active: !this.workspace.composer.picking.running,
          onTap: () => this.workspace.composer.pickPhoto(),
        })
        TextArea({ text: this.workspace.composer.text, placeholder: $r('app.string.draft_hint') })
          .id('draft')
          .layoutWeight(1)
          .constraintSize({ minHeight: 40, maxHeight: 128 })
          .padding({ left: 2, right: 4, top: 9, bottom: 9 })
          .borderRadius(0)
          .backgroundColor(Color.Transparent)
          .fontSize(FontSize.body)
          .lineHeight(22)
          .fontColor(Palette.text)
          .placeholderColor(Palette.muted)
          .caretColor(Palette.accent)
          .onChange((value: string) => {
            this.workspace.composer.text = value;
          })
        this.actions()
      }
      .width('100%')
      .alignItems(VerticalAlign.Bottom)
    }
    .width('100%')
    .padding(5)
    .borderRadius(26)
    .border({ width: 1, color: Palette.line })
    .backgroundColor(Palette.surface);
  }
}
