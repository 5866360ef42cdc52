// Finds its way around a script that may be half written, which the planner would refuse.

export interface Token {
  text: string;
  from: number;
  to: number;
}

export interface Option {
  key: string;
  value: string;
  valueToken: Token;
}

export interface TableOutline {
  name: string;
  columns: { name: string; type: string }[];
  options: Option[];
}

const TOKEN = /--.*|\/\*[\s\S]*?(?:\*\/|$)|(?:'[^']*')+|(?:`[^`]*`)+|[\p{L}\p{N}_$]+|\S/gu;
const NOT_COLUMNS = ["WATERMARK", "PRIMARY", "CONSTRAINT", "UNIQUE"];

export const isWord = (token: Token | undefined, word: string): boolean => token?.text.toUpperCase() === word;

export function unquoted({ text }: Token): string {
  const quote = text.charAt(0);
  return quote === "'" || quote === "`" ? text.slice(1, -1).replaceAll(quote + quote, quote) : text;
}

export const toLiteral = (text: string): string => `'${text.replaceAll("'", "''")}'`;

/** Several views ask about the same script in turn. */
let latest = { script: "", statements: [] as Token[][] };

/** Each as its tokens, with its `;` and without comments. */
export function statementsOf(script: string): Token[][] {
  if (script === latest.script) return latest.statements;
  const statements: Token[][] = [];
  let tokens: Token[] = [];
  for (const { 0: text, index: from } of script.matchAll(TOKEN)) {
    if (text.startsWith("--") || text.startsWith("/*")) continue;
    if (tokens.push({ text, from, to: from + text.length }) === 1) statements.push(tokens);
    if (text === ";") tokens = [];
  }
  latest = { script, statements };
  return statements;
}

/** Each `'key' = 'value'`. */
export function optionsOf(tokens: Token[]): Option[] {
  return tokens.flatMap((key, index) => {
    const valueToken = tokens[index + 2];
    const isOption = key.text.startsWith("'") && tokens[index + 1]?.text === "=" && valueToken?.text.startsWith("'");
    return isOption && valueToken ? [{ key: unquoted(key), value: unquoted(valueToken), valueToken }] : [];
  });
}

/** The tables and views that the statements create. */
export function tablesOf(statements: Token[][]): TableOutline[] {
  return statements.flatMap((tokens) => {
    const kind = tokens.slice(0, 4).findIndex((token) => isWord(token, "TABLE") || isWord(token, "VIEW"));
    if (!isWord(tokens[0], "CREATE") || kind < 0) return [];
    let at = kind + (isWord(tokens[kind + 1], "IF") ? 4 : 1);
    while (tokens[at + 1]?.text === ".") at += 2;
    const [name, next] = [tokens[at], tokens[at + 1]];
    if (!name) return [];
    const columns = next?.text === "(" ? declaredColumns(tokens.slice(at + 2)) : selectedColumns(tokens);
    return [{ name: unquoted(name), columns, options: optionsOf(tokens) }];
  });
}

/** The items of a list with commas, up to the first token on its own level that `isEnd` accepts. */
function items(tokens: Token[], isEnd: (token: Token) => boolean): Token[][] {
  const found: Token[][] = [[]];
  let [depth, typeDepth] = [0, 0];
  for (const [index, token] of tokens.entries()) {
    const { text } = token;
    if (depth + typeDepth === 0 && isEnd(token)) break;
    if (text === "(" || text === "[") depth++;
    if (text === ")" || text === "]") depth--;
    if (text === "<" && /^(ARRAY|MAP|ROW|MULTISET)$/i.test(tokens[index - 1]?.text ?? "")) typeDepth++;
    if (text === ">" && typeDepth > 0) typeDepth--;
    if (text === "," && depth + typeDepth === 0) found.push([]);
    else found.at(-1)?.push(token);
  }
  return found;
}

function declaredColumns(tokens: Token[]): TableOutline["columns"] {
  return items(tokens, ({ text }) => text === ")").flatMap(([name, type]) =>
    name && !NOT_COLUMNS.some((word) => isWord(name, word))
      ? [{ name: unquoted(name), type: isWord(type, "AS") ? "computed" : (type?.text.toUpperCase() ?? "") }]
      : [],
  );
}

function selectedColumns(tokens: Token[]): TableOutline["columns"] {
  const list = tokens.slice(tokens.findIndex((token) => isWord(token, "SELECT")) + 1);
  return items(list, (token) => isWord(token, "FROM")).flatMap((item) => {
    const last = item.at(-1);
    return last && /^[\p{L}_`]/u.test(last.text) ? [{ name: unquoted(last), type: "" }] : [];
  });
}

export const optionOf = ({ options }: TableOutline, key: string): Option | undefined =>
  options.findLast((option) => option.key === key);

/** A filesystem table's path as the environment knows it: `file:///data/a.csv` and `data/a.csv` are `/data/a.csv`. */
export function localPath(path: string): string {
  const names: string[] = [];
  for (const name of path.replace(/^file:(?=\/)/i, "").split(/[/\\]/)) {
    if (name === "..") names.pop();
    else if (name && name !== ".") names.push(name);
  }
  return `/${names.join("/")}`;
}

/** The `path` options of a script's filesystem tables, but for those on other file systems. */
export const pathsOf = (script: string): Option[] =>
  tablesOf(statementsOf(script))
    .filter((table) => optionOf(table, "connector")?.value === "filesystem")
    .flatMap((table) => optionOf(table, "path") ?? [])
    .filter(({ value }) => !/^(?!file:)\w+:\/\//.test(value));
