// What a chat does beside streaming one answer: thinking, tool output, many turns, rebuilds and speech plans.
import { AgentChat, hideSignedUrls, SessionView, SpeechPlan, SpeechSegment, ThinkingPart } from '@tansr/harmony';
import { BenchCase, BenchInput, BenchRun, mustEqual } from './BenchCase';
import { chunksOf, PACKET_BYTES, ReplayService, utf8 } from './ReplayService';
import { chatOn, USUAL_DELTAS, viewOn } from './StreamCases';
import { FrameWriter, plainHistory, tokens } from './Transcripts';

const UPDATE_GAP_MS = 100;
const MAX_SPEECH_CHARS = 16000;

/** Plays frames to a view, whose state is read after each chunk. */
async function played(frames: string[], check: (view: SessionView) => void): Promise<BenchRun> {
  const chunks = chunksOf(utf8(frames.join('')), PACKET_BYTES);
  const service = new ReplayService();
  const view = new SessionView();
  const session = await viewOn(service, view);
  let status = '';
  return {
    run: async (pause: () => void): Promise<void> => {
      for (const chunk of chunks) {
        service.push(chunk);
        status = view.state.status;
        pause();
      }
    },
    check: async (): Promise<void> => {
      session.stop();
      mustEqual('running', status !== 'idle', true);
      check(view);
    },
  };
}

function thinking(input: BenchInput): Promise<BenchRun> {
  const writer = new FrameWriter(input.random);
  const deltas = tokens(input.size, input.random);
  const opening = [
    writer.frame('turn.started'),
    writer.frame('msg.block.start', ['"index":0', '"blockType":"thinking"']),
  ];
  const frames = deltas.map((text) =>
    writer.frame('msg.thinking.delta', ['"index":0', `"text":${JSON.stringify(text)}`]),
  );
  return played(opening.concat(frames), (view: SessionView) =>
    mustEqual('text', (view.state.messages[0].parts[0] as ThinkingPart).text, deltas.join('')),
  );
}

function toolOutput(input: BenchInput): Promise<BenchRun> {
  const writer = new FrameWriter(input.random);
  const call = '"toolCallId":"call-1"';
  const lines = new Array<string>(input.size).fill('').map(() => `${input.random.text(40)}\n`);
  const opening = ['turn.started', 'tool.proposed', 'tool.started'].map((type) =>
    writer.frame(type, [call, '"name":"Shell"']),
  );
  const frames = lines.map((line: string) =>
    writer.frame('tool.output.delta', [call, `"chunk":${JSON.stringify(line)}`]),
  );
  return played(opening.concat(frames), (view: SessionView) =>
    mustEqual('tail', view.state.activeTools[0].outputTail.slice(-3999), lines.join('').slice(-3999)),
  );
}

function rowsCheck(chat: AgentChat, rows: number): () => Promise<void> {
  return async (): Promise<void> => {
    mustEqual('number of rows', chat.rows.length, rows);
    mustEqual('undelivered rows', chat.rows.filter((row) => row.error !== undefined).length, 0);
    chat.dispose();
  };
}

async function shortTurns(input: BenchInput): Promise<BenchRun> {
  const writer = new FrameWriter(input.random);
  const turns = new Array<number>(input.size).fill(0).map(() => utf8(writer.turn(tokens(10, input.random))));
  const prompts = turns.map(() => `${input.random.text(20)}?`);
  const service = new ReplayService();
  const chat = await chatOn(service);
  return {
    run: async (pause: () => void): Promise<void> => {
      for (let turn = 0; turn < turns.length; turn++) {
        await chat.send(prompts[turn]);
        service.push(turns[turn]);
        service.tick(UPDATE_GAP_MS);
        await Promise.resolve();
        pause();
      }
    },
    check: rowsCheck(chat, 2 * input.size),
  };
}

async function rebuild(input: BenchInput): Promise<BenchRun> {
  const service = new ReplayService(plainHistory(input.size, input.random));
  const chat = await chatOn(service);
  return {
    run: async (pause: () => void): Promise<void> => {
      service.pause = pause;
      chat.reload();
      await service.until(() => service.streams === 2);
      service.tick(UPDATE_GAP_MS);
    },
    check: rowsCheck(chat, input.size),
  };
}

async function speechPlan(input: BenchInput): Promise<BenchRun> {
  const text = input.random.text(Math.min(input.size, MAX_SPEECH_CHARS)).trim();
  let segments: SpeechSegment[] = [];
  return {
    run: async (): Promise<void> => {
      const prepared = SpeechPlan.prepare(text, { maxChars: 2000 }, { allowSegmentation: true });
      segments = prepared.status === 'ready' ? prepared.plan.segments : [];
    },
    check: async (): Promise<void> => mustEqual('text', segments.map((segment) => segment.text).join(''), text),
  };
}

async function signedUrls(input: BenchInput): Promise<BenchRun> {
  const pieces = new Array<string>(Math.ceil(input.size / 500)).fill('').map(() => input.random.text(400));
  const text = pieces.join(' https://cdn.example.com/a.png?Expires=1767225600&Signature=c2lnbmF0dXJl%3D ');
  let visible = '';
  return {
    run: async (): Promise<void> => {
      visible = hideSignedUrls(text);
    },
    check: async (): Promise<void> => mustEqual('text', visible, pieces.join(' [link] ')),
  };
}

const cases: BenchCase[] = [
  { name: 'chat/thinking', unit: 'deltas', size: USUAL_DELTAS, prepare: thinking },
  { name: 'chat/tool-output', unit: 'lines', size: 10000, prepare: toolOutput },
  { name: 'chat/short-turns', unit: 'turns', size: 200, prepare: shortTurns },
  { name: 'chat/rebuild', unit: 'messages', size: 2000, prepare: rebuild },
  { name: 'chat/signed-urls', unit: 'characters', size: 200000, prepare: signedUrls },
  { name: 'speech/plan', unit: 'characters', size: 1600, prepare: speechPlan },
];
export default cases;
