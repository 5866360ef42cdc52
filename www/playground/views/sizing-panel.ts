import { html, nothing } from "lit";
import { Configuration, type ErrorDetails, type Job, type Sizing, type VertexSnapshot } from "millrace";
import { detailsOf, format, withoutSubtasks } from "millrace/overview";
import { Work } from "../run/work.js";
import "./copy-button.js";
import { codeBlock, inputOf, refusal } from "./parts.js";
import { STATE, View } from "./view.js";

interface Answer {
  rate: number;
  sizing: Sizing;
  tasks: VertexSnapshot[];
}

/** Finds the smallest parallelism that keeps up with a rate. */
class SizingPanel extends View {
  static override properties = { answer: STATE, error: STATE };

  private answer?: Answer;
  private error?: ErrorDetails;
  readonly #work = new Work("Sizing the job");
  #job?: Job;
  #entry = "";

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#work.stop();
  }

  protected override willUpdate(): void {
    const { job } = this.app;
    if (job === this.#job) return;
    this.#work.stop();
    [this.#job, this.answer, this.error] = [job, undefined, undefined];
    const arriving = Object.values(job ? withoutSubtasks(job).sources : {}).reduce(
      (sum, { rate, recordsPerSecond }) => sum + (rate ?? recordsPerSecond),
      0,
    );
    this.#entry = String(Math.ceil(arriving) || 10_000);
  }

  async #size(event: Event): Promise<void> {
    event.preventDefault();
    const [job, rate] = [this.#job, Number(this.#entry)];
    if (!job) return;
    [this.answer, this.error] = [undefined, undefined];
    try {
      const sizing = await this.#work.do(({ signal }) => job.size(rate, { signal }));
      this.answer = sizing && { rate, sizing, tasks: withoutSubtasks(job).vertices };
    } catch (error) {
      this.error = detailsOf(error);
    }
  }

  protected override render(): unknown {
    if (!this.#job) return html`<p class="empty">Sizing needs a job that runs.</p>`;
    const enter = (event: Event) => {
      this.#entry = inputOf(event).value;
    };
    return html`<div class="scrolls padded">
      <p class="muted">Finds the smallest parallelism of each task that keeps up with a rate, and confirms it in a second simulation.</p>
      <form class="row" @submit=${this.#size}>
        <label class="field">Records a second, in all
          <input type="number" required min="0.001" step="any" .value=${this.#entry} @input=${enter} /></label>
        <button class="button primary">Find the size</button>
      </form>
      ${refusal(this.error)}
      <div class="stack" role="status">${this.answer ? this.#result(this.answer) : nothing}</div>
    </div>`;
  }

  #result({ rate, tasks, sizing: { parallelism, slots, settings, figures } }: Answer): unknown {
    const yaml = Configuration.fromMap(settings).toYaml();
    return html`
      <p class="verdict"><b>${format.plural(slots, "slot")}</b> for ${format.rate(rate)}, with the busiest subtask
        ${format.percent(figures.busiest)} busy</p>
      <table>
        <thead><tr><th scope="col">Task</th><th scope="col">Now</th><th scope="col">Needs</th></tr></thead>
        <tbody>${tasks.map(
          (task, index) => html`<tr><th scope="row">${format.taskName(task.name)}</th><td>${task.parallelism}</td>
            <td><b>${parallelism[index] ?? task.parallelism}</b></td></tr>`,
        )}</tbody>
      </table>
      <p class="muted">As settings for Flink's <code>config.yaml</code>:</p>
      ${codeBlock(yaml.trimEnd())}
      <div class="row">
        <button class="button" @click=${() => this.app.configure(settings)}>Apply here</button>
        <playground-copy label="Copy settings" .text=${yaml}></playground-copy>
      </div>`;
  }
}

customElements.define("playground-sizing", SizingPanel);
