export { NativeHttpTransport } from '../src/main/ets/http/NativeHttpTransport';
export type { NativeHttpOptions } from '../src/main/ets/http/NativeHttpOptions';
export { downloadMedia } from '../src/main/ets/media/downloadMedia';
export type { DownloadedMedia, DownloadOptions, MediaKind } from '../src/main/ets/media/downloadMedia';
export { SseReader } from '../src/main/ets/http/SseReader';
export type { SseListener } from '../src/main/ets/http/SseReader';
