// Inputs of the kinds that broke other streaming chat clients. Those that concern only the transport are in test/http.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineTool, type HistoryMessage } from '@tansr/harmony';
import { checkEachTestForLeaks, failsWith, until, untilNothingIsLeft } from '../http/servers';
import { delta, frame, OPENING, scripted } from './scripted';

checkEachTestForLeaks();

const toolRan = (seq: number): string =>
  frame(seq, 'tool.proposed', { toolCallId: 't', name: 'Shell' }) + frame(seq + 1, 'tool.started', { toolCallId: 't' });

test(
  'G1: a character that lies across two chunks stays whole, at every offset and a byte at a time',
  scripted(async (wire) => {
    await wire.start();
    await wire.write(OPENING);
    let seq = 2;
    for (let fromEnd = 1; fromEnd <= 16; fromEnd++) {
      const bytes = Buffer.from(delta(++seq, '早安🙂'));
      await wire.write(bytes.subarray(0, -fromEnd), bytes.subarray(-fromEnd));
    }
    await wire.write(...[...Buffer.from(delta(++seq, '早安🙂'))].map((byte) => Uint8Array.of(byte)));
    assert.equal(wire.app.text, '早安🙂'.repeat(17));
  }),
);

test(
  'G1: a CRLF that is cut in half is one line end',
  scripted(async (wire) => {
    const frames: string[] = [];
    wire.app.session.onFrame = (_name, data) => frames.push(data.stringify());
    await wire.start();
    await wire.write('data: {"a":\r', '\ndata: 1}\r\n\r\n');
    assert.deepEqual(frames, ['{"a":1}']);
  }),
);

test(
  'G1: Unicode separators in a tool result are text, and its output is never cut inside an emoji',
  scripted(async (wire) => {
    const content = 'a\u2028b\u2029c\u0085d';
    await wire.start();
    await wire.write(
      OPENING,
      toolRan(3),
      frame(5, 'tool.output.delta', { toolCallId: 't', chunk: `🙂${'x'.repeat(3999)}` }),
    );
    assert.equal(wire.app.view.state.activeTools[0].outputTail, 'x'.repeat(3999));
    await wire.write(frame(6, 'tool.completed', { toolCallId: 't', durationMs: 1, content }));
    assert.ok(JSON.stringify(wire.app.view.state).includes(`"resultText":"${content}"`));
  }),
);

test(
  'G11: a frame of 8 MiB, written 1 KiB at a time, arrives whole',
  scripted(async (wire) => {
    const text = '0123456789abcdef'.repeat(512 * 1024);
    const large = delta(3, text);
    await wire.start();
    await wire.write(OPENING);
    for (let at = 0; at < large.length; at += 1024) {
      wire.stream.write(large.slice(at, at + 1024));
    }
    await until(() => wire.app.frames === 3, 'the frame has arrived');
    assert.ok(wire.app.text === text);
  }),
);

test(
  "a portal's 200 page is a contract error: never live, and no other path is tried",
  scripted(async (wire) => {
    wire.onStream = (response) => response.writeHead(200, { 'content-type': 'text/html' }).end('<html>Sign in</html>');
    wire.app.session.start();
    await wire.reach('failed');
    assert.equal(wire.app.session.failure?.code, 'contract_unavailable');
    assert.deepEqual(wire.app.states, ['connecting', 'failed']);
    assert.deepEqual([wire.server.requests.length, wire.clock.pending], [3, 0]);
  }),
);

test(
  'G7: 500 frames that a proxy held for 20 s all arrive; if it holds the headers too, the session retries',
  scripted(async (wire) => {
    const open = wire.onStream;
    wire.onStream = () => (wire.onStream = open);
    wire.app.session.start();
    await until(() => wire.streams.length === 1, 'the stream is asked for');
    await wire.clock.advance(45000);
    await wire.reconnect();
    await wire.clock.advance(20000);
    await wire.write(OPENING + Array.from({ length: 500 }, (_, index) => delta(3 + index, `${index},`)).join(''));
    assert.equal(wire.app.text, Array.from({ length: 500 }, (_, index) => `${index},`).join(''));
    assert.deepEqual(wire.app.states, ['connecting', 'retrying', 'live']);
  }),
);

test(
  'G7: late heartbeats keep a stream for 10 minutes, and a jump of 5 minutes costs one reconnect',
  scripted(async (wire) => {
    await wire.start();
    for (let beat = 0; beat < 40; beat++) {
      await wire.clock.advance(beat % 2 === 0 ? 22500 : 7500);
      await wire.write(': hb\n\n');
    }
    assert.deepEqual(wire.app.states, ['connecting', 'live']);
    wire.phone.sleep(300000);
    await wire.clock.advance(300000);
    await wire.reconnect();
    await until(() => wire.streams[0].destroyed, 'the old stream is closed');
    assert.equal(wire.streams.length, 2);
  }),
);

test(
  'G1 G3: a replay that overlaps the screen is shown once, and its tool call runs once',
  scripted(async (wire) => {
    let runs = 0;
    const request = frame(5, 'server.tool.request', { callId: 'c', name: 'pay', args: {}, ttlMs: 60000 });
    wire.app.session.bridges.addTool(defineTool({ name: 'pay', description: 'Pays.' }, () => `${++runs}`));
    await wire.start();
    await wire.write(OPENING, delta(3, 'A'), delta(4, 'B'), request, delta(6, 'C'));
    await until(() => wire.posts === 1, 'the reply is posted');
    wire.stream.destroy();
    await wire.reconnect();
    await wire.write(delta(4, 'B'), request, delta(6, 'C'), delta(7, 'D'));
    assert.equal(wire.stream.req.headers['last-event-id'], '6');
    assert.deepEqual([wire.app.text, runs], ['ABCD', 1]);
  }),
);

test(
  'G2: hiding and showing the page during a send does not repeat it',
  scripted(async (wire) => {
    wire.onPost = () => undefined;
    await wire.start();
    const sending = failsWith('cancelled', wire.app.session.send('hi'));
    await until(() => wire.posts === 1, 'the message has arrived');
    wire.app.session.stop();
    assert.equal((await sending).outcome, 'unknown');
    await wire.start();
    assert.deepEqual([wire.posts, wire.streams.length, wire.app.histories], [1, 2, 1]);
  }),
);

test(
  'G6: a retry that was pending does not connect after stop()',
  scripted(async (wire) => {
    wire.onStream = (response) => response.writeHead(502).end();
    wire.app.session.start();
    await wire.reach('retrying');
    wire.app.session.stop();
    assert.equal(wire.clock.pending, 0);
    await wire.clock.advance(600000);
    await untilNothingIsLeft();
    assert.deepEqual([wire.streams.length, wire.app.session.state], [1, 'idle']);
  }),
);

test(
  '5,000 deltas leave 2,000 older messages untouched, and the last is shown',
  scripted(async (wire) => {
    const message = (index: number): HistoryMessage => ({ role: 'user', blocks: [{ t: 'text', text: `${index}` }] });
    wire.messages = Array.from({ length: 2000 }, (_, index) => message(index));
    await wire.start();
    const before = wire.app.view.state.messages;
    await wire.write(
      OPENING + Array.from({ length: 5000 }, (_, index) => delta(3 + index, index < 4999 ? 'x' : '!')).join(''),
    );
    const after = wire.app.view.state.messages;
    assert.ok(before.length === 2000 && before.every((row, index) => row === after[index]));
    assert.deepEqual(after[2000].parts, [{ type: 'text', text: `${'x'.repeat(4999)}!` }]);
  }),
);

test(
  'G4: a request whose replay ends in a hole is offered at the next heartbeat',
  scripted(async (wire) => {
    wire.lastSeq = 9;
    await wire.start();
    await wire.write(
      frame(1, 'server.permission.request', { requestId: 'p', name: 'Delete', digest: 'd', ttlMs: 120000 }),
    );
    assert.deepEqual(wire.app.dialogs, []);
    await wire.write(': hb\n\n');
    assert.deepEqual(wire.app.dialogs, ['offered']);
  }),
);

test(
  'G1: after a gap that says the cursor is ahead of the log, lower numbers are shown',
  scripted(async (wire) => {
    await wire.start();
    await wire.write(OPENING, delta(5000000000, 'old'));
    await wire.write('event: server.replay.gap\ndata: {"reason":"ahead_of_log","requestedAfterSeq":5000000000}\n\n');
    await until(() => wire.streams.length === 2, 'the session has subscribed again');
    await wire.write(OPENING, delta(3, 'new'));
    assert.deepEqual([wire.app.text, wire.stream.req.headers['last-event-id']], ['new', '0']);
  }),
);

for (const [name, text] of [
  ['a duplicate key', 'id: 1\ndata: {"type":"msg.text.delta","text":"a","text":"b"}\n\n'],
  ["another session's event", frame(1, 'turn.started', { sessionId: 'other' })],
  ['an id that is no number', 'id: first\ndata: {}\n\n'],
]) {
  test(
    `${name} in the stream fails the session, and is not shown`,
    scripted(async (wire) => {
      await wire.start();
      await wire.write(text);
      await wire.reach('failed');
      assert.deepEqual([wire.app.session.failure?.code, wire.app.frames], ['contract_unavailable', 0]);
    }),
  );
}
