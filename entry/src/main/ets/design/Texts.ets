import { FontSize, Palette, Radius, Tone } from './Theme';
@ComponentV2
export struct Caption {
  @Param @Require text: ResourceStr;
  @Param tint: Resource = Palette.muted;

  build() {
    Text(this.text).fontSize(FontSize.detail).lineHeight(18).fontColor(this.tint);
  }
}
@ComponentV2
export struct Pill {
  @Param @Require text: ResourceStr;
  @Param tone: Tone = Tone.neutral;

  build() {
    Text(this.text)
      .fontSize(FontSize.caption)
      .fontWeight(FontWeight.Medium)
      .fontColor(this.tone.ink)
      .padding({ left: 8, right: 8, top: 4, bottom: 4 })
      .borderRadius(Radius.small)
      .backgroundColor(this.tone.fill);
  }
}

/** A name with its value. A value that the service did not give reads "Unknown", never zero. */
@ComponentV2
export struct Fact {
  @Param @Require label: Resource;
  @Param @Require value: ResourceStr | undefined;

  build() {
    Row({ space: 16 }) {
      Text(this.label)
        .fontSize(FontSize.label)
        .fontColor(Palette.muted)
      Text(this.value ?? $r('app.string.unknown'))
        .layoutWeight(1)
        .textAlign(TextAlign.End)
        .fontSize(FontSize.label)
        .fontColor(this.value === undefined ? Palette.muted : Palette.text)
        .maxLines(1)
        .textOverflow({ overflow: TextOverflow.Ellipsis })
    }
    .width('100%')
    .accessibilityGroup(true);
  }
}

/** A large number over its name, one of several in a row. */
@ComponentV2
export struct Figure {
  @Param @Require label: Resource;
  @Param @Require value: string | undefined;

  build() {
    Column({ space: 2 }) {
      Text(this.value ?? $r('app.string.unknown'))
        .fontSize(18)
        .fontWeight(FontWeight.Bold)
        .fontColor(this.value === undefined ? Palette.muted : Palette.text)
      Caption({ text: this.label })
    }
    .layoutWeight(1)
    .alignItems(HorizontalAlign.Start)
    .accessibilityGroup(true);
  }
}
@ComponentV2
export struct Bar {
  /** From 0 to 1. */
  @Param @Require fraction: number;
  @Param @Require label: Resource;
  @Param tint: Resource = Palette.accentFill;

  build() {
    Progress({ value: this.fraction * 100, total: 100, type: ProgressType.Linear })
      .width('100%')
      .style({ strokeWidth: 6 })
      .color(this.tint)
      .backgroundColor(Palette.field)
      .accessibilityText(this.label);
  }
}
