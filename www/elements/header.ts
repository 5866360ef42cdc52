import { css, html, nothing, type PropertyValues } from "lit";
import type { Clock, Job, JobSnapshot, TableEnvironment } from "../lib/api.js";
import { clock, plural, times } from "./format.js";
import { icon, stateLabel } from "./parts.js";
import { theme } from "./theme.js";
import { define, emit, JobView, STATE } from "./view.js";

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 5, 10, 60];
export const VIEWS = [
  ["complete", "Complete", "Network traffic, plus what sources read and sinks write"],
  ["flink-2", "Flink 2", "Network traffic, plus the connectors that report in Flink 2.3"],
  ["flink-1", "Flink 1", "Network traffic alone"],
] as const;

/** A job's name, state and clock, the switch between the views of I/O, and the controls of time. */
export class MillraceHeader extends JobView {
  static override properties = { chosenSpeed: STATE };

  static override styles = [
    theme,
    css`
      :host { container-type: inline-size; }
      .bar, .group { display: flex; align-items: center; gap: 8px; }
      .bar { flex-wrap: wrap; gap: 10px 18px; padding: 12px 18px; }
      .title { flex: 1 1 220px; min-width: 0; gap: 12px; white-space: nowrap; }
      .name { font-size: 15px; letter-spacing: -0.01em; }
      .toggle { width: 80px; }
      .short { color: var(--_caution); }
      @container (480px <= width < 900px) {
        .bar { column-gap: 12px; }
        .toggle, .step { width: 32px; }
        .word { position: absolute; clip-path: inset(50%); }
      }
      @container (480px <= width < 760px) { #count { display: none; } }
      @container (width < 480px) {
        .bar { padding: 12px; }
        .group { flex: 1 1 100%; }
        .name { margin-right: auto; }
        .switch, label, .control { flex: 1; }
        .switch label { padding: 0 6px; }
      }
    `,
  ];

  /** A speed picked while paused, which the clock takes on when it next plays. */
  private chosenSpeed?: number;

  #stepping?: AbortController;

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has("job")) this.#stepping?.abort();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#stepping?.abort();
  }

  /** A heavy job's step takes many frames; playing, or stepping again, cuts it short. */
  async #step(env: TableEnvironment, ms: number): Promise<void> {
    this.#stepping?.abort();
    this.#stepping = new AbortController();
    const { signal } = this.#stepping;
    env.pause();
    try {
      await env.advanceAsync(ms, { signal });
    } catch (error) {
      if (!signal.aborted) throw error;
    }
  }

  protected show({ name, state, timeMs, restarts, metrics }: JobSnapshot, job: Job): unknown {
    return html`<div class="bar">
      <div class="group title">
        <b class="name clip" title=${name}>${name}</b>
        <span role="status">${stateLabel(state)}</span>
        <span class="muted figure" role="timer" aria-label="Virtual time">${clock(timeMs)}</span>
        ${restarts ? html`<span class="muted">${plural(restarts, "restart")}</span>` : nothing}
        ${shortfall(job.environment.clock)}
      </div>
      <div class="group" role="radiogroup" aria-labelledby="count">
        <span class="muted" id="count">Count I/O as</span>
        <div class="switch">${VIEWS.map(
          ([view, label, meaning]) => html`<label title=${meaning}>
            <input type="radio" name="metrics" .checked=${view === metrics}
              @change=${() => emit(this, "millrace-metrics", view)} />${label}</label>`,
        )}</div>
      </div>
      ${this.#transport(job.environment)}
    </div>`;
  }

  #transport(env: TableEnvironment): unknown {
    const { playing } = env.clock;
    if (playing) this.chosenSpeed = undefined;
    const speed = this.chosenSpeed ?? env.clock.speed;
    const toggle = () => {
      this.#stepping?.abort();
      if (env.clock.playing) env.pause();
      else env.play({ speed });
    };
    const pick = ({ target }: { target: HTMLSelectElement }) => {
      if (env.clock.playing) env.play({ speed: Number(target.value) });
      else this.chosenSpeed = Number(target.value);
    };
    return html`<div class="group">
      <button class="control toggle" title=${playing ? "Pause" : "Play"} @click=${toggle}>
        ${icon(playing ? "pause" : "play")}<span class="word">${playing ? "Pause" : "Play"}</span>
      </button>
      <button class="control step" title="Advance by ${speed} s"
        @click=${() => this.#step(env, 1000 * speed)}>${icon("step")}<span class="word">Step</span></button>
      <select class="control" aria-label="Speed" @change=${pick}>
        ${(SPEEDS.includes(speed) ? SPEEDS : [...SPEEDS, speed]).map(
          (option) => html`<option value=${option} .selected=${option === speed}>${times(option)}</option>`,
        )}
      </select>
    </div>`;
  }
}

function shortfall({ playing, speed, reachedSpeed }: Clock): unknown {
  if (!playing || reachedSpeed >= speed * 0.9) return nothing;
  return html`<span class="short figure clip" title="The job is too heavy for this speed, so its clock runs slower">
    reaching ${times(Number(reachedSpeed.toPrecision(2)))}</span>`;
}

define("millrace-header", MillraceHeader);
