import { IconTile } from './Icons';
import { Caption } from './Texts';
import { FontSize, GUTTER, Palette, Radius, Tone } from './Theme';

/** A title over a scrolling column of cards. */
@ComponentV2
export struct CardPage {
  @Param @Require title: Resource;
  /** Names what is at the top. When that changes, the page scrolls there. */
  @Param topic: string = '';
  @BuilderParam content: () => void;
  private scroller: Scroller = new Scroller();

  @Monitor('topic')
  showTop(): void {
    this.scroller.scrollEdge(Edge.Top);
  }

  build() {
    Column() {
      Text(this.title)
        .width('100%')
        .padding({ left: GUTTER + 4, top: 12, bottom: 12 })
        .fontSize(FontSize.title)
        .fontWeight(FontWeight.Bold)
        .fontColor(Palette.text)
      Scroll(this.scroller) {
        Column({ space: 16 }) {
          this.content()
        }
        .width('100%')
        .padding({ left: GUTTER, right: GUTTER, top: 2, bottom: 20 })
      }
      .width('100%')
      .layoutWeight(1)
      .align(Alignment.Top)
      .scrollBar(BarState.Off)
      .edgeEffect(EdgeEffect.Spring)
    }
    .width('100%')
    .height('100%');
  }
}
@ComponentV2
export struct Card {
  @Param @Require title: Resource;
  @Param testId: string = '';
  @BuilderParam content: () => void;

  build() {
    Column({ space: 7 }) {
      Text(this.title)
        .padding({ left: 4 })
        .fontSize(FontSize.detail)
        .fontWeight(FontWeight.Medium)
        .fontColor(Palette.muted)
      Column({ space: 12 }) {
        this.content()
      }
      .width('100%')
      .alignItems(HorizontalAlign.Start)
      .padding(14)
      .borderRadius(Radius.large)
      .backgroundColor(Palette.surface)
    }
    .id(this.testId)
    .width('100%')
    .alignItems(HorizontalAlign.Start);
  }
}

/** A tile and two lines, which fill the row that they are put in. */
@ComponentV2
export struct Summary {
  @Param @Require glyph: Resource;
  @Param @Require title: ResourceStr;
  @Param @Require note: ResourceStr;
  @Param tone: Tone = Tone.accent;

  build() {
    Row({ space: 12 }) {
      IconTile({ glyph: this.glyph, tone: this.tone })
      Column({ space: 2 }) {
        Text(this.title)
          .fontSize(FontSize.label)
          .fontWeight(FontWeight.Medium)
          .fontColor(Palette.text)
          .maxLines(1)
          .textOverflow({ overflow: TextOverflow.Ellipsis })
        Caption({ text: this.note })
      }
      .layoutWeight(1)
      .alignItems(HorizontalAlign.Start)
    }
    .layoutWeight(1)
    .accessibilityGroup(true);
  }
}
