import { css, html, nothing, type PropertyValues } from "lit";
import { type Job, type JobSnapshot, MillraceError, type VertexSnapshot } from "../lib/api.js";
import { duration, rate, taskName } from "./format.js";
import { icon, prose, slider } from "./parts.js";
import { theme } from "./theme.js";
import { DATA, define, hasEnded, JobView, type Selection, STATE } from "./view.js";

const KILL_BUTTONS = 8;

/** Zero, then round values spread evenly on a logarithmic scale. */
export function roundValues(firstPower: number, lastPower: number): number[] {
  const values = [0];
  for (let power = firstPower; power < lastPower; power++) {
    values.push(...[1, 1.5, 2, 3, 4, 5, 7].map((digits) => Number(`${digits}e${power}`)));
  }
  return [...values, 10 ** lastPower];
}

const RATES = [...roundValues(0, 6), Infinity];
const COSTS_MS = roundValues(-3, 3);

interface Slider {
  name: string;
  quantity: string;
  values: number[];
  value: number;
  format(value: number): string;
  set(value: number): void;
}

/** Changes a running job: each source's rate, and one task's costs, parallelism and subtasks. */
export class MillraceKnobs extends JobView {
  static override properties = { selection: DATA, vertex: STATE, refusal: STATE };

  static override styles = [
    theme,
    css`
      fieldset { display: grid; grid-template-columns: minmax(96px, max-content) minmax(80px, 1fr) 62px; align-items: center;
        gap: 8px 12px; min-width: 0; margin: 0; padding: 0; border: 0; }
      label { display: contents; }
      .name { max-width: 190px; }
      .wide { display: flex; flex-wrap: wrap; align-items: center; gap: 5px; grid-column: span 2; min-width: 0; }
      select { width: 100%; text-overflow: ellipsis; }
      hr { grid-column: 1 / -1; width: 100%; margin: 2px 0; border: 0; border-top: 1px solid var(--_line); }
      b.figure { min-width: 24px; text-align: right; white-space: nowrap; }
      .wide b.figure { text-align: center; }
      [role="alert"] { color: var(--_danger); }
    `,
  ];

  /** Selecting a task turns the knobs to it. */
  selection?: Selection;
  private vertex = 0;
  private refusal = "";

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has("job")) {
      const costs =
        this.snapshot?.vertices.map(({ operators }) => operators.reduce((sum, { costMs }) => sum + costMs, 0)) ?? [];
      this.vertex = costs.indexOf(Math.max(...costs));
      this.refusal = "";
    }
    if (changed.has("selection") && this.selection?.kind === "task") this.vertex = this.selection.id;
  }

  protected show(snapshot: JobSnapshot, job: Job): unknown {
    // The given snapshot may be older than the last key press, and would push the slider back.
    const { sources, vertices } = this.matches(":focus-within")
      ? job.snapshot({ subtasks: { count: KILL_BUTTONS } })
      : snapshot;
    const vertex = vertices[this.vertex];
    const pick = ({ target }: { target: HTMLSelectElement }) => {
      this.vertex = target.selectedIndex;
    };
    return html`
      <div class="heading">
        <b>Knobs</b><span>${hasEnded(snapshot) ? "the job has ended" : "change the job as it runs"}</span>
      </div>
      <fieldset aria-label="Knobs" ?disabled=${hasEnded(snapshot)}>
        ${Object.entries(sources).map(([name, source]) =>
          this.#slider({
            name,
            quantity: "Rate",
            values: RATES,
            value: source.rate ?? Infinity,
            format: (value) => (value === Infinity ? "unlimited" : rate(value)),
            set: (value) => job.setRate(name, value === Infinity ? null : value),
          }),
        )}
        <hr />
        ${
          vertices.length > 1
            ? html`<label><span>Task</span><span class="wide"><select class="control small" @change=${pick}>
                ${vertices.map(({ name }, id) => html`<option .selected=${id === this.vertex}>${taskName(name)}</option>`)}
              </select></span></label>`
            : nothing
        }
        ${vertex && this.#taskKnobs(vertex, job)}
      </fieldset>
      <p role="alert">${prose(this.refusal)}</p>`;
  }

  #taskKnobs({ operators, parallelism, subtasks }: VertexSnapshot, job: Job): unknown {
    const rescale = (to: number) => this.#attempt(() => job.rescale({ [this.vertex]: to }));
    const kill = (subtask: number) => this.#attempt(() => job.fail({ vertex: this.vertex, subtask }));
    return html`
      ${operators.map(({ name, costMs }) =>
        this.#slider({
          name,
          quantity: "Cost",
          values: COSTS_MS,
          value: costMs,
          format: duration,
          set: (ms) => job.setCost(name, ms),
        }),
      )}
      <span>Parallelism</span>
      <span class="wide">
        <button class="control small" aria-label="Lower the parallelism" ?disabled=${parallelism === 1}
          @click=${() => rescale(parallelism - 1)}>${icon("minus")}</button>
        <b class="figure">${parallelism}</b>
        <button class="control small" aria-label="Raise the parallelism"
          @click=${() => rescale(parallelism + 1)}>${icon("plus")}</button>
      </span>
      <span>Kill a subtask</span>
      <span class="wide">${subtasks.slice(0, KILL_BUTTONS).map(
        ({ state }, index) => html`<button class="control small danger" aria-label="Kill subtask ${index}"
          ?disabled=${state !== "RUNNING"} @click=${() => kill(index)}>${icon("bolt")}${index}</button>`,
      )}</span>`;
  }

  #slider({ name, quantity, values, value, format, set }: Slider): unknown {
    const stop = values.findLastIndex((candidate) => candidate <= value * 1.001);
    const slide = (to: number) => this.#attempt(() => set(values[to] ?? value));
    return html`<label>
      <span class="name clip" title=${name}><span class="muted">${quantity} of</span> ${name}</span>
      ${slider(stop, values.length - 1, format(value), slide)}
      <b class="figure" aria-hidden="true">${format(value)}</b>
    </label>`;
  }

  #attempt(command: () => void): void {
    try {
      command();
      this.refusal = "";
    } catch (error) {
      if (!(error instanceof MillraceError)) throw error;
      this.refusal = `${error.message} ${error.hint ?? ""}`;
    }
  }
}

define("millrace-knobs", MillraceKnobs);
