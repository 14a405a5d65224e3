import { join } from 'node:path';
import { build } from 'esbuild';
import { ROOT } from '../support/files';
import type { Footprint } from './report';

const CHAT_PATH = '{ AgentChat, PreferencesChatStore, RefreshingAuthProvider, defineTool }';
const RDB_PATH = '{ AgentChat, RdbChatStore, RefreshingAuthProvider, defineTool }';
const SESSION_PATH = '{ AgentSession, NativeHttpTransport, RefreshingAuthProvider, SessionView, TansrAgentClient }';

/** The minified size of these exports and of the files that they import. */
async function bundledKb(names: string): Promise<number> {
  const { outputFiles } = await build({
    stdin: { contents: `export ${names} from './Index';`, resolveDir: join(ROOT, 'library') },
    bundle: true,
    minify: true,
    write: false,
    format: 'esm',
    target: 'es2021',
    charset: 'utf8',
    external: ['@kit.*'],
    loader: { '.ets': 'ts' },
    tsconfigRaw: { compilerOptions: { useDefineForClassFields: false } },
    plugins: [
      {
        name: 'unused files are left out',
        setup: (plugin) =>
          plugin.onResolve({ filter: /^\./ }, ({ resolveDir, path }) => ({
            path: `${join(resolveDir, path)}.ets`,
            sideEffects: false,
          })),
      },
    ],
  });
  return outputFiles[0].contents.length / 1024;
}

/** A test holds each size to its limit. */
export async function bundleSizes(): Promise<Footprint[]> {
  return [
    { what: 'Minified: client, transport, auth, session and view', kb: await bundledKb(SESSION_PATH), limitKb: 155 },
    { what: 'Minified: `AgentChat`, tools and `PreferencesChatStore`', kb: await bundledKb(CHAT_PATH), limitKb: 300 },
    { what: 'Minified: the same with `RdbChatStore`', kb: await bundledKb(RDB_PATH), limitKb: 320 },
    { what: 'Minified: the whole library', kb: await bundledKb('*'), limitKb: 560 },
  ];
}
