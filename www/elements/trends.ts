import { html, nothing, type TemplateResult } from "lit";
import type { JobSnapshot, SinkSnapshot, SourceSnapshot } from "../lib/api.js";
import { chart, chartStyles } from "./chart.js";
import { compact, count, duration } from "./format.js";
import { theme } from "./theme.js";
import { define, JobView } from "./view.js";

const MOST_OF_EACH = 8;

export const backlogChart = (subject: string, { backlog, backlogHistory: history }: SourceSnapshot): TemplateResult =>
  chart({ title: "Backlog", subject, now: count(backlog), history, format: compact });

export function latencyChart(subject: string, { latencyMs, latencyHistoryMs: history }: SinkSnapshot): TemplateResult {
  const now = latencyMs === undefined ? "none" : duration(latencyMs);
  return chart({ title: "Latency", subject, now, history, format: duration });
}

/** Each source's backlog and each sink's latency, over the last minute. */
export class MillraceTrends extends JobView {
  static override styles = [theme, chartStyles];

  protected show({ sources, sinks }: JobSnapshot): unknown {
    const [allSources, allSinks] = [Object.entries(sources), Object.entries(sinks)];
    const rest = Math.max(0, allSources.length - MOST_OF_EACH) + Math.max(0, allSinks.length - MOST_OF_EACH);
    return html`<div class="charts">
      ${allSources.slice(0, MOST_OF_EACH).map(([name, source]) => backlogChart(name, source))}
      ${allSinks.slice(0, MOST_OF_EACH).map(([name, sink]) => latencyChart(name, sink))}
      ${rest ? html`<p class="muted">And ${count(rest)} more. Pick one in the graph to see its chart.</p>` : nothing}
    </div>`;
  }
}

define("millrace-trends", MillraceTrends);
