import { ArchiveProgress, CancelToken, ChatStore, ImageBlock, Sdk2Client } from '@tansr/harmony';

/** Downloaded and synthesised media, kept where the system's players can open it. */
export interface MediaFiles {
  /** Resolves to the new file's path. */
  save: (bytes: Uint8Array, extension: string) => Promise<string>;
  /** What `Image` and `Video` take for a path. */
  uriOf: (path: string) => string;
  /** Deletes every file saved so far. */
  clear: () => void;
}

export interface Microphone {
  /** Asks the user unless they have already decided. */
  allowed: () => Promise<boolean>;
  /** Records M4A until `finish` fires or `maxSeconds` pass. No file and no recorder outlives the promise. */
  record: (maxSeconds: number, finish: CancelToken, onStart: () => void) => Promise<Uint8Array>;
}

/** What the player itself reports. The system may pause it too, as for a phone call. */
export interface SpeakerListener {
  onPlaying: (playing: boolean) => void;
  onProgress: (fraction: number) => void;
}

export interface Speaker {
  /** Resolves when the sound has ended or `stop` has fired. */
  play: (path: string, stop: CancelToken, listener: SpeakerListener) => Promise<void>;
  pause: () => void;
  resume: () => void;
}

/** The archiving of one session. */
export interface Keeper {
  start: () => void;
  stop: () => void;
  close: () => Promise<void>;
}

/** Everything that the view models need from the system, so that tests can hand them fakes. */
export interface Device {
  store: ChatStore;
  files: MediaFiles;
  microphone: Microphone;
  speaker: Speaker;
  /** Undefined if the user picked nothing. */
  pickPhoto: () => Promise<ImageBlock | undefined>;
  /** Starts at once, into the device's encrypted database. */
  keepArchived: (client: Sdk2Client, sessionId: string, onProgress: (progress: ArchiveProgress) => void) => Keeper;
}
