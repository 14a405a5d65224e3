/** Kits that need a disk or synchronous cryptography are the Node stand-ins themselves, reached through the server. */
import { KEY_HEADER, KitRequest, pack, Packed, unpack } from '../wire';

export const previewKey = new URLSearchParams(location.search).get('key') ?? '';

const handles = new WeakMap<object, string>();

/** Blocks, because many of the kits' calls return at once. */
function ask(request: KitRequest): Packed {
  const exchange = new XMLHttpRequest();
  exchange.open('POST', '/kit', false);
  exchange.setRequestHeader(KEY_HEADER, previewKey);
  exchange.send(JSON.stringify(request));
  if (exchange.status !== 200) throw new Error(exchange.responseText);
  return JSON.parse(exchange.responseText) as Packed;
}

async function settle(handle: string): Promise<unknown> {
  const body = JSON.stringify({ handle });
  const reply = await fetch('/kit', { method: 'POST', headers: { [KEY_HEADER]: previewKey }, body });
  return unpack((await reply.json()) as Packed, resolve);
}

function resolve({ $, handle = '' }: { $: string; handle?: string }): unknown {
  return $ === 'promise' ? settle(handle) : hosted(handle);
}

function refer(value: object): Packed | undefined {
  const handle = handles.get(value);
  if (handle !== undefined) return { $: 'object', handle };
  return 'isContext' in value && value.isContext ? { $: 'context' } : undefined;
}

export function hosted(handle: string): object {
  const methods = new Map<string, unknown>();
  const get = (_: object, member: string | symbol): unknown => {
    if (typeof member === 'symbol' || member === 'then') return undefined;
    const call = (...args: unknown[]) =>
      unpack(ask({ handle, member, args: args.map((a) => pack(a, refer)) }), resolve);
    return (
      methods.get(member) ??
      unpack(ask({ handle, member }), (found) =>
        found.$ === 'method' ? methods.set(member, call) && call : resolve(found),
      )
    );
  };
  const proxy = new Proxy({}, { get });
  handles.set(proxy, handle);
  return proxy;
}
