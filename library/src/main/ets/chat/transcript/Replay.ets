// A stream that starts again brings some of what is shown a second time: all of a turn, or only its later part.
import { ViewPart } from '../../view/ViewTypes';
import { Entry } from './Entry';
import { isCall } from './kinds';
import { continues, unionOf } from './parts';

/** A row that has more than the stream has brought for it so far. */
interface Lead {
  shown: ViewPart[];
  streamed?: ViewPart[];
}

export class Replay {
  /** The rows that the stream may bring again, in order. */
  private expected: Entry[];
  private missed: Entry[] = [];
  private readonly leads: Map<Entry, Lead> = new Map<Entry, Lead>();

  constructor(expected: Entry[]) {
    this.expected = expected;
  }

  /** The parts, less a last text that may yet turn out to be one that is shown. */
  withoutRepeat(parts: ViewPart[]): ViewPart[] {
    const last: ViewPart | undefined = parts[parts.length - 1];
    const isLonger = (shown: ViewPart): boolean => continues(shown, last as ViewPart) && !continues(last, shown);
    return last !== undefined && this.expected.some((row: Entry) => row.parts.some(isLonger))
      ? parts.slice(0, -1)
      : parts;
  }

  /** The first expected row that these parts bring again. It is expected no longer. */
  takeRowOf(parts: ViewPart[]): Entry | undefined {
    const isBrought = (shown: ViewPart): boolean => parts.some((part: ViewPart) => continues(part, shown));
    // Several messages can begin with the same words, but no two have the same call.
    const fits = (row: Entry): boolean =>
      row.parts
        .filter((shown: ViewPart) => isCall(shown) || !parts.some(isCall) || !row.parts.some(isCall))
        .some(isBrought);
    const found = this.expected.find(fits);
    this.expected = found === undefined ? this.expected : this.expected.filter((row: Entry) => row !== found);
    return found;
  }

  /** The stream has passed all that it had shown before. */
  finish(): void {
    this.missed = this.missed.concat(this.expected);
    this.expected = [];
  }

  /** The stream must not take these parts from the row. */
  keep(row: Entry, shown: ViewPart[]): void {
    this.leads.set(row, { shown });
  }

  /** What a row shows, given what the stream has brought for it. */
  partsFor(row: Entry, streamed: ViewPart[]): ViewPart[] {
    const lead = this.leads.get(row);
    if (lead === undefined) {
      return streamed;
    }
    lead.streamed = streamed;
    const parts = unionOf(lead.shown, streamed);
    if (parts === streamed) {
      this.leads.delete(row);
    }
    return parts;
  }

  /** For a turn that came again whole, and so has withdrawn whatever it did not bring. */
  forEachWithdrawn(visit: (row: Entry, left: ViewPart[]) => void): void {
    this.missed.concat(this.expected).forEach((row: Entry) => visit(row, []));
    this.leads.forEach((lead: Lead, row: Entry) => visit(row, lead.streamed ?? row.parts));
  }
}
