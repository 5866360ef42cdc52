import { css, html, nothing } from "lit";
import type { Finding, FindingCode, Fix, JobSnapshot, TrialFigures } from "../lib/api.js";
import { bytes, compact, duration, percent, rate, taskName } from "./format.js";
import { icon, prose } from "./parts.js";
import { theme } from "./theme.js";
import { DATA, define, emit, isSame, JobView, type Selection, STATE } from "./view.js";

const SHOWN_AT_FIRST = 3;
const MOST_FIGURES = 3;

const TITLES: Record<FindingCode, string> = {
  bottleneck: "Bottleneck",
  skew: "Skew",
  "watermark-stalled": "Stalled watermark",
  "late-rows": "Late rows",
  "checkpoint-expired": "Expired checkpoints",
  "sink-not-committing": "Nothing committed",
  "job-failed": "Job failed",
  "metrics-not-reported": "Zeros on a working job",
  "chain-broken": "Broken chain",
  "state-growing": "Growing state",
  "ttl-renewed": "State that never expires",
  "window-time-zone": "Windows and time zones",
  "unknown-option": "Unknown option",
  "option-cancelled": "Option without effect",
};

/** What a trial measures, with each figure's label and how it is written. */
export const TRIAL_FIGURES: [keyof TrialFigures, string, (value: number) => string][] = [
  ["recordsPerSecond", "Records read", rate],
  ["backlog", "Backlog", compact],
  ["latencyMs", "Latency after the backlog", duration],
  ["busiest", "Busiest subtask", percent],
  ["visibleRecords", "Output", compact],
  ["completedCheckpoints", "Checkpoints", compact],
  ["stateBytes", "State", bytes],
];

export const findingTitle = ({ code }: Finding): string => TITLES[code];

/** What `job.diagnose()` found, each with its task and, once one has been found, its fix. */
export class MillraceFindings extends JobView {
  static override properties = { findings: DATA, selection: DATA, fixes: { type: Boolean }, showsAll: STATE };

  static override styles = [
    theme,
    css`
      ul { display: grid; grid-template-columns: minmax(0, 1fr); gap: 10px; margin: 0; padding: 0; }
      li { display: grid; grid-template-columns: auto minmax(0, 1fr); gap: 0 9px; overflow-wrap: anywhere; }
      li > .icon { grid-row: span 2; margin-top: 3px; color: var(--severity); }
      .title { margin-right: 3px; color: var(--severity); }
      .task { max-width: min(100%, 44ch); padding: 0 7px; border-radius: 6px; background: var(--_raised);
        font-size: 12px; font-weight: 500; line-height: 19px; vertical-align: top; }
      .task:hover, .task[aria-pressed="true"] { box-shadow: inset 0 0 0 1.5px var(--_watermark); }
      p { line-height: 20px; font-variant-numeric: tabular-nums; }
      .fix { display: flex; flex-wrap: wrap; align-items: center; justify-content: space-between; gap: 6px 12px;
        margin-top: 6px; padding: 8px 12px; border-radius: 8px;
        background: color-mix(in srgb, var(--_flow) 8%, var(--_surface)); }
      .fix p { flex: 1 1 240px; }
      small { display: flex; flex-wrap: wrap; gap: 0 16px; color: var(--_muted); font-size: 12px; }
      small b { color: var(--_flow); }
      .more { margin: 10px 0 0 23px; }
    `,
  ];

  findings: Finding[] = [];
  selection?: Selection;
  /** Gives each fix a button, which fires `millrace-try`. */
  fixes = false;
  private showsAll = false;

  protected show(snapshot: JobSnapshot): unknown {
    const shown = this.showsAll ? this.findings : this.findings.slice(0, SHOWN_AT_FIRST);
    const rest = this.findings.length - shown.length;
    return html`<ul aria-label="Findings">${shown.map((finding) => this.#finding(finding, snapshot))}</ul>
      ${
        rest
          ? html`<button class="control small more" @click=${() => Object.assign(this, { showsAll: true })}>
              Show ${rest} more</button>`
          : nothing
      }`;
  }

  #finding(finding: Finding, { vertices }: JobSnapshot): unknown {
    const { severity, message, vertex = -1, fix } = finding;
    const [task, subject] = [vertices[vertex], { kind: "task", id: vertex } as const];
    const isSelected = isSame(subject, this.selection);
    const button = html`<button class="control small" @click=${() => emit(this, "millrace-try", finding)}>
      ${icon("play")}Try it</button>`;
    // The task's name becomes a button where the message first says it, or else after the message.
    const [before = "", ...after] = task ? message.split(task.name) : [message];
    const link =
      task &&
      html`<button class="task clip" title=${taskName(task.name)} aria-pressed=${isSelected}
        @click=${() => emit(this, "millrace-select", isSelected ? null : subject)}>${taskName(task.name)}</button>`;
    return html`<li class=${severity}>
      ${icon(severity)}
      <p><b class="title"><span class="unseen">${severity}: </span>${findingTitle(finding)}</b>
        ${prose(taskName(before))} ${link}${prose(taskName(after.join(task?.name)))}</p>
      ${fix && html`<div class="fix"><p>${prose(taskName(fix.description))}${gains(fix)}</p>${this.fixes ? button : nothing}</div>`}
    </li>`;
  }
}

/** The figures that the fix moved most. */
function gains({ before, after, trialMs }: Fix): unknown {
  const moved = TRIAL_FIGURES.map(([key, label, format]) => {
    const [from = 0, to = 0] = [before[key], after[key]];
    const share = Math.abs(to - from) / Math.max(from, to);
    return { label, from: format(from), to: format(to), share: before[key] === undefined ? 0 : share };
  }).filter(({ share }) => share > 0.05);
  return html`<small><span>Tried for ${duration(trialMs)}</span>${moved
    .sort((a, b) => b.share - a.share)
    .slice(0, MOST_FIGURES)
    .map(({ label, from, to }) => html`<span>${label.toLowerCase()} ${from} → <b>${to}</b></span>`)}</small>`;
}

define("millrace-findings", MillraceFindings);
