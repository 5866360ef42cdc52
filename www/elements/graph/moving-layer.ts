import type { Job, JobSnapshot } from "../../lib/api.js";
import { wasm } from "../../lib/bindings.js";
import type { JobHandle, OverviewHandle } from "../../wasm/millrace.js";
import type { Camera } from "./camera.js";
import { CARD, cardHeight, EXTERNAL, type Layout } from "./layout.js";

/** From further away, a mark is less than a pixel. */
const LEAST_SCALE = 0.15;

export interface Space {
  downwards: boolean;
  /** The length that the graph should have, or 0 for any. */
  room: number;
}

/** The wasm side of a graph: its layout, and the marks that it paints on a canvas. */
export class MovingLayer {
  readonly layout: Layout;
  readonly #job: Job;
  readonly #handle: OverviewHandle;
  readonly #shape: string;
  readonly #heights: Float32Array;
  readonly #reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  #observed?: JobSnapshot;
  #timeMs: number;

  constructor(job: Job, snapshot: JobSnapshot, space: Space) {
    const heights = Float32Array.from(snapshot.vertices, cardHeight);
    const { width, height } = EXTERNAL;
    this.#job = job;
    this.#heights = heights;
    this.#timeMs = job.environment.clock.timeMs;
    this.#shape = shapeOf(snapshot, space);
    this.#handle = new wasm.OverviewHandle(
      handleOf(job, snapshot),
      space.downwards,
      space.room,
      CARD.width,
      heights,
      width,
      height,
    );
    this.layout = this.#handle.layout();
  }

  /** Rescaling can change a job's cards and edges. A card grows for a new note, and stays so if that goes again. */
  fits(job: Job, snapshot: JobSnapshot, space: Space): boolean {
    const hasRoom = snapshot.vertices.every((task, id) => cardHeight(task) <= (this.#heights[id] ?? 0));
    return job === this.#job && hasRoom && shapeOf(snapshot, space) === this.#shape;
  }

  observe(snapshot: JobSnapshot): void {
    if (snapshot === this.#observed) return;
    this.#observed = snapshot;
    this.#handle.observe(handleOf(this.#job, snapshot), JSON.stringify({ metrics: snapshot.metrics }));
    if (this.#reducedMotion.matches) this.#handle.settle();
  }

  /** Returns whether the marks moved. */
  followClock(): boolean {
    const { timeMs, speed } = this.#job.environment.clock;
    const elapsedMs = timeMs - this.#timeMs;
    this.#timeMs = timeMs;
    if (!elapsedMs || this.#reducedMotion.matches) return false;
    this.#handle.advance(elapsedMs, speed);
    return true;
  }

  setColours(colours: string[]): void {
    this.#handle.setColours(colours);
  }

  paint(canvas: HTMLCanvasElement, camera: Camera): void {
    const { viewport, offset, scale } = camera;
    const context = canvas.getContext("2d");
    if (!context) return;
    const density = devicePixelRatio;
    const [width, height] = [Math.round(viewport.width * density), Math.round(viewport.height * density)];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    context.reset();
    context.setTransform(scale * density, 0, 0, scale * density, offset.x * density, offset.y * density);
    if (scale >= LEAST_SCALE) this.#handle.paint(context, scale * density, ...camera.field);
  }

  dispose(): void {
    this.#handle.free();
  }
}

/** A job that runs elsewhere, as in the playground's sandbox, is drawn from its snapshot. */
const handleOf = ({ handle }: Job, snapshot: JobSnapshot): JobHandle =>
  handle instanceof wasm.JobHandle ? handle : wasm.JobHandle.mirror(JSON.stringify(snapshot));

const shapeOf = ({ vertices }: JobSnapshot, space: Space): string =>
  JSON.stringify([
    space,
    vertices.map((task) => [task.name, task.parallelism, task.inputs.map(({ vertex }) => vertex)]),
  ]);
