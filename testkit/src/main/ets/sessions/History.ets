import { StoredBlock, StoredMessage } from '../agent/Script';
import { ServiceSwitches } from '../settings/Switches';
import { JsonFields } from '../wire/Json';
import { Session } from './Session';

/** The messages without blocks that stayed empty, and without those that then have none. */
export function withoutEmpty(draft: StoredMessage[]): StoredMessage[] {
  const kept = draft.map((message: StoredMessage): StoredMessage => {
    return { role: message.role, blocks: message.blocks.filter((block: StoredBlock) => block.text !== '') };
  });
  return kept.filter((message: StoredMessage) => message.blocks.length > 0);
}

/** Gives a result to each tool call that has none, as a resume does. */
export function repaired(messages: StoredMessage[], role: string): StoredMessage[] {
  const answered = new Set<string | undefined>();
  for (const message of messages) {
    message.blocks.forEach((block: StoredBlock) => answered.add(block.callId));
  }
  const whole: StoredMessage[] = [];
  for (const message of messages) {
    const dangling = message.blocks.filter((block: StoredBlock) => block.t === 'tool_call' && !answered.has(block.id));
    const results = dangling.map((call: StoredBlock): StoredBlock => {
      return { t: 'tool_result', callId: call.id, content: [{ t: 'text', text: 'Interrupted.' }], isError: true };
    });
    whole.push(message);
    if (results.length > 0) {
      whole.push({ role: role, blocks: results });
    }
  }
  return whole;
}

export function storedSeq(session: Session, switches: ServiceSwitches): number {
  return session.state === 'dormant' && switches.dormantLastSeq === 'zero' ? 0 : session.anchor;
}

function holdsResult(message: StoredMessage): boolean {
  return message.blocks.some((block: StoredBlock) => block.t === 'tool_result');
}

/** The answer of `session.history.read`. It is a page if `offset` or `limit` is given. */
export function historyOf(session: Session, switches: ServiceSwitches, offset?: number, limit?: number): JsonFields {
  const draft = session.turn?.draft ?? session.commit?.draft;
  const mode = draft === undefined ? 'committed' : switches.midTurnHistory;
  let messages = session.messages;
  if (draft !== undefined && (mode === 'prompt' || mode === 'newest')) {
    messages = messages.concat(mode === 'prompt' ? draft.slice(0, 1) : withoutEmpty(draft));
  }
  const total = messages.length;
  let start = Math.min(offset ?? 0, total);
  let end = Math.min(start + (limit ?? total), total);
  if (start < end) {
    while (start > 0 && holdsResult(messages[start])) {
      start--;
    }
    while (end < total && holdsResult(messages[end])) {
      end++;
    }
  }
  const paged = offset !== undefined || limit !== undefined;
  const shown = (message: StoredMessage): boolean => message.meta === undefined || !switches.hidesSummaries;
  return {
    'sessionId': session.sessionId,
    'lastSeq': mode.startsWith('newest') ? session.lastSeq : storedSeq(session, switches),
    'messages': messages.slice(start, end).filter(shown),
    'total': paged ? total : undefined,
    'offset': paged ? start : undefined,
    'nextOffset': paged ? end : undefined,
  };
}
