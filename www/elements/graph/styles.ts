import { css } from "lit";
import { CARD } from "./layout.js";

export const graphStyles = css`
  :host { background: var(--_canvas); }
  .viewport { position: relative; overflow: clip; contain: strict; cursor: grab; user-select: none;
    touch-action: pan-y; outline-offset: -2px; }
  .viewport.moved { touch-action: none; }
  .viewport:active { cursor: grabbing; }
  .world { position: absolute; transform-origin: 0 0; }
  .world > *, .external svg { position: absolute; overflow: visible; }
  canvas { position: absolute; width: 100%; height: 100%; pointer-events: none; }
  small { color: var(--_muted); font-size: var(--print); line-height: 14px; }

  .line { fill: none; stroke: var(--_edge); stroke-width: 1.5; }
  .line.external { stroke: var(--_flow); stroke-dasharray: 4 4; opacity: 0.55; }
  .line.uncounted { stroke-dasharray: 4 4; opacity: 0.5; }
  .line.selected { stroke: var(--_watermark); stroke-width: 2.5; opacity: 1; }
  .target { fill: none; stroke: transparent; stroke-width: 22; cursor: pointer; }
  .label { display: grid; padding: 1px 4px; border-radius: 5px; translate: -50% 14px; color: var(--_muted);
    font-size: min(var(--print), 13px); line-height: 14px; text-align: center; white-space: nowrap; }
  .label b { color: var(--_ink); font-size: 0.95em; letter-spacing: 0.02em; }
  button.label:hover b, .label[aria-pressed="true"] b { color: var(--_watermark); text-decoration: underline; }
  .label.uncounted { width: min-content; white-space: normal; font-style: italic; }
  .label.external { font-size: min(var(--print), 12px); }
  .barrier { max-width: 84px; white-space: normal; color: var(--_caution); font-weight: 600; }
  .down .barrier { max-width: none; }
  .down .label { width: max-content; translate: 16px -50%; text-align: left; }

  .card { display: flex; flex-direction: column; align-items: stretch; contain: layout size;
    padding: ${CARD.padding}px; border-radius: 13px; background: var(--_surface); outline: 1px solid transparent;
    box-shadow: 0 0 0 var(--rim-width, 1px) var(--rim, var(--_line)), 0 1px 2px #0000000d, 0 6px 16px -6px #0000001f; }
  .card:hover { --rim: var(--_edge); }
  .card.busy { --rim: var(--_busy); --rim-width: 1.5px; }
  .card[aria-pressed="true"] { --rim: var(--_watermark); --rim-width: 2px; }
  .card:focus-visible { outline: 2px solid var(--_watermark); outline-offset: 4px; }
  .operators { margin-bottom: ${CARD.gap}px; }
  .operator { position: relative; display: flex; align-items: center; justify-content: space-between; gap: 4px;
    height: ${CARD.operatorRow - 3}px; margin: 0 0 3px calc(min(var(--depth), 3) * 13px); padding: 0 7px;
    border-radius: 6px; background: var(--_raised); font-size: min(var(--print) + 1px, 13.5px); }
  .operator .figure { color: var(--_muted); font-size: min(var(--print), 12.5px); }
  .branch::before { content: ""; position: absolute; top: 1px; left: -9px; width: 6px; height: 11px;
    border: solid var(--_edge); border-width: 0 0 1.5px 1.5px; border-bottom-left-radius: 5px; }
  .bars .shares { height: ${CARD.barRow - 3}px; margin-bottom: 3px; }
  .strip { display: flex; gap: 1px; padding-bottom: 3px; }
  .strip .shares { flex: 1; height: auto; border-radius: 1px;
    background-size: 100% var(--busy), 100% var(--working); }
  .note { display: flex; justify-content: space-between; padding: 0 2px; line-height: ${CARD.noteRow}px;
    white-space: nowrap; }
  .note:first-child { margin-top: 2px; }
  .note:last-child { padding-bottom: 3px; border-bottom: 1px solid var(--_line); }
  .note b { color: var(--_ink); }
  .note.time b { color: var(--_watermark); }
  .note.amiss b { color: var(--_caution); }
  .flag { position: absolute; top: -11px; left: -11px; padding: 5px; border-radius: 50%; background: var(--severity);
    color: var(--_surface); box-shadow: 0 0 0 2px var(--_canvas); }
  .flag.warning { background: color-mix(in srgb, var(--_barrier) 80%, white); color: #2b1d00; }
  .flag .icon { display: block; }
  .counters { position: relative; display: flex; justify-content: space-between; margin-top: auto; padding: 0 2px; }
  .counter { display: grid; }
  .counter + .counter { text-align: right; }
  .counter b { font-size: 17px; line-height: 21px; letter-spacing: -0.02em; }
  .parallelism { position: absolute; bottom: 0; left: 50%; translate: -50%; }
  .badge { position: absolute; top: -25px; left: 50%; translate: -50%; padding: 0 9px; border-radius: 10px;
    background: var(--_muted); color: var(--_surface); font-size: var(--print); font-weight: 600; line-height: 19px;
    white-space: nowrap; }
  .down .badge { top: -12px; left: auto; right: 8px; translate: none; }
  .busy .badge { background: color-mix(in srgb, var(--_busy) 78%, var(--_ink)); }
  .backpressured .badge { background: color-mix(in srgb, var(--_backpressured) 14%, var(--_surface));
    color: var(--_backpressured); }

  .card.blank { padding: 0; box-shadow: 0 0 0 6px var(--rim, var(--_edge)); }
  .blank.busy { --rim: var(--_busy); }
  .blank.backpressured { --rim: var(--_backpressured); }
  .blank .shares { height: 100%; border-radius: inherit; }

  .far .counter small, .far .operator .figure, .far .label span, .far .label.external { display: none; }
  .far .external b { font-size: 16px; }
  .far .operator { font-size: 17px; }
  .far .counters { margin-bottom: 18px; }
  .far .counter b { font-size: 20px; }
  .far .parallelism { bottom: -20px; font-size: 17px; }
  .far .badge { font-size: 16px; }
  .far .label b { font-size: 14px; }

  button.external { display: grid; align-content: center; padding: 17px 6px 0; border-radius: 10px; text-align: center; }
  button.external > :not(svg) { position: relative; }
  button.external > .stand-in { position: absolute; top: 2px; left: 0; width: 100%; color: var(--_caution);
    font-size: calc(var(--print) - 0.5px); font-weight: 600; line-height: 15px; }
  .external b { font-size: max(13px, var(--print) + 1px); }
  .external small { margin-inline: -5px; font-size: min(var(--print), 13px); }
  .external svg { inset: 0; width: 100%; height: 100%; fill: var(--_surface); stroke: var(--_edge); stroke-width: 1.2; }
  .far .external svg { stroke-width: 2.5; }
  .external.uncounted svg { fill: var(--_raised); stroke-dasharray: 3 3; }
  .external.uncounted b { color: var(--_muted); }
  .external:hover svg { stroke: var(--_muted); }
  .external[aria-pressed="true"] svg { stroke: var(--_watermark); stroke-width: 2; }

  .foot { display: flex; align-items: center; gap: 12px; padding: 6px 18px 10px; }
  .legend { display: flex; flex: 1; flex-wrap: wrap; gap: 2px 14px; color: var(--_muted); font-size: 11.5px; }
  .legend span { display: inline-flex; align-items: center; gap: 6px; }
  .legend i { display: block; forced-color-adjust: none; }
  .legend .shares { width: 16px; }
  .key { background: currentColor; }
  .key.record { width: 6px; height: 6px; border-radius: 50%; color: var(--_flow); }
  .key.watermark { width: 8px; height: 12px; clip-path: polygon(50% 0, 100% 50%, 50% 100%, 0 50%); color: var(--_watermark); }
  .key.checkpoint { width: 3px; height: 13px; color: var(--_barrier); }
  .zoom { display: flex; gap: 4px; }
  .zoom .control { padding: 0; color: var(--_muted); }
  .reasons { display: grid; gap: 3px; padding: 0 18px 12px; font-size: 12px; }
  .reasons p { display: flex; gap: 7px; overflow-wrap: anywhere; }
  .reasons .icon { margin-top: 2px; color: var(--_muted); }
  .down ~ .foot, .down ~ .reasons { padding-inline: 12px; }
`;
