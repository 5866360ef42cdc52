import { html, nothing } from "lit";
import { Configuration, type Fix, type Job, type MetricsView } from "millrace";
import { format, type Panel, prose, TRIAL_FIGURES } from "millrace/overview";
import type { Trial } from "../run/trial.js";
import "./copy-button.js";
import { icon } from "./parts.js";
import { View } from "./view.js";

/** In two rows, so that the charts line up however many findings each side has. */
const ROWS: Panel[][] = [
  ["graph", "findings"],
  ["trends", "checkpoints", "output"],
];

/** A job as it is and with a fix, side by side. */
class Comparison extends View {
  static override properties = { trial: { attribute: false } };

  trial!: Trial;
  #showsPlaying = false;

  override connectedCallback(): void {
    super.connectedCallback();
    this.trial.jobs[0].environment.subscribe(() => this.trial.isPlaying !== this.#showsPlaying && this.requestUpdate());
  }

  protected override shouldUpdate(): boolean {
    return super.shouldUpdate() && this.app.trial === this.trial;
  }

  protected override firstUpdated(): void {
    scrollTo(0, 0);
    this.querySelector("h2")?.focus();
  }

  /** The button that had the focus goes with this view, so the workbench gets it. */
  #leave(settings?: Fix["settings"]): void {
    const { app } = this;
    app.endTrial();
    if (settings) {
      app.configure(settings);
      app.showTab("config");
    }
    setTimeout(() =>
      document.querySelector<HTMLElement>("[role=tab][aria-selected=true]")?.focus({ preventScroll: true }),
    );
  }

  protected override render(): unknown {
    const { trial } = this;
    const { fix, finding, jobs, isPlaying } = trial;
    this.#showsPlaying = isPlaying;
    const { metrics = "complete" } = this.app.scenario;
    const set = Object.entries(fix.settings).filter((entry): entry is [string, string] => entry[1] !== null);
    return html`
      <section class="sheet proposal" aria-label="The fix">
        <div class="about">
          <h2 tabindex="-1">${prose(format.taskName(fix.description))}</h2>
          <p class="muted">${prose(format.taskName(finding.message))}</p>
        </div>
        <div class="actions">
          <button class="button" @click=${() => this.#leave()}>${icon("left")}Back</button>
          <button class="button" @click=${() => (isPlaying ? trial.pause() : trial.play())}>
            ${icon(isPlaying ? "pause" : "play")}${isPlaying ? "Pause" : "Play"}</button>
          <playground-copy label="Copy for Flink" .text=${set.length ? Configuration.fromMap(new Map(set)).toYaml() : ""}></playground-copy>
          <button class="button primary" @click=${() => this.#leave(fix.settings)}>${icon("tick")}Apply the fix</button>
        </div>
        ${gains(fix)}
      </section>
      ${side("As it is", jobs[0], metrics)}${side("With the fix", jobs[1], metrics)}`;
  }
}

function gains({ before, after, trialMs }: Fix): unknown {
  const figures = TRIAL_FIGURES.map(([key, label, write]) => {
    if (!before[key] && !after[key]) return nothing;
    const [from, to] = [before[key], after[key]].map((value) => (value === undefined ? "none" : write(value)));
    return html`<div><dt>${label}</dt><dd>${from === to ? from : html`<span class="muted">${from} →</span> <b>${to}</b>`}</dd></div>`;
  });
  return html`<dl class="gains"><div><dt>After</dt><dd>${format.duration(trialMs)}</dd></div>${figures}</dl>`;
}

const side = (title: string, job: Job, metrics: MetricsView) => html`<section class="side" aria-label=${title}>
  <h3>${title}</h3>
  ${ROWS.map((panels) => html`<millrace-overview .job=${job} .metrics=${metrics} .panels=${panels}></millrace-overview>`)}
</section>`;

customElements.define("playground-comparison", Comparison);
