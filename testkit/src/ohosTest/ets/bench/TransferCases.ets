import { util } from '@kit.ArkTS';
import { DownloadedMedia, downloadMedia, HttpRequest, HttpTransport, ImageBlock, ResponseSink } from '@tansr/harmony';
import { TansrAgentClient } from '@tansr/harmony';
import { BenchCase, BenchInput, BenchRun, mustEqual } from './BenchCase';
import { BULK_BYTES, chunksOf, ReplayService, SESSION_ID } from './ReplayService';

const KIB = 1024;

function upload(
  name: string,
  size: number,
  send: (client: TansrAgentClient, data: string) => Promise<void>,
): BenchCase {
  const prepare = async (input: BenchInput): Promise<BenchRun> => {
    const base64 = new util.Base64Helper().encodeToStringSync(input.random.bytes(input.size * KIB));
    const service = new ReplayService();
    service.answer('transcriptions', '{"model":"asr","text":"hello"}');
    const client = service.client();
    return {
      run: (): Promise<void> => send(client, base64),
      check: async (): Promise<void> => {
        const body = util.TextDecoder.create('utf-8').decodeToString(service.lastRequest?.body ?? new Uint8Array(0));
        mustEqual('body', JSON.stringify(JSON.parse(body) as Object).split(`${base64}"`).length, 2);
      },
    };
  };
  return { name, unit: 'KiB', size, prepare };
}

function download(name: string, declaresLength: boolean): BenchCase {
  const prepare = async (input: BenchInput): Promise<BenchRun> => {
    const file = input.random.bytes(input.size * KIB);
    const chunks = chunksOf(file, BULK_BYTES);
    const headers = new Map<string, string>([['content-type', 'video/mp4']]);
    if (declaresLength) {
      headers.set('content-length', `${file.length}`);
    }
    let media: DownloadedMedia | undefined;
    let progress = 0;
    const onProgress = (receivedBytes: number): void => {
      progress = receivedBytes;
    };
    return {
      run: async (pause: () => void): Promise<void> => {
        const transport: HttpTransport = {
          send: async (_request: HttpRequest, sink: ResponseSink): Promise<void> => {
            sink.onHead(200, headers);
            for (const chunk of chunks) {
              // The native transport copies each chunk too.
              sink.onChunk(chunk.slice());
              pause();
            }
          },
        };
        media = await downloadMedia('https://media.example.com/a.mp4', {
          transport,
          onProgress,
          maxBytes: file.length,
        });
      },
      check: async (): Promise<void> => {
        const base64 = new util.Base64Helper();
        mustEqual('progress', progress, file.length);
        mustEqual('bytes', media && base64.encodeToStringSync(media.bytes), base64.encodeToStringSync(file));
      },
    };
  };
  return { name, unit: 'KiB', size: 8192, prepare };
}

async function sendMessages(input: BenchInput): Promise<BenchRun> {
  const service = new ReplayService();
  const client = service.client();
  const text = input.random.text(100);
  return {
    run: async (pause: () => void): Promise<void> => {
      service.pause = pause;
      for (let count = 0; count < input.size; count++) {
        await client.send(SESSION_ID, text);
      }
    },
    check: async (): Promise<void> => {
      const body = util.TextDecoder.create('utf-8').decodeToString(service.lastRequest?.body ?? new Uint8Array(0));
      mustEqual('body', body, `{"prompt":${JSON.stringify(text)}}`);
    },
  };
}

const cases: BenchCase[] = [
  { name: 'upload/messages', unit: 'messages', size: 500, prepare: sendMessages },
  upload('upload/image', 1024, (client: TansrAgentClient, data: string) => {
    const image: ImageBlock = { t: 'image', mime: 'image/png', data };
    return client.sendBlocks(SESSION_ID, [image]);
  }),
  upload('upload/audio', 1024, async (client: TansrAgentClient, data: string) => {
    await client.audioTranscribe(SESSION_ID, 'audio/mp4', data);
  }),
  download('download/known-length', true),
  download('download/unknown-length', false),
];
export default cases;
