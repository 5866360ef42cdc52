import type { TableHandle } from "../../wasm/millrace.js";
import { MillraceError } from "../error.js";
import type { Properties } from "./plugins.js";
import { type Data, partsOf, readTape } from "./tape.js";

/** A number stands for its digits, so 10 sorts before 9. */
export type Key = string | number | bigint;

/** Ties an object to its data. A subclass's constructor passes it on to `super`. */
export interface DatasetBinding {
  readonly name: string;
  readonly properties: Properties;
  /** @internal */
  open(): TableHandle;
  /** @internal */
  embedded(name: string): AbstractDataset;
}

export interface DatasetClass<T extends AbstractDataset = AbstractDataset> {
  new (binding: DatasetBinding): T;
  readonly embedded: Record<string, DatasetClass | string>;
}

/** The base of composite types. A simple custom type extends `KeyValueTable` or `Table`. */
export class AbstractDataset {
  /** The datasets that it is made of: the type of each, by its name. */
  static embedded: Record<string, DatasetClass | string> = {};

  readonly name: string;
  readonly properties: Properties;
  readonly #binding: DatasetBinding;

  constructor(binding: DatasetBinding) {
    if (!binding?.open) {
      const hint = "Declare it with createDataset(), and get it with getDataset().";
      throw new MillraceError({ code: "invalid", message: "A dataset cannot be made with `new`", hint });
    }
    this.name = binding.name;
    this.properties = binding.properties;
    this.#binding = binding;
  }

  getEmbedded<T extends AbstractDataset = KeyValueTable>(name: string): T {
    return this.#binding.embedded(name) as T;
  }
}

function keyText(key: Key): string {
  if (typeof key === "string") return key;
  if (typeof key === "number" || typeof key === "bigint") return String(key);
  throw new MillraceError({ code: "invalid", message: `A key must be text or a number, not ${key && typeof key}` });
}

function scan<T>(open: () => TableHandle, start?: Key | null, stop?: Key | null, limit = Infinity): [string, T][] {
  const [from, to] = [start, stop].map((key) => (key === undefined || key === null ? undefined : keyText(key)));
  const entries = open()
    .scan(from, to, Number(limit))
    .flatMap(readTape<{ key: string; value: T }>);
  return entries.map(({ key, value }) => [key, value]);
}

/** Values by key, in the order of the keys. */
export class KeyValueTable extends AbstractDataset {
  readonly #open: () => TableHandle;

  constructor(binding: DatasetBinding) {
    super(binding);
    this.#open = binding.open;
  }

  get size(): number {
    return this.#open().size();
  }

  /** `null` if the key is absent. */
  read<T extends Data = Data>(key: Key): T | null {
    return this.#open().read(keyText(key));
  }

  /** Writing `null` deletes. */
  write(key: Key, value: Data): void {
    const parts = partsOf(value);
    this.#open().write(keyText(key), parts[0], parts[1], parts[2]);
  }

  /** Returns the sum, which past 2^53 is a `bigint`. An absent key counts as 0. */
  increment(key: Key, amount: number | bigint = 1): number {
    const parts = partsOf(amount);
    return this.#open().increment(keyText(key), parts[0], parts[1], parts[2]);
  }

  /** Writes only if the key holds `expected`, where `null` means absent. Returns whether it did. */
  compareAndSwap(key: Key, expected: Data, value: Data): boolean {
    const [old, fresh] = [partsOf(expected), partsOf(value)];
    return this.#open().compareAndSwap(keyText(key), old[0], old[1], old[2], fresh[0], fresh[1], fresh[2]);
  }

  delete(key: Key): void {
    this.#open().write(keyText(key), ...partsOf(null));
  }

  /** The entries from `start`, and up to but without `stop`. Either may be `null`. */
  scan<T extends Data = Data>(start?: Key | null, stop?: Key | null, limit?: number): [key: string, value: T][] {
    return scan(this.#open, start, stop, limit);
  }

  truncate(): void {
    this.#open().truncate();
  }
}

type Columns = { [column: string]: Data };

/** Rows of named columns, in the order of their keys. */
export class Table extends AbstractDataset {
  readonly #open: () => TableHandle;

  constructor(binding: DatasetBinding) {
    super(binding);
    this.#open = binding.open;
  }

  get size(): number {
    return this.#open().size();
  }

  /** `null` if there is no such row. */
  get(row: Key): Columns | null {
    return this.#open().read(keyText(row));
  }

  /** Sets these columns and keeps the row's others. `null` removes a column. */
  put(row: Key, columns: Columns): void {
    this.#open().put(keyText(row), ...partsOf(columns));
  }

  delete(row: Key): void {
    this.#open().write(keyText(row), ...partsOf(null));
  }

  scan(start?: Key | null, stop?: Key | null, limit?: number): [row: string, columns: Columns][] {
    return scan(this.#open, start, stop, limit);
  }

  truncate(): void {
    this.#open().truncate();
  }
}

/** The values of one run of a workflow. They commit and roll back as a dataset's do. */
export class WorkflowToken {
  readonly #open: () => TableHandle;

  /** @internal */
  constructor(open: () => TableHandle) {
    this.#open = open;
  }

  /** `null` if nothing has put it. */
  get<T extends Data = Data>(key: Key): T | null {
    return this.#open().read(keyText(key));
  }

  put(key: Key, value: Data): void {
    this.#open().write(keyText(key), ...partsOf(value));
  }

  getAll(): Record<string, Data> {
    return Object.fromEntries(scan<Data>(this.#open));
  }
}
