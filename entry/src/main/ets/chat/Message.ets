import { ActiveTool, ChatRow, Delivery, TansrError, ViewPart } from '@tansr/harmony';
import { Gallery } from '../media/Gallery';
import { MediaItem } from '../media/MediaItem';
import { shown, ToolSummary } from './ToolSummary';

const OUTPUT_LINES = 6;

let partCount = 0;

/** A piece of a message, in fields that ArkUI observes one by one. */
@ObservedV2
export class Part {
  readonly id: string = `${partCount++}`;
  @Trace text: string = '';
  @Trace tool: ToolSummary | undefined = undefined;
  @Trace progress: string = '';
  @Trace output: string = '';
  @Trace media: MediaItem[] = [];
  /** Kept here and not in a component, which the lazy list hands on to other rows. */
  @Trace expanded: boolean = false;
  readonly type: string;
  source: ViewPart | undefined = undefined;

  constructor(type: string) {
    this.type = type;
  }

  update(part: ViewPart, gallery: Gallery): void {
    if (part === this.source) {
      return;
    }
    this.source = part;
    if (part.type === 'text' || part.type === 'thinking') {
      this.text = part.text;
    } else if (part.type === 'image') {
      this.media = [gallery.photo(part)];
    } else {
      this.tool = new ToolSummary(part);
      this.media = gallery.generatedBy(part);
    }
  }

  showActivity(active: ActiveTool): void {
    this.progress = shown(active.progressMessage ?? '');
    this.output = shown(active.outputTail.trimEnd().split('\n').slice(-OUTPUT_LINES).join('\n'));
  }
}

/** The observed twin of a `ChatRow`. The SDK's rows are plain data, whose changes ArkUI cannot see. */
@ObservedV2
export class Message {
  readonly key: string;
  readonly fromUser: boolean;
  @Trace parts: Part[] = [];
  @Trace delivery: Delivery | undefined = undefined;
  @Trace error: TansrError | undefined = undefined;
  @Trace mayDuplicate: boolean = false;
  /** The last words of a finished answer. */
  @Trace endsAnswer: boolean = false;

  constructor(row: ChatRow, gallery: Gallery) {
    this.key = row.key;
    this.fromUser = row.role === 'user';
    this.update(row, gallery);
  }

  /** Assigning an equal value redraws nothing, so a delta reaches only the part that grew. */
  update(row: ChatRow, gallery: Gallery): void {
    const parts = row.parts.map((source: ViewPart, at: number) => {
      const part = this.parts[at]?.type === source.type ? this.parts[at] : new Part(source.type);
      part.update(source, gallery);
      return part;
    });
    if (parts.length !== this.parts.length || parts.some((part: Part, at: number) => part !== this.parts[at])) {
      this.parts = parts;
    }
    this.delivery = row.delivery;
    this.error = row.error;
    this.mayDuplicate = row.mayDuplicate === true;
  }

  words(): string {
    const texts = this.parts.filter((part: Part) => part.type === 'text');
    return texts.map((part: Part) => part.text).join('\n\n');
  }
}
