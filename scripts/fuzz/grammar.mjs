// Changes that keep to an input's grammar, so that most results are planned and run.
import { EDGE_NUMBERS } from "./dice.mjs";

const UNITS = ["ns", "us", "ms", "s", "min", "d"];
const EDGE_VALUES = `''; 'é😀'; '%_\\'; '$'; '(a*)*'; '0000-00-00'; 'yyyy'; x''; NULL; TRUE; CAST('NaN' AS DOUBLE);
  DATE '0001-01-01'; TIMESTAMP '9999-12-31 23:59:59.999999999'; TIME '23:59:59'; INTERVAL '-99' YEAR; INTERVAL '99' DAY;
  ARRAY[CAST(NULL AS INT)]; MAP['', '']; ROW(1, 'a')`.split(/;\s+/);
const TYPES =
  `TINYINT; INT; BIGINT; FLOAT; DOUBLE; DECIMAL(38, 38); DECIMAL(38, 0); DECIMAL(3, 1); CHAR(3); STRING; BYTES;
  BOOLEAN; DATE; TIME(3); TIMESTAMP(0); TIMESTAMP(9); TIMESTAMP_LTZ(3); ARRAY<STRING>`.split(/;\s+/);
const FAKER_ARGUMENTS = ["", "é", "DAYS", "MILLISECONDS", "[z-a]", "(a|b){0,9}", "\\d+?", "#?", "#{Name.name}"];

/** Rewrites one match of a global pattern. */
function rewritten(text, pattern, dice, rewrite) {
  const match = dice.pick([...text.matchAll(pattern)]);
  return match ? text.slice(0, match.index) + rewrite(...match) + text.slice(match.index + match[0].length) : text;
}

/** Applies one to three of the changes. */
const changed = (start, dice, changes) => dice.several(3, () => dice.pick(changes)).reduce((so, by) => by(so), start);
const matchIn = (text, pattern, dice) => dice.pick(text.match(pattern) ?? [""]);
const numberIn = (dice) => (dice.oneIn(2) ? dice.pick(EDGE_NUMBERS) : String(dice.below(20)));

/** A key that Millrace acts on, and a value of its type. `options` are those of `searchOptions`. */
export function setting(options, dice, tables = ["t"]) {
  const { key, type, values } = dice.pick(options.filter(({ verdict }) => verdict === "simulated"));
  const time = `${numberIn(dice)} ${dice.pick(UNITS)}`;
  const byType = { boolean: !dice.oneIn(4), duration: time, cost: time, memory: `${2 ** dice.below(21)} kb` };
  return [key.replace("<name>", dice.pick(tables)), dice.pick(values) ?? byType[type] ?? numberIn(dice)];
}

/** Wraps a table or a query in one more operator, or changes a join, a type, a number or a setting. */
export function splicedScript(script, options, dice) {
  const tables = [...script.matchAll(/CREATE TABLE (\w+)/g)].map(([, name]) => name);
  const around = (rows) =>
    dice.pick([
      `SELECT DISTINCT * FROM ${rows}`,
      `SELECT * FROM ${rows} LIMIT ${dice.below(9)}`,
      `SELECT * FROM ${rows} ORDER BY 1 DESC LIMIT 5`,
      `SELECT * FROM ${rows} WHERE ${dice.pick(["FALSE", "RAND() < 0.5", `EXISTS (SELECT * FROM ${rows})`])}`,
      `SELECT * FROM ${rows} ${dice.pick(["UNION", "INTERSECT", "EXCEPT"])} ${dice.pick(["", "ALL"])} SELECT * FROM ${rows}`,
      `SELECT kept.* FROM ${rows} kept, ${dice.pick(["UNNEST(ARRAY[1, 2])", "(VALUES (1), (2))"])} AS twice (nth)`,
    ]);
  const joins = ["JOIN", "LEFT JOIN", "RIGHT JOIN", "FULL JOIN"];
  const swap = (pattern, choices) => (text) => rewritten(text, pattern, dice, () => dice.pick(choices));
  return changed(script, dice, [
    (text) => rewritten(text, /(?<=(?:FROM|JOIN) )\w+(?=[\s;)])/g, dice, (table) => `(${around(table)})`),
    (text) => rewritten(text, /(?<=INSERT INTO \w+\s+)SELECT[^;]+/g, dice, (query) => around(`(${query})`)),
    (text) => `SET '${setting(options, dice, tables).join("' = '")}';\n${text}`,
    (text) => rewritten(text, /\b\d+\b/g, dice, () => numberIn(dice)),
    swap(/(?:LEFT |RIGHT |FULL )?JOIN/g, joins),
    swap(/\b(?:SUM|MIN|MAX|AVG|COUNT)\((?!\*)/g, ["SUM(", "MIN(", "MAX(", "AVG(", "COUNT(DISTINCT ", "LAST_VALUE("]),
    swap(/\b(?:INT|BIGINT|DOUBLE|DECIMAL\(.*?\))/g, TYPES),
  ]);
}

/** Puts other values, calls and casts into an expression. `others` are expressions over the same table. */
export function splicedExpression(expression, others, dice) {
  const [operand, call] = [/'(?:[^']|'')*'|\b\d+(?:\.\d+)?\b|\b[a-z]\w*\b/g, /\b[A-Z_\d]+(?=\()/g];
  const replace = (make) => (text) => rewritten(text, operand, dice, make);
  return changed(expression, dice, [
    replace(() => numberIn(dice)),
    replace(() => dice.pick(EDGE_VALUES)),
    replace(() => `(${dice.pick(others)})`),
    replace(() => matchIn(dice.pick(others), operand, dice)),
    replace((value) => `TRY_CAST(${value} AS ${dice.pick(TYPES)})`),
    (text) => `CAST(${text} AS ${dice.pick(TYPES)})`,
    (text) => rewritten(text, call, dice, () => matchIn(dice.pick(others), call, dice)),
  ]);
}

export function splicedFaker(expression, others, dice) {
  const argument = /'+[^',]*'+/g;
  const replace = (make) => (text) => rewritten(text, argument, dice, make);
  return changed(expression, dice, [
    replace(() => `'${numberIn(dice)}'`),
    replace(() => `'${dice.pick(FAKER_ARGUMENTS)}'`),
    replace((own) => `${own},${matchIn(dice.pick(others), argument, dice)}`),
    (text) => rewritten(text, /(?<=#\{)[\w.]+/g, dice, () => matchIn(dice.pick(others), /(?<=#\{)[\w.]+/g, dice)),
    (text) => text + dice.pick(others),
  ]);
}

/** Each object and list in a JSON value, with the name of the field that it is in. */
const partsOf = (value, name = "") =>
  value && typeof value === "object"
    ? [
        { part: value, name },
        ...Object.entries(value).flatMap(([key, inner]) => partsOf(inner, Array.isArray(value) ? `${name}[]` : key)),
      ]
    : [];

/** Borrows a field from the same place in a sample, or changes a number, or repeats or drops an entry. */
export function splicedJson(text, samples, dice) {
  const json = JSON.parse(text);
  dice.several(3, () => {
    const { part, name } = dice.pick(partsOf(json));
    const alike = partsOf([json, JSON.parse(dice.pick(samples))]).filter(
      (other) => other.name === name && other.part.kind === part.kind,
    );
    const [key, value] = structuredClone(dice.pick(Object.entries(dice.pick(alike)?.part ?? part))) ?? [];
    const numeric = dice.pick(Object.keys(part).filter((own) => /^\d/.test(part[own])));
    const renumber = (old) =>
      typeof old === "number" ? Number(numberIn(dice)) : `${numberIn(dice)} ${dice.pick(UNITS)}`;
    if (numeric && dice.oneIn(2)) part[numeric] = renumber(part[numeric]);
    else if (Array.isArray(part))
      part.splice(dice.below(part.length), dice.below(2), ...(dice.oneIn(4) ? [] : [value]));
    else part[key] = dice.oneIn(6) ? undefined : value;
  });
  return JSON.stringify(json);
}
