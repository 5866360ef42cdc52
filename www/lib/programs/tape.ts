// Records as they cross to Rust and back. `src/storage/namespace/tape.rs` describes the layout.
import { MillraceError } from "../error.js";

/** What programs store and pass on. A `Date` becomes text, and what lies inside an object's field is kept as JSON. */
export type Data = null | boolean | number | bigint | string | Uint8Array | Date | Data[] | { [field: string]: Data };

export type Tape = [numbers: Float64Array, text: string];

const [NULL, BOOLEAN, NUMBER, TEXT, BIGINT, BYTES, NESTED] = [0, 1, 2, 3, 4, 5, 6];
const KIND_BITS = 7;
const BARE = 8;
const NEW_NAME = 16;
const MOST_BYTES_PER_UNIT = 3;
const LONGEST_SHORT_TEXT = 64;
const LONGEST_SHORT_TAPE = 100;

function kindOf(value: unknown): number {
  if (typeof value === "number") return NUMBER;
  if (typeof value === "string" || value instanceof Date) return TEXT;
  if (typeof value === "boolean") return BOOLEAN;
  if (typeof value === "bigint") return BIGINT;
  if (value === null || value === undefined) return NULL;
  if (value instanceof Uint8Array) return BYTES;
  // Maps, sets, promises and the like would quietly become empty objects.
  if (typeof value === "object" && !(Symbol.toStringTag in value)) return NESTED;
  const what = typeof value === "object" ? value.constructor?.name : typeof value;
  throw new MillraceError({ code: "invalid", message: `A ${what} is not plain data` });
}

function textOf(kind: number, value: unknown): string {
  if (typeof value === "string") return value;
  if (kind === NESTED) return nestedText(value);
  if (kind === BYTES) return Array.from(value as Uint8Array, (byte) => String.fromCharCode(byte)).join("");
  return kind === TEXT ? (value as Date).toISOString() : String(value);
}

function nestedText(value: unknown): string {
  try {
    return JSON.stringify(value, refuseWhatJsonLoses);
  } catch (cause) {
    if (cause instanceof MillraceError) throw cause;
    throw new MillraceError({ code: "invalid", message: `The value is not plain data: ${cause}` }, { cause });
  }
}

function refuseWhatJsonLoses(name: string, value: unknown): unknown {
  const kind = kindOf(value);
  if (kind !== BYTES && kind !== BIGINT && (kind !== NUMBER || Number.isFinite(value))) return value;
  const what = kind === NUMBER ? value : kind === BYTES ? "bytes" : "a bigint";
  throw new MillraceError({ code: "invalid", message: `\`${name}\` is kept as JSON, which cannot hold ${what}` });
}

/** One value, as the arguments that the stores take. */
export function partsOf(value: unknown): [kind: number, number: number, text: string] {
  const kind = kindOf(value);
  return kind < TEXT ? [kind, Number(value ?? 0), ""] : [kind, 0, textOf(kind, value)];
}

export class TapeWriter {
  count = 0;
  #numbers = new Float64Array(256);
  #length = 0;
  /** UTF-8. Joining strings would leave far more garbage. */
  #text = new Uint8Array(1024);
  #textLength = 0;
  /** The last name at each position of a record. */
  #names: string[] = [];

  /** Copies the record, so the caller may change it afterwards. */
  add(record: unknown): void {
    const start = this.#length++;
    const textStart = this.#textLength;
    let cells = 0;
    try {
      this.#reserve();
      if (isObject(record)) {
        for (const name in record) {
          const value = record[name];
          if (value !== undefined) this.#addCell(cells++, name, value, 0);
        }
      } else this.#addCell(cells++, "", record, BARE);
    } catch (error) {
      this.#rewind(start, textStart, this.count);
      throw error;
    }
    this.#numbers[start] = cells;
    this.count++;
  }

  #addCell(position: number, name: string, value: unknown, flags: number): void {
    const kind = kindOf(value);
    this.#reserve();
    if (this.#names[position] === name) this.#numbers[this.#length++] = kind | flags;
    else {
      this.#numbers[this.#length++] = kind | flags | NEW_NAME;
      this.#names[position] = name;
      this.#addText(name);
    }
    if (kind >= TEXT) this.#addText(textOf(kind, value));
    else this.#numbers[this.#length++] = typeof value === "number" ? value : Number(value);
  }

  #addText(text: string): void {
    const start = this.#textLength;
    const room = start + MOST_BYTES_PER_UNIT * text.length;
    if (room > this.#text.length) {
      const larger = new Uint8Array(Math.max(room, 2 * this.#text.length));
      larger.set(this.#text);
      this.#text = larger;
    }
    const bytes = this.#text;
    let length = text.length;
    let allBits = 0;
    // For short text, a call to the encoder takes longer than this loop.
    if (length > LONGEST_SHORT_TEXT) allBits = ~0;
    else {
      for (let index = 0; index < length; index++) {
        const unit = text.charCodeAt(index);
        bytes[start + index] = unit;
        allBits |= unit;
      }
    }
    if (allBits & ~0x7f) length = utf8.encodeInto(text, bytes.subarray(start)).written;
    this.#textLength += length;
    this.#numbers[this.#length++] = length;
  }

  /** Makes room for a cell. */
  #reserve(): void {
    if (this.#length + 3 < this.#numbers.length) return;
    const larger = new Float64Array(4 * this.#numbers.length);
    larger.set(this.#numbers);
    this.#numbers = larger;
  }

  /** Returns a function that takes back all records from now on. */
  mark(): () => void {
    return this.#rewind.bind(this, this.#length, this.#textLength, this.count);
  }

  #rewind(length: number, textLength: number, count: number): void {
    [this.#length, this.#textLength, this.count, this.#names] = [length, textLength, count, []];
  }

  /** Hands over the records and starts afresh. They hold until the next record is added. */
  take(): [numbers: Float64Array, text: Uint8Array] {
    const [numbers, text] = [this.#numbers.subarray(0, this.#length), this.#text.subarray(0, this.#textLength)];
    this.#rewind(0, 0, 0);
    return [numbers, text];
  }
}

const isObject = (record: unknown): record is Record<string, unknown> =>
  typeof record === "object" &&
  (record?.constructor === Object || (kindOf(record) === NESTED && !Array.isArray(record)));

const utf8 = /* @__PURE__ */ new TextEncoder();

export function readTape<T>([numbers, text]: Tape): T[] {
  const records: unknown[] = [];
  const names: string[] = [];
  let at = 0;
  let offset = 0;
  while (at < numbers.length) {
    const cells = numbers[at++] as number;
    let record: unknown = {};
    for (let position = 0; position < cells; position++) {
      const flags = (numbers[at++] as number) | 0;
      if (flags & NEW_NAME) {
        const start = offset;
        offset += (numbers[at++] as number) | 0;
        const name = text.slice(start, offset);
        names[position] = numbers.length > LONGEST_SHORT_TAPE ? asKey(name) : name;
      }
      const kind = flags & KIND_BITS;
      const number = numbers[at++] as number;
      let value: unknown = number;
      if (kind >= TEXT) {
        value = text.slice(offset, offset + (number | 0));
        offset += number | 0;
        if (kind !== TEXT) value = fromText(kind, value as string);
      } else if (kind !== NUMBER) value = kind === NULL ? null : number !== 0;

      const name = names[position] as string;
      if (flags & BARE) record = value;
      // Assigning to this name would change the record's prototype.
      else if (name === "__proto__") record = { ...(record as object), [name]: value };
      else (record as Record<string, unknown>)[name] = value;
    }
    records.push(record);
  }
  return records as T[];
}

/** The engine's own copy of a property's name, with which it stores and compares faster. It pays off on a long tape. */
const asKey = (name: string): string => Object.keys({ [name]: 0 })[0] as string;

function fromText(kind: number, text: string): unknown {
  if (kind === BIGINT) return BigInt(text);
  // Most events have no headers.
  if (kind === NESTED && text === "{}") return {};
  return kind === BYTES ? Uint8Array.from(text, (byte) => byte.charCodeAt(0)) : JSON.parse(text);
}
