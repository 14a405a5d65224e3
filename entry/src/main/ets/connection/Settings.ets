import { ChatStore, JsonNode, TansrError } from '@tansr/harmony';

const KEY = 'demo.connection';
const FORMAT = 1;
const ADDRESS = new RegExp('^(https?://)?([^\\s/?#@]+)(/[^\\s?#@]*)?$', 'i');
const LOOPBACK = new RegExp('^(localhost|127(\\.[0-9]+){3}|\\[::1\\])(:[0-9]+)?$', 'i');
const CERTIFICATE = new RegExp('-----BEGIN CERTIFICATE-----[^-]*-----END CERTIFICATE-----', 'g');

/** A Chinese keyboard types its own colon and full stop. */
function partsOf(typed: string): RegExpExecArray | null {
  return ADDRESS.exec(typed.trim().split('：').join(':').split('。').join('.'));
}

/** An address as people type it. Without a scheme it means HTTPS, except on this device. */
export function addressOf(typed: string): string {
  const parts = partsOf(typed);
  if (parts === null || parts[2].endsWith(':')) {
    throw new TansrError('invalid_address', 'An address looks like https://agent.example.com or 127.0.0.1:8788.');
  }
  const scheme = parts[1] ? parts[1].toLowerCase() : LOOPBACK.test(parts[2]) ? 'http://' : 'https://';
  return `${scheme}${parts[2]}${(parts[3] ?? '').replace(new RegExp('(/login)?/*$'), '')}`;
}

/** What is remembered between runs. It holds no name, password or token. */
@ObservedV2
export class Settings {
  @Trace builtIn: boolean = true;
  @Trace serviceAddress: string = 'http://127.0.0.1:8788';
  @Trace loginAddress: string = 'http://127.0.0.1:8787';
  @Trace allowPrivateHttp: boolean = false;
  @Trace authorityPem: string = '';

  async load(store: ChatStore): Promise<void> {
    const saved = JsonNode.parse((await store.read(KEY)) ?? '{}');
    if (saved.numberAt('format') === FORMAT) {
      this.builtIn = saved.booleanAt('builtIn') !== false;
      this.serviceAddress = saved.stringAt('serviceAddress', this.serviceAddress);
      this.loginAddress = saved.stringAt('loginAddress', this.loginAddress);
      this.allowPrivateHttp = saved.booleanAt('allowPrivateHttp') === true;
      this.authorityPem = saved.stringAt('authorityPem');
    }
  }

  /** A pasted bundle can hold a private key, and a mistyped address a password. Neither is written. */
  save(store: ChatStore): Promise<void> {
    const address = (typed: string): JsonNode => JsonNode.string(partsOf(typed)?.[0] ?? '');
    const saved = JsonNode.object()
      .set('format', JsonNode.number(FORMAT))
      .set('builtIn', JsonNode.boolean(this.builtIn))
      .set('serviceAddress', address(this.serviceAddress))
      .set('loginAddress', address(this.loginAddress))
      .set('allowPrivateHttp', JsonNode.boolean(this.allowPrivateHttp))
      .set('authorityPem', JsonNode.string(this.authorityPem.match(CERTIFICATE)?.join('\n') ?? ''));
    return store.write(KEY, saved.stringify());
  }
}
