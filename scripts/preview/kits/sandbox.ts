/** The app's files, held in memory for as long as the page is open. */
import { businessError } from '../../host/kits/strict';

export const files = new Map<string, Uint8Array>();
export const descriptors = new Map<number, string>();
export const URI_PREFIX = 'file://preview';

export function bytesAt(path: string | undefined): Uint8Array {
  const bytes = files.get(path ?? '');
  if (!bytes) throw businessError(13900002, 'No such file or directory');
  return bytes;
}

/** The path behind a descriptor, or behind a player's `fd://` address. */
export function pathOf(fd: number | string): string {
  const path = descriptors.get(Number(String(fd).replace('fd://', '')));
  if (path === undefined) throw businessError(13900008, 'Bad file descriptor');
  return path;
}

export function urlOfPath(path: string): string {
  return URL.createObjectURL(new Blob([bytesAt(path)]));
}

export function urlOfUri(uri: string): string {
  if (!uri.startsWith(URI_PREFIX)) throw new Error('The preview shows only resources, data: images and sandbox URIs.');
  return urlOfPath(uri.slice(URI_PREFIX.length));
}
