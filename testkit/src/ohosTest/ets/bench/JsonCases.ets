import { util } from '@kit.ArkTS';
import { canonicalJson, HistoryMessage, JsonNode, SessionView } from '@tansr/harmony';
import { BenchCase, BenchInput, BenchRun, mustEqual } from './BenchCase';
import { ReplayService, utf8 } from './ReplayService';
import { viewOn } from './StreamCases';
import { MixedHistory } from './Transcripts';

const USUAL_HISTORY_KB = 500;

/** `read` returns how many messages it found, or if `asShown`, how many it shows. */
function history(name: string, asShown: boolean, read: (json: string) => number): BenchCase {
  const prepare = async (input: BenchInput): Promise<BenchRun> => {
    const made = new MixedHistory(input.size * 1000, input.random);
    // As it comes out of a decoder, in one piece.
    const json = util.TextDecoder.create('utf-8').decodeToString(utf8(made.json));
    let count = 0;
    return {
      run: async (): Promise<void> => {
        count = read(json);
      },
      check: async (): Promise<void> => mustEqual('number of messages', count, asShown ? made.shown : made.messages),
    };
  };
  return { name, unit: 'thousand characters', size: USUAL_HISTORY_KB, prepare };
}

function restore(json: string): number {
  const view = new SessionView();
  view.restoreHistory(JsonNode.parse(json).as<HistoryMessage[]>());
  return view.state.messages.length;
}

/** From `start()` to a live session with its history in the view. */
async function start(input: BenchInput): Promise<BenchRun> {
  const made = new MixedHistory(input.size * 1000, input.random);
  const service = new ReplayService(made.json);
  const view = new SessionView();
  return {
    run: async (pause: () => void): Promise<void> => {
      service.pause = pause;
      (await viewOn(service, view)).stop();
    },
    check: async (): Promise<void> => mustEqual('number of messages', view.state.messages.length, made.shown),
  };
}

/** Small values with their keys out of order, like SDK 2.0 requests. `encode` gives their canonical bytes. */
export function canonicalCase(name: string, encode: (value: JsonNode) => Uint8Array): BenchCase {
  const prepare = async (input: BenchInput): Promise<BenchRun> => {
    const values: JsonNode[] = [];
    const expected: string[] = [];
    for (let index = 0; index < input.size; index++) {
      const id = `"requestId":"r-${input.random.below(1000000)}"`;
      const note = `"note":${JSON.stringify(input.random.text(20))}`;
      const size = `"bytes":${input.random.below(100000)}`;
      values.push(JsonNode.parse(`{"v":1,${id},"target":{"seq":"${index}","kind":"tool"},${size},${note}}`));
      expected.push(`{${size},${note},${id},"target":{"kind":"tool","seq":"${index}"},"v":1}`);
    }
    let results: Uint8Array[] = [];
    return {
      run: async (pause: () => void): Promise<void> => {
        results = values.map((value: JsonNode, index: number): Uint8Array => {
          if (index % 100 === 0) {
            pause();
          }
          return encode(value);
        });
      },
      check: async (): Promise<void> => {
        const decoder = util.TextDecoder.create('utf-8');
        mustEqual('bytes', results.map((bytes: Uint8Array) => decoder.decodeToString(bytes)).join(), expected.join());
      },
    };
  };
  return { name, unit: 'values', size: 20000, prepare };
}

const cases: BenchCase[] = [
  history('floor/history', false, (json: string) => (JSON.parse(json) as Object[]).length),
  history('history/parse', false, (json: string) => JsonNode.parse(json).as<Object[]>().length),
  history('history/parse-and-restore', true, restore),
  { name: 'history/start-session', unit: 'thousand characters', size: USUAL_HISTORY_KB, prepare: start },
  canonicalCase('json/canonical', (value: JsonNode) => canonicalJson(value)),
];
export default cases;
