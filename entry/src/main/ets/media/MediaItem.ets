import { util } from '@kit.ArkTS';
import { CancelToken, DownloadedMedia, downloadMedia, HttpTransport, MediaKind, TansrError } from '@tansr/harmony';
import { Activity } from '../app/Activity';
import { MediaFiles } from '../device/Device';

const MAX_VIDEO_BYTES = 128 * 1024 * 1024;
const EXTENSION = new RegExp('/(?:x-)?([a-z0-9]{2,5})$');

let itemCount = 0;

/** A picture, sound or video that exists already. Loading it again costs nothing and never generates it again. */
@ObservedV2
export class MediaItem {
  readonly id: string = `${itemCount++}`;
  readonly kind: MediaKind;
  /** What `Image` and `Video` show. Empty until it has loaded. */
  @Trace uri: string = '';
  @Trace fraction: number = 0;
  readonly loading: Activity = new Activity();
  path: string = '';
  /** A signed URL or a `data:` URI. It is never put on the screen. */
  private readonly source: string;
  private readonly transport: HttpTransport;
  private readonly files: MediaFiles;
  private pending: Promise<void> = Promise.resolve();

  constructor(kind: MediaKind, source: string, transport: HttpTransport, files: MediaFiles) {
    this.kind = kind;
    this.source = source;
    this.transport = transport;
    this.files = files;
    if (kind === 'image' && source.startsWith('data:image/')) {
      this.uri = source;
    }
  }

  load(): void {
    if (this.uri === '' && !this.loading.running) {
      this.pending = this.loading.run(async (cancel: CancelToken) => {
        const media = await this.fetch(cancel);
        cancel.throwIfCancelled();
        this.path = await this.files.save(media.bytes, EXTENSION.exec(media.mime)?.[1] ?? 'bin');
        this.uri = this.files.uriOf(this.path);
      });
    }
  }

  /** Resolves to the file's path, or rejects with the reason that it could not be loaded. */
  async file(): Promise<string> {
    this.load();
    await this.pending;
    if (this.path === '') {
      throw this.loading.error ?? new TansrError('cancelled', 'The download was cancelled.');
    }
    return this.path;
  }

  /** The system could not decode it. */
  markUnreadable(): void {
    this.uri = '';
    this.loading.error = new TansrError('media_unreadable', 'The device cannot show this file.');
  }

  private async fetch(cancel: CancelToken): Promise<DownloadedMedia> {
    if (this.source.startsWith('data:')) {
      const bytes = new util.Base64Helper().decodeSync(this.source.slice(this.source.indexOf(',') + 1));
      return { bytes: bytes, mime: this.source.slice('data:'.length, this.source.indexOf(';')) };
    }
    const onProgress = (received: number, total: number | undefined): void => {
      this.fraction = total === undefined ? 0 : received / total;
    };
    const maxBytes = this.kind === 'video' ? MAX_VIDEO_BYTES : undefined;
    return downloadMedia(this.source, { kind: this.kind, transport: this.transport, maxBytes, onProgress }, cancel);
  }
}
