// One row of a transcript, with what the device knows about it beside what a list shows.
import { TansrError } from '../../base/TansrError';
import { sha256Hex } from '../../platform/Crypto';
import { encodeUtf8 } from '../../platform/Text';
import { ImagePart, ViewPart } from '../../view/ViewTypes';
import { ChatRow, Delivery, TurnEnd } from '../ChatTypes';

/** The place of a row that no history has held yet. */
export const PENDING = -1;
/** The place of a row that only the device has: the service folded it into a summary, or lost its turn. */
export const GONE = -2;

/** An entry as a store keeps it. Its pictures have an `id` and no data. */
export interface SavedRow {
  key: string;
  role: 'user' | 'assistant';
  parts: ViewPart[];
  order: number;
  place: number;
  slack?: number;
  kind?: 'summary' | 'placeholder';
  compactionId?: string;
  turnId?: string;
  createdAt?: number;
  ended?: TurnEnd;
  own?: boolean;
  exact?: boolean;
}

const pictureIds = new WeakMap<ImagePart, string>();

/** A digest of the picture, which is the same wherever it came from. */
export function pictureId(part: ImagePart): string {
  const id = part.id ?? pictureIds.get(part) ?? sha256Hex(encodeUtf8(part.data));
  pictureIds.set(part, id);
  return id;
}

export function picturesOf(parts: ViewPart[]): ImagePart[] {
  return parts.filter((part: ViewPart) => part.type === 'image') as ImagePart[];
}

/** The parts with each picture replaced by a reference to it; the same array if none has data. */
export function withoutPictureData(parts: ViewPart[]): ViewPart[] {
  if (!parts.some((part: ViewPart) => part.type === 'image' && part.data !== '')) {
    return parts;
  }
  return parts.map((part: ViewPart): ViewPart => {
    return part.type === 'image'
      ? ({ type: 'image', mime: part.mime, data: '', id: pictureId(part) } as ImagePart)
      : part;
  });
}

export function textsOf(parts: ViewPart[]): string[] {
  const texts: string[] = [];
  parts.forEach((part: ViewPart) => (part.type === 'text' ? texts.push(part.text) : 0));
  return texts;
}

/** What identifies a part. A tool's result does not, since the service may replace it with a stub. */
export function essenceOf(part: ViewPart): string {
  return part.type === 'toolCall' ? part.id : part.type === 'image' ? pictureId(part) : part.text.trim();
}

/** Equal for two copies of one message. Thinking counts only where there is nothing else: a history may lack it. */
export function printOf(role: string, parts: ViewPart[]): string {
  const said = parts.filter((part: ViewPart) => part.type !== 'thinking');
  return role + (said.length > 0 ? said : parts).map((part: ViewPart) => `\n${part.type} ${essenceOf(part)}`).join('');
}

/** After changing an entry that a transcript holds, call the transcript's `touch`. */
export class Entry {
  key: string;
  readonly role: 'user' | 'assistant';
  /** Ascends through a transcript, with holes. */
  order: number = -Infinity;
  /** The index of its message in the history, `PENDING` or `GONE`. */
  place: number = PENDING;
  /** How much higher the true index may be, since a page can leave messages out. */
  slack: number = 0;
  kind?: 'summary' | 'placeholder';
  /** Two summaries can have the same words. */
  compactionId?: string;
  turnId?: string;
  createdAt?: number;
  ended?: TurnEnd;
  /** The service is known to store it just as it is here, so it need not be downloaded. Unset once it has been. */
  exact: boolean = false;
  delivery?: Delivery;
  error?: TansrError;
  mayDuplicate: boolean = false;
  editable: boolean = false;
  private content: ViewPart[];
  private printed?: string;
  private shown?: ChatRow;

  constructor(key: string, role: 'user' | 'assistant', parts: ViewPart[]) {
    this.key = key;
    this.role = role;
    this.content = parts;
  }

  static restore(saved: SavedRow): Entry {
    const entry = new Entry(saved.key, saved.role, saved.parts);
    entry.order = saved.order;
    entry.place = saved.place;
    entry.slack = saved.slack ?? 0;
    entry.kind = saved.kind;
    entry.compactionId = saved.compactionId;
    entry.turnId = saved.turnId;
    entry.createdAt = saved.createdAt;
    entry.ended = saved.ended;
    entry.exact = saved.exact === true;
    entry.delivery = saved.own === true ? 'accepted' : undefined;
    return entry;
  }

  get parts(): ViewPart[] {
    return this.content;
  }

  set parts(parts: ViewPart[]) {
    this.content = parts;
    this.printed = undefined;
  }

  get print(): string {
    this.printed = this.printed ?? printOf(this.compactionId ?? this.kind ?? this.role, this.content);
    return this.printed;
  }

  /** A message of this device that the service is not known to have. */
  get isUnsent(): boolean {
    return this.delivery !== undefined && this.delivery !== 'accepted';
  }

  /** The same object until something that it shows has changed. */
  row(): ChatRow {
    const old = this.shown;
    if (
      old?.parts === this.content &&
      old.delivery === this.delivery &&
      old.error === this.error &&
      old.ended === this.ended &&
      old.turnId === this.turnId &&
      (old.mayDuplicate === true) === this.mayDuplicate &&
      (old.editable === true) === this.editable
    ) {
      return old;
    }
    const row: ChatRow = { key: this.key, role: this.role, parts: this.content };
    this.shown = row;
    if (this.kind !== undefined) {
      row.kind = this.kind;
    }
    if (this.turnId !== undefined) {
      row.turnId = this.turnId;
    }
    if (this.createdAt !== undefined) {
      row.createdAt = this.createdAt;
    }
    if (this.ended !== undefined) {
      row.ended = this.ended;
    }
    if (this.delivery !== undefined) {
      row.delivery = this.delivery;
    }
    if (this.error !== undefined) {
      row.error = this.error;
    }
    if (this.mayDuplicate) {
      row.mayDuplicate = true;
    }
    if (this.editable) {
      row.editable = true;
    }
    return row;
  }

  saved(): SavedRow {
    return {
      key: this.key,
      role: this.role,
      parts: withoutPictureData(this.content),
      order: this.order,
      place: this.place,
      slack: this.slack || undefined,
      kind: this.kind,
      compactionId: this.compactionId,
      turnId: this.turnId,
      createdAt: this.createdAt,
      ended: this.ended,
      own: this.delivery !== undefined || undefined,
      exact: this.exact || undefined,
    };
  }
}
