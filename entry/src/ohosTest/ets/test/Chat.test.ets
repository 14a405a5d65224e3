import { describe, expect, it } from '@ohos/hypium';
import { PermissionPayload } from '@tansr/harmony';
import { AgentTurn, ScriptedCall, ToolOutcome, ToolRun } from '@tansr/harmony-testkit';
import { Area } from '../../../main/ets/app/Workspace';
import { Message, Part } from '../../../main/ets/chat/Message';
import { Pending } from '../../../main/ets/chat/Requests';
import { shown } from '../../../main/ets/chat/ToolSummary';
import { Rig } from '../support/Rig';

function toolParts(rig: Rig): Part[] {
  const parts = rig.workspace.conversation.messages.flatMap((message: Message) => message.parts);
  return parts.filter((part: Part) => part.tool !== undefined);
}

const REFUND: ScriptedCall = { name: 'DemoRefund', args: { 'orderId': 'DEMO-001' } };

export default function chatTest(): void {
  describe('Chat', () => {
    it('keeps each message and its folded state through a rebuild, and marks the end of each answer', 0, async () => {
      const rig = await Rig.signedIn();
      await rig.say('Where is order DEMO-001?');
      await rig.say('Hello');
      const messages = rig.workspace.conversation.messages;
      const before = messages.slice();
      messages[1].parts[0].expanded = true;
      rig.workspace.chat.reload();
      await rig.rest();
      expect(messages.every((message: Message, at: number) => message === before[at])).assertTrue();
      expect(messages[1].parts[0].expanded).assertTrue();
      expect(messages.map((message: Message) => message.endsAnswer)).assertDeepEquals([
        false,
        false,
        true,
        false,
        true,
      ]);
    });

    it("shows the last lines of a tool's live output, and the reason of an error result", 0, async () => {
      const rig = await Rig.signedIn();
      rig.service.script = async (turn: AgentTurn) => {
        const run = async (tool: ToolRun): Promise<ToolOutcome> => {
          tool.progress('Halfway');
          tool.output('1\n2\n3\n4\n5\n6\n7\n');
          await turn.wait(8000);
          return { text: 'The disk is full.', isError: true };
        };
        await turn.tool({ name: 'Build', run: run });
      };
      await rig.say('Build');
      expect(toolParts(rig)[0].progress).assertEqual('Halfway');
      expect(toolParts(rig)[0].output).assertEqual('2\n3\n4\n5\n6\n7');
      await rig.rest();
      expect(toolParts(rig)[0].tool?.failure).assertEqual('The disk is full.');
    });

    it('shortens long output without cutting an emoji', 0, () => {
      expect(shown(`${'x'.repeat(1999)}🙂 more`)).assertEqual(`${'x'.repeat(1999)}…`);
    });

    it('G4: never puts the next request under the finger that answered the last', 0, async () => {
      const rig = await Rig.signedIn();
      const requests = rig.workspace.requests;
      rig.service.script = async (turn: AgentTurn) => {
        await turn.tools([REFUND, REFUND]);
      };
      await rig.say('Twice');
      const first = requests.current as Pending;
      expect(requests.waiting.length).assertEqual(2);
      requests.decide(first, false);
      requests.decide(first, true);
      await rig.rest();
      expect(requests.sheetOpen).assertFalse();
      expect(requests.waiting.length).assertEqual(1);
      expect(rig.workspace.orders.order.refunded).assertFalse();
      requests.review();
      requests.decide(requests.current as Pending, true);
      await rig.rest();
      expect(rig.workspace.orders.order.refunded).assertTrue();
    });

    it('keeps a half-written answer across the background', 0, async () => {
      const rig = await Rig.signedIn();
      const requests = rig.workspace.requests;
      await rig.say('Ask me a question');
      requests.waiting[0].replies[0].freeText = ' At noon ';
      rig.workspace.chat.stop();
      expect(requests.sheetOpen).assertFalse();
      rig.workspace.chat.start();
      await rig.rest();
      expect(requests.sheetOpen).assertTrue();
      requests.answer(requests.waiting[0]);
      await rig.rest();
      expect(rig.workspace.conversation.messages.pop()?.words()).assertEqual('The delivery is set for: **At noon**.');
    });

    it('sends a photo without words, and nothing for a blank draft', 0, async () => {
      const rig = await Rig.signedIn();
      await rig.say(' \n');
      expect(rig.workspace.conversation.messages.length).assertEqual(0);
      rig.workspace.composer.pickPhoto();
      await rig.rest();
      await rig.say('');
      expect(rig.workspace.conversation.messages[0].delivery).assertEqual('accepted');
      expect(rig.workspace.gallery.recent[0].uri).assertEqual('data:image/jpeg;base64,/9j/4AAQ');
      expect(rig.workspace.composer.empty).assertTrue();
    });

    it('keeps the words of a message that was refused', 0, async () => {
      const rig = await Rig.signedIn();
      rig.network.inject({ kind: 'unreachable', on: 'session.message.send' });
      await rig.say('Hello');
      const message = rig.workspace.conversation.messages[0];
      expect(message.delivery).assertEqual('failed');
      expect(message.words()).assertEqual('Hello');
    });

    it('archives only the session that the user chose, and not in the background', 0, async () => {
      const rig = await Rig.signedIn();
      await rig.say('Hello');
      rig.workspace.archiving.turn(true);
      await rig.rest();
      rig.workspace.leaveForeground();
      rig.workspace.enterForeground();
      rig.workspace.conversation.startNew();
      await rig.rest();
      expect(rig.device.keeperCalls).assertDeepEquals(['open', 'stop', 'start', 'close']);
      expect(rig.workspace.archiving.on).assertFalse();
    });

    it('remembers the archive switch for its user and session, until it is turned off', 0, async () => {
      const rig = await Rig.signedIn();
      const archived = rig.workspace.chat.sessionId;
      const opened = (): number => rig.device.keeperCalls.filter((call: string) => call === 'open').length;
      rig.workspace.archiving.turn(true);
      await rig.rest();
      rig.workspace.conversation.startNew();
      await rig.rest();
      rig.workspace.conversation.open(archived);
      await rig.rest();
      expect(opened()).assertEqual(2);
      await rig.coldStart();
      await rig.signInAsBob();
      expect(rig.workspace.archiving.on).assertFalse();
      await rig.signIn('demo', 'demo');
      expect(rig.workspace.archiving.on).assertTrue();
      expect(opened()).assertEqual(3);
      rig.workspace.archiving.turn(false);
      await rig.rest();
      await rig.coldStart();
      await rig.signIn('demo', 'demo');
      expect(rig.workspace.archiving.on).assertFalse();
      expect(opened()).assertEqual(3);
    });

    it('does not archive in the background when the switch was turned on just before', 0, async () => {
      const rig = await Rig.signedIn();
      rig.workspace.archiving.turn(true);
      rig.workspace.leaveForeground();
      await rig.rest();
      expect(rig.device.keeperCalls).assertDeepEquals(['open', 'stop']);
    });

    it('shows the new words of a request whose id was used before', 0, async () => {
      const rig = await Rig.signedIn();
      await rig.say('Refund order DEMO-001');
      const state = rig.workspace.chat.state;
      const first = state.approvals[0];
      const payload = JSON.parse(JSON.stringify(first.payload)) as PermissionPayload;
      payload.summary = 'Something else';
      state.approvals = [{ id: first.id, payload: payload, remainingMs: first.remainingMs }];
      rig.workspace.requests.apply(state);
      rig.workspace.requests.review();
      expect(rig.workspace.requests.current?.approval?.payload.summary).assertEqual('Something else');
    });

    it('reads the details when they are shown and when a turn ends, and not otherwise', 0, async () => {
      const rig = await Rig.signedIn();
      const details = rig.workspace.details;
      await rig.say('Hello');
      expect(details.context.usedTokens).assertUndefined();
      rig.app.show(Area.Details);
      await rig.rest();
      const used = details.context.usedTokens as number;
      await rig.say('Hello again');
      expect(details.context.usedTokens).assertLarger(used);
      details.compact();
      await rig.rest();
      expect(details.outcome).assertEqual('compacted');
      expect(details.checkpoints?.[0].trigger).assertEqual('pre_compaction');
    });
  });
}
