import { MediaHost } from '../media/MediaHost';
import { SessionStore } from '../sessions/SessionStore';
import { Turns } from '../sessions/Turns';
import { World } from '../settings/World';
import { JsonFields } from '../wire/Json';
import { Reply } from '../wire/Reply';
import { Challenges } from './Challenges';

/** What the session family's operations work with. */
export interface Backend {
  world: World;
  store: SessionStore;
  turns: Turns;
  media: MediaHost;
  challenges: Challenges;
}

/** A JSON answer. Under `unknownExtras` it has a key that no client knows. */
export function answer(backend: Backend, status: number, body: JsonFields): Reply {
  body['futureKey'] = backend.world.switches.unknownExtras ? ['from a later revision'] : undefined;
  return Reply.json(status, body);
}
