import assert from 'node:assert/strict';
import { test } from 'node:test';
import { gzipSync, inflateSync } from 'node:zlib';
import { Rig } from '../../testkit/src/ohosTest/ets/support/service/Rig';

async function generated(prompt: string, path: string): Promise<{ bytes: Buffer; told: (path: string) => number }> {
  const rig = new Rig();
  const session = await rig.open();
  const stream = await rig.watch(session);
  await rig.say(session, prompt);
  const told = (key: string): string => stream.last('tool.completed', `data.${key}`);
  return { bytes: Buffer.concat((await rig.get(told(path))).chunks), told: (key) => Number(told(key)) };
}

// The last eight bytes of a gzip file are the CRC-32 and the length.
const crc32 = (bytes: Buffer): number => gzipSync(bytes).subarray(-8).readUInt32LE();

test('the picture is a whole PNG, and depends on the prompt', async () => {
  const { bytes } = await generated('Draw a parcel', 'images.0.url');
  const chunks = new Map<string, Buffer>();
  for (let at = 8; at < bytes.length; at += bytes.readUInt32BE(at) + 12) {
    const body = bytes.subarray(at + 4, at + 8 + bytes.readUInt32BE(at));
    assert.equal(bytes.readUInt32BE(at + 4 + body.length), crc32(body));
    chunks.set(body.toString('latin1', 0, 4), body.subarray(4));
  }
  assert.equal(bytes.toString('hex', 0, 8), '89504e470d0a1a0a');
  assert.deepEqual([...chunks.keys()], ['IHDR', 'PLTE', 'IDAT', 'IEND']);
  const [header, palette, data] = chunks.values();
  const rows = inflateSync(data);
  assert.equal(rows.length, (header.readUInt32BE(0) + 1) * header.readUInt32BE(4));
  assert.equal(Math.max(...rows), palette.length / 3 - 1);
  assert.notDeepEqual((await generated('Draw a boat', 'images.0.url')).bytes, bytes);
});

test('the speech is a WAV of the stated length, and is not silent', async () => {
  const { bytes, told } = await generated('Read this aloud, and take your time over every word of it', 'audio.url');
  assert.equal(bytes.toString('latin1', 0, 4) + bytes.toString('latin1', 8, 16), 'RIFFWAVEfmt ');
  assert.deepEqual([bytes.readUInt32LE(4), bytes.readUInt32LE(40)], [bytes.length - 8, bytes.length - 44]);
  assert.equal(bytes.readUInt32LE(24), told('audio.sampleRate'));
  assert.equal((1000 * bytes.readUInt32LE(40)) / bytes.readUInt32LE(28), told('audio.durationMs'));
  assert.ok(new Set(bytes.subarray(44)).size > 200);
});

test('the clip is baseline H.264 in an MP4 that starts with its index', async () => {
  const { bytes, told } = await generated('Make a video', 'videos.0.url');
  const boxes: string[] = [];
  let at = 0;
  for (; at < bytes.length; at += bytes.readUInt32BE(at)) boxes.push(bytes.toString('latin1', at + 4, at + 8));
  assert.deepEqual([boxes.filter((box) => box !== 'free'), at], [['ftyp', 'moov', 'mdat'], bytes.length]);
  assert.equal(bytes[bytes.indexOf('avcC') + 5], 66);
  const header = bytes.indexOf('mvhd');
  assert.equal(bytes.readUInt32BE(header + 20) / bytes.readUInt32BE(header + 16), told('billedSeconds'));
});
