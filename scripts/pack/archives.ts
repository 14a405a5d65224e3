import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { gzipSync, zipSync } from 'fflate';
import { Header } from 'tar';
import { filesUnder, shortPath } from '../support/files';

/** The contents of an archive, by path. */
export type Tree = Map<string, Buffer>;

const TAR_BLOCK = 512;

export const jsonFile = (value: unknown): Buffer => Buffer.from(`${JSON.stringify(value, null, 2)}\n`);

/** The files under a folder, by their paths from `root`. */
export function readTree(folder: string, root: string): Tree {
  return new Map(filesUnder(folder).map((file) => [shortPath(file, root), readFileSync(file)]));
}

const sorted = (tree: Tree): [string, Buffer][] => [...tree].sort(([a], [b]) => (a < b ? -1 : 1));

/** The lines that `sha256sum -c` checks. */
export function checksums(tree: Tree): Buffer {
  const lines = sorted(tree).map(([path, bytes]) => `${createHash('sha256').update(bytes).digest('hex')}  ${path}\n`);
  return Buffer.from(lines.join(''));
}

// Both formats get a fixed order, time and mode, and a compressor that is pinned with us rather than with Node,
// so that the same sources give the same bytes on any machine.

export function tarball(top: string, tree: Tree): Buffer {
  const blocks = sorted(tree).flatMap(([path, bytes]) => {
    const head = Buffer.alloc(TAR_BLOCK);
    const header = new Header({
      path: `${top}/${path}`,
      type: 'File',
      size: bytes.length,
      mode: 0o644,
      uid: 0,
      gid: 0,
      mtime: new Date(0),
    });
    if (header.encode(head)) {
      throw new Error(`${path}: the name is too long for a HAR, or is not ASCII.`);
    }
    return [head, bytes, Buffer.alloc((TAR_BLOCK - (bytes.length % TAR_BLOCK)) % TAR_BLOCK)];
  });
  return Buffer.from(
    gzipSync(Buffer.concat([...blocks, Buffer.alloc(2 * TAR_BLOCK)]), { level: 9, mtime: 0 }) as Uint8Array,
  );
}

export function zip(top: string, tree: Tree): Buffer {
  const entries = Object.fromEntries(sorted(tree).map(([path, bytes]) => [`${top}/${path}`, bytes]));
  // A zip stores local time, so a local date is the same in every zone.
  return Buffer.from(zipSync(entries, { level: 9, mtime: new Date(2000, 0, 1) }) as Uint8Array);
}
