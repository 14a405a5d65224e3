import { businessError, strict } from '../../host/kits/strict';

/** Reports nothing, as on a device where the app may not watch the network. */
export const connection = strict('connection', {
  createNetConnection: () => ({
    on: () => {},
    register: (done: (error: Error) => void) => done(businessError(201, 'Permission denied.')),
  }),
});
