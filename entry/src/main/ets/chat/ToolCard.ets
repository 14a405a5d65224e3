import { SearchResult } from '@tansr/harmony';
import { Icon, IconTile, Spinner } from '../design/Icons';
import { Caption, Pill } from '../design/Texts';
import { FontSize, Palette, Radius, Tone } from '../design/Theme';
import { toolLabel, toolTone } from './Labels';
import { Part } from './Message';
import { ToolSummary } from './ToolSummary';

@ComponentV2
struct Listing {
  @Param @Require text: string;

  build() {
    Text(this.text)
      .width('100%')
      .padding(10)
      .borderRadius(10)
      .backgroundColor(Palette.field)
      .fontFamily('monospace')
      .fontSize(FontSize.code)
      .lineHeight(18)
      .fontColor(Palette.text)
      .copyOption(CopyOptions.LocalDevice);
  }
}

/** A tool call. A tap unfolds its arguments and its result; the reason for a failure always shows. */
@ComponentV2
export struct ToolCard {
  @Param @Require part: Part;
  @Param @Require tool: ToolSummary;

  private subtitle(): string {
    return this.tool.status === 'running' && this.part.progress !== '' ? this.part.progress : this.tool.headline;
  }

  @Builder
  heading() {
    Row({ space: 10 }) {
      if (this.tool.status === 'running') {
        Spinner({ extent: 32 });
      } else {
        IconTile({ glyph: $r('app.media.ic_tools'), tone: Tone.neutral, extent: 32 });
      }
      Column({ space: 2 }) {
        Text(this.tool.name)
          .fontSize(14)
          .fontWeight(FontWeight.Medium)
          .fontColor(Palette.text)
        if (this.subtitle() !== '') {
          Text(this.subtitle())
            .fontSize(FontSize.caption)
            .fontColor(Palette.muted)
            .maxLines(1)
            .textOverflow({ overflow: TextOverflow.Ellipsis });
        }
      }
      .layoutWeight(1)
      .alignItems(HorizontalAlign.Start)
      Pill({ text: toolLabel(this.tool.status), tone: toolTone(this.tool.status) })
      Icon({ glyph: $r('app.media.ic_chevron'), extent: 12, angle: this.part.expanded ? 90 : 0 })
    }
    .width('100%')
    .onClick(() => {
      this.part.expanded = !this.part.expanded;
    });
  }

  @Builder
  details() {
    if (this.tool.args !== '') {
      Listing({ text: this.tool.args });
    }
    if (this.tool.httpStatus !== undefined) {
      Pill({ text: `HTTP ${this.tool.httpStatus}`, tone: this.tool.httpStatus < 400 ? Tone.success : Tone.danger });
    }
    ForEach(
      this.tool.links,
      (link: SearchResult) => {
        Column({ space: 2 }) {
          Text(link.title)
            .fontSize(14)
            .fontWeight(FontWeight.Medium)
            .fontColor(Palette.text)
          Caption({ text: link.url, tint: Palette.accent })
          Caption({ text: link.snippet })
        }.alignItems(HorizontalAlign.Start);
      },
      (link: SearchResult, index: number) => `${index} ${link.url}`,
    );
    if (this.tool.result !== '' && this.tool.links.length === 0) {
      Listing({ text: this.tool.result });
    }
  }

  build() {
    Column({ space: 8 }) {
      this.heading()
      if (this.tool.status === 'running' && this.part.output !== '') {
        Listing({ text: this.part.output });
      }
      if (this.tool.failure !== '') {
        Caption({ text: this.tool.failure, tint: Tone.danger.ink });
      }
      if (this.tool.previewLost) {
        Caption({ text: $r('app.string.preview_lost') });
      }
      if (this.part.expanded) {
        this.details();
      }
    }
    .id('tool')
    .width('100%')
    .alignItems(HorizontalAlign.Start)
    .padding(10)
    .borderRadius(Radius.medium)
    .backgroundColor(Palette.surface);
  }
}
