// Starts a job from its text, for the element and the playground alike.
import type { Job } from "../lib/api.js";
import { TableEnvironment } from "../lib/environment.js";
import { type ErrorDetails, MillraceError } from "../lib/error.js";
import type { LinkedJob } from "./link.js";

export interface Started {
  env: TableEnvironment;
  jobs: Job[];
  /** What the script's EXPLAIN statements gave. */
  plans: string[];
}

export const isPipeline = (text: string): boolean => /^\s*\{/.test(text);

type EncodedFile = [path: string, bytes: Uint8Array];

const encoded = new WeakMap<object, EncodedFile[]>();

/** Each edit starts the job again, and encoding a large file takes longer than all the rest. */
function bytesOf(files: Record<string, string>): EncodedFile[] {
  const encode = ([path, text]: [string, string]): EncodedFile => [
    path,
    typeof text === "string" ? new TextEncoder().encode(text) : text,
  ];
  const bytes = encoded.get(files) ?? Object.entries(files).map(encode);
  encoded.set(files, bytes);
  return bytes;
}

/** In a paused environment of its own, so that a mistake harms no running job. */
export function start({ text, files = {}, config, seed }: LinkedJob): Started {
  const env = TableEnvironment.create({ seed, configuration: config });
  try {
    for (const [path, content] of bytesOf(files)) env.writeFile(path, content);
    const jobs = isPipeline(text) ? [env.submit(text)] : env.executeSql(text);
    // `env.results()` would also look up each SET's key, which takes long for a misspelled one.
    const results: { kind: string; text: string }[] = env.handle.results();
    return { env, jobs, plans: results.filter(({ kind }) => kind === "explain").map(({ text }) => text) };
  } catch (error) {
    env.dispose();
    throw error;
  }
}

/** Whatever is thrown and is no `MillraceError` is a bug. */
export const detailsOf = (error: unknown): ErrorDetails =>
  error instanceof MillraceError ? error : { code: "internal", message: String(error) };
