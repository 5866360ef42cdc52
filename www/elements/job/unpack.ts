// A file of its own on a docs page, so that unpacking need not wait for the player's script.
import { XzReadableStream } from "xz-decompress";

/** A docs page's modules are packed with xz, which makes them a fifth smaller than a server's gzip would. */
export const unpack = (packed: ReadableStream<Uint8Array>): ReadableStream<Uint8Array> => new XzReadableStream(packed);
