import { join } from 'node:path';
import ts from 'typescript';
import { ROOT, shortPath } from '../support/files';
import { compilerHost, compilerPath, describeErrors } from './compilerHost';
import { ETS_OPTIONS } from './etsOptions';
import { BUNDLED_SDK } from './sdk';

const configPath = join(ROOT, 'tsconfig.json');
const config = ts.parseJsonConfigFileContent(
  ts.readConfigFile(configPath, (path) => ts.sys.readFile(path)).config,
  ts.sys,
  ROOT,
  undefined,
  configPath,
);

/** The tools and the Node tests. */
export const NODE_FILES = config.fileNames.filter((file) => !file.endsWith('.ets')).map((file) => join(file));

// Kept apart, or the DOM's globals would seem to exist on Node, and would hide Node's own.
const isForBrowser = (file: string): boolean => /^(scripts\/preview|test\/demo|test\/preview)\//.test(shortPath(file));

/** Strict programs for TypeScript files, each with its share of them. They see `.ets` imports with their types. */
export function nodePrograms(files: string[]): [program: ts.Program, files: string[]][] {
  return [false, true].flatMap((browser): [ts.Program, string[]][] => {
    const own = files.filter((file) => isForBrowser(file) === browser);
    const ambient = NODE_FILES.filter((file) => file.endsWith('.d.ts') && isForBrowser(file) === browser);
    const lib = [...(config.options.lib ?? []), ...(browser ? ['lib.dom.d.ts', 'lib.dom.iterable.d.ts'] : [])];
    const options = { ...config.options, lib, ets: ETS_OPTIONS };
    const roots = [...ambient, ...own].map(compilerPath);
    return own.length === 0 ? [] : [[ts.createProgram(roots, options, compilerHost(options, BUNDLED_SDK)), own]];
  });
}

export function checkNodeTypes(files: string[]): string[] {
  const diagnostics = nodePrograms(files).flatMap(([program, own]) => [
    ...program.getOptionsDiagnostics(),
    ...own
      .flatMap((file) => program.getSourceFile(compilerPath(file)) ?? [])
      .flatMap((source) => [...program.getSyntacticDiagnostics(source), ...program.getSemanticDiagnostics(source)]),
  ]);
  return describeErrors([...config.errors, ...diagnostics]);
}
