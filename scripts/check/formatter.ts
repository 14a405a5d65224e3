import { shortPath } from '../support/files';

/** Why the formatter cannot run here, if it cannot: the lock file has only one of its native builds. */
export const noFormatter = (process.platform !== 'linux' || process.arch !== 'x64') && 'the formatter needs Linux x64';

// ArkTS needs the quotes around the keys of a Record.
const STYLE = { singleQuote: true, printWidth: 120, quoteProps: 'preserve' };

/** The text as the project formats it. Throws if it does not parse. */
export async function formatted(path: string, text: string): Promise<string> {
  const { format } = await import('@ohos-rs/oxk');
  const { code, errors } = await format(path, text, STYLE);
  if (errors.length > 0) {
    throw new Error(`The formatter cannot parse it: ${errors[0]}`);
  }
  return code;
}

/** The problem, if the text is not as the project formats it. */
export async function checkFormat(path: string, text: string): Promise<string[]> {
  try {
    return (await formatted(path, text)) === text ? [] : [`${shortPath(path)}: not formatted; run "npm run format"`];
  } catch (error) {
    return [`${shortPath(path)}: ${(error as Error).message}`];
  }
}
