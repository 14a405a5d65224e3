/** A bound on the cost of one case divided by that of another. `@10` after a name means ten times the usual size. */
export interface Target {
  work: string;
  /** The cost that is divided; of several, the lowest. */
  of: string[];
  by: string;
  /** With the JIT, and without. No bound: the ratio is only reported. */
  atLeast?: [number, number];
  atMost?: [number, number];
}

const CHAT_PEERS = ['peer/@anthropic-ai/sdk', 'peer/openai', 'peer/ai', 'peer/@ag-ui/client'];
const PARSER = 'peer/eventsource-parser';

const faster = (work: string, of: string[], by: string, times: number, jitless = times): Target => ({
  work,
  of,
  by,
  atLeast: [times, jitless],
});
const within = (work: string, of: string, by: string, times: number): Target => ({
  work,
  of: [of],
  by,
  atMost: [times, times],
});

const archiving = (work: string, key: string): Target => within(work, `archive/${key}`, `floor/archive-${key}`, 2);

export const TARGETS: Target[] = [
  faster('Bytes to `view.state`: speed against the fastest peer', CHAT_PEERS, 'stream/view', 2),
  faster('The same: against `ai` `Chat`', ['peer/ai'], 'stream/view', 10),
  faster('The same: against the floor', ['floor/stream'], 'stream/view', 0.6),
  {
    work: 'State read after each change: against the fastest peer',
    of: CHAT_PEERS,
    by: 'stream/view-read-each-change',
  },
  faster('Keys in another order: against the fastest peer', CHAT_PEERS, 'stream/view-sorted-keys', 2),
  faster('Keys shuffled anew in each frame: against the fastest peer', CHAT_PEERS, 'stream/view-shuffled-keys', 2),
  { work: 'The same: against the floor', of: ['floor/stream-shuffled-keys'], by: 'stream/view-shuffled-keys' },
  faster('Text in `\\u` escapes: against the fastest peer', CHAT_PEERS, 'stream/view-escapes', 2),
  faster('CRLF line ends: against the fastest peer', CHAT_PEERS, 'stream/view-crlf', 2),
  faster('Through `AgentChat`: against the fastest peer', CHAT_PEERS, 'stream/chat', 2),
  within('View with 2,000 messages: cost against none', 'stream/view-2000-messages', 'stream/view', 1.25),
  within(
    '`AgentChat` with 10,000 messages: cost against none',
    'stream/chat-10000-messages',
    'stream/chat-change-each-chunk',
    1.1,
  ),
  faster('Small frames: speed against `eventsource-parser`', [`${PARSER}/small-frames`], 'sse/small-frames', 1, 2),
  { work: 'The same with CRLF', of: [`${PARSER}/small-frames-crlf`], by: 'sse/small-frames-crlf' },
  within('One 8 MiB frame: cost against `eventsource-parser`', 'sse/large-frame', `${PARSER}/large-frame`, 1.25),
  within('5 MB history, strict parse: cost against `JSON.parse`', 'history/parse@10', 'floor/history@10', 2.5),
  within('The same and `restoreHistory`', 'history/parse-and-restore@10', 'floor/history@10', 4),
  faster('Canonical JSON: speed against `canonicalize`', ['peer/canonicalize'], 'json/canonical', 1),
  archiving('Archiving 1,000 records: cost against the floor', 'receive'),
  archiving('The same for 10,000', 'receive@10'),
  archiving('The same, encrypted', 'receive-encrypted@10'),
  archiving('Archiving turn by turn', 'receive-one-by-one'),
  archiving('Archiving a 31 MiB body', 'receive-large-body@10'),
];
