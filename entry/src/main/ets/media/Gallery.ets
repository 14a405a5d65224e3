import { HttpTransport, ImagePart, mediaArtifact, MediaKind, SpeechAudio, ToolCallPart } from '@tansr/harmony';
import { MediaFiles } from '../device/Device';
import { MediaItem } from './MediaItem';

// The media area is not lazy, and each picture in it is downloaded.
const SHOWN = 12;

/** The media of the open session. One source is one item, so a rebuilt history downloads nothing again. */
@ObservedV2
export class Gallery {
  /** The newest pictures and videos, newest first. */
  @Trace recent: MediaItem[] = [];
  /** Stays set while its sheet slides away. */
  @Trace enlarged: MediaItem | undefined = undefined;
  @Trace sheetOpen: boolean = false;
  /** A message has gained media since the last `list`. */
  grew: boolean = false;
  private readonly transport: HttpTransport;
  private readonly files: MediaFiles;
  private readonly items: Map<string, MediaItem> = new Map<string, MediaItem>();

  constructor(transport: HttpTransport, files: MediaFiles) {
    this.transport = transport;
    this.files = files;
  }

  photo(part: ImagePart): MediaItem {
    return this.item('image', `data:${part.mime};base64,${part.data}`);
  }

  speech(audio: SpeechAudio): MediaItem {
    return this.item('audio', audio.url ? audio.url : `data:${audio.mime};base64,${audio.b64}`);
  }

  generatedBy(call: ToolCallPart): MediaItem[] {
    const artifact = call.status === 'completed' ? mediaArtifact(call.result) : undefined;
    if (artifact === undefined || artifact.kind === 'transcript') {
      return [];
    }
    if (artifact.kind === 'speech') {
      return [this.speech(artifact.audio)];
    }
    const kind: MediaKind = artifact.kind;
    return Array.from(new Set<string>(artifact.urls)).map((url: string) => this.item(kind, url));
  }

  /** Takes the media of all messages, oldest first. */
  list(media: MediaItem[]): void {
    const visual = Array.from(new Set<MediaItem>(media)).filter((item: MediaItem) => item.kind !== 'audio');
    this.recent = visual.slice(-SHOWN).reverse();
    this.grew = false;
  }

  enlarge(item: MediaItem): void {
    this.enlarged = item;
    this.sheetOpen = true;
  }

  clear(): void {
    this.items.forEach((item: MediaItem) => item.loading.cancel());
    this.items.clear();
    this.recent = [];
    this.enlarged = undefined;
    this.sheetOpen = false;
  }

  private item(kind: MediaKind, source: string): MediaItem {
    const item = this.items.get(source) ?? new MediaItem(kind, source, this.transport, this.files);
    this.items.set(source, item);
    this.grew = this.grew || kind !== 'audio';
    return item;
  }
}
