import { Icon } from './Icons';
import { FontSize, Tone } from './Theme';
@ComponentV2
export struct TextButton {
  @Param @Require label: ResourceStr;
  @Param tone: Tone = Tone.accent;
  /** A large button shares its row's width with its neighbours. */
  @Param large: boolean = false;
  @Param active: boolean = true;
  @Param testId: string = '';
  @Event onTap: () => void = () => {};

  build() {
    Button({ type: ButtonType.Capsule }) {
      Text(this.label)
        .fontSize(this.large ? FontSize.label : FontSize.detail)
        .fontWeight(FontWeight.Medium)
        .fontColor(this.tone.ink)
        .maxLines(1)
    }
    .id(this.testId)
    .height(this.large ? 44 : 32)
    .layoutWeight(this.large ? 1 : 0)
    .padding({ left: 14, right: 14 })
    .backgroundColor(this.tone.fill)
    .enabled(this.active)
    .onClick(() => this.onTap());
  }
}
@ComponentV2
export struct IconButton {
  @Param @Require glyph: Resource;
  /** What a screen reader says. */
  @Param @Require label: Resource;
  @Param tone: Tone = Tone.plain;
  @Param extent: number = 40;
  @Param active: boolean = true;
  @Param testId: string = '';
  @Event onTap: () => void = () => {};

  build() {
    Button({ type: ButtonType.Circle }) {
      Icon({ glyph: this.glyph, extent: Math.round(this.extent * 0.54), tint: this.tone.ink })
    }
    .id(this.testId)
    .width(this.extent)
    .height(this.extent)
    .backgroundColor(this.tone.fill)
    .enabled(this.active)
    .accessibilityText(this.label)
    .onClick(() => this.onTap());
  }
}
