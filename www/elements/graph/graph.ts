import { html, nothing, type PropertyValues } from "lit";
import type { Finding, JobSnapshot } from "../../lib/api.js";
import { icon, sharesBar } from "../parts.js";
import { theme } from "../theme.js";
import { DATA, define, emit, isSame, JobView, type Selection, STATE } from "../view.js";
import { Camera } from "./camera.js";
import { drawCard, drawExternal, drawLabel, drawLine, type Selector } from "./drawing.js";
import type { LayoutNode } from "./layout.js";
import { MovingLayer, type Space } from "./moving-layer.js";
import { describe, type External } from "./scene.js";
import { graphStyles } from "./styles.js";
import { toSvg } from "./svg.js";

/** In a narrower element the graph runs from top to bottom. */
const NARROW_WIDTH = 560;
/** Resizing lays the graph out anew only in steps of this size. */
const ROOM_STEP = 32;
/** As the graph shrinks, its small print grows, for as long as the boxes have room to spare. */
const PRINT_PX = { onScreen: 11, most: 14 };
/** From further away, the small print could not be read. */
const SMALL_PRINT_SCALE = 0.66;
/** A larger graph leaves out the text that is out of sight or too small to read. */
const FEW_TASKS = 40;
/** In the order in which the painter takes them. */
const MARK_COLOURS = ["edge", "flow", "watermark", "barrier"];

/** A job's tasks, external systems and edges, with what moves along them. */
export class MillraceGraph extends JobView {
  static override properties = { selection: DATA, findings: DATA, width: STATE };
  static override styles = [theme, graphStyles];

  selection?: Selection;
  /** Each marks its task. */
  findings: Finding[] = [];
  private width = 0;

  #layer?: MovingLayer;
  #hasColours = false;
  #resizes?: ResizeObserver;
  readonly #camera = new Camera(() => this.requestUpdate());
  readonly #selector: Selector = {
    isSelected: (subject) => isSame(subject, this.selection),
    toggle: (subject) => emit(this, "millrace-select", isSame(subject, this.selection) ? null : subject),
  };

  /** Moves the marks to the time on the job's clock. Call it once a frame while the clock runs. */
  async followClock(): Promise<void> {
    await this.updateComplete;
    if (this.#layer?.followClock()) this.#paint();
  }

  /** The graph as it is now, as a standalone SVG document in light colours. */
  toSvg(): string | undefined {
    const { job, snapshot } = this;
    if (!job || !snapshot) return undefined;
    const layer = new MovingLayer(job, snapshot, { downwards: false, room: 0 });
    layer.dispose();
    return toSvg(snapshot.name, layer.layout.size, describe(layer.layout, snapshot));
  }

  override connectedCallback(): void {
    super.connectedCallback();
    // Reacting within the observer's own turn would change the size that it is reporting.
    this.#resizes = new ResizeObserver(() =>
      requestAnimationFrame(() => {
        this.width = this.clientWidth;
      }),
    );
    this.#resizes.observe(this);
    this.width = this.clientWidth;
    this.requestUpdate();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#resizes?.disconnect();
    this.#dropLayer();
  }

  get #space(): Space {
    const downwards = this.width < NARROW_WIDTH;
    return { downwards, room: downwards ? 0 : (Math.floor(this.width / ROOM_STEP) - 1) * ROOM_STEP };
  }

  #dropLayer(): void {
    this.#layer?.dispose();
    this.#layer = undefined;
    this.#hasColours = false;
  }

  protected override willUpdate(changed: PropertyValues): void {
    const { job, snapshot } = this;
    if (!job || !snapshot || !this.isConnected || !this.width) return void this.#dropLayer();
    if (!this.#layer?.fits(job, snapshot, this.#space)) {
      this.#dropLayer();
      this.#layer = new MovingLayer(job, snapshot, this.#space);
      if (changed.has("job") || changed.has("width")) this.#camera.isMoved = false;
    }
    this.#layer.observe(snapshot);
    this.#camera.frame(this.#layer.layout.size, this.width, this.#space.downwards);
  }

  protected override updated(): void {
    if (this.#hasColours) this.#paint();
    // Reading a colour now would lay out a page that is still being built.
    else requestAnimationFrame(this.#recolour);
  }

  readonly #recolour = (): void => {
    const probes = this.renderRoot.querySelectorAll(".probe");
    this.#layer?.setColours(Array.from(probes, (probe) => getComputedStyle(probe).color));
    this.#hasColours = true;
    this.#paint();
  };

  #paint(): void {
    const canvas = this.renderRoot.querySelector("canvas");
    if (canvas) this.#layer?.paint(canvas, this.#camera);
  }

  readonly #reveal = ({ target, currentTarget }: FocusEvent): void => {
    if (target instanceof HTMLButtonElement && target.matches(":focus-visible")) {
      this.#camera.reveal(target, currentTarget as Element);
    }
  };

  protected show(snapshot: JobSnapshot): unknown {
    if (!this.#layer) return nothing;
    const { cards, externals, links } = describe(this.#layer.layout, snapshot, this.findings);
    const [camera, selector] = [this.#camera, this.#selector];
    const transform = `transform:translate(${camera.offset.x}px,${camera.offset.y}px) scale(${camera.scale})`;
    const print = Math.min(Math.ceil((2 * PRINT_PX.onScreen) / Math.min(camera.scale, 1)) / 2, PRINT_PX.most);
    const isSmall = cards.length <= FEW_TASKS;
    const hasText = ({ corner, size }: LayoutNode) => isSmall || camera.showsTextAt(corner, size);
    return html`
      ${MARK_COLOURS.map(
        (name) => html`<i class="probe" .style=${`color:var(--_${name})`}
        @transitionend=${this.#recolour}></i>`,
      )}
      <div class="viewport ${this.#space.downwards ? "down" : ""} ${camera.isMoved ? "moved" : ""}" tabindex="0" role="group"
        aria-label="Job graph. Arrow keys pan, plus and minus zoom, and 0 fits." .style=${`height:${camera.viewport.height}px`}
        @wheel=${camera.onWheel} @keydown=${camera.onKey} @focusin=${this.#reveal}
        @pointerdown=${camera.onPointerDown} @pointermove=${camera.onPointerMove}
        @pointerup=${camera.onPointerEnd} @pointercancel=${camera.onPointerEnd} @pointerleave=${camera.onPointerEnd}>
        <div class="world" .style=${transform}>
          <svg width="1" height="1" aria-hidden="true">${links.map((link) => drawLine(link, selector))}</svg>
        </div>
        <canvas aria-hidden="true"></canvas>
        <div class="world ${camera.scale < SMALL_PRINT_SCALE ? "far" : ""}" .style=${`${transform};--print:${print}px`}>
          ${externals.map((external) => drawExternal(external, selector, hasText(external)))}
          ${cards.map((card) => drawCard(card, selector, hasText(card)))}
          ${links.map((link) => (isSmall || camera.showsTextAt(link.label) ? drawLabel(link, selector) : nothing))}
        </div>
      </div>
      <div class="foot">
        ${legend(snapshot)}
        <div class="zoom">
          <button class="control small" aria-label="Zoom out" @click=${() => camera.zoom(0.8)}>${icon("minus")}</button>
          <button class="control small" aria-label="Zoom in" @click=${() => camera.zoom(1.25)}>${icon("plus")}</button>
          <button class="control small" aria-label="Fit the graph" @click=${() => camera.fit()}>${icon("fit")}</button>
        </div>
      </div>
      ${this.findings.some(({ code }) => code === "metrics-not-reported") ? nothing : reasons(externals)}`;
  }
}

function legend({ vertices, checkpoints }: JobSnapshot): unknown {
  const edges = vertices.flatMap(({ inputs }) => inputs);
  return html`<div class="legend">
    <span>${sharesBar({ busy: 1, backPressured: 0, idle: 0 })}busy</span>
    <span>${sharesBar({ busy: 0, backPressured: 1, idle: 0 })}backpressured</span>
    <span>${sharesBar({ busy: 0, backPressured: 0, idle: 1 })}idle</span>
    <span><i class="key record"></i>records</span>
    ${edges.some(({ watermarks }) => watermarks) ? html`<span><i class="key watermark"></i>watermark</span>` : nothing}
    ${edges.length && checkpoints.enabled ? html`<span><i class="key checkpoint"></i>checkpoint barrier</span>` : nothing}
  </div>`;
}

/** Why edges have gone dark, with each reason given once. A finding may have said so already. */
function reasons(externals: External[]): unknown {
  const names = new Map<string, string[]>();
  for (const { name, uncountedBecause: reason } of externals) {
    if (reason) names.set(reason, [...(names.get(reason) ?? []), name]);
  }
  if (!names.size) return nothing;
  return html`<div class="reasons">${[...names].map(
    ([reason, systems]) =>
      html`<p>${icon("unseen")}<span><b>Not counted: ${systems.join(", ")}.</b> ${reason}</span></p>`,
  )}</div>`;
}

define("millrace-graph", MillraceGraph);
