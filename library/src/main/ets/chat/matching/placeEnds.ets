// A turn's end stands on its last row. Rows move, arrive and fail later, so that is made true again after each history.
import { TurnEnd } from '../ChatTypes';
import { Entry } from '../transcript/Entry';

/** A message that joined a turn may yet prove unread, so until a history holds it, it carries the end only if alone. */
export function lastRowOf(rows: Entry[]): Entry | undefined {
  const isFirm = (entry: Entry): boolean => entry.role === 'assistant' || entry.place >= 0;
  const firm = rows.filter(isFirm);
  return firm.length > 0 ? firm[firm.length - 1] : rows[0];
}

/** The ends that these entries carry, by turn. */
export function endsOf(entries: Entry[]): Map<string, TurnEnd> {
  const ends = new Map<string, TurnEnd>();
  for (const entry of entries) {
    if (entry.turnId !== undefined && entry.ended !== undefined) {
      ends.set(entry.turnId, entry.ended);
    }
  }
  return ends;
}

/** Gives the entries that it has changed. */
export function placeEnds(entries: Entry[], ends: Map<string, TurnEnd>): Entry[] {
  const turns = new Map<string, Entry[]>();
  for (const entry of entries) {
    if (entry.turnId !== undefined && ends.has(entry.turnId)) {
      const rows = turns.get(entry.turnId) ?? [];
      rows.push(entry);
      turns.set(entry.turnId, rows);
    }
  }
  const changed: Entry[] = [];
  turns.forEach((rows: Entry[], turnId: string) => {
    const last = lastRowOf(rows);
    for (const entry of rows) {
      const ended = entry === last ? ends.get(turnId) : undefined;
      if (entry.ended !== ended) {
        entry.ended = ended;
        changed.push(entry);
      }
    }
  });
  return changed;
}
