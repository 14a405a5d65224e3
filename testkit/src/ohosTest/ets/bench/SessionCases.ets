// What a session does besides streaming: tool calls, and one short turn after another.
import { defineTool, jsonReply, SessionView } from '@tansr/harmony';
import { BenchCase, BenchInput, BenchRun, mustEqual } from './BenchCase';
import { ReplayService, utf8 } from './ReplayService';
import { viewOn } from './StreamCases';
import { FrameWriter, tokens } from './Transcripts';

interface Query {
  orderId: string;
}

/** Each call from its frames to its posted reply, all within one turn, where the most has to be remembered. */
async function toolRoundTrips(input: BenchInput): Promise<BenchRun> {
  const writer = new FrameWriter(input.random);
  const opening = utf8(writer.frame('turn.started'));
  const calls = tokens(input.size, input.random).map((token: string, index: number) => {
    const id = `"call-${index}"`;
    const call = ['"name":"orderStatus"', `"args":{"orderId":${JSON.stringify(token)}}`];
    const proposed = writer.frame('tool.proposed', call.concat([`"toolCallId":${id}`]));
    const started = writer.frame('tool.started', [`"toolCallId":${id}`]);
    const request = writer.frame('server.tool.request', call.concat([`"callId":${id}`, '"ttlMs":120000']));
    const completed = writer.frame('tool.completed', [`"toolCallId":${id}`, '"durationMs":3']);
    return [utf8(`${proposed}${started}event: server.tool.request\n${request}`), utf8(completed)];
  });
  const service = new ReplayService();
  const view = new SessionView();
  const session = await viewOn(service, view);
  let runs = 0;
  session.bridges.addTool(
    defineTool<Query>(
      { name: 'orderStatus', description: 'Looks up an order.', parameters: { 'orderId': { type: 'string' } } },
      (query: Query) => jsonReply([query.orderId, `${++runs}`]),
    ),
  );
  return {
    run: async (pause: () => void): Promise<void> => {
      service.push(opening);
      for (const call of calls) {
        const before = service.lastRequest;
        service.push(call[0]);
        await service.until(() => service.lastRequest !== before);
        service.push(call[1]);
        pause();
      }
    },
    check: async (): Promise<void> => {
      session.stop();
      mustEqual('number of runs', runs, input.size);
      mustEqual('last reply', service.lastRequest?.url.endsWith(`/tool-results/call-${input.size - 1}`), true);
      mustEqual('number of open calls', view.state.activeTools.length, 0);
    },
  };
}

/** A message out and a dozen deltas back, again and again, with the state read after each answer. */
async function shortTurns(input: BenchInput): Promise<BenchRun> {
  const writer = new FrameWriter(input.random);
  const prompts = tokens(input.size, input.random).map((token: string) => `Where is ${token}?`);
  const answers = prompts.map(() => utf8(writer.turn(tokens(12, input.random))));
  const service = new ReplayService();
  const view = new SessionView();
  const session = await viewOn(service, view);
  let state = view.state;
  return {
    run: async (pause: () => void): Promise<void> => {
      for (let turn = 0; turn < prompts.length; turn++) {
        view.appendUserMessage(prompts[turn]);
        await session.send(prompts[turn]);
        service.push(answers[turn]);
        state = view.state;
        pause();
      }
    },
    check: async (): Promise<void> => {
      session.stop();
      mustEqual('number of messages', state.messages.length, 2 * input.size);
      mustEqual('status', state.status, 'idle');
    },
  };
}

const cases: BenchCase[] = [
  { name: 'session/tool-round-trips', unit: 'calls', size: 500, prepare: toolRoundTrips },
  { name: 'session/short-turns', unit: 'turns', size: 300, prepare: shortTurns },
];
export default cases;
