import { TextButton } from './Buttons';
import { Icon, IconTile } from './Icons';
import { FontSize, Palette, Radius, Tone } from './Theme';

/** One line of news, with at most one thing to do about it. */
@ComponentV2
export struct Banner {
  @Param @Require text: ResourceStr;
  @Param glyph: Resource = $r('app.media.ic_alert');
  @Param tone: Tone = Tone.danger;
  @Param action: Resource | undefined = undefined;
  @Param testId: string = '';
  @Event onAction: () => void = () => {};

  build() {
    Row({ space: 10 }) {
      Icon({ glyph: this.glyph, extent: 18, tint: this.tone.ink })
      Text(this.text)
        .layoutWeight(1)
        .fontSize(FontSize.detail)
        .lineHeight(18)
        .fontColor(this.tone.ink)
      if (this.action !== undefined) {
        TextButton({ label: this.action, tone: Tone.raised, onTap: () => this.onAction() });
      }
    }
    .id(this.testId)
    .width('100%')
    .constraintSize({ minHeight: 44 })
    .padding({ left: 12, right: 8, top: 8, bottom: 8 })
    .borderRadius(Radius.medium)
    .backgroundColor(this.tone.fill);
  }
}

/** What a page says when it has nothing to show. */
@ComponentV2
export struct Placeholder {
  @Param @Require glyph: Resource;
  @Param @Require title: Resource;
  @Param @Require note: ResourceStr;
  @Param tone: Tone = Tone.accent;

  build() {
    Column({ space: 8 }) {
      IconTile({ glyph: this.glyph, tone: this.tone, extent: 56 })
      Text(this.title)
        .margin({ top: 8 })
        .textAlign(TextAlign.Center)
        .fontSize(FontSize.heading)
        .fontWeight(FontWeight.Bold)
        .fontColor(Palette.text)
      Text(this.note)
        .textAlign(TextAlign.Center)
        .fontSize(FontSize.label)
        .lineHeight(22)
        .fontColor(Palette.muted)
    }
    .width('100%')
    .padding({ left: 20, right: 20, bottom: 12 });
  }
}
