import { common } from '@kit.AbilityKit';
import { confirm } from '../design/Confirm';
import { FontSize, Palette, Radius } from '../design/Theme';
import { Block } from './Blocks';
import { Style, TextRun } from './Inline';
import { MarkdownDocument, Section } from './MarkdownDocument';

const HEADING_SIZES = [21, 18, 16];

@ComponentV2
struct Runs {
  @Param @Require runs: TextRun[];
  @Param textSize: number = FontSize.body;
  @Param strong: boolean = false;
  @Param tint: Resource = Palette.text;

  /** A model wrote the link, so the user sees where it leads before it opens. */
  private offer(link: string): void {
    const ui = this.getUIContext();
    confirm(ui, $r('app.string.link_title'), link, $r('app.string.open'), () => {
      (ui.getHostContext() as common.UIAbilityContext)
        .openLink(link)
        .catch(() => console.warn('No app opens web links.'));
    });
  }

  build() {
    Text() {
      ForEach(
        this.runs,
        (run: TextRun) => {
          if (run.link !== '') {
            Span(run.text)
              .fontColor(Palette.accent)
              .fontWeight(FontWeight.Medium)
              .onClick(() => this.offer(run.link));
          } else if (run.style & Style.Code) {
            Span(run.text)
              .fontFamily('monospace')
              .fontSize(this.textSize - 2)
              .textBackgroundStyle({ color: Palette.accentSoft, radius: 4 });
          } else {
            Span(run.text)
              .fontWeight(this.strong || run.style & Style.Bold ? FontWeight.Bold : FontWeight.Normal)
              .fontStyle(run.style & Style.Italic ? FontStyle.Italic : FontStyle.Normal)
              .decoration({
                type: run.style & Style.Struck ? TextDecorationType.LineThrough : TextDecorationType.None,
                color: this.tint,
              });
          }
        },
        (run: TextRun, index: number) => `${index} ${run.style} ${run.link} ${run.text}`,
      )
    }
    .width('100%')
    .fontSize(this.textSize)
    .lineHeight(Math.round(this.textSize * 1.5))
    .fontColor(this.tint)
    .copyOption(CopyOptions.LocalDevice);
  }
}

@ComponentV2
struct BlockView {
  @Param @Require block: Block;

  @Builder
  code() {
    Column({ space: 6 }) {
      if (this.block.label !== '') {
        Text(this.block.label).fontSize(FontSize.caption).fontColor(Palette.muted);
      }
      Scroll() {
        Text(this.block.code)
          .fontFamily('monospace')
          .fontSize(FontSize.code)
          .lineHeight(19)
          .fontColor(Palette.text)
          .copyOption(CopyOptions.LocalDevice)
      }
      .width('100%')
      .align(Alignment.TopStart)
      .scrollable(ScrollDirection.Horizontal)
      .scrollBar(BarState.Off)
    }
    .width('100%')
    .alignItems(HorizontalAlign.Start)
    .padding(12)
    .borderRadius(Radius.small)
    .backgroundColor(Palette.surface);
  }

  @Builder
  tableRow() {
    Row({ space: 10 }) {
      ForEach(
        this.block.cells,
        (cell: TextRun[]) => {
          Column() {
            Runs({ runs: cell, textSize: FontSize.detail, strong: this.block.kind === 'table_head' })
          }.layoutWeight(1);
        },
        (cell: TextRun[], index: number) => `${index} ${JSON.stringify(cell)}`,
      )
    }
    .width('100%')
    .alignItems(VerticalAlign.Top)
    .padding({ top: 5, bottom: 7 })
    .border({ width: { bottom: 1 }, color: Palette.line });
  }

  build() {
    Column() {
      if (this.block.kind === 'code') {
        this.code();
      } else if (this.block.kind === 'table_head' || this.block.kind === 'table_row') {
        this.tableRow();
      } else if (this.block.kind === 'rule') {
        Divider().color(Palette.line);
      } else if (this.block.kind === 'heading') {
        Runs({ runs: this.block.runs, textSize: HEADING_SIZES[Math.min(this.block.level, 3) - 1], strong: true });
      } else if (this.block.kind === 'item') {
        Row({ space: 6 }) {
          Text(this.block.label)
            .constraintSize({ minWidth: 16 })
            .textAlign(TextAlign.Center)
            .fontSize(FontSize.body)
            .lineHeight(24)
            .fontColor(Palette.muted)
          Column() {
            Runs({ runs: this.block.runs })
          }.layoutWeight(1)
        }
        .width('100%')
        .alignItems(VerticalAlign.Top)
        .padding({ left: this.block.level * 16 });
      } else if (this.block.kind === 'quote') {
        Column() {
          Runs({ runs: this.block.runs, tint: Palette.muted })
        }
        .width('100%')
        .padding({ left: 12 })
        .border({ width: { left: 3 }, color: Palette.line });
      } else {
        Runs({ runs: this.block.runs });
      }
    }
    .width('100%')
    .padding({ top: this.block.spaced ? 10 : 2 });
  }
}

/** A model's answer. While `text` grows, only its last line is parsed and drawn again. */
@ComponentV2
export struct MarkdownView {
  @Param @Require text: string;
  private document: MarkdownDocument = new MarkdownDocument();

  aboutToAppear(): void {
    this.follow();
  }

  @Monitor('text')
  follow(): void {
    this.document.update(this.text);
  }

  build() {
    Column() {
      ForEach(
        this.document.sections,
        (section: Section) => {
          Column() {
            ForEach(
              section.blocks,
              (block: Block) => {
                BlockView({ block: block });
              },
              (block: Block, index: number) => `${index}`,
            )
          }.width('100%');
        },
        (section: Section) => section.id,
      )
      if (this.document.tail !== undefined) {
        BlockView({ block: this.document.tail });
      }
    }.width('100%');
  }
}
