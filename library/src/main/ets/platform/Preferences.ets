import { common } from '@kit.AbilityKit';
import { preferences } from '@kit.ArkData';
import { fileIo } from '@kit.CoreFileKit';
import { TansrError } from '../base/TansrError';
import { TaskQueue } from '../base/TaskQueue';
import { isWellFormed } from './Text';

// After a failed flush the kit writes nothing until a value changes, so this one changes with every write.
const WRITES = 'tansr_writes';
// The file is XML, and one character that XML forbids makes all of it unreadable.
const ESCAPED = '\uFDD0';
const NOT_XML = new RegExp('[^\\t\\n\\x20-\\uFDCF\\uFDD1-\\uFFFD]');

function toXml(text: string): string {
  if (!NOT_XML.test(text) && isWellFormed(text)) {
    return text;
  }
  return ESCAPED + JSON.stringify(text).replaceAll('\uFFFE', '\\ufffe').replaceAll('\uFFFF', '\\uffff');
}

function fromXml(text: string): string {
  return text.startsWith(ESCAPED) ? (JSON.parse(text.slice(1)) as string) : text;
}

/** Strings in one preferences file, which all the modules of an app share. */
export class PreferencesFile {
  private static readonly all: Map<string, PreferencesFile> = new Map<string, PreferencesFile>();
  private readonly context: common.Context;
  private readonly name: string;
  /** Where the system moves a file that it cannot read, before it starts an empty one. */
  private readonly setAside: string;
  // A third overlapping flush would resolve before anything is written.
  private readonly queue: TaskQueue = new TaskQueue();

  private constructor(context: common.Context, name: string) {
    this.context = context;
    this.name = name;
    this.setAside = `${context.preferencesDir}/${name}.broken`;
  }

  /** The same object for the same file. */
  static of(context: common.Context, name: string): PreferencesFile {
    const fresh = new PreferencesFile(context.getApplicationContext(), name);
    const file = PreferencesFile.all.get(fresh.setAside) ?? fresh;
    PreferencesFile.all.set(fresh.setAside, file);
    return file;
  }

  read(key: string): Promise<string | undefined> {
    return this.queue.run(() => this.find(key));
  }

  /** @throws The system's own error. */
  private open(): Promise<preferences.Preferences> {
    return preferences.getPreferences(this.context, this.name);
  }

  /** @throws The system's own error, or `store_damaged`. */
  private async find(key: string): Promise<string | undefined> {
    const file = await this.open();
    if (file.hasSync(toXml(key))) {
      return fromXml(file.getSync(toXml(key), '') as string);
    }
    if (!file.hasSync(WRITES) && (await fileIo.access(this.setAside))) {
      throw new TansrError('store_damaged', 'The saved chats cannot be read. Call newSession() to start another.');
    }
    return undefined;
  }

  /** @throws The system's own error. */
  async keys(): Promise<string[]> {
    const file = await this.open();
    return Object.keys(file.getAllSync()).map(fromXml);
  }

  /** Resolves once the change is on disk. `undefined` removes the key. After a failure the old value stands. */
  write(key: string, value: string | undefined): Promise<void> {
    return this.queue.run(() => this.change(toXml(key), value === undefined ? undefined : toXml(value)));
  }

  /** @throws The system's own error. */
  async removeDamagedCopy(): Promise<void> {
    if (await fileIo.access(this.setAside)) {
      await fileIo.unlink(this.setAside);
    }
  }

  /** @throws The system's own error. */
  private async change(key: string, value: string | undefined): Promise<void> {
    const file = await this.open();
    const before = file.hasSync(key) ? (file.getSync(key, '') as string) : undefined;
    const set = (text: string | undefined): void =>
      text === undefined ? file.deleteSync(key) : file.putSync(key, text);
    set(value);
    file.putSync(WRITES, (file.getSync(WRITES, 0) as number) + 1);
    try {
      await file.flush();
    } catch (thrown) {
      set(before);
      throw thrown as Error;
    }
  }
}
