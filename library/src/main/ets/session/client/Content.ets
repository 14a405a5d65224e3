// Message blocks, tool replies and audio, checked and put in the form that the service takes.
import { checkList, checkOptionalFlag, checkText, checkWord, demand, MIB } from '../../base/Demand';
import { JsonNode } from '../../json/JsonNode';
import { isBase64, toWellFormed } from '../../platform/Text';
import { ContentBlock, ImageBlock, TextBlock } from './MessageTypes';
import { checkSize } from './Rules';

export const MAX_BLOCKS = 64;
export const MAX_BLOCK_CHARS = 262144;
export const MAX_MESSAGE_MIB = 20;
export const MAX_UPLOAD_MIB = 32;
export const MAX_TOOL_ERROR_CHARS = 4096;

const IMAGE_TYPES = ['image/png', 'image/jpeg', 'image/webp', 'image/gif'];
const AUDIO_TYPE = new RegExp('^audio/[a-z0-9][a-z0-9.+-]*$');
const DATA_URI_PREFIX = new RegExp('^\\s*data:[^,]*;base64,', 'i');
const WHITE_SPACE = new RegExp('\\s+', 'g');

/** A tool's reply as the service takes it. */
export interface ToolReplyBody {
  status: 'ok' | 'error';
  content?: ContentBlock[];
  isError?: boolean;
  message?: string;
}

function plainMime(mime: string): string {
  return typeof mime === 'string' ? mime.split(';')[0].trim().toLowerCase() : '';
}

/** Also takes Base64 as encoders and clipboards give it: in lines, unpadded, URL-safe, or as a whole data URI. */
function plainBase64(data: string, name: string, maxMiB: number): string {
  demand(typeof data === 'string', `${name} must be a Base64 string.`);
  checkSize(data.length, name, maxMiB);
  if (data !== '' && isBase64(data)) {
    return data;
  }
  const bare = data.replace(DATA_URI_PREFIX, '').replace(WHITE_SPACE, '').replaceAll('-', '+').replaceAll('_', '/');
  const padded = bare.padEnd(Math.ceil(bare.length / 4) * 4, '=');
  demand(padded !== '' && isBase64(padded), `${name} is empty or is not Base64.`);
  return padded;
}

function checkImage(block: ImageBlock, name: string): ImageBlock {
  const mime = plainMime(block.mime).replace('/jpg', '/jpeg');
  checkWord(mime, `${name}.mime`, IMAGE_TYPES);
  return { t: 'image', mime: mime, data: plainBase64(block.data, `${name}.data`, MAX_MESSAGE_MIB) };
}

function checkContent(
  blocks: ContentBlock[],
  name: string,
  whole: string,
  textOf: (text: string, name: string) => string,
): ContentBlock[] {
  checkList(blocks, name, 1, MAX_BLOCKS);
  let chars = 0;
  return blocks.map((block: ContentBlock, index: number): ContentBlock => {
    const path = `${name}[${index}]`;
    checkWord(block?.t, `${path}.t`, ['text', 'image']);
    chars += (block.t === 'text' ? block.text : block.data)?.length ?? 0;
    checkSize(chars, whole, MAX_MESSAGE_MIB);
    if (block.t === 'image') {
      return checkImage(block, path);
    }
    const text: TextBlock = { t: 'text', text: textOf(block.text, `${path}.text`) };
    return text;
  });
}

/** Checked copies of a user's blocks. */
export function checkMessageBlocks(blocks: ContentBlock[]): ContentBlock[] {
  const tooMany = `A message takes 1 to ${MAX_BLOCKS} blocks: each picture is one, and so is its text.`;
  demand(!Array.isArray(blocks) || blocks.length <= MAX_BLOCKS, tooMany);
  return checkContent(blocks, 'blocks', 'The message, with its pictures,', (text: string, name: string) => {
    checkText(text, name, 1, MAX_BLOCK_CHARS);
    return text;
  });
}

// The tool has already run, so half of a surrogate pair is mended rather than allowed to cost its whole result.
function replyText(text: string, name: string, least: number = 0, most: number = MAX_MESSAGE_MIB * MIB): string {
  demand(typeof text === 'string', `${name} must be a string.`);
  demand(text.length >= least && text.length <= most, `${name} must have ${least} to ${most} UTF-16 units.`);
  return toWellFormed(text);
}

/** A checked copy of a tool's reply. Empty content becomes one empty text, since the service wants an item. */
export function checkToolReply(reply: JsonNode): ToolReplyBody {
  demand(reply instanceof JsonNode && reply.kind === 'object', 'A tool reply must be a JsonNode object.');
  const given = reply.as<ToolReplyBody>();
  checkWord(given.status, 'status', ['ok', 'error']);
  if (given.status === 'error') {
    return { status: 'error', message: replyText(given.message as string, 'message', 1, MAX_TOOL_ERROR_CHARS) };
  }
  checkOptionalFlag(given.isError, 'isError');
  const nothing: TextBlock = { t: 'text', text: '' };
  const content = Array.isArray(given.content) && given.content.length === 0 ? [nothing] : given.content;
  return {
    status: 'ok',
    content: checkContent(content as ContentBlock[], 'content', "The tool's reply", replyText),
    isError: given.isError,
  };
}

/** A recording as the data URI that the service takes. */
export function audioDataUri(mime: string, base64: string): string {
  const type = plainMime(mime);
  demand(AUDIO_TYPE.test(type), 'mime must be an audio type, such as audio/mp4.');
  return `data:${type};base64,${plainBase64(base64, 'The recording', MAX_UPLOAD_MIB)}`;
}
