import { javascriptLanguage } from "@codemirror/lang-javascript";
import { html, LitElement, nothing } from "lit";
import type { ErrorDetails } from "millrace";
import type { LinkedJob } from "millrace/overview";
import "millrace/overview";
import type { MistakeListener } from "../program-host.js";
import { placeOf } from "../scenario/places.js";
import { MirrorEnvironment, MirrorJob } from "./mirror.js";
import { namespaceView } from "./namespace-view.js";
import { logPanel, programList, requestPanel, stagesPanel } from "./panels.js";
import type { Command, Message, Report } from "./protocol.js";
import { Sandbox } from "./sandbox.js";

/** The sandbox speaks four times a second, unless the user's code has not returned. */
const SILENCE_MS = 2500;
const STATUS = {
  running: "Runs in a sandbox, without storage or network.",
  busy: "The code has not returned for a while. It may be in an endless loop.",
  stopped: "The code is not running.",
};

/** A user's programs: the overview of the chosen one, and the namespace that they share. */
export class ProgramStage extends LitElement {
  static override properties = { status: { state: true }, report: { state: true } };

  onMistake?: MistakeListener;
  private status: keyof typeof STATUS = "stopped";
  private report?: Report;

  #scenario?: LinkedJob;
  #sandbox?: Sandbox;
  #job?: MirrorJob;
  #watchdog?: ReturnType<typeof setTimeout>;
  readonly #send = (command: Command) => this.#sandbox?.send(command);
  readonly #environment = new MirrorEnvironment(this.#send);

  /** It takes the page's styles. */
  protected override createRenderRoot(): HTMLElement {
    return this;
  }

  run(scenario: LinkedJob): void {
    this.stop();
    const { text, files, config, seed, speed, timeMs } = scenario;
    const start = { job: { text, files, config, seed, speed, timeMs }, isPipeline: /^\s*\{\s*"/.test(text) };
    this.#scenario = scenario;
    this.#sandbox = new Sandbox(start, (message) => this.#hear(message));
    this.#noteLife();
  }

  stop(): void {
    clearTimeout(this.#watchdog);
    this.#sandbox?.close();
    [this.#sandbox, this.status] = [undefined, "stopped"];
    this.#environment.follow({ ...this.#environment.clock, playing: false });
  }

  #noteLife(): void {
    this.status = "running";
    clearTimeout(this.#watchdog);
    this.#watchdog = setTimeout(() => (this.status = "busy"), SILENCE_MS);
  }

  #hear(message: Message): void {
    this.#noteLife();
    if (message.type === "mistake") {
      this.onMistake?.(message.mistake && placed(message.mistake, this.#scenario?.text ?? ""));
      if (message.isFatal) this.stop();
      return;
    }
    if (message.type === "report") {
      const { job, files } = message.report;
      if (job && this.#job?.report.id === job.id) this.#job.report = job;
      else this.#job = job && new MirrorJob(this.#environment, job);
      [this.report, this.#environment.files] = [message.report, files];
    }
    this.#environment.follow(message.clock);
  }

  protected override render(): unknown {
    const { report, status } = this;
    const selected = report?.runnables.find(({ id }) => id === report.selected);
    const toggle = () => (status !== "stopped" ? this.stop() : this.#scenario && this.run(this.#scenario));
    return html`<section class="sheet program-bar" aria-label="Programs">
        <div ?inert=${status === "stopped"}>${report && programList(report, this.#send)}</div>
        <div class="row sandbox-status">
          <p class=${status === "busy" ? "caution" : "muted"} role="status">${STATUS[status]}</p>
          <button class="button ${status === "busy" ? "danger" : ""}" @click=${toggle}>
            ${status === "stopped" ? "Run again" : "End all code"}</button>
        </div>
      </section>
      <div class="stack ${status}" ?inert=${status === "stopped"}>
        ${selected?.kind === "service" ? requestPanel(this.#send) : nothing}
        ${
          this.#job &&
          html`<millrace-overview .job=${this.#job.asJob} .metrics=${this.#scenario?.metrics ?? "complete"}
            panels="header graph findings tasks ${selected?.kind === "job" ? "output knobs" : ""}"></millrace-overview>`
        }
        ${report && [stagesPanel(report), logPanel(report, selected), namespaceView(report, this.#send)]}
      </div>`;
  }
}

/** A browser does not say where code failed to parse, so the editor's grammar is asked. */
function placed(mistake: ErrorDetails, text: string): ErrorDetails {
  if (mistake.code !== "syntax" || mistake.line) return mistake;
  const cursor = javascriptLanguage.parser.parse(text).cursor();
  while (!cursor.type.isError) if (!cursor.next()) return mistake;
  return { ...mistake, ...placeOf(text, cursor.from) };
}

customElements.define("playground-programs", ProgramStage);
