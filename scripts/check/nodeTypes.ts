import { join } from 'node:path';
import ts from 'typescript';
import { ROOT } from '../support/files';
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

/** The strict program of files that run on Node. They see the `.ets` files that they import with their types. */
export function nodeProgram(files: string[]): ts.Program {
  const options = { ...config.options, ets: ETS_OPTIONS };
  const ambient = NODE_FILES.filter((file) => file.endsWith('.d.ts'));
  return ts.createProgram([...ambient, ...files].map(compilerPath), options, compilerHost(options, BUNDLED_SDK));
}

export function checkNodeTypes(files: string[]): string[] {
  if (files.length === 0) {
    return [];
  }
  const program = nodeProgram(files);
  const sources = files.flatMap((file) => program.getSourceFile(compilerPath(file)) ?? []);
  return describeErrors([
    ...config.errors,
    ...program.getOptionsDiagnostics(),
    ...sources.flatMap((source) => [
      ...program.getSyntacticDiagnostics(source),
      ...program.getSemanticDiagnostics(source),
    ]),
  ]);
}
