// The service pages a history by message, and a message may be ten bytes or twenty million. So the size of each page is
// a guess from the bytes seen so far, and a page that turns out far too large is dropped and asked for in pieces.
import { ApiContractError } from '../../api/ApiErrors';
import { CancelToken, childToken } from '../../base/CancelToken';
import { TansrError } from '../../base/TansrError';
import { IdleTimer, timedOut } from '../../base/Timers';
import { MAX_JSON_CHARS } from '../../json/StrictJson';
import { HistoryBlock, HistoryMessage, HistoryPage } from '../client/MessageTypes';
import { TansrAgentClient } from '../client/TansrAgentClient';
import { Settings } from '../SessionOptions';
import { noteHistoryTraffic } from './HistoryTraffic';

/** The `meta.kind` of the message that stands for a piece of history too large to read. It has no blocks. */
export const TOO_LARGE = 'too_large';

const FIRST_MESSAGES = 16;
const MOST_MESSAGES = 400;
const AIMED_BYTES = 256 * 1024;
// Past this, a page that can be split is not worth finishing.
const SPLIT_BYTES = 2 * 1024 * 1024;
const MAX_SILENCE_FACTOR = 16;

/** The page without what it was widened by at `end` and above: the results of the tool calls just below. */
function cutAt(page: HistoryPage, end: number): HistoryPage {
  const hidesNothing = page.messages.length === page.nextOffset - page.offset;
  for (; page.nextOffset > Math.max(end, page.offset); page.nextOffset--) {
    const last: HistoryMessage | undefined = page.messages[page.messages.length - 1];
    if (hidesNothing || last?.blocks.some((block: HistoryBlock) => block.t === 'tool_result')) {
      page.messages.length = Math.max(page.messages.length - 1, 0);
    }
  }
  return page;
}

/** True if two pages were read from the same state of the history. */
export function isSameSnapshot(one: HistoryPage, other: HistoryPage): boolean {
  return one.total === other.total && one.lastSeq === other.lastSeq;
}

/** Reads a history of any size backwards. It repeats no failed request, and times out only on silence. */
export class HistoryPager {
  private readonly client: TansrAgentClient;
  private readonly sessionId: string;
  private readonly settings: Settings;
  private size: number = FIRST_MESSAGES;
  /** After a page that was too large, the size grows back by steps. */
  private ceiling: number = MOST_MESSAGES;
  // Sums in which each earlier page counts half as much as the next.
  private seenBytes: number = 0;
  private seenMessages: number = 0;
  private silenceFactor: number = 1;

  constructor(client: TansrAgentClient, sessionId: string, settings: Settings) {
    this.client = client;
    this.sessionId = sessionId;
    this.settings = settings;
  }

  /** The history's `total` and `lastSeq`, with no messages. */
  head(cancel: CancelToken): Promise<HistoryPage> {
    return this.download(0, 0, cancel);
  }

  /** As `head`, but with the first few messages if they are small, so that a short history takes one request. */
  async opening(cancel: CancelToken): Promise<HistoryPage> {
    return (await this.unlessTooLarge(0, FIRST_MESSAGES, cancel)) ?? this.head(cancel);
  }

  /**
   * The newest page of the indices from `floor` up to, but without, `end`. It may be widened below `floor`, short or
   * empty. Walk back from its `offset`, which is below `end` unless `total` has shrunk or the range is empty.
   */
  async before(end: number, floor: number, cancel: CancelToken): Promise<HistoryPage> {
    let page: HistoryPage | undefined = undefined;
    let from = Math.min(Math.max(floor, end - this.size, 0), end);
    while (true) {
      const part = await this.unlessTooLarge(from, end - from, cancel);
      if (part === undefined && end - from === 1) {
        return this.placeholder(from, cancel);
      }
      if (part === undefined) {
        page = undefined;
        from = end - this.size;
        continue;
      }
      if (page !== undefined && page.offset < part.offset && isSameSnapshot(page, part)) {
        part.messages = cutAt(page, part.offset).messages.concat(part.messages);
        part.offset = page.offset;
      }
      if (part.nextOffset >= Math.min(end, part.total) && (part.offset <= from || from >= part.total)) {
        return cutAt(part, end);
      }
      if (part.nextOffset <= from || part.offset > from) {
        throw new ApiContractError('invalid_body', 'A page of the history is not the one that was asked for.');
      }
      // The service stopped short of `end`.
      page = part;
      from = part.nextOffset;
    }
  }

  private async placeholder(index: number, cancel: CancelToken): Promise<HistoryPage> {
    const page = await this.head(cancel);
    page.offset = Math.min(index, page.total);
    page.nextOffset = Math.min(index + 1, page.total);
    page.messages = index < page.total ? [{ role: 'assistant', blocks: [], meta: { kind: TOO_LARGE } }] : [];
    return page;
  }

  private async unlessTooLarge(offset: number, limit: number, cancel: CancelToken): Promise<HistoryPage | undefined> {
    try {
      return await this.download(offset, limit, cancel);
    } catch (thrown) {
      if (limit > 0 && thrown instanceof TansrError && thrown.code === 'response_too_large') {
        this.halve(limit);
        return undefined;
      }
      throw thrown as Error;
    }
  }

  private async download(offset: number, limit: number, cancel: CancelToken): Promise<HistoryPage> {
    const silenceMs = this.settings.silenceMs * this.silenceFactor;
    const mostBytes = limit > 1 ? SPLIT_BYTES : MAX_JSON_CHARS;
    const request = childToken(cancel);
    const silence = new IdleTimer(this.settings.clock, silenceMs, () => request.cancel());
    let bytes = 0;
    const onBytes = (count: number): void => {
      bytes += count;
      silence.touch();
      if (limit > 0) {
        noteHistoryTraffic(this.client, this.sessionId);
      }
      if (bytes > mostBytes) {
        request.cancel();
      }
    };
    try {
      const page = await this.client.historyPage(this.sessionId, { offset, limit }, request, onBytes);
      request.throwIfCancelled();
      this.learn(bytes, page.nextOffset - page.offset);
      return page;
    } catch (thrown) {
      cancel.throwIfCancelled();
      if (bytes > mostBytes) {
        this.learn(bytes, limit);
        throw new TansrError('response_too_large', `A page of the history passed ${mostBytes} bytes.`);
      }
      if (bytes > 0 && limit > 0) {
        // A link that breaks in mid-page may last for a smaller one.
        this.halve(limit);
      }
      if (request.cancelled) {
        // The service may need that long to read a history from its disk.
        this.silenceFactor = Math.min(this.silenceFactor * 2, MAX_SILENCE_FACTOR);
        throw timedOut(silenceMs);
      }
      throw thrown as Error;
    } finally {
      silence.stop();
      request.cancel();
    }
  }

  private learn(bytes: number, messages: number): void {
    if (messages > 0) {
      this.ceiling = Math.min(this.ceiling * 2, MOST_MESSAGES);
      this.seenBytes = this.seenBytes / 2 + bytes;
      this.seenMessages = this.seenMessages / 2 + messages;
      this.size = Math.min(Math.ceil((AIMED_BYTES * this.seenMessages) / this.seenBytes), this.ceiling);
    }
  }

  private halve(limit: number): void {
    this.size = Math.min(this.size, Math.ceil(limit / 2));
    this.ceiling = this.size;
  }
}
