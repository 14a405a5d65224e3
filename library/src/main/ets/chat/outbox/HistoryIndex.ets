// Finds the user's own messages in a history. The same words are often sent twice ("yes"), so a message is there only
// if the history has gained an occurrence of them; and a message that is known to have arrived takes a new one first.
import { TextPart, ViewMessage, ViewPart } from '../../view/ViewTypes';
import { Outgoing } from './Outgoing';

const OPENING_CHARS = 256;

function textsOf(parts: ViewPart[]): string[] {
  const texts = parts.filter((part: ViewPart) => part.type === 'text').map((part) => (part as TextPart).text.trim());
  // Pictures without words go by the empty text.
  return texts.length > 0 ? texts : [''];
}

export function wordsOf(message: Outgoing): string {
  return message.text.trim();
}

function markOf(text: string): string {
  let hash = text.length;
  for (let i = 0; i < Math.min(text.length, OPENING_CHARS); i++) {
    hash = (Math.imul(hash, 31) + text.charCodeAt(i)) | 0;
  }
  return hash.toString(36);
}

/** What a history was known to hold. */
export interface Baseline {
  /** A mark of its first user text; empty if there was none. */
  opening: string;
  counts: Map<string, number>;
}

export class HistoryIndex {
  readonly baseline: Baseline = { opening: '', counts: new Map<string, number>() };
  /** Every user text in order. Several inputs of one turn can share a message. */
  private readonly texts: string[] = [];
  private readonly messageOf: number[] = [];

  constructor(messages: ViewMessage[]) {
    const counts = this.baseline.counts;
    messages.forEach((message: ViewMessage, index: number) => {
      for (const text of message.role === 'user' ? textsOf(message.parts) : []) {
        this.texts.push(text);
        this.messageOf.push(index);
        counts.set(text, (counts.get(text) ?? 0) + 1);
      }
    });
    this.baseline.opening = this.texts.length === 0 ? '' : markOf(this.texts[0]);
  }

  /** True after a compaction or a restore, when old counts no longer hold. */
  rewrites(old: Baseline): boolean {
    return old.opening !== '' && old.opening !== this.baseline.opening;
  }

  /** True if a new text that is not one of `own` has the words inside it: a service may wrap what it stores. */
  quotes(words: string, old: Baseline, own: Set<string>): boolean {
    return words !== '' && this.texts.some((text) => !old.counts.has(text) && !own.has(text) && text.includes(words));
  }

  /** The message index of each of `sent`, which is in the order of sending, that this history holds. */
  place(sent: Outgoing[], old: Baseline, lastSeq: number): Map<string, number> {
    const byWords = new Map<string, Outgoing[]>();
    const positions = new Map<string, number[]>();
    for (const message of sent) {
      if (byWords.get(wordsOf(message))?.push(message) === undefined) {
        byWords.set(wordsOf(message), [message]);
        positions.set(wordsOf(message), []);
      }
    }
    this.texts.forEach((text: string, position: number) => positions.get(text)?.push(position));
    const placed = new Map<string, number>();
    byWords.forEach((candidates: Outgoing[], words: string) => {
      const all = positions.get(words) as number[];
      const accepted = candidates.filter((message: Outgoing) => message.delivery === 'accepted');
      let gained = all.slice(old.counts.get(words) ?? 0);
      if (this.rewrites(old)) {
        // The newest texts survive a compaction. They vouch only for what is known to have arrived.
        const committed = accepted.filter((message: Outgoing) => message.afterSeq < lastSeq).length;
        const recent = all.filter((position: number) => position >= this.texts.length - sent.length);
        gained = gained.length >= committed ? gained : recent.slice(-committed);
      }
      const doubtful = candidates.filter((message: Outgoing) => message.delivery !== 'accepted');
      const chosen = new Set<Outgoing>(accepted.concat(doubtful).slice(0, gained.length));
      candidates
        .filter((message: Outgoing) => chosen.has(message))
        .forEach((message: Outgoing, nth: number) => placed.set(message.key, this.messageOf[gained[nth]]));
    });
    return placed;
  }
}
