const LATIN = 'the order ships from our warehouse today and should arrive within three days, unless it rains.'.split(
  ' ',
);
const HAN = '您的订单已经从仓库发出预计三天内送达如有问题请随时联系客服我们会尽快处理';
const MARKS = ['，', '。', '\n', '\n\n', ' **', '🙂'];
const BYTE_BLOCK = 4093;

/** Seeded made-up data (a Lehmer generator). */
export class BenchRandom {
  private state: number;

  constructor(seed: number) {
    this.state = ((seed * 7919) % 2147483646) + 1;
  }

  /** A whole number from 0 up to, but not including, `bound`. */
  below(bound: number): number {
    this.state = (this.state * 48271) % 2147483647;
    return Math.floor((this.state / 2147483647) * bound);
  }

  pick<T>(choices: T[]): T {
    return choices[this.below(choices.length)];
  }

  /** What a model streams at a time: an English word, a few Chinese characters, now and then a mark or a line break. */
  token(): string {
    const kind = this.below(10);
    const start = this.below(HAN.length - 4);
    return kind === 0 ? this.pick(MARKS) : kind < 5 ? HAN.slice(start, start + kind) : ` ${this.pick(LATIN)}`;
  }

  /** Tokens that make up at least `chars` UTF-16 units. */
  text(chars: number): string {
    const tokens: string[] = [];
    for (let length = 0; length < chars; length += tokens[tokens.length - 1].length) {
      tokens.push(this.token());
    }
    return tokens.join('');
  }

  /** One random block, repeated: quick to make at any size. */
  bytes(length: number): Uint8Array {
    const bytes = new Uint8Array(length);
    for (let index = 0; index < Math.min(length, BYTE_BLOCK); index++) {
      bytes[index] = this.below(256);
    }
    for (let filled = BYTE_BLOCK; filled < length; filled *= 2) {
      bytes.copyWithin(filled, 0, filled);
    }
    return bytes;
  }
}
