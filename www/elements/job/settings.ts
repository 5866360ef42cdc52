// How a knob's setting is read from what an element runs, and goes into it.
import type { Job, Pipeline } from "../../lib/api.js";
import type { LinkedJob } from "../link.js";
import { isPipeline, type Started } from "../start.js";
import { hasEnded, withoutSubtasks } from "../view.js";

export type Scenario = Required<Pick<LinkedJob, "text" | "files" | "config" | "seed">>;

/** The table or operator, and the quantity, of a key that a running job can take on. */
export function liveSetting(key: string): { name: string; quantity: "rate" | "cost" } | undefined {
  const [, name, quantity] = /^millrace\.table\.(.+)\.(rate|cost)$/.exec(key) ?? [];
  return name ? { name, quantity: quantity as "rate" | "cost" } : undefined;
}

/** Returns whether any job took the setting. Flink takes all but rates and costs only when a job starts. */
export function setWhileRunning(jobs: readonly Job[], key: string, value: string): boolean {
  const setting = liveSetting(key);
  if (!setting) return false;
  const { name, quantity } = setting;
  const affected = jobs.filter((job) => {
    const snapshot = withoutSubtasks(job);
    const { sources, sinks, vertices } = snapshot;
    const operators = vertices.flatMap((vertex) => vertex.operators.map((operator) => operator.name));
    const names = [...Object.keys(sources), ...(quantity === "cost" ? [...Object.keys(sinks), ...operators] : [])];
    return !hasEnded(snapshot) && names.includes(name);
  });
  for (const job of affected) {
    if (quantity === "rate") job.setRate(name, Number(value));
    else job.setCost(name, value);
  }
  return affected.length > 0;
}

/** Where a pipeline holds a setting. Rates and costs are fields of its operators. */
function placeIn(pipeline: Pipeline, key: string): [holder: Record<string, unknown>, field: string] {
  const live = liveSetting(key);
  const operator = pipeline.operators.find(({ name }) => name === live?.name);
  pipeline.config ??= {};
  return live && operator ? [operator as object as Record<string, unknown>, live.quantity] : [pipeline.config, key];
}

/** The text that a key has in a scenario that has run, or `""` if it is not set. */
export function settingOf({ text }: Scenario, { env }: Started, key: string): string {
  const [holder, field] = isPipeline(text) ? placeIn(JSON.parse(text.trim()), key) : [{}, key];
  const value = holder[field] ?? env.getConfig().toMap()[key];
  if (field === "cost" && typeof value === "number") return `${value} ms`;
  return typeof value === "object" ? "" : String(value ?? "");
}

/** The script's own `SET`s would override the configuration, so they change with it. `""` unsets the key. */
export function withSetting(scenario: Scenario, key: string, value: string): Scenario {
  if (isPipeline(scenario.text)) {
    const pipeline: Pipeline = JSON.parse(scenario.text.trim());
    const [holder, field] = placeIn(pipeline, key);
    holder[field] = value && field === "rate" ? Number(value) : value || undefined;
    return { ...scenario, text: JSON.stringify(pipeline, null, 2) };
  }
  const config = { ...scenario.config, [key]: value };
  if (!value) delete config[key];
  const text = scenario.text.replace(
    /\bSET\s+'?([\w.-]+)'?\s*=\s*(?:'(?:[^']|'')*'|[^\s;]+)/gi,
    (statement, written) => {
      if (written !== key) return statement;
      return value ? `SET '${key}' = '${value.replaceAll("'", "''")}'` : `RESET '${key}'`;
    },
  );
  return { ...scenario, text, config };
}
