import { describe, expect, it } from '@ohos/hypium';
import { JsonNode } from '../../../../main/ets/json/JsonNode';
import { ImageBlock } from '../../../../main/ets/session/client/MessageTypes';
import { SessionView } from '../../../../main/ets/view/SessionView';
import { TextMode } from '../../../../main/ets/view/ViewTypes';
import { thrownBy } from '../../support/Failure';
import { delta, end, event, feed, history, inTurn, json, shown, start, tool } from '../../support/view/Events';

const USAGE = "'usage':{'inputTokens':1,'outputTokens':2}";

function expectJson<T>(actual: T, expected: string): void {
  expect(JSON.parse(JSON.stringify(actual)) as Object).assertDeepEquals(json(expected).raw);
}

export default function sessionViewTest() {
  describe('SessionView', () => {
    it('starts idle and empty, with no optional key', 0, () => {
      const usage = "{'turnTokens':0,'sessionTokens':0,'requests':0}";
      const state = new SessionView().state;
      expectJson(state, `{'status':'idle','messages':[],'activeTools':[],'todos':[],'usage':${usage},'notices':[]}`);
      expect(Object.keys(state).length).assertEqual(6);
    });

    it('walks through each status of a turn', 0, () => {
      const view = new SessionView();
      const events = [
        event('turn.started'),
        start(0),
        end(0),
        tool('proposed', 'a'),
        tool('permission.requested', 'a'),
        tool('permission.decided', 'a', "'decision':'allow'"),
        event('session.compacted'),
        event('hook.started'),
        tool('completed', 'a'),
        event('turn.aborted', "'reason':'model_error'"),
        event('turn.started'),
        event('turn.aborted', "'reason':'client_gone'"),
      ];
      expect(events.map((each: JsonNode) => feed(view, each).state.status).join(' ')).assertEqual(
        'thinking responding thinking tooling awaiting_permission tooling compacting compacting thinking error thinking idle',
      );
    });

    it('opens a message on a reused index, a tool start, main-stream usage and a new turn', 0, () => {
      const view = inTurn();
      view.appendUserMessage('q');
      feed(view, start(0), delta(0, 'a'), end(0), event('cost.usage.updated', `${USAGE},'purpose':'title'`));
      feed(view, start(1), delta(1, 'b'), end(1), start(0), delta(0, 'c'), end(0), event('cost.usage.updated', USAGE));
      feed(view, start(5), delta(5, 'd'), end(5), tool('proposed', 't'), tool('started', 't'), start(6), delta(6, 'e'));
      feed(view, event('turn.completed'), event('turn.started'), start(7), delta(7, 'f'));
      expect(shown(view)).assertEqual('q|a+b|c|d+t:aborted|e|f');
      expect(view.state.messages.map((message) => message.id).join()).assertEqual(
        'msg-1,msg-2,msg-3,msg-4,msg-5,msg-6',
      );
    });

    it('drops empty and retracted blocks, and a message that they leave empty', 0, () => {
      const view = feed(inTurn(), start(0));
      expectJson(view.state.messages[0].parts, "[{'type':'text','text':''}]");
      feed(view, end(0), start(1), delta(1, 'wrong'), end(1), start(2), delta(2, 'right'), end(2));
      expect(shown(feed(view, event('msg.retracted', "'index':1")))).assertEqual('right');
      feed(view, start(0), delta(0, 'gone'), event('msg.retracted', "'index':0"), delta(0, 'late'));
      expect(shown(feed(view, event('turn.completed')))).assertEqual('right');
    });

    it('keeps tool calls where their blocks were, in order, even after the message is sealed', 0, () => {
      const view = feed(inTurn(), start(0, 'tool_call'), end(0), start(1), delta(1, 'x'), end(1), start(2, 'tool_use'));
      feed(view, end(2), event('cost.usage.updated', USAGE), tool('proposed', 'a'), tool('proposed', 'b'));
      expect(shown(view)).assertEqual('a:proposed+x+b:proposed');
      feed(view, event('msg.retracted', "'index':2"), tool('completed', 'a'));
      expect(`${shown(view)} ${view.state.activeTools.length}`).assertEqual('x+b:proposed 1');
    });

    it('gives a call the last tool block that has ended, or else the open one', 0, () => {
      const view = feed(inTurn(), start(0, 'tool_call'), end(0), start(1), delta(1, 'x'), end(1));
      feed(view, start(2, 'tool_call'), end(2), start(3), delta(3, 'y'), end(3), start(4, 'tool_call'));
      expect(shown(feed(view, tool('proposed', 'a')))).assertEqual('x+a:proposed+y');
      feed(view, event('msg.retracted', "'index':0"), start(5), delta(5, 'z'), tool('proposed', 'b'));
      expect(shown(view)).assertEqual('x+a:proposed+y+b:proposed+z');
    });

    it('a fatal error ends the turn only on request, and only the next turn clears a failure', 0, () => {
      const fatal = event('turn.error', "'scope':'model','message':'bad','recoverable':false");
      const seen = [false, true].map((errorEndsTurn: boolean) => {
        const view = inTurn(new SessionView('stream', 'stream', { errorEndsTurn }));
        return `${feed(view, tool('proposed', 'a'), fatal).status} ${shown(view)} ${view.state.lastError?.message}`;
      });
      expect(seen.join()).assertEqual('tooling a:proposed bad,error a:aborted bad');
      const failed = feed(inTurn(), event('turn.aborted', "'reason':'model_error'"), event('turn.completed'));
      expect(`${failed.status} ${inTurn(failed).status}`).assertEqual('error thinking');
    });

    it('an ignored delta does not end a compaction', 0, () => {
      const view = feed(inTurn(), start(0), event('session.compacted'), delta(9, 'x'));
      expect(`${view.status} ${feed(view, delta(0, 'x')).status}`).assertEqual('compacting responding');
    });

    it('shows no half of an emoji that is split between deltas, or cut off', 0, () => {
      const view = feed(inTurn(), tool('proposed', 'a'), start(0), delta(0, 'x\uD83D'));
      feed(view, tool('output.delta', 'a').set('chunk', JsonNode.string('y\uD83D')));
      expect(`${shown(view)} ${view.state.activeTools[0].outputTail}`).assertEqual('a:proposed+x y');
      feed(view, delta(0, '\uDE42\uD83D'), event('turn.aborted')).appendUserMessage('q\uD83D');
      expect(shown(view)).assertEqual('a:aborted+x🙂|q\uFFFD');
    });

    it('records how each tool call ended', 0, () => {
      const view = inTurn();
      ['a', 'b', 'c', 'd'].forEach((id: string) => feed(view, tool('proposed', id, "'args':{'n':1}")));
      feed(
        view,
        tool('started', 'a'),
        tool('progress', 'a', "'message':'half'"),
        tool('output.delta', 'a', "'chunk':'x'"),
      );
      const card = "'name':'T','args':{'n':1},'status'";
      expectJson(view.state.activeTools[0], `{'id':'a',${card}:'running','progressMessage':'half','outputTail':'x'}`);
      feed(view, tool('completed', 'a', "'durationMs':5,'data':[1],'content':'ok'"));
      feed(view, tool('completed', 'b', "'isError':true,'content':'why'"));
      feed(view, tool('failed', 'c', "'errorType':'timeout','message':'slow'"));
      feed(
        view,
        tool('permission.decided', 'd', "'decision':'deny'"),
        tool('failed', 'd', "'errorType':'e','message':'m'"),
      );
      expectJson(
        view.state.messages[0].parts,
        `[{'type':'toolCall','id':'a',${card}:'completed','result':[1],'resultText':'ok','durationMs':5},
          {'type':'toolCall','id':'b',${card}:'failed','resultText':'why'},
          {'type':'toolCall','id':'c',${card}:'failed','errorType':'timeout','errorMessage':'slow'},
          {'type':'toolCall','id':'d',${card}:'denied','errorType':'e','errorMessage':'m'}]`,
      );
      expect(view.state.activeTools.length).assertEqual(0);
    });

    it('keeps the last 4000 units of tool output, and never half an emoji', 0, () => {
      const output = (view: SessionView, chunk: string): SessionView =>
        feed(view, tool('output.delta', 'a').set('chunk', JsonNode.string(chunk)));
      const view = feed(inTurn(), tool('proposed', 'a'));
      expect(output(view, `🙂${'x'.repeat(3999)}`).state.activeTools[0].outputTail).assertEqual('x'.repeat(3999));
      let all = '';
      for (const size of [9000, 3, 4001, 2500, 2500, 2500, 1]) {
        all += `${size % 10}`.repeat(size);
        output(view, all.slice(-size));
      }
      expect(view.state.activeTools[0].outputTail).assertEqual(all.slice(-4000));
    });

    it('counts usage without reasoning tokens, and resets only the turn', 0, () => {
      const all = "'inputTokens':1,'outputTokens':2,'cacheReadInputTokens':4,'cacheCreationInputTokens':8";
      const view = feed(inTurn(), event('cost.usage.updated', `'usage':{${all},'reasoningOutputTokens':16}`));
      feed(view, event('turn.started'), event('cost.usage.updated', `${USAGE},'agentId':'sub'`));
      expectJson(view.state.usage, "{'turnTokens':3,'sessionTokens':18,'requests':2}");
    });

    it('keeps 20 notices across turns, and the fatal error until the next turn', 0, () => {
      const view = inTurn();
      for (let seq = 0; seq < 21; seq++) {
        feed(view, event('turn.error', `'seq':${seq},'ts':7,'scope':'store','message':'m','recoverable':true`));
      }
      feed(view, event('session.events_dropped', "'seq':30,'ts':8,'v':'1','scope':'q','droppedCount':2,'other':'r'"));
      feed(view, event('turn.error', "'scope':'model','message':'bad','recoverable':false"));
      expectJson(view.state.lastError, "{'message':'bad','scope':'model','recoverable':false}");
      const notices = inTurn(view).state.notices;
      expect(`${notices.length} ${view.state.lastError?.message}`).assertEqual('20 undefined');
      expectJson(notices[0], "{'seq':2,'scope':'store','code':'store','message':'m','at':7}");
      const detail = "'detail':{'droppedCount':2,'other':'r'}";
      expectJson(notices[19], `{'seq':30,'scope':'q','code':'session.events_dropped','at':8,${detail}}`);
    });

    it('ignores unknown and malformed events without telling anyone', 0, () => {
      const view = feed(inTurn(), start(0), delta(0, 'a'), end(0));
      const before = view.state;
      let changes = 0;
      view.onChange = () => changes++;
      feed(view, json('null'), json('[]'), json("'x'"), json("{'type':1}"), event('constructor'), event('mcp.ready'));
      feed(view, delta(0, 'late'), delta(9, 'x'), end(9), event('msg.text.delta', "'index':0,'text':5"));
      feed(
        view,
        event('msg.block.start'),
        tool('completed', 'unknown'),
        event('tool.proposed'),
        event('plan.todo.updated'),
      );
      expect(changes).assertEqual(0);
      expect(view.state === before).assertTrue();
    });

    it('applies a mode from the next block, and removes thinking for good', 0, () => {
      const view = new SessionView('final', 'stream');
      view.restoreHistory(history("[{'role':'assistant','blocks':[{'t':'thinking','text':'old'}]}]"));
      feed(inTurn(view), start(0, 'thinking'), delta(0, 'hm', 'thinking'), end(0), start(1), delta(1, 'a'));
      view.setDelivery('stream');
      expect(`${shown(feed(view, delta(1, 'b')))} ${view.state.status}`).assertEqual('(old)|(hm) responding');
      feed(view, end(1), start(2), delta(2, 'c'), end(2), start(3, 'thinking'), delta(3, 'so', 'thinking'));
      expect(shown(view)).assertEqual('(old)|(hm)+ab+c+(so)');
      view.setDelivery('stream', 'off');
      view.setDelivery('stream', 'stream');
      expect(shown(feed(view, delta(3, 'on', 'thinking'), end(3)))).assertEqual('ab+c');
      expect(thrownBy(() => new SessionView('off' as string as TextMode)).code).assertEqual('validation_failed');
    });

    it('restores a history afresh, pairing results in order', 0, () => {
      const call = "{'t':'tool_call','id':'a','name':'T'}";
      const stored = history(`[
        {'role':'user','blocks':[{'t':'text','text':'q'},{'t':'image','mime':'image/png','data':'AA=='}]},
        {'role':'assistant','blocks':[{'t':'thinking','text':'hm'},{'t':'text','text':''},${call},${call},${call},null]},
        {'role':'user','blocks':[{'t':'opaque'},{'t':'tool_result','callId':'a','artifact':{'v':2},'content':[]},
          {'t':'tool_result','callId':'a','isError':true,'content':[{'t':'text','text':'x'},{'t':'text','text':'y'}]}]},
        null, {'role':'assistant','blocks':[{'t':'text','text':'done'}]}]`);
      const view = feed(inTurn(new SessionView('stream', 'off')), start(0), event('cost.usage.updated', USAGE));
      view.restoreHistory(stored);
      expect(shown(feed(view, delta(0, 'stale')))).assertEqual('q|a:completed+a:failed+a:aborted|done');
      expect(`${view.state.status} ${view.state.usage.requests} ${view.state.messages[2].id}`).assertEqual(
        'idle 0 msg-3',
      );
      expectJson(
        view.state.messages[1].parts.slice(0, 2),
        `[{'type':'toolCall','id':'a','name':'T','status':'completed','artifactUnavailable':true},
          {'type':'toolCall','id':'a','name':'T','status':'failed','resultText':'x\\ny'}]`,
      );
      const withImages = new SessionView('stream', 'stream', { userImages: true });
      const image: ImageBlock = { t: 'image', mime: 'image/gif', data: 'AA==' };
      withImages.restoreHistory(stored.slice(0, 1));
      withImages.appendUserMessage('', [image]);
      expect(shown(withImages)).assertEqual('q+image/png|image/gif');
    });

    it('G12: a listener that throws or re-enters leaves the view whole', 0, () => {
      const view = feed(inTurn(), start(0));
      const errors: string[] = [];
      view.onError = (error: Error) => errors.push(error.message);
      view.onChange = () => {
        if (shown(view) === 'a') {
          view.consume(delta(0, 'b'));
          throw new Error('bug');
        }
      };
      expect(`${shown(feed(view, delta(0, 'a'), delta(0, 'c')))} ${errors.join()}`).assertEqual('abc bug');
    });
  });
}
