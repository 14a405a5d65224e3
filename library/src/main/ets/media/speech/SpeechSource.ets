import { CancelToken } from '../../base/CancelToken';
import { TansrError } from '../../base/TansrError';
import { MediaModel } from '../../session/client/MetaTypes';
import { SpeechResult } from '../../session/client/ResultTypes';
import { TansrAgentClient } from '../../session/client/TansrAgentClient';
import { mediaAvailability } from '../Catalogue';

/** Where a `SpeechPlan` gets its sound. `sessionSpeech` makes the usual one. */
export interface SpeechSource {
  /** The model as it is authorised right now. It is asked before each paid request; reject if there is none. */
  model: (cancel?: CancelToken) => Promise<MediaModel>;
  /** Makes one paid request. Unless its error has the outcome `not_sent` or `refused`, the segment is `uncertain`. */
  synthesize: (text: string, model: MediaModel, cancel?: CancelToken) => Promise<SpeechResult>;
}

/** How a session's speech should sound. By default, the catalogue's first model with its own voice and format. */
export interface SessionSpeechOptions {
  model?: string;
  voice?: string;
  format?: 'wav' | 'mp3';
  speed?: number;
}

/** Speech from a session: the cap from its metadata, the sound from `audioSpeech`. */
export function sessionSpeech(
  client: TansrAgentClient,
  sessionId: string,
  options?: SessionSpeechOptions,
): SpeechSource {
  return {
    model: async (cancel?: CancelToken): Promise<MediaModel> => {
      const found = mediaAvailability((await client.meta(sessionId, cancel)).media, 'textToSpeech', options?.model);
      if (found.model === undefined) {
        const message = `The session offers no speech (${found.state}). Check the app's textToSpeech settings.`;
        throw new TansrError('speech_unavailable', message, 'not_sent');
      }
      return found.model;
    },
    synthesize: (text: string, model: MediaModel, cancel?: CancelToken): Promise<SpeechResult> =>
      client.audioSpeech(sessionId, text, model.model, options?.voice, cancel, options?.format, {
        speed: options?.speed,
      }),
  };
}
