// What an author can say to `<millrace-job>`, and how that is read.
import type { Job, MetricsView, Pipeline } from "../../lib/api.js";
import { MillraceError } from "../../lib/error.js";
import { VIEWS } from "../header.js";
import { PANELS, type Panel } from "../overview.js";

/** The code block, or one of the overview's panels. */
export type JobPanel = "code" | Panel;

/** A slider or a switch that is tied to a configuration key. A boolean option needs only its key. */
export interface Knob {
  key: string;
  /** Shown instead of the key. */
  label?: string;
  /** The values to choose from, such as `["1 s", "10 s"]`. */
  values?: (string | number | boolean)[];
  /** The ends of a range of numbers, instead of `values`. */
  min?: number;
  max?: number;
  /** Follows each number of the range, such as `"ms"`. */
  unit?: string;
}

/** Each is a property of the element. All but `job` and `files` are attributes too. */
export interface JobOptions {
  /** What to show instead of the code block: SQL, a pipeline, or a job that you have started yourself. */
  job?: string | Pipeline | Job;
  /** The address of a SQL script or a pipeline, to show instead of the code block. */
  src?: string;
  /** What the filesystem connector can read, by path. */
  files?: Record<string, string>;
  /** Options that lie under the script's own `SET`s. As an attribute, JSON. */
  config?: Record<string, string | number | boolean> | string;
  /** Default `"code header graph findings tasks output"`. */
  panels?: JobPanel[] | string;
  /** How task I/O is counted at first. Default `"complete"`. */
  metrics?: MetricsView;
  /** Default true. */
  autoplay?: boolean | string;
  /** Virtual seconds for each real one. Default 1. */
  speed?: number | string;
  /** How long the job has run when it appears, such as `"30 s"`. A number is milliseconds. */
  start?: string | number;
  /** Decides all that is random. Default 0. */
  seed?: number | string;
  /** Whether readers may change the code. Default false. */
  editable?: boolean | string;
  /** As an attribute, such as `"parallelism.default: 1..8; pipeline.operator-chaining.enabled (Chaining)"`. */
  knobs?: Knob[] | string;
  /** The address of a playground, for "Open in playground". */
  playground?: string;
}

const DEFAULT_PANELS = "code header graph findings tasks output";

export const mistake = (message: string, hint?: string): MillraceError =>
  new MillraceError({ code: "invalid", message, hint });

/** Attributes give text, and frameworks may give that same text as a property. */
export function readOptions(given: JobOptions) {
  const panels = String(given.panels ?? DEFAULT_PANELS).match(/[^\s,]+/g) ?? [];
  const start = given.start ?? 0;
  return {
    panels: panels.map((panel) => oneOf("panels", panel, ["code", ...PANELS]) as JobPanel),
    metrics: oneOf(
      "metrics",
      given.metrics ?? "complete",
      VIEWS.map(([view]) => view),
    ) as MetricsView,
    autoplay: isOn(given.autoplay ?? true),
    editable: isOn(given.editable ?? false),
    speed: number("speed", given.speed ?? 1, 1e-6),
    seed: number("seed", given.seed ?? 0, 0),
    start: Number.isNaN(Number(start)) ? start : Number(start),
    config: readConfig(given.config ?? {}),
    knobs: typeof given.knobs === "string" ? readKnobs(given.knobs) : (given.knobs ?? []),
    playground: given.playground ? readAddress(given.playground) : undefined,
  };
}

export type Options = ReturnType<typeof readOptions>;

const isOn = (flag: boolean | string): boolean => String(flag) !== "false";

function oneOf(option: string, name: string, names: string[]): string {
  if (names.includes(name)) return name;
  throw mistake(`\`${option}\` cannot be \`${name}\``, `Choose from ${names.join(", ")}.`);
}

function number(option: string, given: number | string, least: number): number {
  if (Number(given) >= least) return Number(given);
  throw mistake(`\`${option}\` needs a positive number, not \`${given}\``);
}

function readConfig(given: NonNullable<JobOptions["config"]>): Record<string, string> {
  try {
    const entries = Object.entries(typeof given === "string" ? JSON.parse(given) : given);
    return Object.fromEntries(entries.map(([key, value]) => [key, String(value)]));
  } catch {
    throw mistake("`config` is not a JSON object", 'Write it as `{"parallelism.default": 2}`.');
  }
}

function readKnobs(text: string): Knob[] {
  return (text.match(/[^;\s][^;\n]*/g) ?? []).map((entry) => {
    const [, key, values, label] = /^([^\s:=(]+)\s*(?:[:=]([^(]+))?(?:\((.+)\))?\s*$/.exec(entry) ?? [];
    if (!key) throw mistake(`\`knobs\` cannot read \`${entry}\``, "Write `key: 1..8 (Label); key: 1 s, 10 s; key`.");
    const [, min, max, unit] = /^\s*([\d.]+?)\s*\.\.\s*([\d.]+)(.*)/.exec(values ?? "") ?? [];
    if (max) return { key, label, min: Number(min), max: Number(max), unit: unit?.trim() };
    return { key, label, values: values?.split(",").map((value) => value.trim()) };
  });
}

function readAddress(given: string): string {
  const address = URL.parse(given, document.baseURI);
  if (!address?.protocol.startsWith("http")) throw mistake(`\`playground\` needs a web address, not \`${given}\``);
  address.hash = "";
  return address.href;
}
