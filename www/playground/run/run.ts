import { type Job, MillraceError, type SeekOptions, type TableEnvironment } from "millrace";
import { start } from "millrace/overview";
import { COMMANDS, type Scenario, type Turn } from "../scenario/scenario.js";

/** Turns with no time between them would otherwise never leave the page a frame. */
const TURNS_AT_A_TIME = 20;

type Command = (...args: unknown[]) => void;

/** A scenario's jobs in an environment of their own. It notes each turn of a knob, so that another run can repeat it. */
export class Run {
  readonly scenario: Scenario;
  readonly env: TableEnvironment;
  readonly jobs: Job[];
  readonly plans: string[];
  /** Those that have happened, then those that are still to come. */
  readonly turns: Turn[];
  turnsDone = 0;
  /** Hears of a turn that is new, not repeated. */
  onTurn?: () => void;
  readonly #commands: Record<string, Command>[];

  constructor(scenario: Scenario, turns: Turn[] = []) {
    const { env, jobs, plans } = start(scenario);
    [this.scenario, this.env, this.jobs, this.plans, this.turns] = [scenario, env, jobs, plans, [...turns]];
    this.#commands = this.jobs.map((job, index) => this.#record(job, index));
  }

  get timeMs(): number {
    return this.env.clock.timeMs;
  }

  get nextTurn(): Turn | undefined {
    return this.turns[this.turnsDone];
  }

  /** Runs on to a time, and repeats the turns on the way, each at its own time. */
  async advanceTo(timeMs: number, { signal, onProgress }: SeekOptions = {}): Promise<void> {
    const fromMs = this.timeMs;
    const options = { signal, onProgress: () => onProgress?.((this.timeMs - fromMs) / (timeMs - fromMs || 1)) };
    const advance = async (toMs: number) => {
      await this.env.advanceAsync(Math.max(0, toMs - this.timeMs), options);
      signal?.throwIfAborted();
    };
    for (let turn = this.nextTurn; turn && turn.atMs <= timeMs; turn = this.nextTurn) {
      await advance(turn.atMs);
      this.#repeat(turn);
      if (this.turnsDone % TURNS_AT_A_TIME === 0) await new Promise((resume) => setTimeout(resume));
    }
    await advance(timeMs);
  }

  /** A link can hold a turn that its job refuses. That one and the later ones are dropped. */
  #repeat({ job, command, args }: Turn): void {
    const index = this.turnsDone++;
    try {
      const call = this.#commands[job]?.[command];
      if (!call) throw new MillraceError({ code: "invalid", message: `There is no job number ${job + 1}` });
      call(...args);
    } catch (error) {
      this.turnsDone = index;
      this.turns.length = index;
      throw error;
    }
  }

  /** The overview's knobs call the job itself, so the note is taken there. Returns the job's own methods. */
  #record(job: Job, index: number): Record<string, Command> {
    const methods = job as unknown as Record<Turn["command"], Command>;
    const own = COMMANDS.map((command) => {
      const call = methods[command].bind(job);
      methods[command] = (...args) => {
        // A busy clock can stop between two events of one instant. A replay would have handled both.
        this.env.advance(0);
        call(...args);
        this.turns.splice(this.turnsDone++, Infinity, { atMs: this.timeMs, job: index, command, args });
        this.onTurn?.();
      };
      return [command, call];
    });
    return Object.fromEntries(own);
  }
}
