import { AgentChat, ChatChange } from '@tansr/harmony';
import { Composer, Drafts } from '../chat/Composer';
import { Conversation } from '../chat/Conversation';
import { Requests } from '../chat/Requests';
import { Backend } from '../connection/Backend';
import { Sessions } from '../connection/Sessions';
import { Archiving } from '../details/Archiving';
import { Details } from '../details/Details';
import { Device } from '../device/Device';
import { Dictation } from '../media/Dictation';
import { Gallery } from '../media/Gallery';
import { Movie } from '../media/Movie';
import { ReadAloud } from '../media/ReadAloud';
import { Sound } from '../media/Sound';
import { OrderBook } from '../tools/OrderBook';

export enum Area {
  Chat,
  Connection,
  Details,
  Media,
  Tools,
}

/** All that belongs to one signed-in user. Signing out drops it, so the next user can find nothing. */
export class Workspace {
  readonly backend: Backend;
  readonly orders: OrderBook = new OrderBook();
  readonly chat: AgentChat;
  readonly gallery: Gallery;
  readonly conversation: Conversation;
  readonly composer: Composer;
  readonly requests: Requests;
  readonly sessions: Sessions;
  readonly details: Details;
  readonly archiving: Archiving;
  readonly dictation: Dictation;
  readonly sound: Sound;
  readonly readAloud: ReadAloud;
  readonly movie: Movie = new Movie();
  private readonly device: Device;
  private area: Area = Area.Chat;

  constructor(backend: Backend, device: Device, drafts: Drafts) {
    this.backend = backend;
    this.device = device;
    this.chat = new AgentChat({
      baseUrl: backend.baseUrl,
      transport: backend.transport,
      auth: backend.auth,
      store: backend.store,
      clock: backend.clock,
      tools: this.orders.tools(),
    });
    this.gallery = new Gallery(backend.transport, device.files);
    this.conversation = new Conversation(this.chat, this.gallery);
    this.composer = new Composer(this.chat, device, drafts);
    this.requests = new Requests(this.chat);
    this.sessions = new Sessions(this.chat);
    this.details = new Details(this.chat);
    this.archiving = new Archiving(this.chat, backend, device);
    this.dictation = new Dictation(this.chat, device.microphone, this.composer);
    this.sound = new Sound(device.speaker);
    this.readAloud = new ReadAloud(this.chat, this.gallery, this.sound);
    this.chat.onChange = (change: ChatChange) => this.apply(change);
    this.chat.onError = (error: Error) => this.conversation.fault.report(error);
    this.details.onMeta = () => this.readAloud.useCatalogue(this.details.meta?.media);
  }

  /** An area reads its facts afresh each time that it is shown. */
  show(area: Area): void {
    if (area !== Area.Chat) {
      this.dictation.cancel();
    }
    if (area !== Area.Media) {
      this.movie.pause();
    }
    this.area = area;
    this.refresh();
  }

  send(): void {
    this.dictation.cancel();
    this.conversation.beginTurn();
    this.composer.send();
  }

  /** A draft stays with its session, unless that one is gone. */
  newChat(): void {
    if (this.conversation.remedy === 'new_chat') {
      this.composer.detach();
    }
    this.conversation.startNew();
  }

  /** The chat disconnects by itself. What is left is whatever records, plays or archives. */
  leaveForeground(): void {
    this.dictation.cancel();
    this.readAloud.suspend();
    this.sound.pause();
    this.movie.pause();
    this.archiving.pause();
  }

  enterForeground(): void {
    this.archiving.resume();
  }

  end(): void {
    this.leaveSession();
    this.composer.end();
    this.sessions.loading.cancel();
    this.chat.signOut();
    this.backend.release();
  }

  private apply(change: ChatChange): void {
    const before = this.conversation;
    const state = change.state;
    const switched = state.sessionId !== before.sessionId;
    const outdated = switched || state.busy !== before.busy || state.connection !== before.connection;
    if (switched) {
      this.leaveSession();
      this.composer.moveTo(state.sessionId);
      this.archiving.enter(state.sessionId);
    }
    this.conversation.apply(change);
    this.requests.apply(state);
    if (outdated) {
      this.refresh();
    }
  }

  private refresh(): void {
    if (this.area === Area.Connection) {
      this.sessions.refresh();
    } else if (this.area === Area.Details || this.area === Area.Media) {
      this.details.refresh();
    }
  }

  private leaveSession(): void {
    this.dictation.cancel();
    this.readAloud.clear();
    this.sound.stop();
    this.movie.close();
    this.details.clear();
    this.archiving.leave();
    this.gallery.clear();
    this.device.files.clear();
  }
}
