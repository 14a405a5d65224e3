import { Palette, Tone } from './Theme';
@ComponentV2
export struct Icon {
  @Param @Require glyph: Resource;
  @Param extent: number = 20;
  @Param tint: Resource = Palette.muted;
  @Param angle: number = 0;

  build() {
    Image(this.glyph)
      .width(this.extent)
      .height(this.extent)
      .fillColor(this.tint)
      .rotate({ angle: this.angle })
      .draggable(false)
      .accessibilityLevel('no');
  }
}

/** An icon on a tinted tile. */
@ComponentV2
export struct IconTile {
  @Param @Require glyph: Resource;
  @Param tone: Tone = Tone.accent;
  @Param extent: number = 36;

  build() {
    Stack() {
      Icon({ glyph: this.glyph, extent: Math.round(this.extent * 0.55), tint: this.tone.ink })
    }
    .width(this.extent)
    .height(this.extent)
    .borderRadius(this.extent * 0.3)
    .backgroundColor(this.tone.fill);
  }
}
@ComponentV2
export struct Spinner {
  @Param extent: number = 20;

  build() {
    LoadingProgress().width(this.extent).height(this.extent).color(Palette.accent);
  }
}
