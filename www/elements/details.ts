import { css, html, nothing } from "lit";
import type { EdgeSnapshot, JobSnapshot, Sample, SinkSnapshot, SourceSnapshot, VertexSnapshot } from "../lib/api.js";
import { chart, chartStyles } from "./chart.js";
import { bytes, count, percent, rate, shortened, taskName } from "./format.js";
import { icon, prose } from "./parts.js";
import "./task.js";
import { theme } from "./theme.js";
import { backlogChart, latencyChart } from "./trends.js";
import { DATA, define, emit, JobView, type Selection } from "./view.js";

const SAMPLE_ROWS = 3;

/** All about the selected task, edge or external system. */
export class MillraceDetails extends JobView {
  static override properties = { selection: DATA };

  static override styles = [
    theme,
    chartStyles,
    css`
      .sheet { display: grid; grid-template-columns: minmax(0, 1fr); gap: 12px; }
      .top { display: flex; justify-content: space-between; gap: 12px; }
      .heading { margin: 0; font-size: 14px; }
      p { overflow-wrap: anywhere; }
      pre { min-height: ${SAMPLE_ROWS * 18 + 16}px; margin: 4px 0 0; padding: 8px 12px; border-radius: 8px; background: var(--_canvas); font: 12px / 18px var(--_mono); }
      .samples { display: flex; flex-wrap: wrap; gap: 12px; }
      .samples > * { flex: 1 1 440px; min-width: 0; }
      dl { display: flex; flex-wrap: wrap; gap: 8px 32px; }
      dt { color: var(--_muted); font-size: 11.5px; }
      dd { min-width: 64px; font-weight: 600; }
    `,
  ];

  selection?: Selection;

  protected show(snapshot: JobSnapshot): unknown {
    const { selection } = this;
    if (!selection) return nothing;
    if (selection.kind === "task" || selection.kind === "edge") {
      const vertex = snapshot.vertices[selection.id];
      if (!vertex) return nothing;
      if (selection.kind === "task") return this.#task(snapshot, vertex, selection.id);
      const edge = vertex.inputs[selection.input];
      const from = edge && snapshot.vertices[edge.vertex];
      return from && this.#edge(edge, from, vertex);
    }
    const system = (selection.kind === "source" ? snapshot.sources : snapshot.sinks)[selection.id];
    return system && this.#external(selection.id, system);
  }

  #task(snapshot: JobSnapshot, vertex: VertexSnapshot, id: number): unknown {
    const { operators, inputs, parallelism, maxParallelism, slotSharingGroup } = vertex;
    const about = `parallelism ${count(parallelism)} of at most ${count(maxParallelism)}, slot sharing group ${slotSharingGroup}`;
    const body = html`
      ${
        operators.length > 1
          ? html`<p><b>Chained.</b> Its ${operators.length} operators share a thread and hand records on by calls, so
              nothing between them counts as the task's I/O.</p>`
          : nothing
      }
      ${inputs.map(
        (edge) =>
          html`<p><b>Not chained to ${taskName(snapshot.vertices[edge.vertex]?.name ?? "")}.</b> ${prose(edge.unchainedBecause)}</p>`,
      )}
      <div class="charts">${inputChart(vertex)}${outputChart(vertex)}${stateChart(vertex)}</div>
      <millrace-task .job=${this.job} .snapshot=${snapshot} .vertex=${id}></millrace-task>
      <div class="samples">${samples(this.job?.sample({ vertex: id }) ?? [])}</div>`;
    return this.#sheet(taskName(vertex.name), about, body);
  }

  #edge(edge: EdgeSnapshot, from: VertexSnapshot, to: VertexSnapshot): unknown {
    const body = html`
      <p><b>Not chained.</b> ${prose(edge.unchainedBecause)}</p>
      ${facts({
        Records: rate(edge.recordsPerSecond),
        "Buffers in use": percent(edge.bufferUsage),
        Queued: bytes(edge.queuedBytes),
        "Barrier in the queue": edge.barrier ? `checkpoint ${edge.barrier.checkpoint}` : "none",
        "Watermarks read": count(edge.watermarks),
        "Last barrier across": edge.lastCheckpoint ? `checkpoint ${edge.lastCheckpoint}` : "none",
      })}
      <div class="charts">${outputChart(from, taskName(from.name))}${inputChart(to, taskName(to.name))}</div>
      ${samples(this.job?.sample({ vertex: edge.vertex }).filter((_, index) => isLast(from, index)) ?? [])}`;
    return this.#sheet(`${edge.ship} edge`, `from parallelism ${from.parallelism} to ${to.parallelism}`, body);
  }

  #external(name: string, system: SourceSnapshot | SinkSnapshot): unknown {
    const isSource = "backlog" in system;
    const body = html`
      ${
        system.standIn
          ? html`<p><b>A stand-in.</b> Millrace imitates the <code>${system.connector}</code> connector, and opens no
              connection.</p>`
          : nothing
      }
      <p>${
        system.uncountedBecause
          ? html`<b>Not counted in this view.</b> ${system.uncountedBecause}`
          : html`<b>Counted in this view,</b> as records that its task ${isSource ? "received" : "sent"}.`
      }</p>
      ${facts({
        [isSource ? "Records read" : "Records written"]: count(system.records),
        Rate: rate(system.recordsPerSecond),
        ...(!isSource && system.committed !== undefined && { Committed: count(system.committed) }),
      })}
      ${isSource ? backlogChart(name, system) : latencyChart(name, system)}`;
    return this.#sheet(name, `${system.connector} ${isSource ? "source" : "sink"}`, body);
  }

  #sheet(title: string, about: string, body: unknown): unknown {
    return html`<div class="sheet" role="group" aria-label="Details">
      <div class="top">
        <div class="heading"><b>${title}</b><span>${about}</span></div>
        <button class="control small" aria-label="Close details"
          @click=${() => emit(this, "millrace-select", null)}>${icon("cross")}</button>
      </div>
      ${body}
    </div>`;
  }
}

const facts = (values: Record<string, string>) =>
  html`<dl>${Object.entries(values).map(([name, value]) => html`<div><dt>${name}</dt><dd>${value}</dd></div>`)}</dl>`;

/** Whether no operator of the same task reads this one. */
const isLast = ({ operators }: VertexSnapshot, index: number): boolean =>
  !operators.some(({ input }) => input === index);

const samples = (operators: Sample[]) =>
  operators.map(({ operator, rows }) =>
    rows.length
      ? html`<div><div class="caption"><b>Sample rows</b><span class="muted clip">from ${operator}</span><i></i></div>
          <pre class="scrolls" tabindex="0">${rows.slice(-SAMPLE_ROWS).map(shortened).join("\n")}</pre></div>`
      : nothing,
  );

const inputChart = ({ perSecond, recordsInHistory: history }: VertexSnapshot, subject?: string) =>
  chart({ title: "Records received", subject, now: rate(perSecond.recordsIn), history, format: rate });

const outputChart = ({ perSecond, recordsOutHistory: history }: VertexSnapshot, subject?: string) =>
  chart({ title: "Records sent", subject, now: rate(perSecond.recordsOut), history, format: rate });

function stateChart({ operators, stateBytesHistory: history }: VertexSnapshot): unknown {
  const now = bytes(operators.reduce((sum, { stateBytes }) => sum + stateBytes, 0));
  return operators.some(({ stateKeys }) => stateKeys)
    ? chart({ title: "State", now, history, format: bytes })
    : nothing;
}

define("millrace-details", MillraceDetails);
