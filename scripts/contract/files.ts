import { apiFiles } from './api';
import { shapeFiles } from './shape-tools/emit';

/** All ArkTS that is generated from the contract table, by path from the project's root. */
export async function generatedFiles(): Promise<Map<string, string>> {
  return new Map([...apiFiles(), ...(await shapeFiles())]);
}
