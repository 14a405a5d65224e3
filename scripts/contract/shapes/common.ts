import { doc, type Family, is, sequence, text } from '../shape-tools/dsl';

const common: Family = {
  output: 'library/src/main/ets/sdk2/client/CommonShapes.generated.ets',
  schemas: ['sdk2-ext-v1', 'terminal-services-v1'],
  vendorNames: { Sdk2Scope: 'Scope', Protocol: null },
  shapes: {
    Protocol: is('sdk2-ext-v1'),
    Id: text(1, 128, /^[A-Za-z0-9][A-Za-z0-9._~-]*$/),
    LegacyId: text(1, 512),
    Sequence: sequence,
    Digest: text(64, 64, /^[a-f0-9]*$/),
    Sdk2Scope: doc('Who is signed in, as the service knows them. It is never sent, only compared with replies.', {
      applicationScopeId: 'Id',
      endUserId: 'LegacyId',
      authorizationRevision: doc('A decimal string that changes when the rights of the user do.', 'Sequence'),
    }),
  },
};

export default common;
