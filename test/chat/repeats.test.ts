// Models repeat themselves, which the simulation's agent never does. Here every answer is one of a few.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { AgentTurn } from '@tansr/harmony-testkit';
import { Dice } from '../../testkit/src/ohosTest/ets/simulation/Dice';
import { look, MINUTE, Phone } from './phone';

const ANSWERS = ['OK', 'OK, it has shipped.', 'Sorry, I cannot help with that request.'];
const SEEDS = Number(process.env.TANSR_REPEATS ?? 60);
const ONCE_BROKEN = [396, 474, 882, 1062, 1212, 1299, 1320];

/** Gives what the screen should show and what it does, summaries aside. */
async function play(seed: number): Promise<[string, string, string]> {
  const dice = new Dice(seed);
  const turns: string[] = [];
  const steps: string[] = [];
  const isTerse = seed % 3 === 0;
  let answer = '';
  let compacts = false;
  const script = async (turn: AgentTurn): Promise<void> => {
    void (compacts && turn.compact());
    await turn.say(answer, 10);
    await turn.wait(3000);
  };
  const switches = {
    recentMessages: dice.pick([0, 1, 2, 4]),
    hidesSummaries: dice.chance(0.3),
    pinnedMessages: dice.pick<'none' | 'first' | 'scattered'>(['none', 'none', 'first', 'scattered']),
  };
  const phone = await Phone.opened({ editableTurns: dice.pick([1, 3]) }, { script, switches });
  const { id, service } = phone;
  const prompt = (folds = false): string => {
    answer = dice.pick(ANSWERS);
    const words = isTerse ? 'go on' : `q${steps.length}`;
    compacts = folds;
    turns.push(`${words} | ${answer}`);
    return words;
  };
  const away = async (act: () => void): Promise<void> => {
    await phone.quit();
    act();
    await phone.wait(5000);
    await phone.coldStart();
  };
  const acts: Record<string, () => unknown> = {
    ask: () => phone.ask(prompt()),
    askAgain: () => phone.ask(prompt()),
    askAndCompact: () => phone.ask(prompt(true)),
    tablet: () => service.sendAsUser(id, prompt()),
    compact: () => service.compact(id),
    restart: () => service.restart(),
    coldStart: () => phone.coldStart(),
    tabletUnseen: () => away(() => service.sendAsUser(id, prompt())),
    compactUnseen: () => away(() => (service.compact(id), service.sendAsUser(id, prompt()))),
    askAndQuit: async () => {
      await phone.send(prompt(dice.chance(0.5)));
      await away(() => {});
    },
    regenerate: async () => {
      if (phone.chat.state.canRegenerate) {
        answer = dice.pick(ANSWERS);
        turns.push(`${turns.pop()!.split(' | ')[0]} | ${answer}`);
        await phone.run(phone.chat.regenerate());
      }
    },
    crash: async () => {
      await phone.send(prompt());
      await phone.wait(1000);
      service.crash();
      // A hidden summary alone looks the same whether the turn was lost, or stored and summarised.
      const { messages } = service.session(id);
      const isBlank = switches.hidesSummaries && messages.length > 0 && messages.every(({ meta }) => meta);
      turns.push(`${turns.pop()!.replace(' |', ' <unknown> |')} (${isBlank ? 'unknown' : 'cut_off'})`);
    },
  };
  for (let step = 0; step < 8; step++) {
    // If the messages are all alike too, a hidden summary can leave the history looking just as it did.
    const isBlind = (name: string): boolean =>
      isTerse && switches.hidesSummaries && ['compactUnseen', 'askAndQuit'].includes(name);
    steps.push(dice.pick(Object.keys(acts).filter((name) => !isBlind(name))));
    await acts[steps[step]]();
    await phone.wait(MINUTE);
  }
  const shown = phone.screen.split(' | ').filter((row) => row !== '{summary}');
  await phone.quit();
  return [shown.join(' | '), turns.join(' | '), `seed ${seed}: ${JSON.stringify(switches)} ${steps.join(' ')}`];
}

test(`G1, G13, G16: each of the same few answers stays under its own message, in ${SEEDS} seeded chats`, async () => {
  const wrong: string[] = [];
  for (const seed of new Set([...Array.from({ length: SEEDS }, (_, at) => at + 1), ...ONCE_BROKEN])) {
    const [shown, expected, steps] = await play(seed);
    wrong.push(...(shown === expected ? [] : [`${steps}\n  shown    ${shown}\n  expected ${expected}`]));
  }
  assert.equal(wrong.length, 0, `${wrong.length} went wrong:\n${wrong.slice(0, 8).join('\n')}`);
});

test('G1: a turn that says the same before each call is replayed into the rows that it has', async () => {
  const script = async (turn: AgentTurn) => {
    for (const ms of [0, 0, 30000]) {
      await turn.say('Checking.', 10);
      await look(turn, ms);
    }
  };
  const phone = await Phone.opened({}, { script });
  await phone.send('go');
  await phone.wait(3000);
  await phone.coldStart();
  await phone.wait(1000);
  assert.equal(phone.screen, 'go | Checking.+[completed] | Checking.+[completed] | Checking.+[running]');
});

for (const [first, second] of [ANSWERS, [ANSWERS[1], ANSWERS[0]]]) {
  test(`G1: after a replay without its start, "${second}" is not taken for the earlier "${first}"`, async () => {
    const script = async (turn: AgentTurn) => {
      await turn.say(first, 10);
      await look(turn, 8000);
      await turn.say(second, 10);
      await turn.wait(30000);
    };
    const phone = await Phone.opened({}, { script, switches: { gapWithoutCursor: false, firstAnchor: 'none' } });
    await phone.send('go');
    await phone.wait(2000);
    await phone.quit();
    phone.service.evictFrames(phone.service.sessions()[0].sessionId, 1);
    await phone.coldStart();
    await phone.wait(15000);
    assert.deepEqual(phone.screen.replace(/\+\[\w+]/, '').split(' | '), ['go', first, second]);
  });
}

test('G16: a message that its own turn has folded stays accepted, although its words were used before', async () => {
  const script = async (turn: AgentTurn) => {
    await look(turn);
    void (phone.chat.rows.length > 3 && turn.compact());
    await turn.say('Done.', 10);
  };
  const phone: Phone = await Phone.opened({}, { script, switches: { compactsRunningTurn: true } });
  phone.service.sendAsUser(phone.id, 'continue');
  await phone.wait(MINUTE);
  await phone.ask('continue');
  await phone.wait(MINUTE);
  assert.equal(phone.screen, 'continue | [completed] | Done. | continue | [completed] | {summary} | Done.');
});
