import { base64, bool, doc, type Family, int, is, list, nullable, set, text, union } from '../shape-tools/dsl';

const contract = is('terminal-services-v1');
const session = 'SessionReference';
const operation = 'OperationReference';
const features = set('TerminalFeature', 0, 4);
const position = nullable('Sequence');
const model = text(1, 512);
const binding = { contract, requestId: 'Id', session, executionBinding: nullable('ExecutionBinding') };
const memoryIds = {
  requestId: 'MemoryIdentifier',
  operationId: 'MemoryIdentifier',
  sourceId: 'MemoryIdentifier',
  sourceGeneration: 'Sequence',
  expectedRevision: 'Sequence',
};

const terminal: Family = {
  output: 'library/src/main/ets/sdk2/terminal/TerminalShapes.generated.ets',
  schemas: ['terminal-services-v1'],
  vendorNames: {
    TerminalFeature: 'Feature',
    TerminalLimits: 'Limits',
    TerminalCapabilities: 'CapabilitiesResponse',
    TerminalBindingRequest: 'BindingRequest',
    TerminalBinding: 'BindingResponse',
    ThinkingSetting: 'Thinking',
    OutputChannel: null,
    OutputEncoding: null,
    OutputAuthority: null,
  },
  shapes: {
    SessionContract: doc('The family of a session.', is('sdk1', 'sdk2-offload-v1')),
    SessionReference: doc('A session and its family.', { sessionContract: 'SessionContract', sessionId: 'LegacyId' }),
    OperationReference: doc('An operation and its digest.', { operationId: 'Id', requestDigest: 'Digest' }),
    TerminalFeature: doc(
      'A part of the terminal service.',
      is('execution-stream-v1', 'execution-background-v1', 'memory-lifecycle-v1', 'session-configuration-v1'),
    ),
    FeatureAvailability: doc('The state of one feature. `unconfirmed` is normal, and grants nothing.', {
      feature: 'TerminalFeature',
      supported: bool,
      installed: bool,
      authorization: is('allowed', 'denied', 'unconfirmed'),
      device: is('available', 'unavailable', 'not-required', 'unconfirmed'),
    }),
    TerminalLimits: doc('The caps on a request and on tool output, in bytes.', {
      maxControlBytes: int(1, 262144),
      maxBlockBytes: int(1, 16384),
      maxBatchBytes: int(1, 65536),
      maxPendingBytes: int(1, 2097152),
      maxRetainedBytes: int(1, 8388608),
    }),
    TerminalCapabilities: doc('What the terminal service of a deployment offers.', {
      contract,
      schemaRevision: is('2026-09-26.candidate-7'),
      schemaSha256: 'Digest',
      sessionContracts: set('SessionContract', 1, 2),
      features: list('FeatureAvailability', 4, 4),
      limits: 'TerminalLimits',
    }),
    TerminalBindingRequest: { ...binding, required: features, optional: features },
    OutputAuthority: doc('The one source to show tool output from.', is('session-events', 'tool-output')),
    TerminalBinding: doc('The features that a session has agreed on with the terminal service.', {
      ...binding,
      scope: 'Sdk2Scope',
      accepted: features,
      unavailable: list('FeatureAvailability', 0, 4),
      outputAuthority: 'OutputAuthority',
      limits: 'TerminalLimits',
    }),

    ThinkingSetting: doc('How many tokens the model may think for.', { 'budget?': int(0) }),
    SessionConfiguration: doc('The model and the thinking of a session.', {
      revision: int(0),
      model: nullable(model),
      thinking: nullable('ThinkingSetting'),
    }),
    ConfigurationChanges: doc('What to change; at least one of the two.', {
      'model?': model,
      'thinking?': nullable('ThinkingSetting'),
    }),
    ConfigurationRequest: doc('A change of configuration. It is plain data: keep it, to replay it unchanged.', {
      contract,
      requestId: 'Id',
      session,
      expectedRevision: int(0),
      changes: 'ConfigurationChanges',
    }),
    ConfigurationResponse: { contract, session, configuration: 'SessionConfiguration' },
    ConfigurationCommitResponse: doc('A committed change. A replay gives the configuration that it first made.', {
      contract,
      requestId: 'Id',
      session,
      status: is('changed', 'replayed'),
      configuration: 'SessionConfiguration',
    }),

    MemoryIdentifier: text(1, 256, /^[ -~\u0080-\uffff]*$/),
    MemoryIdentity: doc("Where a user's memory is kept.", {
      kind: is('server-managed', 'client-managed', 'developer-managed'),
      domain: 'MemoryIdentifier',
      sourceId: 'MemoryIdentifier',
      sourceGeneration: 'Sequence',
      applicationScopeId: 'Id',
      endUserId: 'LegacyId',
    }),
    MemoryState: doc("The state of a user's memory, without its text. Unavailable is not empty.", {
      identity: 'MemoryIdentity',
      revision: 'Sequence',
      deletionGeneration: 'Sequence',
      available: bool,
    }),
    MemoryCommand: doc(
      'What to do with memory.',
      union('kind', {
        PinMemory: doc('Keeps a text.', { kind: is('pin'), text: text(1, 4096) }),
        RememberSession: doc('Has the service draw memories from the session.', { kind: is('remember') }),
        ForgetMemory: doc('Deletes a topic, which is a memory file name.', {
          kind: is('forget'),
          topic: 'MemoryIdentifier',
        }),
      }),
    ),
    MemoryCommandRequest: doc('A memory command. It is plain data: keep it, to look it up or replay it unchanged.', {
      contract,
      session,
      ...memoryIds,
      command: 'MemoryCommand',
    }),
    MemoryReceipt: doc('What became of a memory command. `pending` and `unknown` are not failures.', {
      ...memoryIds,
      status: is('pending', 'unknown', 'committed', 'failed'),
      'publishedRevision?': 'Sequence',
      'errorCode?': is('operation_failed', 'commit_unknown'),
      executionComplete: bool,
      durable: bool,
      consumed: bool,
    }),
    MemoryStateResponse: { contract, session, memory: 'MemoryState' },
    MemoryReceiptResponse: { contract, session, receipt: nullable('MemoryReceipt') },

    ExecutionState: { contract, session, execution: 'ExecutionStatus' },
    ExecutorEvent: {
      contract,
      eventId: 'Sequence',
      type: is('operations-available', 'operation-cancelled', 'reconcile-required'),
      executorId: 'Id',
      connectionId: 'Id',
      operation: nullable(operation),
    },

    OutputChannel: doc('Where a piece of tool output was written.', is('stdout', 'stderr')),
    OutputEncoding: doc('Whether tool output is text.', is('utf-8', 'binary')),
    OutputBlock: {
      seq: 'Sequence',
      byteOffset: 'Sequence',
      channel: 'OutputChannel',
      encoding: 'OutputEncoding',
      byteLength: int(1, 16384),
      payloadDigest: 'Digest',
      base64: base64(4, 21848),
    },
    OutputSeal: doc("The end of an operation's output, with the SHA-256 of all of it.", {
      lastSeq: position,
      totalBytes: 'Sequence',
      payloadDigest: 'Digest',
      truncated: bool,
    }),
    OutputBatchRequest: {
      contract,
      session,
      operation,
      executorId: 'Id',
      connectionId: 'Id',
      blocks: list('OutputBlock', 0, 32),
      seal: nullable('OutputSeal'),
    },
    OutputStatus: doc("How much of an operation's output the service has. It says nothing about success.", {
      contract,
      operation,
      state: is('available', 'receiving', 'complete', 'truncated', 'gap', 'unavailable'),
      acceptedThrough: position,
      durableThrough: position,
      retainedFrom: position,
      nextByteOffset: position,
      seal: nullable('OutputSeal'),
    }),
    OutputEvent: union('type', {
      OutputBlockEvent: { contract, type: is('output.block'), operation, block: 'OutputBlock' },
      OutputStatusEvent: { contract, type: is('output.status'), status: 'OutputStatus' },
    }),
    OutputCorrelation: doc('The operation behind a tool call.', {
      contract,
      session,
      toolCallId: 'LegacyId',
      operation,
      outputAuthority: 'OutputAuthority',
    }),
  },
};

export default terminal;
