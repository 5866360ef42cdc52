// The author's knobs, as the sliders and switches that readers see.
import { css, html } from "lit";
import { live } from "lit/directives/live.js";
import { Duration, MemorySize } from "../../lib/config/quantities.js";
import { TableEnvironment } from "../../lib/environment.js";
import { count } from "../format.js";
import { roundValues } from "../knobs.js";
import { slider } from "../parts.js";
import { type Knob, mistake } from "./options.js";
import { liveSetting } from "./settings.js";

/** A wider range has round values, on a logarithmic scale. */
const MOST_WHOLE_STEPS = 32;

export interface Dial {
  key: string;
  label?: string;
  /** `""` leaves the key unset. */
  stops: string[];
  position: number;
}

/** Puts a knob at the job's own setting, which becomes one more stop if the author left it out. */
export function dialFor(knob: Knob, setting: string): Dial {
  const { key, label } = knob;
  const scratch = TableEnvironment.create();
  try {
    const config = scratch.getConfig();
    const standard = config.get(key);
    // A duration has many spellings, and all of them give one value.
    const parsed = (text: string) => (text ? config.set(key, text).get(key) : standard);
    const spelling = (text: string) => String(parsed(text) ?? "");
    const size = (text: string) => {
      const value = parsed(text) ?? -1;
      if (value instanceof Duration) return value.toMillis();
      return Number(value instanceof MemorySize ? value.getBytes() : value);
    };
    const stops = stopsOf(knob, standard);
    const own = spelling(setting);
    let position = stops.map(spelling).indexOf(own);
    if (position < 0) {
      position = stops.filter((stop) => size(stop) < size(setting)).length;
      stops.splice(position, 0, setting || own);
    }
    return { key, label, stops, position };
  } finally {
    scratch.dispose();
  }
}

function stopsOf({ key, values, min = 1, max, unit }: Knob, standard: unknown): string[] {
  if (values?.length) return values.map(String);
  if (max !== undefined && max > min) return range(min, max).map((value) => `${value} ${unit ?? ""}`.trim());
  if (typeof standard === "boolean") return ["false", "true"];
  if (key === "parallelism.default") return range(1, 8).map(String);
  if (liveSetting(key)?.quantity === "rate") return range(1, 100_000).map(String);
  throw mistake(`The knob \`${key}\` needs values`, `Write \`${key}: 1..8\`, or \`${key}: 1 s, 10 s\`.`);
}

function range(min: number, max: number): number[] {
  const isWhole = Number.isInteger(min) && Number.isInteger(max);
  if (isWhole && max - min <= MOST_WHOLE_STEPS) return Array.from({ length: max - min + 1 }, (_, step) => min + step);
  const between = roundValues(-3, 9).filter((value) => value > min && value < max);
  return [min, ...between.filter((value) => !isWhole || Number.isInteger(value)), max];
}

export function drawDial(dial: Dial, turn: (position: number) => void): unknown {
  const { key, label, stops, position } = dial;
  const name = label ? html`<span title=${key}>${label}</span>` : html`<span class="key">${key}</span>`;
  const stop = stops[position] ?? "";
  if (stops.length === 2 && stops.includes("true")) {
    return html`<label class="dial">${name}
      <input type="checkbox" role="switch" .checked=${live(stop === "true")} @change=${() => turn(1 - position)} />
    </label>`;
  }
  const perSecond = liveSetting(key)?.quantity === "rate" ? "/s" : "";
  const shown = stop ? (/^\d+$/.test(stop) ? count(Number(stop)) : stop) + perSecond : "not set";
  return html`<label class="dial">${name}<b class="figure" aria-hidden="true">${shown}</b>
    ${slider(position, stops.length - 1, shown, turn)}
  </label>`;
}

export const dialStyles = css`
  .dials { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(200px, 100%), 1fr)); gap: 12px 28px; }
  .dial { display: grid; grid-template-columns: 1fr auto; align-content: space-between; align-items: baseline;
    gap: 4px 12px; overflow-wrap: anywhere; cursor: pointer; }
  .key { font: 11.5px var(--_mono); }
  .dial input { grid-column: 1 / -1; }
  [role="switch"] { appearance: none; width: 36px; height: 20px; margin: 0; cursor: inherit; border: 2px solid transparent; border-radius: 10px;
    background: radial-gradient(circle, var(--_surface) 7.5px, transparent 8px) left / 16px no-repeat var(--_muted);
    transition: background-position 0.12s; forced-color-adjust: none; }
  [role="switch"]:checked { background-color: var(--_flow); background-position: right; }
`;
