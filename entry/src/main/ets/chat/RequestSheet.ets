import { PermissionPayload, QuestionOption } from '@tansr/harmony';
import { minutesAndSeconds } from '../app/Wording';
import { TextButton } from '../design/Buttons';
import { Icon, IconTile } from '../design/Icons';
import { TextBox } from '../design/Inputs';
import { Caption } from '../design/Texts';
import { FontSize, Palette, Radius, Tone } from '../design/Theme';
import { Ticker } from '../design/Ticker';
import { Pending, Reply, Requests } from './Requests';

/** All that the service said, uncut and with its signed URLs: the user is deciding on it. */
@ComponentV2
struct Approval {
  @Param @Require payload: PermissionPayload;

  build() {
    Column({ space: 8 }) {
      Text(this.payload.name)
        .fontSize(FontSize.body)
        .fontWeight(FontWeight.Bold)
        .fontColor(Palette.text)
      if (this.payload.summary) {
        Text(this.payload.summary ?? '')
          .fontFamily('monospace')
          .fontSize(FontSize.detail)
          .lineHeight(19)
          .fontColor(Palette.text);
      }
      if (this.payload.attribution?.reason) {
        Caption({ text: this.payload.attribution?.reason ?? '', tint: Tone.warning.ink });
      }
    }
    .width('100%')
    .alignItems(HorizontalAlign.Start)
    .padding(14)
    .borderRadius(Radius.medium)
    .backgroundColor(Palette.field);
  }
}

@ComponentV2
struct QuestionForm {
  @Param @Require reply: Reply;

  @Builder
  option(option: QuestionOption) {
    Row({ space: 10 }) {
      Icon({
        glyph: this.reply.chosen.includes(option.id) ? $r('app.media.ic_check') : $r('app.media.ic_circle'),
        tint: this.reply.chosen.includes(option.id) ? Palette.accent : Palette.muted,
      })
      Text(option.label)
        .layoutWeight(1)
        .fontSize(FontSize.label)
        .fontColor(Palette.text)
    }
    .width('100%')
    .padding(12)
    .borderRadius(Radius.small)
    .backgroundColor(this.reply.chosen.includes(option.id) ? Palette.accentSoft : Palette.field)
    .accessibilityGroup(true)
    .accessibilitySelected(this.reply.chosen.includes(option.id))
    .onClick(() => this.reply.toggle(option.id));
  }

  build() {
    Column({ space: 8 }) {
      Text(this.reply.question.prompt)
        .fontSize(FontSize.body)
        .lineHeight(24)
        .fontColor(Palette.text)
      if (this.reply.question.allowMultiple === true) {
        Caption({ text: $r('app.string.choose_many') });
      }
      ForEach(
        this.reply.question.options,
        (option: QuestionOption) => {
          this.option(option);
        },
        (option: QuestionOption, index: number) => `${index}`,
      )
      TextBox({
        hint: $r('app.string.own_answer'),
        value: this.reply.freeText,
        onEdit: (value: string) => {
          this.reply.freeText = value;
        },
      })
    }
    .width('100%')
    .alignItems(HorizontalAlign.Start);
  }
}
@ComponentV2
export struct RequestSheet {
  @Param @Require requests: Requests;

  private timeLeft(pending: Pending): ResourceStr {
    const remainingMs = pending.remainingMs();
    return remainingMs === Infinity
      ? ''
      : $r('app.string.expires_in', minutesAndSeconds(Math.ceil(remainingMs / 1000)));
  }

  @Builder
  form(pending: Pending) {
    Row({ space: 12 }) {
      IconTile({
        glyph: pending.approval ? $r('app.media.ic_shield') : $r('app.media.ic_question'),
        tone: pending.approval ? Tone.warning : Tone.accent,
        extent: 44,
      })
      Column({ space: 3 }) {
        Text(pending.approval ? $r('app.string.approval_title') : $r('app.string.question_title'))
          .fontSize(18)
          .fontWeight(FontWeight.Bold)
          .fontColor(Palette.text)
        Ticker({ read: () => this.timeLeft(pending) })
      }
      .layoutWeight(1)
      .alignItems(HorizontalAlign.Start)
    }.width('100%');

    if (pending.approval !== undefined) {
      Approval({ payload: pending.approval.payload });
      Row({ space: 12 }) {
        TextButton({
          label: $r('app.string.deny'),
          tone: Tone.secondary,
          large: true,
          testId: 'deny',
          onTap: () => this.requests.decide(pending, false),
        })
        TextButton({
          label: $r('app.string.allow'),
          tone: Tone.primary,
          large: true,
          testId: 'allow',
          onTap: () => this.requests.decide(pending, true),
        })
      }.width('100%');
    } else {
      ForEach(
        pending.replies,
        (reply: Reply) => {
          QuestionForm({ reply: reply });
        },
        (reply: Reply, index: number) => `${index}`,
      );
      Row() {
        TextButton({
          label: $r('app.string.send_answer'),
          tone: Tone.primary,
          large: true,
          active: pending.replies.every((reply: Reply) => reply.given),
          onTap: () => this.requests.answer(pending),
        })
      }.width('100%');
    }
  }

  build() {
    Scroll() {
      Column({ space: 16 }) {
        // Keyed, so that the buttons are built for the very request that they answer.
        ForEach(
          this.requests.current === undefined ? [] : [this.requests.current],
          (pending: Pending) => {
            this.form(pending);
          },
          (pending: Pending) => pending.key,
        )
      }
      .id('request')
      .width('100%')
      .padding({ left: 20, right: 20, top: 24, bottom: 32 })
    }
    .width('100%')
    .scrollBar(BarState.Off);
  }
}
