// Changes to any text, a token at a time. Most results get past the lexer, and few past the parser.
import { EDGE_NUMBERS } from "./dice.mjs";

/** Just past the largest script. */
const MAX_LENGTH = 5_000_000;
const ODD_TEXTS = [
  "é",
  "😀",
  "İ",
  "\0",
  "\uFEFF",
  "\uD800",
  "\r\n",
  "\\",
  "'",
  '"',
  "`",
  "NULL",
  "null",
  "''",
  "%",
  "*",
];

const tokensOf = (text) => text.match(/\d+|\w+|\s+|./gsu) ?? [];
const kindOf = (token) => [/^\d/, /^[A-Z]/, /^\w/, /^\s/, /^[(),;{}[\]:'"]/].findIndex((kind) => kind.test(token));

export function withOtherTokens(text, samples, dice) {
  const [pick, below] = [(list) => dice.pick(list), (bound) => dice.below(bound)];
  const tokens = tokensOf(text);
  for (let changes = 1 + below(3); changes > 0; changes--) {
    const other = tokensOf(pick(samples));
    const [at, from, length] = [below(tokens.length), below(other.length), 1 + below(12)];
    const likeIt = (pool) => pick(pool.filter((token) => kindOf(token) === kindOf(tokens[at] ?? ""))) ?? "";
    const numberAt = pick(tokens.flatMap((token, index) => (/^\d/.test(token) ? [index] : []))) ?? at;
    pick([
      () => tokens.splice(at, 1, likeIt(tokens)),
      () => tokens.splice(at, 1, likeIt(tokens)),
      () => tokens.splice(at, 1, likeIt(other)),
      () => tokens.splice(numberAt, 1, pick(EDGE_NUMBERS)),
      () => tokens.splice(numberAt, 1, pick(EDGE_NUMBERS)),
      () => tokens.splice(at, length),
      () => tokens.splice(at, below(length), ...other.slice(from, from + length)),
      () => tokens.splice(at, below(2), pick(ODD_TEXTS)),
      () =>
        tokens.splice(
          at,
          0,
          tokens
            .slice(at, at + length)
            .join("")
            .slice(0, 1000)
            .repeat(pick([1, 1, 30, 3000])),
        ),
    ])();
  }
  return tokens.join("").slice(0, MAX_LENGTH);
}
