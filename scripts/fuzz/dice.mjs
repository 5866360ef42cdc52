// Seeded choices, and the values that inputs are most likely to trip on.

export const EDGE_NUMBERS = `0 1 -1 2 3 38 39 127 255 1000 32768 65536 2147483647 2147483648 -2147483648 4294967296
  9007199254740993 9223372036854775807 -9223372036854775808 99999999999999999999999999999999999999 0.5 1e-300 1e308`
  .trim()
  .split(/\s+/);

export class Dice {
  #state;

  constructor(seed) {
    this.#state = seed;
  }

  /** A whole number from 0 up. */
  below(bound) {
    this.#state = (Math.imul(this.#state, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.#state / 2 ** 32) * bound);
  }

  oneIn(count) {
    return this.below(count) === 0;
  }

  pick(list) {
    return list[this.below(list.length)];
  }

  /** From one to `most` results of `make`. */
  several(most, make) {
    return Array.from({ length: 1 + this.below(most) }, (_, index) => make(index));
  }
}
