import { wasm } from "../bindings.js";
import { requireLoaded } from "../load.js";

/**
 * What a key does here.
 *
 * - `simulated`: it changes jobs.
 * - `no-effect`: it is valid in Flink, and nothing here reads it.
 * - `removed`: Flink 1.20 had it, and Flink 2 ignores it.
 * - `unknown`: neither Flink nor Millrace has it.
 */
export type Verdict = "simulated" | "no-effect" | "removed" | "unknown";

export interface KeyExplanation {
  verdict: Verdict;
  /** The verdict in a sentence or two; for a simulated option, what it does. */
  message: string;
  /** The key of the option that reads this key. */
  option?: string;
  /** The key to write instead, where Flink would ignore this one. */
  suggestion?: string;
}

/** A key that is set. */
export interface Setting extends KeyExplanation {
  key: string;
  text: string;
  /** `environment` is the configuration given to `create`; `table` is `set`, `addConfiguration` and SQL's `SET`. */
  layer: "environment" | "table";
  /** Why the value is not in effect: it is bad, it is overridden, or its feature is switched off. */
  warning?: string;
}

export interface OptionInfo {
  /** `<name>` in it stands for a name of your choice. */
  key: string;
  /** Such as `int`, `duration`, `enum` or `list<string>`. */
  type: string;
  /** As text. */
  default?: string;
  /** What it can hold, if that is one of a few names. */
  values: string[];
  aliases: string[];
  deprecated: boolean;
  verdict: "simulated" | "no-effect";
  /** Simulated options have one. */
  description?: string;
}

/** The options that have every word of `query` in their key, aliases or description. Simulated ones come first. */
export function searchOptions(query = ""): OptionInfo[] {
  requireLoaded();
  return wasm.searchOptions(String(query));
}

/** What a key would do, whether or not it is set. */
export function explainKey(key: string): KeyExplanation {
  requireLoaded();
  return wasm.explainKeys([String(key)])[0];
}

/** @internal */
export function toSettings(rows: (Omit<Setting, keyof KeyExplanation> & { explanation: KeyExplanation })[]): Setting[] {
  return rows.map(({ explanation, ...row }) => ({ ...row, ...explanation }));
}
