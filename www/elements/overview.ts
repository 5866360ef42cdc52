import { css, html, LitElement, nothing, type PropertyValues } from "lit";
import type { Finding, Job, JobSnapshot, MetricsView } from "../lib/api.js";
import "./checkpoints.js";
import "./details.js";
import { Feed } from "./feed.js";
import "./findings.js";
import { Frame, frameStyles, problem } from "./frame.js";
import "./graph/graph.js";
import type { MillraceGraph } from "./graph/graph.js";
import "./header.js";
import "./knobs.js";
import "./output.js";
import "./tasks.js";
import { theme } from "./theme.js";
import "./trends.js";
import { DATA, define, emit, isDisposed, type Selection, STATE } from "./view.js";

export const PANELS = ["header", "graph", "findings", "tasks", "trends", "checkpoints", "knobs", "output"] as const;
export type Panel = (typeof PANELS)[number];

/** Findings change slowly, and their figures must stand still for long enough to be read. */
const DIAGNOSIS_INTERVAL_MS = 1000;
/** After a snapshot or a diagnosis, the next waits at least this many times as long as it took. */
const REST_FACTOR = 20;

/** Text costs far more than marks do, so a small job's changes eight times a second, and a large job's less often. */
const textIntervalMs = (tasks: number): number => (tasks > 10 ? Math.max(330, 4 * tasks) : 125);

/** A job, live. It follows the clock of the job's environment, and never starts or stops it unasked. */
export class MillraceOverview extends LitElement {
  static override properties = {
    job: DATA,
    metrics: {},
    panels: { converter: (names: string | null) => names?.split(/[\s,]+/) ?? PANELS },
    selection: DATA,
    fixes: { type: Boolean },
    snapshot: STATE,
    panelSnapshot: STATE,
    findings: STATE,
  };

  static override styles = [
    theme,
    frameStyles,
    css`
      .row { display: flex; flex-wrap: wrap; }
      millrace-trends { flex: 1 1 260px; }
      millrace-checkpoints { flex: 1 1 330px; }
      millrace-knobs { flex: 1 1 390px; }
    `,
  ];

  job?: Job;
  /** How task I/O is counted. */
  metrics: MetricsView = "complete";
  /** Those to show. As an attribute, their names with spaces between. */
  panels: readonly Panel[] = PANELS;
  /** What the details are shown for. */
  selection?: Selection;
  /** Gives each finding that has a fix a button, which fires `millrace-try`. */
  fixes = false;

  private snapshot?: JobSnapshot;
  /** For the panels under the graph: the same snapshot, a frame later. */
  private panelSnapshot?: JobSnapshot;
  private findings: Finding[] = [];

  #nextDiagnosisAt = 0;
  readonly #frame = new Frame(this);
  readonly #feed = new Feed(this, {
    read: () => this.#read(),
    follow: () => {
      this.panelSnapshot = this.snapshot;
    },
    draw: async () => {
      await this.updateComplete;
      await this.#graph?.followClock();
    },
  });

  constructor() {
    super();
    this.addEventListener("millrace-metrics", ({ detail }) => {
      this.metrics = detail;
    });
    this.addEventListener("millrace-select", ({ detail }) => {
      this.selection = detail ?? undefined;
    });
  }

  /** The graph as it is now, as a standalone SVG document; nothing if the graph is not shown. */
  toSvg(): string | undefined {
    return this.#graph?.toSvg();
  }

  /** Shows the job as it is now, even off screen, and resolves when that is in the page. */
  async refresh(): Promise<void> {
    this.#read(true);
    this.panelSnapshot = this.snapshot;
    await this.updateComplete;
    await this.#graph?.updateComplete;
  }

  get #graph(): MillraceGraph | null {
    return this.renderRoot.querySelector("millrace-graph");
  }

  #read(isDue = false): void {
    if (isDisposed(this.job)) return;
    const [before, began] = [this.snapshot?.state, performance.now()];
    this.snapshot = this.job?.snapshot({ metrics: this.metrics, subtasks: "notable" });
    // The first snapshot also pays for compiling its code.
    const restMs = isDue ? 0 : REST_FACTOR * (performance.now() - began);
    this.#feed.intervalMs = Math.max(textIntervalMs(this.snapshot?.vertices.length ?? 0), restMs);
    this.#diagnose(isDue);
    if (this.snapshot && this.snapshot.state !== before) emit(this, "millrace-state", this.snapshot.state);
  }

  #diagnose(isDue: boolean): void {
    const began = performance.now();
    if (!isDue && began < this.#nextDiagnosisAt && this.job?.environment.clock.playing) return;
    this.findings = (this.panels.includes("findings") && this.job?.diagnose({ metrics: this.metrics })) || [];
    this.#nextDiagnosisAt = began + Math.max(DIAGNOSIS_INTERVAL_MS, REST_FACTOR * (performance.now() - began));
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has("job")) this.#feed.watch(this.job);
    if (changed.get("job") && !changed.has("selection")) this.selection = undefined;
    if (changed.has("job") || changed.has("metrics") || changed.has("panels")) {
      this.#read(true);
      this.panelSnapshot = this.snapshot;
    }
  }

  protected override render(): unknown {
    return this.#frame.around(this.#panels(), !this.snapshot);
  }

  #panels(): unknown {
    const { job, snapshot, panelSnapshot: later, selection, findings } = this;
    const views: Record<Panel, unknown> = {
      header: html`<millrace-header part="header" .job=${job} .snapshot=${snapshot}></millrace-header>`,
      graph: html`<millrace-graph part="graph" exportparts="card, external" .job=${job} .snapshot=${snapshot}
        .selection=${selection} .findings=${findings}></millrace-graph>`,
      findings: html`<millrace-findings class="panel" part="findings" .job=${job} .snapshot=${later} .fixes=${this.fixes}
        .selection=${selection} .findings=${findings} ?hidden=${!findings.length}></millrace-findings>`,
      tasks: html`<millrace-tasks class="panel" part="tasks" .job=${job} .snapshot=${later}></millrace-tasks>`,
      output: html`<millrace-output class="panel" part="output" .job=${job} .snapshot=${later}></millrace-output>`,
      trends: html`<millrace-trends class="panel" part="trends" .job=${job} .snapshot=${later}></millrace-trends>`,
      checkpoints: html`<millrace-checkpoints class="panel" part="checkpoints" .job=${job} .snapshot=${later}
        ?hidden=${!later?.checkpoints.enabled}></millrace-checkpoints>`,
      knobs: html`<millrace-knobs class="panel" part="knobs" .job=${job} .snapshot=${later}
        .selection=${selection}></millrace-knobs>`,
    };
    const details = html`<millrace-details class="panel" part="details" .job=${job} .snapshot=${later}
      .selection=${selection}></millrace-details>`;
    const chosen = (...panels: Panel[]) =>
      panels.map((panel) => (this.panels.includes(panel) ? views[panel] : nothing));
    return html`
      ${chosen("header")}
      <slot name="controls"></slot>
      ${chosen("graph")}
      <div role="alert">${snapshot && failure(snapshot)}</div>
      ${chosen("findings")}
      ${selection && details}
      <slot></slot>
      ${chosen("tasks", "output")}
      <div class="row">${chosen("trends", "checkpoints", "knobs")}</div>`;
  }
}

function failure({ state, error }: JobSnapshot): unknown {
  if (!error || (state !== "FAILED" && state !== "RESTARTING")) return nothing;
  return problem(state === "FAILED" ? "The job failed." : "The job is restarting.", error);
}

define("millrace-overview", MillraceOverview);

declare global {
  interface HTMLElementTagNameMap {
    "millrace-overview": MillraceOverview;
    "millrace-graph": MillraceGraph;
  }
}
