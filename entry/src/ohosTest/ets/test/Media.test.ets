import { describe, expect, it } from '@ohos/hypium';
import { Area } from '../../../main/ets/app/Workspace';
import { MovieControls } from '../../../main/ets/media/Movie';
import { Rig } from '../support/Rig';

const TWO_PARTS = 'The first sentence is right here. The second one follows it.';

async function recording(): Promise<Rig> {
  const rig = await Rig.signedIn();
  rig.workspace.dictation.start();
  await rig.rest();
  return rig;
}

/** A rig with a text of two parts that is ready to be read. */
async function reading(): Promise<Rig> {
  const rig = await Rig.signedIn();
  rig.service.limits.speechChars = 40;
  rig.app.readAloud(TWO_PARTS);
  await rig.rest();
  rig.workspace.readAloud.agree(true);
  return rig;
}

export default function mediaTest(): void {
  describe('Dictation', () => {
    it("transcribes when the recorder stops itself at the model's limit, and sends no message", 0, async () => {
      const rig = await recording();
      expect(rig.device.microphone.maxSeconds).assertEqual(60);
      rig.device.microphone.reachLimit();
      await rig.rest();
      expect(rig.workspace.composer.text.length).assertLarger(0);
      expect(rig.service.effectsOf('message').length).assertEqual(0);
    });

    it('drops a transcript that comes after a cancel, the background or a change of chat', 0, async () => {
      const interruptions: ((rig: Rig) => void)[] = [
        (rig: Rig) => rig.workspace.dictation.cancel(),
        (rig: Rig) => rig.workspace.leaveForeground(),
        (rig: Rig) => rig.workspace.conversation.startNew(),
      ];
      for (const interrupt of interruptions) {
        const rig = await recording();
        const first = rig.workspace.conversation.sessionId;
        rig.network.inject({ kind: 'hold_head', on: 'session.audio.transcribe', delayMs: 1000 });
        rig.workspace.dictation.finish();
        await rig.clock.advance(990);
        expect(rig.service.paidCalls()).assertEqual(1);
        interrupt(rig);
        await rig.rest();
        expect(rig.workspace.composer.text).assertEqual('');
        rig.workspace.conversation.open(first);
        await rig.rest();
        expect(rig.workspace.composer.text).assertEqual('');
        expect(rig.service.paidCalls()).assertEqual(1);
      }
    });

    it('releases the microphone, and pays for nothing, on sending or on leaving the chat', 0, async () => {
      const departures: ((rig: Rig) => void)[] = [
        (rig: Rig) => void rig.say('Typed'),
        (rig: Rig) => rig.app.show(Area.Tools),
      ];
      for (const leave of departures) {
        const rig = await recording();
        expect(rig.device.microphone.recording).assertTrue();
        leave(rig);
        await rig.rest();
        rig.workspace.dictation.finish();
        await rig.rest();
        expect(rig.device.microphone.recording).assertFalse();
        expect(rig.workspace.composer.text).assertEqual('');
        expect(rig.service.paidCalls()).assertEqual(0);
      }
    });

    it('does not record for a service that cannot transcribe', 0, async () => {
      const rig = await Rig.signedIn();
      rig.service.features.speechToText = false;
      rig.workspace.dictation.start();
      await rig.rest();
      expect(rig.workspace.dictation.activity.error?.code).assertEqual('recording_unavailable');
      expect(rig.device.microphone.maxSeconds).assertEqual(0);
    });
  });

  describe('ReadAloud', () => {
    it('G9: requests a part only when its turn comes, and replays it from the cache', 0, async () => {
      const rig = await reading();
      const reader = rig.workspace.readAloud;
      for (const paidAtFirst of [1, 2]) {
        reader.start();
        await rig.rest();
        expect(rig.service.paidCalls()).assertEqual(paidAtFirst);
        rig.device.speaker.reachEnd();
        await rig.rest();
        rig.device.speaker.reachEnd();
        // Neither a fresh catalogue nor the same answer again may throw away what was paid for.
        rig.app.readAloud(TWO_PARTS);
        await rig.rest();
        expect(reader.state).assertEqual('silent');
      }
      expect(rig.device.speaker.played.length).assertEqual(4);
      expect(rig.service.paidCalls()).assertEqual(2);
    });

    it('asks for consent again for another answer', 0, async () => {
      const rig = await reading();
      rig.app.readAloud(`${TWO_PARTS} More.`);
      expect(rig.workspace.readAloud.refusal).assertEqual('segmentation_required');
    });

    it('says paused when the system pauses the player', 0, async () => {
      const rig = await reading();
      rig.workspace.readAloud.start();
      await rig.rest();
      expect(rig.workspace.readAloud.state).assertEqual('playing');
      rig.device.speaker.listener?.onPlaying(false);
      expect(rig.workspace.readAloud.state).assertEqual('paused');
    });

    it('G9: keeps a part that arrives after Stop or in the background, without playing it', 0, async () => {
      const stops: ((rig: Rig) => void)[] = [
        (rig: Rig) => rig.workspace.readAloud.stop(),
        (rig: Rig) => rig.workspace.leaveForeground(),
      ];
      for (const stop of stops) {
        const rig = await reading();
        rig.network.inject({ kind: 'hold_head', on: 'session.audio.speak' });
        rig.workspace.readAloud.start();
        await rig.clock.advance(500);
        stop(rig);
        await rig.rest();
        expect(rig.workspace.readAloud.segments[0].state).assertEqual('done');
        expect(rig.device.speaker.played.length).assertEqual(0);
        expect(rig.service.paidCalls()).assertEqual(1);
      }
    });
  });

  describe('Movie', () => {
    it('keeps its position when the system prepares the player again, and waits for the user', 0, async () => {
      const rig = await Rig.signedIn();
      const movie = rig.workspace.movie;
      const commands: string[] = [];
      const controls: MovieControls = {
        start: () => commands.push('start'),
        pause: () => commands.push('pause'),
        seek: (seconds: number) => commands.push(`seek ${seconds}`),
      };
      await rig.say('Make a video');
      rig.app.open(rig.workspace.gallery.recent[0]);
      await rig.rest();
      movie.prepared(controls, 4);
      movie.started();
      movie.advanced(3);
      rig.workspace.leaveForeground();
      movie.paused();
      movie.advanced(0);
      movie.prepared(controls, 4);
      expect(commands).assertDeepEquals(['start', 'pause', 'seek 3']);
      expect(movie.state).assertEqual('paused');
    });

    it('G9: reports an expired link, and generates nothing again', 0, async () => {
      const rig = await Rig.signedIn();
      rig.service.limits.mediaUrlMs = 1000;
      await rig.say('Make a video');
      rig.app.open(rig.workspace.gallery.recent[0]);
      await rig.rest();
      expect(rig.workspace.movie.item?.loading.error?.code).assertEqual('media_denied');
      expect(rig.service.paidCalls()).assertEqual(1);
    });
  });
}
