import { MillraceError } from "millrace";
import { format, LINK_VERSION, toFragment } from "millrace/overview";
import * as v from "valibot";
import { SCENARIO, type Scenario } from "./scenario.js";

/** Firefox refuses a longer address. */
const MOST_CHARACTERS = 1_000_000;
const MOST_UNPACKED_BYTES = 16 << 20;
/** Of settings, of files and of turns. */
const MOST_ENTRIES = 5000;
const ASK_AGAIN = "Chat and mail programs shorten long links: ask for it again, as a text file.";

const tooLarge = (hint?: string) =>
  new MillraceError({
    code: "limit",
    message: `A link can have ${format.count(MOST_CHARACTERS)} characters, and unpack to ${format.bytes(MOST_UNPACKED_BYTES)}`,
    hint,
  });

function checked(scenario: Scenario): Scenario {
  const { config = {}, files = {}, turns = [] } = scenario;
  if ([config, files, turns].every((entries) => Object.keys(entries).length <= MOST_ENTRIES)) return scenario;
  const message = `A link can have ${format.count(MOST_ENTRIES)} settings, and as many files and knob changes`;
  throw new MillraceError({ code: "limit", message });
}

/** The fragment of a link to the scenario. It refuses one that `readLink` would. */
export async function writeLink(scenario: Scenario): Promise<string> {
  const fits = new Blob([JSON.stringify(checked(scenario))]).size <= MOST_UNPACKED_BYTES;
  const fragment = fits && (await toFragment(scenario));
  if (!fragment || fragment.length > MOST_CHARACTERS) throw tooLarge("Leave the data files out, or shorten them.");
  return fragment;
}

/** Takes the fragment with its `#`. */
export async function readLink(fragment: string): Promise<Scenario> {
  if (fragment.length > MOST_CHARACTERS) throw tooLarge();
  // The sentence around a link may have lent it its punctuation.
  const [, version, packed = ""] = /^#v(\d{1,9})=([\w-]*)[.,;:!?)\]]{0,3}$/.exec(fragment) ?? [];
  if (Number(/^#v(\d+)=/.exec(fragment)?.[1]) > LINK_VERSION) {
    throw new MillraceError({
      code: "unsupported",
      message: "This link was made by a newer Millrace",
      hint: `This playground reads links of format ${LINK_VERSION}. Reload the page, or open the link where it was made.`,
    });
  }
  const json = await unpack(Number(version) === LINK_VERSION ? packed : "").catch((error) => {
    if (error instanceof MillraceError) throw error;
    throw new MillraceError({ code: "syntax", message: "This link is cut off or damaged", hint: ASK_AGAIN });
  });
  const result = v.safeParse(SCENARIO, json, { abortEarly: true });
  if (result.success) return checked(result.output);
  const field = v.getDotPath(result.issues[0])?.slice(0, 80) ?? "text";
  throw new MillraceError({ code: "invalid", message: `This link holds no job: its \`${field}\` is missing or wrong` });
}

async function unpack(packed: string): Promise<unknown> {
  const binary = atob(packed.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index));
  // Each chunk is unpacked whole, so small ones let the count below stop a bomb early.
  const source = new ReadableStream<BufferSource>({
    start(controller) {
      for (let at = 0; at < bytes.length; at += 4096) controller.enqueue(bytes.subarray(at, at + 4096));
      controller.close();
    },
  });
  const reader = source.pipeThrough(new DecompressionStream("deflate")).getReader();
  const chunks: BlobPart[] = [];
  let size = 0;
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    size += chunk.value.length;
    if (size > MOST_UNPACKED_BYTES) throw tooLarge();
    chunks.push(chunk.value);
  }
  return JSON.parse(await new Blob(chunks).text());
}
