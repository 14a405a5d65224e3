// Tansr's published schemas and vectors. They are not part of this repository: tests read them from a contract
// folder beside it (or at TANSR_CONTRACT_DIR), and are skipped without one.
import Ajv, { type ValidateFunction } from 'ajv';
import addFormats from 'ajv-formats';
import { hasContract, readContract } from '../../scripts/contract/published';

/** Pass as the `skip` option of a test that needs the vendor's files. */
export const skipWithoutVendor: string | false = hasContract() ? false : "the vendor's contract files are absent";

export function readVendor<T>(file: string): T {
  return readContract<T>(`vendor/${file}`);
}

export function newAjv(): Ajv {
  const ajv = new Ajv({ strict: false });
  addFormats(ajv);
  return ajv;
}

const loaded = new Map<string, Ajv>();

/** The validator of one definition, such as `vendorValidator('unified-v1.schema.json', 'UnifiedError')`. */
export function vendorValidator(file: string, definition: string): ValidateFunction {
  const ajv = loaded.get(file) ?? newAjv().addSchema(readVendor<object>(file), file);
  loaded.set(file, ajv);
  const validate = ajv.getSchema(`${file}#/definitions/${definition}`) ?? ajv.getSchema(`${file}#/$defs/${definition}`);
  if (validate === undefined) throw new Error(`${file} has no definition ${definition}.`);
  return validate;
}
