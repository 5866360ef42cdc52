import { LitElement, nothing, type PropertyDeclarations, type PropertyValues } from "lit";
import type { Finding, Job, JobSnapshot, JobState, MetricsView, TableEnvironment } from "../lib/api.js";
import { Sight } from "./sight.js";

/** A task by its index, an external system by its name, or one of a task's inputs. */
export type Selection =
  { kind: "task"; id: number } | { kind: "source" | "sink"; id: string } | { kind: "edge"; id: number; input: number };

export const isSame = (a?: Selection, b?: Selection): boolean => JSON.stringify(a) === JSON.stringify(b);

export const hasEnded = ({ state }: JobSnapshot): boolean => state !== "RUNNING" && state !== "RESTARTING";

/** A snapshot that is quick however wide the job is. */
export const withoutSubtasks = (job: Job): JobSnapshot => job.snapshot({ subtasks: { count: 0 } });

export const haveAllEnded = (jobs: readonly Job[]): boolean => jobs.every((job) => hasEnded(withoutSubtasks(job)));

/** A page may dispose of an environment before it removes the overview, which then keeps its last picture. */
export function isDisposed(owner: Job | TableEnvironment | undefined): boolean {
  try {
    return owner !== undefined && !owner.handle;
  } catch {
    return true;
  }
}

/** A property that has no attribute. */
export const DATA = { attribute: false };
export const STATE = { state: true };

/** Screen readers reach the panels that are scrolled out of sight, so those must not stop altogether. */
const UNSEEN_INTERVAL_MS = 2000;

/** Shows the snapshot that it is given. It has no timer, so it works only when it is given another. */
export abstract class JobView extends LitElement {
  static override properties: PropertyDeclarations = { job: DATA, snapshot: DATA };

  job?: Job;
  snapshot?: JobSnapshot;

  #shownAt = 0;
  #isBehind = false;
  readonly #sight = new Sight(this, () => this.#isBehind && this.requestUpdate());

  /** Off screen it lets most of a playing job's snapshots pass, and catches up when it is seen or the clock stops. */
  protected override shouldUpdate(changed: PropertyValues): boolean {
    if (isDisposed(this.job)) return false;
    const isJustNewer = changed.size === 1 && changed.get("snapshot") !== undefined;
    const isFresh = performance.now() - this.#shownAt < UNSEEN_INTERVAL_MS;
    this.#isBehind = isJustNewer && isFresh && !this.#sight.isSeen && Boolean(this.job?.environment.clock.playing);
    if (!this.#isBehind) this.#shownAt = performance.now();
    return !this.#isBehind;
  }

  protected abstract show(snapshot: JobSnapshot, job: Job): unknown;

  protected override render(): unknown {
    return this.snapshot && this.job ? this.show(this.snapshot, this.job) : nothing;
  }
}

export function emit<Type extends Extract<keyof HTMLElementEventMap, `millrace-${string}`>>(
  from: Element,
  type: Type,
  detail: HTMLElementEventMap[Type]["detail"],
): void {
  from.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
}

interface ViewEvents {
  "millrace-select": CustomEvent<Selection | null>;
  "millrace-state": CustomEvent<JobState>;
  "millrace-metrics": CustomEvent<MetricsView>;
  "millrace-try": CustomEvent<Finding>;
}

declare global {
  interface HTMLElementEventMap extends ViewEvents {}
}

/** A page may load the module twice. */
export function define(name: string, element: CustomElementConstructor): void {
  if (!customElements.get(name)) customElements.define(name, element);
}
