// The still layer of the graph: cards, external systems, edges and their labels.
import { html, nothing, svg, type TemplateResult } from "lit";
import { findingTitle } from "../findings.js";
import { count } from "../format.js";
import { icon, sharesBar } from "../parts.js";
import type { Selection } from "../view.js";
import { barsHeight, CYLINDER, type LayoutNode, MOST_BARS } from "./layout.js";
import { busiest, type Card, type External, type Link } from "./scene.js";

export interface Selector {
  isSelected(subject: Selection): boolean;
  toggle(subject: Selection): void;
}

const box = ({ corner, size }: LayoutNode): string =>
  `left:${corner.x}px;top:${corner.y}px;width:${size.width}px;height:${size.height}px`;

/** Without its text, a card is one bar: that of its busiest subtask. */
export function drawCard(card: Card, selector: Selector, hasText: boolean): TemplateResult {
  const { part, name, badge, shares } = card;
  return html`<button class="card ${badge?.kind} ${hasText ? "" : "blank"}" part="card" title=${name} .style=${box(card)}
    aria-pressed=${selector.isSelected(part)} @click=${() => selector.toggle(part)}
    >${hasText ? cardContent(card) : sharesBar(busiest(shares))}</button>`;
}

function cardContent(card: Card): TemplateResult {
  const { vertex, badge, findings } = card;
  const [worst] = findings;
  return html`
    <span class="operators">${card.operators.map(
      ({ name, rate, depth, startsBranch }) =>
        html`<span class="operator ${startsBranch ? "branch" : ""}" .style=${`--depth:${depth}`}>
          <b class="clip">${name}</b><span class="figure">${rate}</span>
        </span>`,
    )}</span>
    <span class=${vertex.parallelism > MOST_BARS ? "strip" : "bars"}
      .style=${`height:${barsHeight(vertex)}px`}>${card.shares.map(sharesBar)}</span>
    <span class="notes">${card.notes.map(
      ({ kind, label, value }) =>
        html`<small class="note ${kind}"><span>${label}</span><b class="figure">${value}</b></small>`,
    )}</span>
    <span class="counters figure">
      ${card.counters.map(
        ({ label, total, rate }) =>
          html`<span class="counter"><small>${label}</small><b>${total}</b><small>${rate}</small></span>`,
      )}
      <small class="parallelism">× ${count(vertex.parallelism)}</small>
    </span>
    ${badge ? html`<span class="badge figure">${badge.text}</span>` : nothing}
    ${
      worst &&
      html`<span class="flag ${worst.severity}" role="img" title=${findings.map(findingTitle).join(", ")}
        >${icon(worst.severity)}</span>`
    }`;
}

export function drawExternal(external: External, selector: Selector, hasText: boolean): TemplateResult {
  const { part, name, lines, standIn, uncountedBecause } = external;
  const text = () => html`${standIn ? html`<span class="stand-in">stand-in</span>` : nothing}
    <b class="clip">${name}</b>${lines.map((line) => html`<small class="clip figure">${line}</small>`)}`;
  return html`<button class="external ${uncountedBecause ? "uncounted" : ""}" part="external" title=${name}
    .style=${box(external)} aria-pressed=${selector.isSelected(part)} @click=${() => selector.toggle(part)}>
    <svg aria-hidden="true"><path d=${CYLINDER} /></svg>
    ${hasText ? text() : nothing}
  </button>`;
}

export const drawLine = ({ kind, route, subject }: Link, selector: Selector): TemplateResult => svg`
  <path class="line ${kind} ${selector.isSelected(subject) ? "selected" : ""}" d=${route.path} />
  <path class="target" d=${route.path} @click=${() => selector.toggle(subject)} />`;

export function drawLabel(link: Link, selector: Selector): TemplateResult {
  const { kind, label, subject, title, note, barrier } = link;
  const place = `left:${label.x}px;top:${label.y}px`;
  if (kind !== "network") return html`<small class="label ${kind} figure" .style=${place}>${title}</small>`;
  return html`<button class="label figure" .style=${place} aria-pressed=${selector.isSelected(subject)}
    @click=${() => selector.toggle(subject)}>
    <b>${title}</b><span>${note}</span>${barrier ? html`<span class="barrier">${barrier}</span>` : nothing}
  </button>`;
}
