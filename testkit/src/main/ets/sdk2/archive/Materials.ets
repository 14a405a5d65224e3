import { ArchiveRecord, ArtifactRef, MaterialReceipt, MaterialRequest, MaterialResponseRequest } from '@tansr/harmony';
import { ServiceCall } from '../../extension/Extension';
import { Body } from '../../wire/Body';
import { bytesOfBase64, looksLikeBase64, sha256Hex } from '../../wire/Bytes';
import { fields, JsonFields } from '../../wire/Json';
import { EnvelopeMarks, Reply, StreamFrame } from '../../wire/Reply';
import { Binding, refsOf } from './Binding';
import { canonicalReply, copyOf, Ledger, PROTOCOL, refuseUnless, same, Write } from './Ledger';
import { readBody } from './Transfer';

const SHARED_KEYS = 'bindingId materialRequestId target sourceId sourceGeneration';

class Upload {
  readonly id: string;
  readonly ref: ArtifactRef;
  readonly body: Uint8Array;
  /** The hash of each slot that has arrived, by offset. */
  readonly slots: Map<number, string> = new Map<number, string>();
  receivedBytes: number = 0;

  constructor(id: string, ref: ArtifactRef) {
    this.id = id;
    this.ref = ref;
    this.body = new Uint8Array(ref.bytes);
  }
}

interface Demand {
  binding: Binding;
  records: ArchiveRecord[];
  request: MaterialRequest;
  frame: StreamFrame;
  deadlineMs: number;
  receipt: MaterialReceipt;
  uploads: Map<string, Upload>;
}

/** The service's requests for archived records, and the uploads that answer them. */
export class Materials {
  private readonly ledger: Ledger;
  private readonly demands: Map<string, Demand> = new Map<string, Demand>();

  constructor(ledger: Ledger) {
    this.ledger = ledger;
  }

  ask(binding: Binding, records: ArchiveRecord[]): string {
    const limits = this.ledger.limits;
    const id = this.ledger.host.newId('mat');
    const wanted = records.map((record: ArchiveRecord) =>
      fields({
        'recordId': record.recordId,
        'digest': record.recordDigest,
        'payload': record.payload,
        'attachments': record.attachments,
      }),
    );
    const request = fields({
      'protocol': PROTOCOL,
      'bindingId': binding.id,
      'materialRequestId': id,
      'target': binding.target,
      'sourceId': binding.identity.sourceId,
      'sourceGeneration': binding.identity.sourceGeneration,
      'requestedRecords': wanted,
      'purpose': 'context-recall',
      'maxBytes': limits.materialBytes,
      'remainingTtlMs': limits.materialDeadlineMs,
      'chunkBytes': limits.materialChunkBytes,
    }) as Object as MaterialRequest;
    this.demands.set(id, {
      binding: binding,
      records: records,
      request: request,
      frame: binding.emit('material.request', request),
      deadlineMs: this.ledger.host.clock.nowMs() + limits.materialDeadlineMs,
      receipt: {
        protocol: PROTOCOL,
        bindingId: binding.id,
        materialRequestId: id,
        state: 'pending',
        revision: '0',
        acceptedRecordIds: [],
      },
      uploads: new Map<string, Upload>(),
    });
    return id;
  }

  receiptOf(id: string): MaterialReceipt | undefined {
    const demand = this.demands.get(id);
    return demand === undefined ? undefined : this.aged(demand).receipt;
  }

  openFrames(binding: Binding): StreamFrame[] {
    return this.inState(binding, 'pending').map((demand: Demand) => demand.frame);
  }

  /** A later turn uses what was received. */
  consume(binding: Binding): void {
    for (const demand of this.inState(binding, 'received')) {
      demand.receipt.state = 'core-consumed';
      this.announce(demand, { terminalStatus: 'completed', materialConsumed: demand.request.materialRequestId });
    }
  }

  cancel(binding: Binding): void {
    this.inState(binding, 'pending').forEach((demand: Demand) => this.reject(demand, 'binding_closed'));
  }

  status(call: ServiceCall, binding: Binding): Reply {
    return canonicalReply(this.named(binding, call.params[1]).receipt);
  }

  uploadStatus(call: ServiceCall, binding: Binding): Reply {
    const demand = this.pending(this.named(binding, call.params[1]));
    const upload = demand.uploads.get(call.params[2]);
    refuseUnless(upload !== undefined, 'source_unavailable');
    return this.uploadReply(demand, upload!);
  }

  uploadChunk(call: ServiceCall, binding: Binding): Reply {
    const chunk = new Body(
      readBody<JsonFields>(call, this.ledger, `${SHARED_KEYS} artifactId offset bytes chunkSha256 base64`),
    );
    const demand = this.pending(this.named(binding, call.params[1]));
    this.demandEcho(call, demand);
    const id = chunk.text('artifactId');
    const ref = demand.records.flatMap(refsOf).find((each: ArtifactRef) => each.artifactId === id);
    refuseUnless(
      id === call.params[2] && ref !== undefined && looksLikeBase64(chunk.text('base64')),
      'invalid_request',
    );
    const offset = chunk.optionalInteger('offset', 0, ref!.bytes - 1)!;
    const bytes = bytesOfBase64(chunk.text('base64'));
    const hash = sha256Hex(bytes);
    const slot = demand.request.chunkBytes;
    const fills = offset % slot === 0 && bytes.length === Math.min(slot, ref!.bytes - offset);
    refuseUnless(fills && chunk.raw['bytes'] === bytes.length && chunk.raw['chunkSha256'] === hash, 'invalid_request');
    const upload = demand.uploads.get(id) ?? new Upload(this.ledger.host.newId('up'), ref!);
    refuseUnless((upload.slots.get(offset) ?? hash) === hash, 'request_id_conflict');
    const receivedBytes = upload.receivedBytes + (upload.slots.has(offset) ? 0 : bytes.length);
    upload.body.set(bytes, offset);
    refuseUnless(receivedBytes < upload.ref.bytes || sha256Hex(upload.body) === upload.ref.sha256, 'material_rejected');
    upload.receivedBytes = receivedBytes;
    upload.slots.set(offset, hash);
    demand.uploads.set(id, upload);
    return this.uploadReply(demand, upload);
  }

  submit(call: ServiceCall, binding: Binding): Reply {
    const response = readBody<MaterialResponseRequest>(call, this.ledger, `request ${SHARED_KEYS} results`);
    const write: Write = {
      endUserId: call.endUserId,
      resource: binding.id,
      operation: 'material-response',
      request: response.request,
      body: response,
    };
    const earlier = this.ledger.replayOf(write);
    if (earlier !== undefined) {
      return canonicalReply(earlier.answer, 202);
    }
    const demand = this.pending(this.named(binding, response.materialRequestId));
    this.demandEcho(call, demand);
    const uploadOf = (ref: ArtifactRef): JsonFields => {
      const upload = demand.uploads.get(ref.artifactId);
      refuseUnless(upload?.receivedBytes === ref.bytes, 'material_rejected');
      return { 'uploadId': upload!.id };
    };
    const expected = demand.records.map((record: ArchiveRecord) =>
      fields({
        'recordId': record.recordId,
        'digest': record.recordDigest,
        'payload': uploadOf(record.payload),
        'attachments': record.attachments.map(uploadOf),
      }),
    );
    refuseUnless(same(response.results, expected), 'material_rejected');
    demand.receipt.state = 'received';
    // The order is not published, so it is not that of the request.
    demand.receipt.acceptedRecordIds = demand.records.map((record: ArchiveRecord) => record.recordId).reverse();
    this.announce(demand, { terminalStatus: 'accepted' });
    const answer = copyOf(demand.receipt);
    return canonicalReply(this.ledger.admit(write, binding.id, 1, response.materialRequestId, answer).answer, 202);
  }

  private inState(binding: Binding, state: string): Demand[] {
    const all = Array.from(this.demands.values());
    return all.filter((demand: Demand) => demand.binding === binding && this.aged(demand).receipt.state === state);
  }

  /** Expiry is noticed when someone looks, so an idle service holds no timer. */
  private aged(demand: Demand): Demand {
    if (demand.receipt.state === 'pending' && this.ledger.host.clock.nowMs() >= demand.deadlineMs) {
      this.reject(demand, 'request_expired');
    }
    return demand;
  }

  private reject(demand: Demand, reason: 'request_expired' | 'binding_closed'): void {
    demand.receipt.state = 'rejected';
    demand.receipt.reason = reason;
    this.announce(demand, { terminalStatus: 'aborted' });
  }

  private announce(demand: Demand, marks: EnvelopeMarks): void {
    demand.receipt.revision = `${Number(demand.receipt.revision) + 1}`;
    demand.binding.emit('material.status', demand.receipt, marks);
  }

  private named(binding: Binding, id: string): Demand {
    const demand = this.demands.get(id);
    refuseUnless(demand?.binding === binding, 'request_expired');
    return this.aged(demand!);
  }

  private pending(demand: Demand): Demand {
    refuseUnless(demand.receipt.state === 'pending', demand.receipt.reason ?? 'request_id_conflict');
    return demand;
  }

  private demandEcho(call: ServiceCall, demand: Demand): void {
    const request = demand.request as Object as JsonFields;
    refuseUnless(
      SHARED_KEYS.split(' ').every((key: string) => same(call.json[key], request[key])),
      'stale_generation',
    );
  }

  private uploadReply(demand: Demand, upload: Upload): Reply {
    const status: JsonFields = {
      'protocol': PROTOCOL,
      'bindingId': demand.binding.id,
      'materialRequestId': demand.request.materialRequestId,
      'uploadId': upload.id,
      'artifact': upload.ref,
      'state': upload.receivedBytes === upload.ref.bytes ? 'committed' : 'receiving',
      'chunkBytes': demand.request.chunkBytes,
      'receivedOffsets': Array.from(upload.slots.keys()).sort((a: number, b: number) => a - b),
      'receivedBytes': upload.receivedBytes,
      'remainingTtlMs': Math.ceil(demand.deadlineMs - this.ledger.host.clock.nowMs()),
    };
    return canonicalReply(status);
  }
}
