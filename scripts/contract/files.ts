import { apiFiles } from './api';

/** All ArkTS that is generated from the contract table, by path from the project's root. */
export function generatedFiles(): Map<string, string> {
  return apiFiles();
}
