import { isPipeline, type LinkedJob } from "millrace/overview";
import * as v from "valibot";

/** The methods of a job that its knobs call. */
export const COMMANDS = ["setRate", "setCost", "rescale", "fail", "cancel"] as const;

/** One use of a knob: a call on one of a run's jobs, at a virtual time. */
export interface Turn {
  atMs: number;
  job: number;
  command: (typeof COMMANDS)[number];
  args: unknown[];
}

/** All that it takes to repeat a run. Links and drafts hold one. */
export interface Scenario extends LinkedJob {
  language?: "javascript";
  /** The lesson that it began as. */
  lesson?: string;
  /** In the order of their times. */
  turns?: Turn[];
}

export type Language = "sql" | "pipeline" | "javascript";

export const languageOf = ({ language, text }: Scenario): Language =>
  language ?? (isPipeline(text) ? "pipeline" : "sql");

const texts = v.optional(v.record(v.string(), v.string()));
const whole = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const time = v.pipe(v.number(), v.minValue(0), v.maxValue(1e12));
const turn = v.object({ atMs: time, job: whole, command: v.picklist(COMMANDS), args: v.array(v.unknown()) });

export const SCENARIO: v.GenericSchema<unknown, Scenario> = v.object({
  text: v.string(),
  language: v.optional(v.literal("javascript")),
  lesson: v.optional(v.string()),
  files: texts,
  config: texts,
  metrics: v.optional(v.picklist(["complete", "flink-2", "flink-1"])),
  seed: v.optional(whole),
  speed: v.optional(v.pipe(v.number(), v.minValue(1e-6), v.maxValue(1e6))),
  timeMs: v.optional(time),
  turns: v.optional(
    v.pipe(
      v.array(turn),
      v.checkItems(({ atMs }, index, turns) => atMs >= (turns[index - 1]?.atMs ?? 0)),
    ),
  ),
});
