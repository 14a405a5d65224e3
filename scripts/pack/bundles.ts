import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { HARS } from '../host/loader/packages.mjs';
import { ROOT } from '../support/files';
import { readConfig } from '../support/project';
import { checksums, jsonFile, readTree, type Tree, zip } from './archives';
import { type Har, packHar } from './har';

const DEMO_SOURCE = /^entry\/(src\/|hvigorfile\.ts$|build-profile\.json5$|[\w-]+\.txt$)/;

const folder = (path: string): Tree => readTree(join(ROOT, path), ROOT);
const files = (...paths: string[]): Tree => new Map(paths.map((path) => [path, readFileSync(join(ROOT, path))]));
const withChecksums = (tree: Tree): Tree => new Map([...tree, ['SHA256SUMS', checksums(tree)]]);

function sdkBundle(libs: Tree): Tree {
  const pages = readdirSync(ROOT).filter((name) => name.endsWith('.md'));
  return new Map([...libs, ...files('LICENSE', ...pages), ...folder('docs'), ...folder('examples')]);
}

/** The demo as a project of its own, which takes the SDK from `libs/` as a customer's does. */
function demoBundle(libs: Tree, hars: Har[]): Tree {
  const harPaths = (from: string): Record<string, string> =>
    Object.fromEntries(hars.map((har) => [har.packageName, `file:${from}/libs/${har.fileName}`]));
  const profile = readConfig<{ app: object; modules: { name: string }[] }>(join(ROOT, 'build-profile.json5'));
  const entry = readConfig<{ dependencies: object }>(join(ROOT, 'entry/oh-package.json5'));
  return new Map([
    ...libs,
    ...files('LICENSE', 'hvigorfile.ts', 'code-linter.json5'),
    ...folder('AppScope'),
    ...folder('hvigor'),
    ...[...folder('entry')].filter(([path]) => DEMO_SOURCE.test(path)),
    ['README.md', readFileSync(new URL('demo-readme.md', import.meta.url))],
    // Whoever packs may have signed the project for their own device. Their keys stay with them.
    [
      'build-profile.json5',
      jsonFile({
        app: { ...profile.app, signingConfigs: [] },
        modules: profile.modules.filter(({ name }) => name === 'entry'),
      }),
    ],
    [
      'oh-package.json5',
      jsonFile({
        ...readConfig<object>(join(ROOT, 'oh-package.json5')),
        description: 'The Tansr demo',
        overrides: harPaths('.'),
      }),
    ],
    ['entry/oh-package.json5', jsonFile({ ...entry, dependencies: { ...entry.dependencies, ...harPaths('..') } })],
  ]);
}

/** Everything that a release consists of, by file name. */
export function releaseFiles(): Tree {
  const hars = [...HARS.values()].map(packHar);
  const harFiles: Tree = new Map(hars.map((har) => [har.fileName, har.bytes]));
  const libs: Tree = new Map([...withChecksums(harFiles)].map(([name, bytes]) => [`libs/${name}`, bytes]));
  return withChecksums(
    new Map([
      ...harFiles,
      ['harmony-sdk.zip', zip('harmony-sdk', sdkBundle(libs))],
      ['harmony-demo.zip', zip('harmony-demo', demoBundle(libs, hars))],
    ]),
  );
}
