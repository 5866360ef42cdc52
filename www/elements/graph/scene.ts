// What each box and edge says, for the page and for the SVG file alike.
import type {
  EdgeSnapshot,
  Finding,
  JobSnapshot,
  SinkSnapshot,
  SourceSnapshot,
  VertexSnapshot,
} from "../../lib/api.js";
import { compact, count, duration, percent, rate, sentenceCase, taskName } from "../format.js";
import type { TimeShares } from "../parts.js";
import type { Selection } from "../view.js";
import { type Layout, type LayoutEdge, type LayoutNode, MOST_OPERATOR_ROWS } from "./layout.js";
import { type Note, notesOf } from "./notes.js";

const MOST_STRIP_CELLS = 60;
/** How long an edge goes on naming a barrier that overtook its queue. */
const OVERTAKING_SHOWN_MS = 1200;

export interface OperatorRow {
  name: string;
  rate: string;
  /** How many forks lie between it and the head of the chain. */
  depth: number;
  startsBranch: boolean;
}

export interface Card extends LayoutNode {
  vertex: VertexSnapshot;
  name: string;
  operators: OperatorRow[];
  shares: TimeShares[];
  notes: Note[];
  /** Worst first. */
  findings: Finding[];
  badge?: { kind: "busy" | "backpressured" | "stopped"; text: string };
  counters: { label: string; total: string; rate: string }[];
}

export interface External extends LayoutNode {
  name: string;
  lines: string[];
  standIn: boolean;
  uncountedBecause?: string;
}

export interface Link extends LayoutEdge {
  kind: "network" | "external" | "uncounted";
  /** What a click on it selects. */
  subject: Selection;
  title: string;
  note?: string;
  barrier?: string;
}

export interface Scene {
  cards: Card[];
  externals: External[];
  links: Link[];
}

export function describe(layout: Layout, snapshot: JobSnapshot, findings: Finding[] = []): Scene {
  const scene: Scene = { cards: [], externals: [], links: [] };
  const systemAt = ({ part }: LayoutNode) => (part.kind === "source" ? snapshot.sources : snapshot.sinks)[part.id];
  const writers = new Set(Object.values(snapshot.sinks).flatMap(({ links }) => links.map(operatorKey)));
  for (const node of layout.nodes) {
    const { kind, id } = node.part;
    const vertex = kind === "task" ? snapshot.vertices[id] : undefined;
    const system = kind === "task" ? undefined : systemAt(node);
    if (vertex) scene.cards.push(card(node, vertex, writers, findings));
    if (system) scene.externals.push(external(node, system));
  }
  for (const edge of layout.edges) {
    const [from, to] = [layout.nodes[edge.from], layout.nodes[edge.to]];
    if (!from || !to) continue;
    if (from.part.kind === "task" && to.part.kind === "task") {
      const input = snapshot.vertices[to.part.id]?.inputs[edge.index];
      if (input) scene.links.push(networkLink(edge, to.part.id, input, snapshot));
    } else {
      const end = from.part.kind === "source" ? from : to;
      const system = systemAt(end);
      const kind = system?.uncountedBecause ? "uncounted" : "external";
      const title = kind === "uncounted" ? "not counted" : rate(system?.links[edge.index]?.recordsPerSecond ?? 0);
      scene.links.push({ ...edge, kind, subject: end.part, title });
    }
  }
  return scene;
}

const operatorKey = ({ vertex, operator }: { vertex: unknown; operator: number }): string => `${vertex} ${operator}`;

function card(node: LayoutNode, vertex: VertexSnapshot, writers: Set<string>, findings: Finding[]): Card {
  const counter = (label: string, key: "recordsIn" | "recordsOut") => ({
    label,
    total: vertex[key] < 1e7 ? count(vertex[key]) : compact(vertex[key]),
    rate: rate(vertex.perSecond[key]),
  });
  return {
    ...node,
    vertex,
    name: taskName(vertex.name),
    operators: operatorRows(vertex, (operator) => writers.has(operatorKey({ vertex: node.part.id, operator }))),
    shares: busiestOfEachGroup(vertex.subtasks.map(({ shares }) => shares)),
    notes: notesOf(vertex),
    findings: findings.filter((finding) => finding.vertex === node.part.id),
    badge: badge(vertex),
    counters: [counter("received", "recordsIn"), counter("sent", "recordsOut")],
  };
}

/** Each operator with the rate at which it passes records on, or if it writes to a sink, takes them in. */
function operatorRows({ operators }: VertexSnapshot, isWriter: (index: number) => boolean): OperatorRow[] {
  const rows: OperatorRow[] = [];
  const shown = operators.length > MOST_OPERATOR_ROWS ? operators.slice(0, MOST_OPERATOR_ROWS - 1) : operators;
  shown.forEach(({ name, input, perSecond }, index) => {
    const startsBranch = input !== undefined && operators.filter((other) => other.input === input).length > 1;
    const depth = (input === undefined ? 0 : (rows[input]?.depth ?? 0)) + Number(startsBranch);
    const records = isWriter(index) ? perSecond.recordsIn : perSecond.recordsOut;
    rows.push({ name, rate: rate(records), depth, startsBranch });
  });
  const rest = operators.length - rows.length;
  return rest ? [...rows, { name: `and ${rest} more`, rate: "", depth: 0, startsBranch: false }] : rows;
}

export const busiest = (shares: TimeShares[]): TimeShares => shares.reduce((a, b) => (b.busy > a.busy ? b : a));

/** Where a strip has too few cells for all subtasks, a hot one must still show. */
function busiestOfEachGroup(shares: TimeShares[]): TimeShares[] {
  const size = Math.ceil(shares.length / MOST_STRIP_CELLS);
  return Array.from({ length: Math.ceil(shares.length / size) }, (_, group) =>
    busiest(shares.slice(group * size, (group + 1) * size)),
  );
}

/** Like Flink's dashboard, it speaks for the worst subtask. */
function badge({ state, subtasks }: VertexSnapshot): Card["badge"] {
  if (state !== "RUNNING") return { kind: "stopped", text: sentenceCase(state) };
  const worst = (key: keyof TimeShares) => subtasks.reduce((most, { shares }) => Math.max(most, shares[key]), 0);
  if (worst("busy") >= 0.9) return { kind: "busy", text: `${percent(worst("busy"))} busy` };
  if (worst("backPressured") < 0.1) return undefined;
  return { kind: "backpressured", text: `${percent(worst("backPressured"))} backpressured` };
}

function external(node: LayoutNode, system: SourceSnapshot | SinkSnapshot): External {
  const kind = system.connector === "described" ? `described ${node.part.kind}` : system.connector;
  const figure = "backlog" in system ? backlog(system) : delivery(system);
  return {
    ...node,
    name: String(node.part.id),
    lines: [kind, figure],
    standIn: system.standIn,
    uncountedBecause: system.uncountedBecause,
  };
}

function backlog({ backlog, backlogHistory, records, recordsPerSecond }: SourceSnapshot): string {
  if (backlog < 1 + recordsPerSecond / 10) return `${compact(records)} read`;
  const change = (backlogHistory.at(-1) ?? 0) - (backlogHistory.at(-4) ?? 0);
  return `backlog ${compact(backlog)}${change > 0 ? " ↑" : change < 0 ? " ↓" : ""}`;
}

const delivery = ({ latencyMs = 0, records }: SinkSnapshot): string =>
  latencyMs >= 500 ? `latency ${duration(latencyMs)}` : `${compact(records)} written`;

function networkLink(edge: LayoutEdge, id: number, input: EdgeSnapshot, { checkpoints, timeMs }: JobSnapshot): Link {
  const last = checkpoints.history.find((checkpoint) => checkpoint.id === input.lastCheckpoint);
  const hasJustOvertaken = input.lastBarrierOvertook && last && timeMs - last.triggeredAtMs < OVERTAKING_SHOWN_MS;
  const overtakes = hasJustOvertaken ? "barrier overtakes" : undefined;
  return {
    ...edge,
    kind: "network",
    subject: { kind: "edge", id, input: edge.index },
    title: input.ship,
    note: input.bufferUsage >= 0.25 ? `buffers ${percent(input.bufferUsage)}` : rate(input.recordsPerSecond),
    barrier: input.barrier ? "barrier queued" : overtakes,
  };
}
