// One chat as a page shows it. The page is drawn from the change feed alone, and judged after every change.
import type { AgentChat, ChatChange, ChatRow, ImagePart } from '@tansr/harmony';
import { wordOf } from '../../testkit/src/ohosTest/ets/simulation/Agent';
import { isUnloaded, isUser, type Item, itemsOfRow } from './content';
import { UPDATE_MS } from './deliveries';
import type { Judge } from './judge';

const MAX_PAGES = 200;

export class Screen {
  readonly rows: ChatRow[];
  /** True once `open()` has settled. */
  opened = false;
  #sessionId: string | undefined;
  /** The length of everything that this page has shown. */
  #shown = new Map<string, { name: string; length: number }>();
  #line = '';
  readonly #pictures = new Map<string, string>();
  readonly #items = new WeakMap<ChatRow, Item[]>();
  readonly #leave: () => void;

  constructor(
    readonly chat: AgentChat,
    private readonly judge: Judge,
    private readonly label: string,
    private readonly launch: number,
    misbehave: () => void,
  ) {
    this.rows = [...chat.rows];
    this.#sessionId = chat.state.sessionId;
    this.#look(this.rows);
    this.#leave = chat.subscribe((change) => {
      try {
        this.#draw(change);
      } catch (error) {
        judge.violate(`The page could not be drawn: ${(error as Error).stack}`);
      }
      misbehave();
    });
  }

  get sessionId(): string | undefined {
    return this.#sessionId;
  }

  leave(): void {
    this.#leave();
    this.judge.deliveries.pageLeft();
  }

  open(opening: Promise<void> = this.chat.open()): void {
    this.opened = false;
    void opening
      .catch((error: Error & { code: string }) => this.judge.scene.trace(`${this.label} open: ${error.code}`))
      .then(() => (this.opened = true));
  }

  /** The user has asked for another session. */
  switched(): void {
    this.#sessionId = undefined;
    this.#abandoned = this.chat.state.sessionId;
  }

  #abandoned: string | undefined;

  itemsOf(row: ChatRow): Item[] {
    const items = this.#items.get(row) ?? itemsOfRow(row, this.#pictures);
    if (!isUnloaded(items[0]?.name ?? '')) {
      this.#items.set(row, items);
    }
    return items;
  }

  /** An own message keeps its name while its pictures are not loaded. */
  namesOf(row: ChatRow): string[] {
    return this.itemsOf(row).map(({ name }) => this.judge.deliveries.byKey.get(row.key)?.name ?? name);
  }

  /** By item name, and by `row KEY` for this phone's own messages. */
  contents(): Map<string, { name: string; length: number }> {
    const contents = new Map<string, { name: string; length: number }>();
    const counts = new Map<string, number>();
    for (const row of this.rows) {
      for (const { name, text } of this.itemsOf(row)) {
        const own = this.judge.deliveries.byKey.get(row.key);
        if (own !== undefined) {
          contents.set(`row ${row.key}`, { name: own.name, length: 0 });
        } else if (!isUnloaded(name)) {
          const count = (counts.get(name) ?? 0) + 1;
          counts.set(name, count);
          this.judge.demand(count === 1 || isUser(name), `G1: ${name} is shown twice.`);
          contents.set(count === 1 ? name : `${name} #${count}`, { name, length: text.length });
        }
      }
    }
    return contents;
  }

  /** Loads every older page and every picture, as far as the device can. */
  async scrollUp(): Promise<void> {
    const { clock } = this.judge.scene;
    const extent = (): string => `${this.rows[0]?.key} ${this.rows.length}`;
    for (let pages = 0, before = ''; this.chat.state.hasOlder && before !== extent() && pages < MAX_PAGES; pages++) {
      before = extent();
      await clock.run(
        this.chat
          .loadOlder()
          .catch(() => this.chat.loadOlder())
          .catch(() => {}),
        3600000,
      );
      await clock.advance(100);
    }
    await clock.advance(UPDATE_MS + 1);
    const parts = this.rows.flatMap((row) => row.parts);
    for (const part of parts.filter((any): any is ImagePart => any.type === 'image' && any.data === '')) {
      if (!this.#pictures.has(part.id!)) {
        const loaded = await clock.run(this.chat.loadImage(part).catch(() => undefined));
        void (loaded && this.#pictures.set(part.id!, loaded.data));
      }
    }
    this.#look(this.rows);
  }

  #draw(change: ChatChange): void {
    const { rows, judge } = this;
    change.removed.forEach((index) => rows.splice(index, 1));
    change.added.forEach((index) => rows.splice(index, 0, change.rows[index]));
    change.changed.forEach((index) => rows.splice(index, 1, change.rows[index]));
    const agrees = rows.length === change.rows.length && rows.every((row, index) => row === change.rows[index]);
    judge.demand(agrees, 'The indices of a change do not lead to its rows.');
    judge.demand(new Set(rows.map(({ key }) => key)).size === rows.length, 'Two rows have the same key.');
    const { sessionId } = change.state;
    if (this.#sessionId === undefined && this.#abandoned !== undefined) {
      this.#shown.clear();
      if (sessionId === undefined || sessionId === this.#abandoned) {
        return;
      }
    }
    this.#sessionId ??= sessionId;
    judge.demand(sessionId === this.#sessionId, `G5: the page has moved from ${this.#sessionId} to ${sessionId}.`);
    const isGone = change.state.connection === 'failed' && change.state.failure?.code === 'not_found';
    const waits = rows.some(({ delivery }) => delivery === 'queued');
    judge.demand(!isGone || !waits, 'G16: a message is queued for a session that is gone.');
    this.#look([...change.added, ...change.changed].map((index) => change.rows[index]));
  }

  #look(fresh: ChatRow[]): void {
    const { judge } = this;
    this.#trace();
    for (const row of fresh) {
      for (const { name, text } of this.itemsOf(row)) {
        if (isUser(name)) {
          judge.deliveries.shown(row, name, this.launch, this);
        } else if (text !== '') {
          const words = text.split(' ').map((word, index) => word && wordOf(Number.parseInt(text), index));
          judge.demand(text === words.join(''), `G1: a block reads ${JSON.stringify(text)}.`);
        }
      }
    }
    const contents = this.contents();
    this.#shown.forEach(({ name, length }, id) => judge.stays(contents, id, name, length, 'has left the page'));
    this.#shown = contents;
    judge.saw(this, contents, fresh);
  }

  #trace(): void {
    const { connection, busy, failure, hasOlder } = this.chat.state;
    const rows = this.rows.map((row) => {
      const names = this.itemsOf(row).map(({ name, text }) => (text === '' ? name : `${name}:${text.length}`));
      const marks = [row.kind, row.delivery, row.error?.code, row.ended?.outcome].filter(Boolean);
      return names.join('+') + (marks.length > 0 ? `<${marks.join(' ')}>` : '');
    });
    const state = [connection, failure?.code, busy && 'busy', hasOlder && 'more'].filter(Boolean).join(' ');
    const line = `${this.label} ${state}: ${rows.join(' | ')}`;
    if (line !== this.#line) {
      this.#line = line;
      this.judge.scene.trace(line);
    }
  }
}
