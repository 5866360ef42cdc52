import { html, noChange, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import type { Finding, Job, MetricsView } from "millrace";
import { prose, type Selection, withoutSubtasks } from "millrace/overview";
import { LESSONS } from "../lessons/index.js";
import type { Lesson } from "../lessons/lesson.js";
import { lessonAddress } from "../navigation.js";
import type { Notice } from "../notices.js";
import type { Scenario } from "../scenario/scenario.js";
import { codeBlock, icon, iconButton } from "./parts.js";
import "./timeline.js";
import { View } from "./view.js";

const MOST_LINES = 12;
const MOST_CODE_CHARACTERS = 4000;

const sinksOf = (job: Job): string => Object.keys(withoutSubtasks(job).sinks).join(", ");

/** The right column: the lesson, the notices and the job. */
class Stage extends View {
  #newest?: Notice;
  #selected?: { scenario?: Scenario; jobIndex: number; selection: Selection | null };

  protected override updated(): void {
    const newest = this.app.notices.all.at(-1);
    if (newest && newest !== this.#newest)
      this.querySelector(".notice:last-child")?.scrollIntoView({ block: "nearest" });
    this.#newest = newest;
  }

  protected override render(): unknown {
    const { app } = this;
    return html`
      <div class="notices" role="log" aria-label="Notices">${app.notices.all.map((notice) => this.#notice(notice))}</div>
      ${app.lesson && this.#lesson(app.lesson)}
      ${app.player.plans.map((plan) => html`<div class="sheet explained"><h2>EXPLAIN</h2>${codeBlock(plan.trimEnd())}</div>`)}
      ${app.holdsCode ? this.#program() : this.#job()}`;
  }

  #lesson(lesson: Lesson): unknown {
    const index = LESSONS.indexOf(lesson);
    const step = (to: Lesson | undefined, picture: "left" | "right", label: string) =>
      to
        ? html`<a class="button quiet square" href=${lessonAddress(to)} aria-label=${label} title=${to.question}>${icon(picture)}</a>`
        : html`<span class="button quiet square absent">${icon(picture)}</span>`;
    const original = html`<a class="link" href=${lessonAddress(lesson)}>Back to the original</a>`;
    return html`<section class="sheet lesson" aria-label="Lesson">
      <h2>${lesson.question}</h2>
      <div class="row steps">
        ${this.app.sheet.draft && original}
        ${step(LESSONS[index - 1], "left", "Previous lesson")}
        <span class="muted">${index + 1} of ${LESSONS.length}</span>
        ${step(LESSONS[index + 1], "right", "Next lesson")}
      </div>
      <div class="advice">
        <p><b>Watch</b><span>${prose(lesson.watch)}</span></p>
        <p><b>Try</b><span>${prose(lesson.attempt)}</span></p>
      </div>
    </section>`;
  }

  #notice(notice: Notice): unknown {
    const { tone, title, lines = [], code, actions = {} } = notice;
    const close = () => this.app.notices.close(notice);
    const take = (action: () => void) => {
      close();
      action();
    };
    return html`<div class="sheet notice ${tone}">
      <div class="row">${icon(tone === "plain" ? "tick" : "warning")}<b>${title}</b>${iconButton("cross", "Dismiss", close)}</div>
      ${lines.slice(0, MOST_LINES).map((line) => html`<p>${prose(line)}</p>`)}
      ${lines.length > MOST_LINES ? html`<p>And ${lines.length - MOST_LINES} more.</p>` : nothing}
      ${code && codeBlock(code.length > MOST_CODE_CHARACTERS ? `${code.slice(0, MOST_CODE_CHARACTERS)}…` : code.trimEnd())}
      <div class="actions">${Object.entries(actions).map(
        ([label, action], index) =>
          html`<button class="button ${index ? "" : "primary"}" @click=${() => take(action)}>${label}</button>`,
      )}</div>
    </div>`;
  }

  #program(): unknown {
    const { app } = this;
    if (app.sheet.mayRunCode) return app.programs.host?.element;
    return html`<div class="sheet blank">
      ${icon("lock")}<h2>This holds JavaScript that has not run yet</h2>
      <p class="muted">It runs in a sandbox without storage or network, and only when you say so.</p>
      <button class="button primary" @click=${() => app.allowCode()}>${icon("play")}Run the code</button>
    </div>`;
  }

  #job(): unknown {
    const { app } = this;
    const { job, player } = app;
    if (!job) return player.plans.length ? nothing : this.#blank();
    const choose = ({ target }: { target: HTMLSelectElement }) => {
      app.jobIndex = target.selectedIndex;
      app.changed();
    };
    const { jobs = [], scenario } = player.run ?? {};
    const select = ({ detail }: CustomEvent<Selection | null>) => {
      this.#selected = { scenario, jobIndex: app.jobIndex, selection: detail };
    };
    // A replay is another job to the overview, which would close its details.
    const keptSelection = () => {
      const last = this.#selected;
      const isReplay = last?.scenario === scenario && last?.jobIndex === app.jobIndex;
      return isReplay && last.selection ? { ...last.selection } : noChange;
    };
    return html`
      ${player.isJobless ? html`<p class="aside">This script starts no job, so the last one runs on.</p>` : nothing}
      ${
        jobs.length > 1
          ? html`<label class="row aside">The script starts ${jobs.length} jobs. Show
              <select @change=${choose}>${jobs.map(
                (other, index) =>
                  html`<option .selected=${other === job}>${index + 1}. ${guard([other], () => sinksOf(other))}</option>`,
              )}</select></label>`
          : nothing
      }
      <millrace-overview id="overview" fixes .job=${job} .metrics=${app.scenario.metrics ?? "complete"}
        .selection=${guard([job], keptSelection)} @millrace-select=${select}
        @millrace-state=${() => player.pauseIfEnded()}
        @millrace-metrics=${({ detail }: CustomEvent<MetricsView>) => app.showMetrics(detail)}
        @millrace-try=${({ detail }: CustomEvent<Finding>) => app.startTrial(detail)}></millrace-overview>
      <playground-timeline class="sheet" .app=${app}></playground-timeline>`;
  }

  #blank(): unknown {
    const advice = this.app.mistake
      ? "Mend the mistake in the script, and it starts."
      : "An `INSERT` or a `SELECT` starts one as you type. You can also drop a script or a data file here.";
    return html`<div class="sheet blank"><h2>No job is running</h2><p class="muted">${prose(advice)}</p></div>`;
  }
}

customElements.define("playground-stage", Stage);
