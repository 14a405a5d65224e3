// Finds the user's own messages in a history. The same words are often sent twice ("yes"), so a message is there only
// if the history has gained an occurrence of them; and a message that is known to have arrived takes a new one first.
import { ViewMessage, ViewPart } from '../../view/ViewTypes';
import { Outgoing } from './Outgoing';

const OPENING_CHARS = 256;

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
export class Baseline {
  /** A mark of its first user text; empty if there was none. */
  opening: string;
  /** Only of the words that were asked for: counting them all would slow every rebuild. */
  readonly counts: Map<string, number> = new Map<string, number>();
  private readonly texts: string[];

  constructor(texts: string[] = []) {
    this.texts = texts;
    this.opening = texts.length === 0 ? '' : markOf(texts[0]);
  }

  get size(): number {
    return this.texts.length;
  }

  countOf(words: string): number {
    let count = this.counts.get(words);
    if (count === undefined) {
      count = 0;
      for (let at = this.texts.indexOf(words); at >= 0; at = this.texts.indexOf(words, at + 1)) {
        count++;
      }
      this.counts.set(words, count);
    }
    return count;
  }
}

export class HistoryIndex {
  readonly baseline: Baseline;
  /** Every user text in order. Several inputs of one turn can share a message. */
  private readonly texts: string[] = [];
  private readonly messageOf: number[] = [];

  constructor(messages: ViewMessage[]) {
    for (let index = 0; index < messages.length; index++) {
      if (messages[index].role === 'user') {
        this.addTexts(messages[index].parts, index);
      }
    }
    this.baseline = new Baseline(this.texts);
  }

  /** True after a compaction or a restore, when old counts no longer hold. */
  rewrites(old: Baseline): boolean {
    return old.opening !== '' && old.opening !== this.baseline.opening;
  }

  /** True if a new text that is not one of `own` has the words inside it: a service may wrap what it stores. */
  quotes(words: string, old: Baseline, own: Set<string>): boolean {
    const isQuote = (text: string): boolean => text.includes(words) && !own.has(text) && old.countOf(text) === 0;
    return words !== '' && this.texts.slice(this.rewrites(old) ? 0 : old.size).some(isQuote);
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
    if (sent.length > 0) {
      this.texts.forEach((text: string, position: number) => positions.get(text)?.push(position));
    }
    const placed = new Map<string, number>();
    byWords.forEach((candidates: Outgoing[], words: string) => {
      const all = positions.get(words) as number[];
      const accepted = candidates.filter((message: Outgoing) => message.delivery === 'accepted');
      let gained = all.slice(old.countOf(words));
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

  private addTexts(parts: ViewPart[], index: number): void {
    const first = this.texts.length;
    for (let at = 0; at < parts.length; at++) {
      const part = parts[at];
      // Pictures without words go by the empty text.
      if (part.type === 'text' || (at === parts.length - 1 && this.texts.length === first)) {
        this.texts.push(part.type === 'text' ? part.text.trim() : '');
        this.messageOf.push(index);
      }
    }
  }
}
