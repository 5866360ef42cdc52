import { haveAllEnded } from "millrace/overview";
import type { Scenario } from "../scenario/scenario.js";
import { FixFinder } from "./fix-finder.js";
import { Run } from "./run.js";
import { Work } from "./work.js";

/** A playing clock would step over a recorded turn, so a seek takes over this many real milliseconds before it. */
const TURN_LEAD_MS = 50;

export interface PlayerListener {
  /** There is another run, or the turns have changed. */
  change(): void;
  move(): void;
  /** A replay has met a turn that its job refuses. */
  fail(error: unknown): void;
}

/** Plays one run at a time, and moves it to any time: forwards by running on, backwards by running it again. */
export class Player {
  run?: Run;
  /** The furthest that this run, or one that it repeats, has got. */
  furthestMs = 0;
  /** The plans that the script's EXPLAIN statements gave. */
  plans: string[] = [];
  /** Whether the last script started no job. */
  isJobless = false;

  readonly #listener: PlayerListener;
  readonly #seeking = new Work("Running the job to that time");
  #fixes?: FixFinder;
  #playsOnArrival = false;
  #speed = 1;

  constructor(listener: PlayerListener) {
    this.#listener = listener;
  }

  get isSeeking(): boolean {
    return this.#seeking.isActive;
  }

  /** Throws at once if the scenario has a mistake, and then the last run goes on. So it does if this one has no job. */
  start(scenario: Scenario): void {
    const run = new Run(scenario, scenario.turns);
    this.plans = run.plans;
    this.isJobless = run.jobs.length === 0;
    if (this.isJobless) {
      run.env.dispose();
      return;
    }
    if (!this.run) this.#speed = scenario.speed ?? 1;
    this.furthestMs = run.turns.at(-1)?.atMs ?? 0;
    this.#show(run);
    this.#travel(run, scenario.timeMs ?? 0, true).catch(this.#listener.fail);
  }

  seek(timeMs: number): void {
    const { run } = this;
    if (!run) return;
    const plays = this.#seeking.isActive ? this.#playsOnArrival : run.env.clock.playing;
    const mustRepeat = timeMs < run.timeMs || (run.nextTurn?.atMs ?? Infinity) < run.timeMs;
    this.#travel(mustRepeat ? new Run(run.scenario, run.turns) : run, timeMs, plays).catch(this.#listener.fail);
  }

  /** Stops the clock and all work on the run. */
  pause(): void {
    this.#seeking.stop();
    this.run?.env.pause();
    this.#fixes?.stop();
  }

  play(): void {
    if (this.run && !haveAllEnded(this.run.jobs)) this.run.env.play({ speed: this.#speed });
  }

  pauseIfEnded(): void {
    if (this.run && haveAllEnded(this.run.jobs)) this.run.env.pause();
  }

  clear(): void {
    [this.plans, this.isJobless] = [[], false];
    this.#show(undefined);
  }

  /** A run that repeats the one on screen takes its place only on arrival. */
  async #travel(run: Run, timeMs: number, plays: boolean): Promise<void> {
    this.#playsOnArrival = plays;
    this.run?.env.pause();
    const hasArrived = await this.#seeking
      .do((options) => run.advanceTo(timeMs, options).then(() => true))
      .catch((error) => {
        if (run !== this.run) run.env.dispose();
        throw error;
      });
    if (run !== this.run) {
      if (hasArrived) this.#show(run);
      else run.env.dispose();
    }
    if (!hasArrived) return;
    // A clock takes on a speed only by playing.
    run.env.play({ speed: this.#speed });
    if (!plays || haveAllEnded(run.jobs)) run.env.pause();
  }

  #show(run: Run | undefined): void {
    this.#seeking.stop();
    this.#fixes?.stop();
    this.run?.env.dispose();
    [this.run, this.#fixes] = [run, run && new FixFinder(run)];
    if (run) {
      run.env.subscribe(() => this.#follow(run));
      run.onTurn = () => {
        this.#seeking.stop();
        this.furthestMs = run.timeMs;
        this.#listener.change();
      };
    }
    this.#listener.change();
  }

  #follow(run: Run): void {
    const { timeMs, playing, speed, reachedSpeed } = run.env.clock;
    this.furthestMs = Math.max(this.furthestMs, timeMs);
    this.#fixes?.wake();
    this.#listener.move();
    if (playing) {
      this.#speed = speed;
      this.#seeking.stop();
    }
    const isDue = () => run === this.run && !this.#seeking.isActive && run.nextTurn;
    const turnMs = run.nextTurn?.atMs ?? Infinity;
    if (isDue() && (turnMs < timeMs || (playing && turnMs - timeMs <= TURN_LEAD_MS * reachedSpeed))) {
      queueMicrotask(() => isDue() && this.seek(Math.max(turnMs, run.timeMs)));
    }
  }
}
