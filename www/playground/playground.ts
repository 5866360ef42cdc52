import type { ErrorDetails, Finding, Job, MetricsView } from "millrace";
import { detailsOf } from "millrace/overview";
import { findLesson } from "./lessons/index.js";
import type { Lesson } from "./lessons/lesson.js";
import { Notices } from "./notices.js";
import { isProgram } from "./programs/lessons.js";
import { Player } from "./run/player.js";
import { ProgramRunner } from "./run/program-runner.js";
import { Trial } from "./run/trial.js";
import { Draft } from "./scenario/drafts.js";
import { located } from "./scenario/places.js";
import { type Language, languageOf, type Scenario } from "./scenario/scenario.js";
import { withSettings } from "./scenario/settings.js";

/** A half-typed word is no mistake yet, and half-typed code is not run. */
const TYPING_PAUSE_MS = 600;
/** A script that starts within this shows its job in the frame of the keystroke. A slower one waits for a pause. */
const QUICK_START_MS = 40;

export type Tab = "script" | "config" | "files" | "figures" | "sizing";

/** What is open. Without a draft, the first edit makes a new one, so opening never overwrites. */
export interface Sheet {
  scenario: Scenario;
  draft?: Draft;
  /** Whether the user has agreed to run its JavaScript. */
  mayRunCode?: boolean;
}

/** The state of the page. It fires `change`, `move` when only the clock has moved, and `save`. */
export class Playground extends EventTarget {
  sheet: Sheet = { scenario: { text: "" } };
  tab: Tab = "script";
  mistake?: ErrorDetails;
  jobIndex = 0;
  trial?: Trial;
  /** After a crash, nothing may call Millrace until this is false again. */
  isRestarting = false;

  readonly notices = new Notices(() => {
    this.endTrial();
    this.changed();
  });
  readonly player = new Player({
    change: () => this.changed(),
    move: () => this.dispatchEvent(new Event("move")),
    fail: (error) => this.isRestarting || this.notices.refuse("The run could not be repeated to its end", error),
  });
  readonly programs = new ProgramRunner((mistake) => this.#showMistake(mistake));

  #timer?: ReturnType<typeof setTimeout>;
  #startMs = 0;

  get scenario(): Scenario {
    return this.sheet.scenario;
  }

  get language(): Language {
    return languageOf(this.scenario);
  }

  get holdsCode(): boolean {
    return this.language === "javascript" || (this.language === "pipeline" && isProgram(this.scenario.text));
  }

  get lesson(): Lesson | undefined {
    return findLesson(this.scenario.lesson);
  }

  get job(): Job | undefined {
    return this.player.run?.jobs[this.jobIndex] ?? this.player.run?.jobs[0];
  }

  /** The scenario with the run's time, speed and turns, if the run on screen is its own. */
  get moment(): Scenario {
    const { run } = this.player;
    const parts = ["text", "config", "files"] as const;
    if (!run || parts.some((part) => run.scenario[part] !== this.scenario[part])) return this.scenario;
    const { timeMs, speed } = run.env.clock;
    return { ...this.scenario, timeMs, speed, turns: run.turns.length ? run.turns : undefined };
  }

  changed(): void {
    this.dispatchEvent(new Event("change"));
  }

  open(sheet: Sheet): void {
    [this.sheet, this.tab, this.jobIndex, this.mistake] = [sheet, "script", 0, undefined];
    this.notices.close();
    this.player.clear();
    this.programs.stop();
    this.run();
  }

  /** Opens a scenario as a new draft. */
  create(scenario: Scenario): void {
    this.open({ scenario });
    this.#save();
  }

  /** The job starts again, so the time and the turns that a link came with no longer apply. */
  edit(changes: Partial<Scenario>): void {
    this.sheet.scenario = { ...this.scenario, timeMs: this.lesson?.timeMs, turns: undefined, ...changes };
    const { scenario } = this;
    const waitMs = this.holdsCode ? TYPING_PAUSE_MS : Math.min(TYPING_PAUSE_MS, this.#startMs * 5);
    clearTimeout(this.#timer);
    if (this.holdsCode || this.#startMs > QUICK_START_MS) this.#timer = setTimeout(() => this.run(), waitMs);
    else queueMicrotask(() => scenario === this.scenario && this.run("text" in changes ? TYPING_PAUSE_MS : 0));
    this.#save();
    this.changed();
  }

  /** `null` removes a key. The rates and costs that knobs have set are kept, as a fix was tried with them. */
  configure(settings: Record<string, string | null>): void {
    const { text, config } = withSettings(this.scenario, settings);
    const { turns = [], turnsDone = 0 } = this.player.run ?? {};
    const lastTurns = new Map(
      turns
        .slice(0, turnsDone)
        .filter(({ command }) => command === "setRate" || command === "setCost")
        .map((turn) => [`${turn.job} ${turn.command} ${turn.args[0]}`, { ...turn, atMs: 0 }]),
    );
    this.edit({ text, config, turns: [...lastTurns.values()] });
  }

  showMetrics(metrics: MetricsView): void {
    this.sheet.scenario = { ...this.scenario, metrics };
    if (this.sheet.draft) this.#save();
    this.changed();
  }

  showTab(tab: Tab): void {
    this.tab = tab;
    this.changed();
  }

  allowCode(): void {
    this.sheet.mayRunCode = true;
    if (this.sheet.draft) this.#save();
    this.run();
  }

  /** Starts the scenario. If it has a mistake, the last job runs on, and the mistake shows after the delay. */
  run(mistakeDelayMs = 0): void {
    clearTimeout(this.#timer);
    if (this.isRestarting) return;
    this.endTrial();
    const [{ scenario }, began] = [this, performance.now()];
    try {
      if (this.holdsCode) this.#runCode(scenario);
      else this.#runJobs(scenario);
      this.#showMistake(undefined);
    } catch (error) {
      const show = () => this.#showMistake(located(detailsOf(error), scenario));
      if (mistakeDelayMs && !this.mistake) this.#timer = setTimeout(show, mistakeDelayMs);
      else show();
    }
    this.#startMs = performance.now() - began;
  }

  startTrial(finding: Finding): void {
    if (!this.job || !finding.fix) return;
    this.trial = new Trial(this.job, finding, finding.fix);
    this.player.pause();
    this.changed();
    void this.trial.start();
  }

  endTrial(): void {
    if (!this.trial) return;
    this.trial.dispose();
    this.trial = undefined;
    this.player.play();
    this.changed();
  }

  /** All environments are gone. The scenario is not, and the user decides whether to risk it again. */
  async recover(crash: ErrorDetails, restart: () => Promise<void>): Promise<void> {
    this.isRestarting = true;
    this.player.clear();
    this.endTrial();
    await restart();
    // Drawing another tab may be what crashed.
    [this.isRestarting, this.mistake, this.tab] = [false, undefined, "script"];
    this.notices.add({
      tone: "danger",
      title: "An internal error stopped the job",
      lines: [crash.message, "Your script and files are as you left them."],
      actions: { "Start again": () => this.run() },
    });
  }

  #runJobs(scenario: Scenario): void {
    const before = this.player.run?.jobs.length ?? Infinity;
    this.programs.stop();
    this.player.start(scenario);
    // A job that has just been written is the one to show.
    const now = this.player.run?.jobs.length ?? 0;
    if (now > before) this.jobIndex = now - 1;
  }

  #showMistake(mistake: ErrorDetails | undefined): void {
    this.mistake = mistake;
    this.changed();
  }

  #runCode(scenario: Scenario): void {
    this.player.clear();
    if (!this.sheet.mayRunCode) return;
    this.programs.load(scenario).then(
      () => {
        this.changed();
        setTimeout(() => this.programs.run(scenario));
      },
      (error) => this.notices.refuse("The sandbox for JavaScript could not be loaded", error),
    );
  }

  #save(): void {
    const { sheet } = this;
    sheet.draft ??= new Draft();
    sheet.draft.save({ scenario: sheet.scenario, mayRunCode: sheet.mayRunCode ?? false }).then(
      () => sheet === this.sheet && this.dispatchEvent(new Event("save")),
      (error) =>
        this.notices.add({
          tone: "caution",
          title: "This draft is not saved",
          lines: [`The browser refused to store it (${error?.name}). Keep it with Share or Export before you leave.`],
        }),
    );
  }
}
