// The part of `<millrace-job>` that every page loads. It imports nothing from the player but types.
import type { ErrorDetails, Job } from "../../lib/api.js";
import { readBlocks } from "./code-block.js";
import type { JobOptions } from "./options.js";
import type { MillracePlayer } from "./player.js";

const ATTRIBUTES = [
  "src",
  "config",
  "panels",
  "metrics",
  "autoplay",
  "speed",
  "start",
  "seed",
  "editable",
  "knobs",
  "playground",
] as const;
const OPTIONS = [...ATTRIBUTES, "job", "files"] as const;
const PARTS =
  "frame header graph card external findings details tasks output trends checkpoints knobs error editor footer";
/** How near the screen an element starts to load. */
const NEAR_PX = 400;

const STYLES = `
  :host { display: block; min-width: 0; margin-block: 1em; }
  :host([hidden]), p:empty, slot:has(~ [hides-code]) { display: none; }
  p { display: grid; place-content: center; box-sizing: border-box; min-height: 120px; margin: 0; padding: 16px;
    border: 1px solid #8884; border-radius: var(--millrace-radius, 12px); font-size: 14px; overflow-wrap: anywhere; }`;

let loadPlayer: () => Promise<void>;
let loading: Promise<void> | undefined;

/** A server has no `HTMLElement`. */
const Base: typeof HTMLElement = globalThis.HTMLElement ?? Object;

/** A code block that runs: Flink SQL or a pipeline, with its job's live overview under it. */
export class MillraceJob extends (Base as new () => HTMLElement & JobOptions) {
  /** @internal */
  static observedAttributes = ATTRIBUTES;

  static {
    for (const name of OPTIONS) {
      Object.defineProperty(MillraceJob.prototype, name, {
        get(this: MillraceJob) {
          return this.#options[name];
        },
        set(this: MillraceJob, value: unknown) {
          this.configure({ [name]: value });
        },
      });
    }
  }

  readonly #options: JobOptions = {};
  readonly #status = Object.assign(document.createElement("p"), { role: "status", part: "status" });
  readonly #changes = new MutationObserver(() => this.#update());
  readonly #approach = new IntersectionObserver(
    (entries) => entries.some((entry) => entry.isIntersecting) && this.#comeNear(),
    { rootMargin: `${NEAR_PX}px` },
  );
  #player?: MillracePlayer;
  #fetched?: { src: string; text: string };
  #hasComeNear = false;
  #updates = 0;

  constructor() {
    super();
    const styles = new CSSStyleSheet();
    styles.replaceSync(STYLES);
    const root = this.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [styles];
    root.append(document.createElement("slot"), this.#status);
    // What a script set before the element was defined hides the accessors.
    for (const name of OPTIONS.filter((name) => Object.hasOwn(this, name))) {
      this.configure({ [name]: this[name] });
      delete this[name];
    }
  }

  /** The jobs on show. There are none before `millrace-ready`, and new ones after each fresh start. */
  get jobs(): readonly Job[] {
    return this.#player?.jobs ?? [];
  }

  /** Sets several options at once. */
  configure(options: JobOptions): void {
    Object.assign(this.#options, options);
    this.#update();
  }

  /** @internal */
  attributeChangedCallback(name: string, _before: string | null, value: string | null): void {
    this.configure({ [name]: value ?? undefined });
  }

  /** @internal */
  connectedCallback(): void {
    this.#changes.observe(this, { childList: true, characterData: true, subtree: true });
    this.#approach.observe(this);
    if (!this.#player) this.#status.textContent = "Loading the job…";
    if (loading) return;
    // The observer reports only after a frame, for which the download need not wait.
    const { top, bottom, width } = this.getBoundingClientRect();
    if (width > 0 && top < innerHeight + NEAR_PX && bottom > -NEAR_PX) this.#comeNear();
  }

  #comeNear(): void {
    this.#approach.disconnect();
    this.#hasComeNear = true;
    this.#update();
  }

  /** @internal */
  disconnectedCallback(): void {
    this.#changes.disconnect();
    this.#approach.disconnect();
    this.#hasComeNear = false;
  }

  async #update(): Promise<void> {
    const turn = ++this.#updates;
    // Changes that are made together count as one.
    await undefined;
    if (!this.#hasComeNear || turn !== this.#updates) return;
    try {
      const { code, files } = readBlocks(this);
      const options = { ...this.#options, files: { ...files, ...this.#options.files } };
      loading ??= loadPlayer().catch((error: unknown) => {
        loading = undefined;
        throw error;
      });
      const [job] = await Promise.all([options.job ?? (options.src ? this.#fetch(options.src) : code), loading]);
      if (turn !== this.#updates) return;
      this.#player ??= document.createElement("millrace-player");
      this.#player.setAttribute("exportparts", PARTS.replaceAll(" ", ","));
      this.#player.request = { ...options, job, block: code };
      this.#status.textContent = "";
      if (!this.#player.parentNode) this.#status.after(this.#player);
    } catch (error) {
      if (turn === this.#updates) this.#fail(error);
    }
  }

  async #fetch(src: string): Promise<string> {
    if (this.#fetched?.src === src) return this.#fetched.text;
    const response = await fetch(src).catch(() => undefined);
    if (!response?.ok)
      throw new Error(`${src} ${response ? `gave status ${response.status}` : "could not be fetched"}`);
    const text = decode(src, await response.arrayBuffer());
    if (/^\s*</.test(text)) throw new Error(`${src} is a web page, not SQL or a pipeline`);
    this.#fetched = { src, text };
    return text;
  }

  #fail(error: unknown): void {
    const message = `The job could not be loaded: ${error instanceof Error ? error.message : error}`;
    this.#player?.remove();
    this.#status.textContent = message;
    const detail: ErrorDetails = { code: "invalid", message };
    this.dispatchEvent(new CustomEvent("millrace-error", { detail, bubbles: true, composed: true }));
  }
}

function decode(src: string, bytes: ArrayBuffer): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error(`${src} is not UTF-8 text. Save the file as UTF-8.`);
  }
}

/** Defines the element, given how to load its player and the wasm module. A page may do that twice. */
export function register(load: () => Promise<void>): void {
  loadPlayer = load;
  if (globalThis.customElements && !customElements.get("millrace-job"))
    customElements.define("millrace-job", MillraceJob);
}

interface JobEvents {
  /** The job is on screen. */
  "millrace-ready": CustomEvent<{ jobs: readonly Job[] }>;
  /** The element shows this error. */
  "millrace-error": CustomEvent<ErrorDetails>;
}

declare global {
  interface GlobalEventHandlersEventMap extends JobEvents {}

  interface HTMLElementTagNameMap {
    "millrace-job": MillraceJob;
  }
}
