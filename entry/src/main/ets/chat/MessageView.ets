import { hideSignedUrls } from '@tansr/harmony';
import { AppModel } from '../app/AppModel';
import { problemText } from '../app/Wording';
import { Workspace } from '../app/Workspace';
import { IconButton, TextButton } from '../design/Buttons';
import { Icon } from '../design/Icons';
import { Caption } from '../design/Texts';
import { FontSize, Palette, Radius, Tone } from '../design/Theme';
import { MarkdownView } from '../markdown/MarkdownView';
import { MediaItem } from '../media/MediaItem';
import { MediaTile, SoundClip } from '../media/MediaViews';
import { Message, Part } from './Message';
import { ToolCard } from './ToolCard';

@ComponentV2
struct Thinking {
  @Param @Require part: Part;

  build() {
    Column({ space: 4 }) {
      Row({ space: 6 }) {
        Icon({ glyph: $r('app.media.ic_spark'), extent: 14 })
        Caption({ text: $r('app.string.thinking') })
        Icon({ glyph: $r('app.media.ic_chevron'), extent: 12, angle: this.part.expanded ? 90 : 0 })
      }
      .height(28)
      .onClick(() => {
        this.part.expanded = !this.part.expanded;
      })

      if (this.part.expanded) {
        Column() {
          Caption({ text: hideSignedUrls(this.part.text) })
        }
        .padding({ left: 12 })
        .border({ width: { left: 2 }, color: Palette.line });
      }
    }
    .width('100%')
    .alignItems(HorizontalAlign.Start);
  }
}

/** What became of a message that was sent from here, and what the user can do if it did not arrive. */
@ComponentV2
struct DeliveryLine {
  @Param @Require message: Message;
  @Param @Require workspace: Workspace;

  private explanation(): Resource {
    if (this.message.delivery === 'failed') {
      return $r('app.string.delivery_failed');
    }
    return this.message.mayDuplicate ? $r('app.string.delivery_may_duplicate') : $r('app.string.delivery_unknown');
  }

  private again(): void {
    if (this.message.mayDuplicate) {
      void this.workspace.chat.sendAgain(this.message.key);
    } else {
      void this.workspace.chat.retry(this.message.key);
    }
  }

  build() {
    if (this.message.delivery === 'sending') {
      Caption({ text: $r('app.string.delivery_sending') });
    } else if (this.message.delivery === 'failed' || this.message.delivery === 'unknown') {
      Column({ space: 4 }) {
        Caption({
          text: this.explanation(),
          tint: this.message.delivery === 'failed' ? Tone.danger.ink : Tone.warning.ink,
        })
        if (this.message.delivery === 'failed') {
          Caption({ text: problemText(this.message.error) });
        }
        Row({ space: 8 }) {
          TextButton({
            label: $r('app.string.discard'),
            tone: Tone.secondary,
            onTap: () => this.workspace.chat.discard(this.message.key),
          })
          TextButton({
            label: this.message.mayDuplicate ? $r('app.string.send_again') : $r('app.string.retry'),
            onTap: () => this.again(),
          })
        }
      }.alignItems(HorizontalAlign.End);
    }
  }
}
@ComponentV2
export struct MessageView {
  @Param @Require message: Message;
  @Param @Require app: AppModel;
  @Param @Require workspace: Workspace;

  @Builder
  bubble(part: Part) {
    Text(hideSignedUrls(part.text))
      .constraintSize({ maxWidth: '84%' })
      .padding({ left: 14, right: 14, top: 9, bottom: 9 })
      .borderRadius({ topLeft: Radius.large, topRight: Radius.large, bottomLeft: Radius.large, bottomRight: 6 })
      .backgroundColor(Palette.accentFill)
      .fontSize(FontSize.body)
      .lineHeight(22)
      .fontColor(Palette.onAccent)
      .copyOption(CopyOptions.LocalDevice);
  }

  @Builder
  media(part: Part) {
    ForEach(
      part.media,
      (item: MediaItem) => {
        if (item.kind === 'audio') {
          SoundClip({ item: item, sound: this.workspace.sound });
        } else {
          Row() {
            MediaTile({ item: item, ratio: 1.5, onOpen: () => this.app.open(item) })
          }.width(228);
        }
      },
      (item: MediaItem) => item.id,
    );
  }

  build() {
    Column({ space: 8 }) {
      // A part is observed, so its key need only say which one it is.
      ForEach(
        this.message.parts,
        (part: Part) => {
          if (part.type === 'thinking') {
            Thinking({ part: part });
          } else if (part.type === 'text' && this.message.fromUser) {
            this.bubble(part);
          } else if (part.type === 'text') {
            MarkdownView({ text: part.text });
          } else {
            if (part.tool !== undefined) {
              ToolCard({ part: part, tool: part.tool });
            }
            this.media(part);
          }
        },
        (part: Part) => part.id,
      )
      DeliveryLine({ message: this.message, workspace: this.workspace })
      if (this.message.endsAnswer) {
        IconButton({
          glyph: $r('app.media.ic_speaker'),
          label: $r('app.string.read_aloud'),
          tone: Tone.raised,
          extent: 32,
          onTap: () => this.app.readAloud(this.message.words()),
        });
      }
    }
    .width('100%')
    .alignItems(this.message.fromUser ? HorizontalAlign.End : HorizontalAlign.Start);
  }
}
