// The part of `<millrace-job>` that loads on demand: it runs the job, and shows the overview and the controls.
import { css, html, LitElement, nothing, type PropertyValues } from "lit";
import { toMillis } from "../../lib/arguments.js";
import { onCrash } from "../../lib/crash.js";
import type { ErrorDetails, MillraceError } from "../../lib/error.js";
import { Job } from "../../lib/job.js";
import { needsWholeModule, onceLoaded } from "../../lib/load.js";
import { withoutSecrets } from "../../lib/secrets.js";
import { Frame, frameStyles, problem } from "../frame.js";
import { toFragment } from "../link.js";
import "../overview.js";
import { icon } from "../parts.js";
import { detailsOf, type Started, start } from "../start.js";
import { theme } from "../theme.js";
import { DATA, define, emit, haveAllEnded, isDisposed, STATE } from "../view.js";
import { type Dial, dialFor, dialStyles, drawDial } from "./dials.js";
import { editor, editorStyles, goTo } from "./editor.js";
import { type JobOptions, mistake, type Options, readOptions } from "./options.js";
import { Pace } from "./pace.js";
import { type Scenario, settingOf, setWhileRunning, withSetting } from "./settings.js";

export { load } from "../../lib/load.js";

const TYPING_PAUSE_MS = 600;
/** Of more jobs than this, the reader picks one. */
const MOST_JOBS_SHOWN = 3;
const OVERVIEW_PARTS = "header,graph,card,external,findings,details,tasks,output,trends,checkpoints,knobs,error";

export class MillracePlayer extends LitElement {
  static override properties = { request: DATA, error: STATE, isEditing: STATE, link: STATE, picked: STATE };

  static override styles = [
    theme,
    frameStyles,
    dialStyles,
    editorStyles,
    css`
      millrace-overview::part(frame) { border: 0; border-radius: 0; color-scheme: inherit; }
      millrace-overview { box-shadow: 0 -1px var(--_line); }
      :not(:empty) ~ millrace-overview { margin-top: 1px; }
      .footer { display: flex; flex-wrap: wrap; align-items: center; gap: 6px; padding-block: 8px; font-size: 12px; }
      .footer > span { flex: 1 1 auto; }
      @container (width < 480px) { .footer > span { width: 100%; order: 1; } }
      a { color: inherit; text-decoration: none; }
      pre { margin: 0; font: 12px / 1.5 var(--_mono); }
      .problem .control { margin-top: 6px; color: var(--_ink); }
    `,
  ];

  /** The element's options, and the text of its code block. */
  request: JobOptions & { block?: string } = {};

  private error?: ErrorDetails;
  private isEditing = false;
  private link?: string;
  private picked = 0;

  readonly #frame = new Frame(this);
  readonly #pace = new Pace(this);
  #options?: Options;
  /** What the author gave, and that as the reader has changed it. A job that the author started has neither. */
  #original?: Scenario;
  #scenario?: Scenario;
  #run?: Started;
  #isOwnRun = false;
  #dials: Dial[] = [];
  #identity: unknown;
  #starts = 0;
  #mustAnnounce = false;
  #typing?: number;
  #stopListening?: () => void;

  get jobs(): readonly Job[] {
    return this.#run?.jobs ?? [];
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#stopListening = onCrash(this.#onCrash);
    if (this.#scenario && isDisposed(this.#run?.env)) this.#start();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#stopListening?.();
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has("request")) this.#attempt(() => this.#accept());
    const { block, job } = this.request;
    this.toggleAttribute(
      "hides-code",
      this.isEditing || !this.#showsCode || (block !== job && Boolean(this.#scenario)),
    );
  }

  get #showsCode(): boolean {
    return this.#options?.panels.includes("code") ?? true;
  }

  /** Frameworks give the same options again and again, so the job starts anew only if what it runs has changed. */
  #accept(): void {
    const [before, identity] = [this.#options, this.#identity];
    this.#identity = undefined;
    const options = readOptions(this.request);
    const { job = "", files = {} } = this.request;
    const { config, seed, knobs, speed, autoplay } = options;
    this.#options = options;
    this.#identity = job instanceof Job ? job : JSON.stringify([job, files, config, seed, options.start, knobs]);
    if (this.#identity === identity) {
      if (autoplay !== before?.autoplay) this.#pace.set(autoplay);
      if (speed !== before?.speed) this.#pace.set(this.#pace.isPlaying, speed);
      return void this.#makeLink();
    }
    this.#retire();
    [this.#original, this.#scenario, this.#dials, this.#mustAnnounce] = [undefined, undefined, [], true];
    if (job instanceof Job) return void this.#show({ env: job.environment, jobs: [job], plans: [] });
    if (typeof job === "object" && "environment" in job) {
      throw mistake("`job` comes from another copy of Millrace", "Import the element from `millrace/element`.");
    }
    this.#original = { text: typeof job === "string" ? job : JSON.stringify(job, null, 2), files, config, seed };
    this.#reset();
  }

  readonly #reset = (): void => {
    [this.#scenario, this.isEditing] = [this.#original, false];
    this.#start(true);
  };

  /** The last good job runs on until the scenario gives another. */
  #start(readsDials = !this.#run): void {
    clearTimeout(this.#typing);
    const turn = ++this.#starts;
    onceLoaded(() => turn === this.#starts && this.#startNow(readsDials)).catch((error) => this.#fail(error));
  }

  #startNow(readsDials: boolean): void {
    const [scenario, options] = [this.#scenario, this.#options];
    if (!scenario || !options) return;
    this.#attempt(() => {
      const startMs = toMillis("start", options.start);
      const last = isDisposed(this.#run?.env) ? undefined : this.#run;
      const plays = last && !haveAllEnded(this.jobs) ? this.#pace.isPlaying : options.autoplay;
      const speed = last?.env.clock.speed ?? options.speed;
      const run = start(scenario);
      try {
        if (!run.jobs.length && !run.plans.length) {
          throw mistake("There is no job to run", "Give it a script with an INSERT or a SELECT, or a pipeline.");
        }
        if (readsDials) this.#dials = options.knobs.map((knob) => dialFor(knob, settingOf(scenario, run, knob.key)));
        run.env.play({ speed });
        run.env.pause();
      } catch (error) {
        run.env.dispose();
        throw error;
      }
      this.#retire();
      this.#isOwnRun = true;
      this.#show(run, this.#pace.drive(run.env, startMs, plays && run.jobs.length > 0));
    });
  }

  #retire(): void {
    this.#pace.release();
    if (this.#isOwnRun) this.#run?.env.dispose();
    [this.#run, this.#isOwnRun] = [undefined, false];
  }

  async #show(run: Started, headStart?: Promise<void>): Promise<void> {
    [this.#run, this.error] = [run, undefined];
    if (this.picked >= run.jobs.length) this.picked = 0;
    this.requestUpdate();
    this.#makeLink();
    await headStart;
    await this.updateComplete;
    await Promise.all(Array.from(this.renderRoot.querySelectorAll("millrace-overview"), (view) => view.refresh()));
    if (run !== this.#run || !this.#mustAnnounce) return;
    this.#mustAnnounce = false;
    emit(this, "millrace-ready", { jobs: run.jobs });
  }

  #attempt(action: () => void): void {
    try {
      action();
    } catch (error) {
      this.#fail(detailsOf(error));
    }
  }

  #fail(error: ErrorDetails): void {
    if (error === this.error || needsWholeModule(error)) return;
    this.error = error;
    emit(this, "millrace-error", error);
  }

  readonly #onCrash = (error: MillraceError): void => {
    this.#retire();
    this.#fail(error);
    if (needsWholeModule(error)) this.#start(this.#dials.length === 0);
  };

  readonly #onState = (): void => {
    if (this.#isOwnRun && haveAllEnded(this.jobs)) this.#pace.set(false);
  };

  readonly #edit = (text: string): void => {
    this.#scenario &&= { ...this.#scenario, text };
    this.requestUpdate();
    clearTimeout(this.#typing);
    this.#typing = setTimeout(() => this.#start(true), TYPING_PAUSE_MS);
  };

  #turn(dial: Dial, position: number): void {
    const value = dial.stops[position] ?? "";
    this.requestUpdate();
    this.#attempt(() => {
      this.#scenario &&= withSetting(this.#scenario, dial.key, value);
      dial.position = position;
      if (value && setWhileRunning(this.jobs, dial.key, value)) this.#makeLink();
      else this.#start();
    });
  }

  async #makeLink(): Promise<void> {
    const [scenario, options] = [this.#scenario, this.#options];
    this.link &&= scenario && options?.playground && this.link;
    if (!scenario || !options?.playground || !this.#run || isDisposed(this.#run.env)) return;
    const fragment = await toFragment({
      ...scenario,
      text: withoutSecrets(scenario.text),
      config: JSON.parse(withoutSecrets(JSON.stringify(scenario.config))),
      metrics: this.renderRoot.querySelector("millrace-overview")?.metrics ?? options.metrics,
      speed: options.speed,
      timeMs: toMillis("start", options.start),
    });
    if (scenario === this.#scenario && options === this.#options) this.link = options.playground + fragment;
  }

  protected override render(): unknown {
    const [options, scenario, run] = [this.#options, this.#scenario, this.#run];
    const showsText = this.isEditing || (this.#showsCode && this.request.block !== this.request.job);
    const hasMany = this.jobs.length > MOST_JOBS_SHOWN;
    const dials = html`<div slot="controls" class="panel dials" part="knobs" role="group" aria-label="Settings">
      ${this.#dials.map((dial) => drawDial(dial, (position) => this.#turn(dial, position)))}</div>`;
    return this.#frame.around(html`
      ${scenario && showsText ? editor(scenario.text, options?.editable ? this.#edit : undefined) : nothing}
      <div role="alert">${this.error && this.#problem(this.error)}</div>
      ${run?.plans.map((plan) => html`<pre class="panel scrolls" tabindex="0">${plan}</pre>`)}
      ${hasMany ? this.#picker() : nothing}
      ${(hasMany ? this.jobs.slice(this.picked, this.picked + 1) : this.jobs).map(
        (job, index) => html`<millrace-overview exportparts=${OVERVIEW_PARTS} .job=${job} .metrics=${options?.metrics}
          .panels=${options?.panels} @millrace-state=${this.#onState} @millrace-metrics=${this.#makeLink}
          >${index === 0 && this.#dials.length ? dials : nothing}</millrace-overview>`,
      )}
      ${scenario && this.#footer(scenario, showsText)}`);
  }

  #picker(): unknown {
    const pick = ({ target }: { target: HTMLSelectElement }) => Object.assign(this, { picked: target.selectedIndex });
    return html`<div class="panel"><select class="control" aria-label="Job" @change=${pick}>${this.jobs.map(
      (_, index, { length }) => html`<option .selected=${index === this.picked}>Job ${index + 1} of ${length}</option>`,
    )}</select></div>`;
  }

  #problem(error: ErrorDetails): unknown {
    const { code, line, column, hint } = error;
    const place = line ? `Line ${line}, column ${column}.` : "";
    const box = this.renderRoot.querySelector("textarea");
    if (code === "internal") {
      const again = html`<button class="control small" @click=${() => this.#start()}>Start again</button>`;
      return problem("The job has stopped.", { message: error.message }, this.#scenario && again);
    }
    const find = box && line && html`<button class="control small" @click=${() => goTo(box, error)}>Show me</button>`;
    const aside = this.#run ? " The last good job runs on." : "";
    return problem(place || "The job cannot run.", { message: error.message, hint: (hint ?? "") + aside }, find);
  }

  #footer(scenario: Scenario, showsText: boolean): unknown {
    const edit = async () => {
      this.isEditing = true;
      await this.updateComplete;
      this.renderRoot.querySelector("textarea")?.focus();
    };
    const button = (label: string, glyph: Parameters<typeof icon>[0], act: () => void) =>
      html`<button class="control small" @click=${act}>${icon(glyph)}${label}</button>`;
    return html`<div class="panel footer" part="footer">
      <span class="muted">Flink, simulated by Millrace</span>
      ${this.#options?.editable && !showsText ? button("Edit", "pencil", edit) : nothing}
      ${this.isEditing || scenario !== this.#original ? button("Reset", "cross", this.#reset) : nothing}
      ${this.#run ? button("Restart", "again", () => this.#start()) : nothing}
      ${
        this.link
          ? html`<a class="control small" href=${this.link} target="_blank">${icon("leave")}Open in playground</a>`
          : nothing
      }
    </div>`;
  }
}

define("millrace-player", MillracePlayer);

declare global {
  interface HTMLElementTagNameMap {
    "millrace-player": MillracePlayer;
  }
}
