import type { StreamHandle } from "../../wasm/millrace.js";
import { requireText, type Time } from "../arguments.js";
import { MillraceError } from "../error.js";
import { type Data, partsOf, readTape } from "./tape.js";

/** What `addStream()` declares. */
export class Stream {
  constructor(
    readonly name: string,
    /** Without a `ttl`, events stay for ever. */
    readonly options: { ttl?: Time; description?: string } = {},
  ) {}
}

export interface StreamEvent {
  /** When it was sent, in milliseconds since 1970 on the virtual clock. */
  timestamp: number;
  headers: Record<string, string>;
  body: string;
}

/** A stream of a namespace. Inside a transaction, what is sent and read commits with it. */
export class EventStream {
  readonly #open: () => StreamHandle;

  /** @internal */
  constructor(
    readonly name: string,
    open: () => StreamHandle,
  ) {
    this.#open = open;
  }

  /** The number of events that it holds. */
  get size(): number {
    return this.#open().size();
  }

  /** A body is text. Bytes are read as UTF-8, and other data is sent as JSON. */
  send(body: Data, headers?: Record<string, string>): void {
    const [text, parts] = [bodyText(body), partsOf(headers)];
    this.#open().send(text, ...parts);
  }

  /** The events that it holds, oldest first. It moves no consumer. */
  events({ last = Infinity }: { last?: number } = {}): StreamEvent[] {
    return this.#open()
      .last(Number(last))
      .flatMap(readTape<StreamEvent>);
  }

  /** The consumer's next events. It moves past them; a new consumer starts at the oldest. */
  read(consumer: string, limit = Infinity): StreamEvent[] {
    return this.#open()
      .consume(requireText("consumer", consumer), Number(limit))
      .flatMap(readTape<StreamEvent>);
  }

  /** Each consumer's `position`, which is the number of its next event counted from 0, and how many are `unread`. */
  consumers(): { name: string; position: number; unread: number }[] {
    const handle = this.#open();
    return handle.consumers().map((name) => ({ name, position: handle.position(name), unread: handle.unread(name) }));
  }

  truncate(): void {
    this.#open().truncate();
  }
}

function bodyText(body: Data): string {
  if (body === undefined) throw new MillraceError({ code: "invalid", message: "An event needs a body" });
  if (!(body instanceof Uint8Array)) return partsOf(body)[2] || String(body);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(body);
  } catch (cause) {
    throw new MillraceError({ code: "invalid", message: "An event's body must be UTF-8" }, { cause });
  }
}
