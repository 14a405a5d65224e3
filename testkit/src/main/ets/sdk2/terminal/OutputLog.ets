import { Body } from '../../wire/Body';
import { bytesOfBase64, looksLikeBase64, sha256Hex } from '../../wire/Bytes';
import { fields, JsonFields, sortedJson } from '../../wire/Json';
import { EventStream } from '../../wire/Reply';
import { demand, ServiceError } from '../../wire/ServiceError';
import { HostedOperation } from '../execution/ExecutionState';
import { CONTRACT, TerminalSettings } from './TerminalWire';

const BLOCK_KEYS = ['seq', 'byteOffset', 'channel', 'encoding', 'byteLength', 'payloadDigest', 'base64'];

function refuseUnless(holds: boolean, code: string, message: string): void {
  if (!holds) {
    throw new ServiceError(code, message);
  }
}

export function operationReference(operation: HostedOperation): JsonFields {
  return { 'operationId': operation.operationId, 'requestDigest': operation.digest };
}

/** One operation's output, and those who follow it. */
export class OutputLog {
  readonly followers: Set<EventStream> = new Set<EventStream>();
  private readonly operation: JsonFields;
  private readonly settings: TerminalSettings;
  private readonly blocks: JsonFields[] = [];
  private readonly payloads: Uint8Array[] = [];
  private totalBytes: number = 0;
  private oldest: number = 0;
  private seal: JsonFields | null = null;

  constructor(operation: HostedOperation, settings: TerminalSettings) {
    this.operation = operationReference(operation);
    this.settings = settings;
  }

  status(): JsonFields {
    const started = this.blocks.length > 0;
    const open = started ? 'receiving' : 'available';
    return {
      'contract': CONTRACT,
      'operation': this.operation,
      'state': this.seal === null ? open : this.seal['truncated'] === true ? 'truncated' : 'complete',
      'acceptedThrough': started ? `${this.blocks.length - 1}` : null,
      'durableThrough': null,
      'retainedFrom': started ? `${this.oldest}` : null,
      'nextByteOffset': `${this.totalBytes}`,
      'seal': this.seal,
    };
  }

  append(batch: Body): void {
    const blocks = batch.objects('blocks', 0, 32);
    const sizes = blocks.map((block: Body) => block.only(BLOCK_KEYS).optionalInteger('byteLength') ?? 0);
    const fits =
      sizes.every((size: number) => size <= this.settings.maxBlockBytes) &&
      sizes.reduce((sum: number, size: number) => sum + size, 0) <= this.settings.maxBatchBytes;
    refuseUnless(fits, 'payload_too_large', 'A block or the batch is over its limit.');
    blocks.forEach((block: Body) => this.add(block));
    if (batch.raw['seal'] !== null) {
      this.close(batch.object('seal'));
    }
  }

  /** Where a follower that has everything up to `afterSeq` begins. */
  startAfter(afterSeq: string | undefined): number {
    const wanted = Number(afterSeq ?? '-1') + 1;
    demand(Number.isInteger(wanted) && wanted >= 0 && wanted <= this.blocks.length, 'afterSeq is not a known block.');
    refuseUnless(wanted >= this.oldest || !this.settings.refuseEvicted, 'output_gap', 'That output was evicted.');
    return Math.max(wanted, this.oldest);
  }

  replay(stream: EventStream, from: number): void {
    this.blocks.slice(from).forEach((block: JsonFields) => this.sendBlock(stream, block));
    this.sendStatus(stream);
  }

  private add(block: Body): void {
    const seq = Number(block.text('seq'));
    demand(looksLikeBase64(block.text('base64')), 'base64 is malformed.');
    const bytes = bytesOfBase64(block.text('base64'));
    block.word('channel', ['stdout', 'stderr']);
    block.word('encoding', ['utf-8', 'binary']);
    const intact = bytes.length === block.raw['byteLength'] && sha256Hex(bytes) === block.raw['payloadDigest'];
    refuseUnless(intact, 'integrity_mismatch', 'A block does not match its digest.');
    if (seq < this.blocks.length) {
      refuseUnless(sortedJson(this.blocks[seq]) === sortedJson(block.raw), 'revision_conflict', 'A block has changed.');
      return;
    }
    refuseUnless(this.seal === null, 'revision_conflict', 'The output is sealed.');
    refuseUnless(seq === this.blocks.length, 'output_gap', 'A block is missing.');
    refuseUnless(block.raw['byteOffset'] === `${this.totalBytes}`, 'integrity_mismatch', 'A block has a wrong offset.');
    this.blocks.push(block.raw);
    this.payloads.push(bytes);
    this.totalBytes += bytes.length;
    while (this.totalBytes - Number(this.blocks[this.oldest]['byteOffset']) > this.settings.maxRetainedBytes) {
      this.oldest++;
    }
    this.followers.forEach((stream: EventStream) => this.sendBlock(stream, block.raw));
  }

  private close(seal: Body): void {
    const whole = new Uint8Array(this.totalBytes);
    this.payloads.forEach((bytes: Uint8Array, seq: number) => whole.set(bytes, Number(this.blocks[seq]['byteOffset'])));
    const expected: JsonFields = {
      'lastSeq': this.status()['acceptedThrough'],
      'totalBytes': `${this.totalBytes}`,
      'payloadDigest': sha256Hex(whole),
      'truncated': seal.optionalFlag('truncated') ?? false,
    };
    refuseUnless(sortedJson(seal.raw) === sortedJson(expected), 'integrity_mismatch', 'The seal is of other output.');
    refuseUnless(
      sortedJson(this.seal ?? expected) === sortedJson(expected),
      'revision_conflict',
      'The seal has changed.',
    );
    this.seal = expected;
    this.followers.forEach((stream: EventStream) => this.sendStatus(stream));
  }

  private sendBlock(stream: EventStream, block: JsonFields): void {
    const event = fields({ 'contract': CONTRACT, 'type': 'output.block', 'operation': this.operation, 'block': block });
    stream.send({ event: 'output.block', data: sortedJson(event), marks: { outputWatermark: block['seq'] as string } });
  }

  private sendStatus(stream: EventStream): void {
    const status = this.status();
    const event = fields({ 'contract': CONTRACT, 'type': 'output.status', 'status': status });
    const terminalStatus = status['state'] === 'complete' ? 'completed' : undefined;
    stream.send({ event: 'output.status', data: sortedJson(event), marks: { terminalStatus } });
    if (this.seal !== null) {
      stream.end();
    }
  }
}
