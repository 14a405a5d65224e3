import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { HARS } from '../host/loader/packages.mjs';
import { filesUnder, MODULES, shortPath } from '../support/files';
import { DEVECO_VERSION, MINIMUM_SDK, readConfig, TARGET_SDK, valueAt } from '../support/project';
import { elements, mediaFiles } from './resources';
import { readText } from './sources';

type Expected = [file: string, values: Record<string, unknown>];

function expectedValues(version: unknown): Expected[] {
  const hars = [...HARS].flatMap(([name, module]): Expected[] => [
    [
      `${module}/oh-package.json5`,
      { name, version, main: 'Index.ets', dependencies: module === 'library' ? {} : { '@tansr/harmony': version } },
    ],
    [`${module}/build-profile.json5`, { 'buildOption.arkOptions.byteCodeHar': true }],
    // A HAR's permissions are merged into those of every app that uses it.
    [`${module}/src/main/module.json5`, { 'module.type': 'har', 'module.requestPermissions': undefined }],
  ]);
  const modules = MODULES.flatMap((module): Expected[] => [
    [`${module}/build-profile.json5`, { 'apiType': 'stageMode' }],
    [`${module}/src/main/module.json5`, { 'module.name': module }],
    [`${module}/src/ohosTest/module.json5`, { 'module.name': `${module}_test`, 'module.type': 'feature' }],
  ]);
  const profile = {
    // Signing material is the developer's own, and DevEco writes its passwords here.
    'app.signingConfigs': [],
    'app.products.0.targetSdkVersion': TARGET_SDK.name,
    'app.products.0.compatibleSdkVersion': MINIMUM_SDK.name,
    'app.products.0.runtimeOS': 'HarmonyOS',
    'app.products.0.buildOption.strictMode': { caseSensitiveCheck: true, useNormalizedOHMUrl: true },
    ...Object.fromEntries([...MODULES].sort().map((module, index) => [`modules.${index}.srcPath`, `./${module}`])),
  };
  return [
    ['hvigor/hvigor-config.json5', { modelVersion: DEVECO_VERSION }],
    ['oh-package.json5', { 'modelVersion': DEVECO_VERSION, 'overrides.@tansr/harmony': 'file:./library' }],
    ['build-profile.json5', profile],
    ['AppScope/app.json5', { 'app.versionName': version }],
    [
      'entry/oh-package.json5',
      Object.fromEntries([...HARS].map(([name, module]) => [`dependencies.${name}`, `file:../${module}`])),
    ],
    ['entry/src/main/module.json5', { 'module.type': 'entry' }],
    ...hars,
    ...modules,
  ];
}

function checkValues(root: string, [file, values]: Expected): string[] {
  let config: unknown;
  try {
    config = readConfig(join(root, file));
  } catch (error) {
    return [`${file}: ${existsSync(join(root, file)) ? (error as Error).message : 'missing'}`];
  }
  return Object.entries(values)
    .filter(([path, value]) => !isDeepStrictEqual(valueAt(config, path), value))
    .map(([path, value]) => `${file}: ${path} must be ${JSON.stringify(value) ?? 'absent'}`);
}

/** The app's resources, as `type:name`. Only those in `base` exist on every device. */
function resourcesIn(roots: string[]): string[] {
  const profiles = roots.flatMap((root) => filesUnder(join(root, 'base/profile')));
  return [
    ...(['string', 'color'] as const).flatMap((type) =>
      [...elements(type, 'base', roots).keys()].map((name) => `${type}:${name}`),
    ),
    ...[...mediaFiles(roots).keys()].map((name) => `media:${name}`),
    ...profiles.map((file) => `profile:${basename(file, '.json')}`),
  ];
}

/** The resources, abilities and pages that the app's configuration names but does not have. */
function checkReferences(root: string): string[] {
  const main = join(root, 'entry/src/main');
  const resources = new Set(resourcesIn([join(root, 'AppScope/resources'), join(main, 'resources')]));
  const configs = [join(root, 'AppScope'), main].flatMap(filesUnder).filter((file) => /\.json5?$/.test(file));
  return configs.flatMap((file) => {
    const named = (pattern: RegExp): string[] => [...readText(file).matchAll(pattern)].map((match) => match[1]);
    const missing = [
      ...named(/["']\$(\w+:\w+)["']/g).filter((resource) => !resources.has(resource)),
      ...named(/["'](?:\.\/|src\/main\/)(ets\/[\w/]+\.ets)["']/g).filter((path) => !existsSync(join(main, path))),
      ...named(/["'](pages\/[\w/]+)["']/g).filter((page) => !existsSync(join(main, 'ets', `${page}.ets`))),
    ];
    return missing.map((name) => `${shortPath(file, root)}: ${name} does not exist`);
  });
}

function checkTestFolders(root: string): string[] {
  return MODULES.flatMap((module) => filesUnder(join(root, module, 'src/ohosTest/ets/test')))
    .filter((file) => !file.endsWith('.test.ets'))
    .map((file) => `${shortPath(file, root)}: DevEco runs this folder only if all are suites; move it to ets/support`);
}

/** Holds the DevEco project to the values that DevEco Studio needs, since hvigor is not here to say. */
export function checkProject(root: string): string[] {
  const buildScripts = ['.', ...MODULES].map((folder) => shortPath(join(root, folder, 'hvigorfile.ts'), root));
  const problems = [
    ...expectedValues(readConfig(join(root, 'package.json')).version).flatMap((file) => checkValues(root, file)),
    ...buildScripts.filter((file) => !existsSync(join(root, file))).map((file) => `${file}: missing`),
    ...checkReferences(root),
    ...checkTestFolders(root),
  ];
  return [...new Set(problems)];
}
