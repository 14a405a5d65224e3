import { util } from '@kit.ArkTS';
import { SseReader } from '@tansr/harmony';
import { BenchCase, BenchInput, BenchRun, mustEqual } from './BenchCase';
import { chunksOf, PACKET_BYTES, utf8 } from './ReplayService';
import { FrameWriter, tokens } from './Transcripts';

/** Makes the function that takes a stream's chunks and reports each frame's data. */
export type Framer = (onData: (data: string) => void) => (chunk: Uint8Array) => void;

function framing(text: string, chunkBytes: number, framer: Framer): BenchRun {
  const chunks = chunksOf(utf8(text), chunkBytes);
  let chars = 0;
  let last = '';
  return {
    run: async (pause: () => void): Promise<void> => {
      const push = framer((data: string) => {
        chars += data.length;
        last = data;
      });
      for (const chunk of chunks) {
        push(chunk);
        pause();
      }
    },
    check: async (): Promise<void> => {
      const lines = text.split('\n').filter((line: string) => line.startsWith('data: '));
      const data = lines.map((line: string) => line.slice('data: '.length).trimEnd());
      mustEqual('amount of data', chars, data.join('').length);
      mustEqual('last frame', last, data[data.length - 1]);
    },
  };
}

/** The same inputs for our reader and for another. */
export function framingCases(prefix: string, framer: Framer): BenchCase[] {
  const small = (name: string, lineEnd: string): BenchCase => {
    const prepare = async (input: BenchInput): Promise<BenchRun> => {
      const text = new FrameWriter(input.random).turn(tokens(input.size, input.random));
      return framing(text.replaceAll('\n', lineEnd), PACKET_BYTES, framer);
    };
    return { name: prefix + name, unit: 'frames', size: 20000, prepare };
  };
  const large = async (input: BenchInput): Promise<BenchRun> => {
    const kib = new util.Base64Helper().encodeToStringSync(input.random.bytes(768));
    return framing(`id: 1\ndata: {"b64":"${kib.repeat(input.size)}"}\n\n`, 1024, framer);
  };
  const largeFrame: BenchCase = { name: `${prefix}large-frame`, unit: 'KiB', size: 8192, prepare: large };
  return [small('small-frames', '\n'), small('small-frames-crlf', '\r\n'), largeFrame];
}

const cases: BenchCase[] = framingCases('sse/', (onData: (data: string) => void) => {
  const reader = new SseReader(Infinity, {
    onFrame: (_event: string, data: string) => onData(data),
    onRetry: () => {},
  });
  return (chunk: Uint8Array): void => reader.push(chunk);
});
export default cases;
