import { css, html, noChange, nothing, type PropertyValues } from "lit";
import { guard } from "lit/directives/guard.js";
import type { JobSnapshot, VertexSnapshot } from "../lib/api.js";
import { chartStyles, sparkline } from "./chart.js";
import { bytes, count, rate, taskName } from "./format.js";
import { icon, stateLabel } from "./parts.js";
import "./task.js";
import { theme } from "./theme.js";
import { define, JobView } from "./view.js";

const byteRate = (perSecond: number): string => `${bytes(perSecond)}/s`;
/** While a job plays, the rows off screen take turns: each shows one in this many snapshots. */
const TURNS = 12;
const COUNTERS = [
  ["Bytes received", "bytesIn", bytes, byteRate],
  ["Records received", "recordsIn", count, rate],
  ["Bytes sent", "bytesOut", bytes, byteRate],
  ["Records sent", "recordsOut", count, rate],
] as const;

/** The table of Flink's dashboard, with rates. Each task opens into its subtasks and operators. */
export class MillraceTasks extends JobView {
  static override styles = [
    theme,
    chartStyles,
    css`
      :host { container-type: inline-size; }
      /* Fixed columns do not jitter as figures grow. */
      table { table-layout: fixed; }
      thead th { width: 96px; padding-top: 0; padding-left: 0; }
      thead th:first-child { width: auto; }
      thead th.counter { width: 114px; }
      thead th.narrow { width: 80px; }
      td { padding: 7px 0; }
      tbody th { white-space: normal; overflow-wrap: anywhere; }
      th button { display: flex; gap: 5px; width: 100%; }
      th .icon { margin-top: 2.5px; color: var(--_muted); }
      [aria-expanded="true"] .icon { rotate: 90deg; }
      small { display: block; color: var(--_muted); font-size: 11px; line-height: 1.2; }
      td.trend { padding-left: 18px; }
      tr.opened { border: 0; }
      tr.opened td { padding: 0 0 12px 19px; white-space: normal; }
      @container (width > 1100px) { thead th:last-child { width: 170px; } }
      @container (width < 880px) {
        thead th, thead th.narrow { width: 72px; white-space: normal; vertical-align: bottom; }
        thead th.counter { width: 82px; padding-left: 16px; }
        thead th:nth-child(2), thead th:last-child { width: 88px; }
        thead th.narrow { width: 78px; }
      }
      @container (width < 680px) {
        thead { display: none; }
        table, tbody, tr.opened, tr.opened td { display: block; padding: 0; }
        tr { display: grid; grid-template-columns: repeat(4, 1fr); gap: 0 12px; padding: 6px 0; }
        tbody tr:first-child { border: 0; padding-top: 0; }
        tbody th { grid-column: 1 / -1; }
        td, td.trend { padding: 3px 0; text-align: left; }
        td[data-label]::before { content: attr(data-label); display: block; color: var(--_muted); font-size: 11px; }
        td:not(.counter) { order: 1; }
        td.trend { grid-column: span 2; }
      }
      @container (width < 440px) {
        tr { grid-template-columns: 1fr 1fr; }
        small { display: inline; margin-left: 6px; }
        td.trend { padding-bottom: 8px; }
      }
    `,
  ];

  readonly #opened = new Set<number>();
  #turn = 0;
  /** The tasks whose rows stay as they are in this update. */
  readonly #resting = new Set<number>();

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has("job")) this.#opened.clear();
    const mayRest = changed.size === 1 && changed.has("snapshot") && this.job?.environment.clock.playing;
    const rows = mayRest ? this.renderRoot.querySelectorAll("tbody tr:not(.opened)") : [];
    this.#turn++;
    this.#resting.clear();
    if (rows.length <= TURNS) return;
    rows.forEach((row, id) => {
      const { top, bottom } = row.getBoundingClientRect();
      const isOffScreen = bottom < 0 || top > innerHeight;
      if (isOffScreen && (id + this.#turn) % TURNS && !this.#opened.has(id)) this.#resting.add(id);
    });
  }

  protected show(snapshot: JobSnapshot): unknown {
    return html`<table aria-label="Tasks">
      <thead><tr>
        <th>Name</th><th>Status</th>${COUNTERS.map(([label]) => html`<th class="counter">${label}</th>`)}
        <th class="narrow">Parallelism</th><th>Last minute</th>
      </tr></thead>
      <tbody>${snapshot.vertices.map((vertex, id) =>
        this.#resting.has(id) ? noChange : this.#rows(snapshot, vertex, id),
      )}</tbody>
    </table>`;
  }

  #rows(snapshot: JobSnapshot, vertex: VertexSnapshot, id: number): unknown {
    const isOpen = this.#opened.has(id);
    const history = vertex.recordsIn ? vertex.recordsInHistory : vertex.recordsOutHistory;
    const toggle = () => {
      if (!this.#opened.delete(id)) this.#opened.add(id);
      this.requestUpdate();
    };
    return html`<tr>
        <th scope="row"><button aria-expanded=${isOpen} @click=${toggle}>
          ${icon("open")}${taskName(vertex.name).replaceAll(": ", ":\u00a0")}
        </button></th>
        <td data-label="Status">${stateLabel(vertex.state)}</td>
        ${COUNTERS.map(
          ([label, key, total, perSecond]) =>
            html`<td class="counter" data-label=${label}>
              <span>${total(vertex[key])}</span><small>${perSecond(vertex.perSecond[key])}</small>
            </td>`,
        )}
        <td data-label="Parallelism">${count(vertex.parallelism)}</td>
        <td class="trend" data-label="Last minute">${guard([history.join()], () => sparkline(history))}</td>
      </tr>
      ${
        isOpen
          ? html`<tr class="opened"><td colspan="8">
              <millrace-task .job=${this.job} .snapshot=${snapshot} .vertex=${id}></millrace-task>
            </td></tr>`
          : nothing
      }`;
  }
}

define("millrace-tasks", MillraceTasks);
