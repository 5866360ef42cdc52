import type { Point, Size } from "./layout.js";

const MARGIN = { x: 14, y: 32 };
/** Badges stand above their cards, outside the layout's size. */
const BADGE_ROOM = 14;
const HEIGHT = { least: 220, most: 560, mostDownwards: 1400 };
const MOST_SCALE = 2.5;
const LEAST_TEXT_SCALE = 0.25;
/** A pointer that moves less than this is clicking. */
const DRAG_THRESHOLD = 4;
const KEY_STEP = 60;
/** How far badges and labels reach beyond the places that the layout gives them. */
const OVERHANG = 64;

const clamp = (value: number, least: number, most: number): number => Math.min(Math.max(value, least), most);

/** Pan and zoom. It shows the whole graph until the user moves it. */
export class Camera {
  viewport: Size = { width: 0, height: HEIGHT.least };
  /** Where the graph's top left corner is in the viewport. */
  offset: Point = { x: 0, y: 0 };
  scale = 1;
  isMoved = false;

  readonly #onChange: () => void;
  readonly #pointers = new Map<number, Point>();
  #content: Size = { width: 1, height: 1 };
  #fittingScale = 1;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  /** Picks the viewport's height for a graph and a width. */
  frame(content: Size, width: number, downwards: boolean): void {
    const tallest = (downwards ? HEIGHT.mostDownwards : HEIGHT.most) - 2 * MARGIN.y;
    const widest = Math.max(width - 2 * MARGIN.x, 1);
    this.#content = content;
    this.#fittingScale = Math.min(1, widest / content.width, tallest / content.height);
    const height = Math.round(content.height * this.#fittingScale) + 2 * MARGIN.y;
    this.viewport = { width, height: Math.max(height, HEIGHT.least) };
    if (this.isMoved) return;
    this.scale = this.#fittingScale;
    const centred = (side: keyof Size) => Math.round((this.viewport[side] - content[side] * this.scale) / 2);
    this.offset = { x: centred("width"), y: centred("height") + BADGE_ROOM };
  }

  /** The part of the graph that can be seen. */
  get field(): [left: number, top: number, right: number, bottom: number] {
    const { offset, viewport, scale } = this;
    const [left, top] = [-offset.x / scale - OVERHANG, -offset.y / scale - OVERHANG];
    return [left, top, left + viewport.width / scale + 2 * OVERHANG, top + viewport.height / scale + 2 * OVERHANG];
  }

  /** Whether text in this box is in sight, and large enough to be worth drawing. */
  showsTextAt({ x, y }: Point, { width, height }: Size = { width: 0, height: 0 }): boolean {
    const [left, top, right, bottom] = this.field;
    return this.scale >= LEAST_TEXT_SCALE && x < right && x + width > left && y < bottom && y + height > top;
  }

  fit(): void {
    this.isMoved = false;
    this.#onChange();
  }

  zoom(factor: number, about: Point = { x: this.viewport.width / 2, y: this.viewport.height / 2 }): void {
    const growth = clamp(this.scale * factor, this.#fittingScale / 2, MOST_SCALE) / this.scale;
    this.scale *= growth;
    this.#pan((this.offset.x - about.x) * (growth - 1), (this.offset.y - about.y) * (growth - 1));
  }

  /** Pans just enough to show an element that has taken the keyboard's focus. */
  reveal(element: Element, viewport: Element): void {
    const [inner, outer] = [element.getBoundingClientRect(), viewport.getBoundingClientRect()];
    const x = Math.max(outer.left - inner.left, 0) || Math.min(outer.right - inner.right, 0);
    const y = Math.max(outer.top - inner.top, 0) || Math.min(outer.bottom - inner.bottom, 0);
    if (x || y) this.#pan(x + Math.sign(x) * MARGIN.x, y + Math.sign(y) * MARGIN.y);
  }

  /** A plain wheel scrolls the page. Browsers report a trackpad's pinch as the wheel with Ctrl. */
  readonly onWheel = (event: WheelEvent): void => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    this.zoom(Math.exp(clamp(-event.deltaY, -25, 25) / 100), within(event, event));
  };

  readonly onKey = (event: KeyboardEvent): void => {
    const actions: Record<string, () => void> = {
      "+": () => this.zoom(1.25),
      "=": () => this.zoom(1.25),
      "-": () => this.zoom(0.8),
      "0": () => this.fit(),
      ArrowLeft: () => this.#pan(KEY_STEP, 0),
      ArrowRight: () => this.#pan(-KEY_STEP, 0),
      ArrowUp: () => this.#pan(0, KEY_STEP),
      ArrowDown: () => this.#pan(0, -KEY_STEP),
    };
    const action = event.ctrlKey || event.metaKey || event.altKey ? undefined : actions[event.key];
    if (action) event.preventDefault();
    action?.();
  };

  readonly onPointerDown = ({ pointerId, clientX: x, clientY: y, button }: PointerEvent): void => {
    if (button === 0) this.#pointers.set(pointerId, { x, y });
  };

  readonly onPointerEnd = ({ pointerId }: PointerEvent): void => {
    this.#pointers.delete(pointerId);
  };

  /** One pointer drags, and two pinch. Until the graph is zoomed, one finger is left to scroll the page. */
  readonly onPointerMove = (event: PointerEvent): void => {
    const { pointerId, clientX: x, clientY: y } = event;
    const from = this.#pointers.get(pointerId);
    const other = [...this.#pointers].find(([id]) => id !== pointerId)?.[1];
    if (!from || (event.pointerType === "touch" && !other && !this.isMoved)) return;
    const viewport = event.currentTarget as Element;
    const distanceTo = (point: Point) => Math.hypot(x - point.x, y - point.y);
    if (!viewport.hasPointerCapture(pointerId) && distanceTo(from) < DRAG_THRESHOLD) return;
    // Capturing also keeps the click that ends a drag from reaching a card.
    viewport.setPointerCapture(pointerId);
    this.#pointers.set(pointerId, { x, y });
    if (other)
      this.zoom(distanceTo(other) / (Math.hypot(from.x - other.x, from.y - other.y) || 1), within(event, other));
    else this.#pan(x - from.x, y - from.y);
  };

  /** Some of the graph always stays in view. */
  #pan(x: number, y: number): void {
    const held = (at: number, side: keyof Size) =>
      clamp(at, KEY_STEP - this.#content[side] * this.scale, this.viewport[side] - KEY_STEP);
    this.offset = { x: held(this.offset.x + x, "width"), y: held(this.offset.y + y, "height") };
    this.isMoved = true;
    this.#onChange();
  }
}

/** A point of the window, within the element that is handling an event. */
function within({ currentTarget }: Event, { x, y }: Point): Point {
  const { left, top } = (currentTarget as Element).getBoundingClientRect();
  return { x: x - left, y: y - top };
}
