// The server's half of `kits/RemoteCommunicationKit.ts`.
import type { ServerResponse } from 'node:http';
import { rcp } from '../host/kits/RemoteCommunicationKit';
import { fromBase64, type RelayEvent, type RelayRequest, toBase64 } from './wire';

export async function relay(sent: RelayRequest, page: ServerResponse): Promise<void> {
  const tell = (event: RelayEvent): void => void page.write(`${JSON.stringify(event)}\n`);
  const content = sent.content === undefined ? undefined : fromBase64(sent.content).buffer;
  const session = rcp.createSession();
  try {
    const request = new rcp.Request(sent.url, sent.method, sent.headers, content);
    request.configuration = {
      ...sent.configuration,
      tracing: {
        httpEventsHandler: {
          onStatusCodeReceive: (status) => tell({ call: 'onStatusCodeReceive', args: [status] }),
          onHeaderReceive: (headers) => tell({ call: 'onHeaderReceive', args: [headers] }),
          onUploadProgress: (total, done) => tell({ call: 'onUploadProgress', args: [total, done] }),
          onDataReceive: (chunk) => tell({ data: toBase64(new Uint8Array(chunk)) }),
          onDataEnd: () => tell({ call: 'onDataEnd', args: [] }),
        },
      },
    };
    page.on('close', () => page.writableEnded || session.cancel(request));
    const { statusCode, headers } = await session.fetch(request);
    tell({ response: { statusCode, headers } });
  } catch (thrown) {
    tell({ error: Number((thrown as { code?: number }).code) });
  } finally {
    page.end();
    session.close();
  }
}
