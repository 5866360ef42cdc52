//! Plans as text, for EXPLAIN and for the operators' descriptions.

use super::plan::*;
use crate::config::Configuration;
use crate::data::Field;
use crate::error::Result;
use crate::expr::Expr;
use crate::graph::{OperatorGraph, chain};
use crate::operators::{AggregateCall, AggregateFunction, Frame, SortField, WindowKind};
use crate::runtime::OperatorSpec;
use std::fmt::Write;
use std::rc::Rc;

pub const INCREMENTAL: &str = "IncrementalGroupAggregate";
const MAX_DESCRIPTION_CHARS: usize = 2_000;

pub fn plan_and_tasks(sinks: &[Plan], graph: &OperatorGraph<OperatorSpec>, config: &Configuration) -> Result<String> {
    let mut tree = Tree { text: "== Optimized Execution Plan ==\n".to_owned(), shown: Vec::new() };
    for sink in sinks {
        tree.write(sink, "", "");
        tree.text.push('\n');
    }
    let (mut text, job) = (tree.text + "== Tasks ==\n", chain(graph, config)?);
    for (index, vertex) in job.vertices.iter().enumerate() {
        _ = writeln!(text, "{}. {} (parallelism {})", index + 1, vertex.name, vertex.parallelism);
        for edge in vertex.inputs.iter().map(|&edge| &job.edges[edge]) {
            let (ship, reason) = (edge.partitioner.ship_strategy(), job.explain_break(edge, graph));
            _ = writeln!(text, "   {ship} from {}. {reason}", edge.from + 1);
        }
    }
    Ok(text)
}

struct Tree {
    text: String,
    shown: Vec<Plan>,
}

impl Tree {
    /// A node that several others read is written out once. The plan holds no other references to its nodes.
    fn write(&mut self, plan: &Plan, first_indent: &str, indent: &str) {
        self.text += first_indent;
        if let Some(index) = self.shown.iter().position(|shown| Rc::ptr_eq(shown, plan)) {
            _ = writeln!(self.text, "Reused(reference_id=[{}])", index + 1);
            return;
        }
        _ = write!(self.text, "{}({})", name(plan), describe(plan));
        if plan.changes.any() && !matches!(plan.operation, Operation::Sink(_)) {
            self.text += if plan.changes.deletes { " updates and deletes" } else { " updates" };
        }
        if Rc::strong_count(plan) > 1 {
            self.shown.push(plan.clone());
            _ = write!(self.text, "(reuse_id=[{}])", self.shown.len());
        }
        self.text.push('\n');
        for (index, input) in plan.inputs.iter().enumerate() {
            let (branch, trunk) = if index + 1 == plan.inputs.len() { ("+- ", "   ") } else { (":- ", ":  ") };
            let (mut first_indent, mut indent) = (indent.to_owned() + branch, indent.to_owned() + trunk);
            let mut between = Vec::new();
            if let Some(key) = plan.exchange_key(index) {
                let distribution = if key.is_empty() {
                    "single".to_owned()
                } else {
                    format!("hash[{}]", listed(&input.columns, &key))
                };
                between.push(format!("Exchange(distribution=[{distribution}])"));
            }
            if let Operation::Aggregate(aggregate @ Aggregate { is_two_phase: true, .. }) = &plan.operation {
                if aggregate.buckets.is_some() {
                    between.extend([INCREMENTAL, "Exchange(distribution=[hash[keys, buckets]])"].map(String::from));
                }
                between.push(local_name(aggregate).to_owned());
            }
            for line in between {
                _ = writeln!(self.text, "{first_indent}{line}");
                (first_indent, indent) = (indent.clone() + "+- ", indent + "   ");
            }
            self.write(input, &first_indent, &indent);
        }
    }
}

/// Flink's name for the operation.
pub fn name(node: &Node) -> &'static str {
    match &node.operation {
        Operation::Scan(_) => "TableSourceScan",
        Operation::Values(_) => "Values",
        Operation::Calc(_) => "Calc",
        Operation::Watermark(_) => "WatermarkAssigner",
        Operation::MiniBatch { .. } => "MiniBatchAssigner",
        Operation::Unnest(_) => "Correlate",
        Operation::UnionAll => "Union",
        Operation::Expand(_) => "Expand",
        Operation::Aggregate(aggregate) => match (aggregate.window, aggregate.is_two_phase) {
            _ if aggregate.is_group_window => "GroupWindowAggregate",
            (None, false) => "GroupAggregate",
            (None, true) => "GlobalGroupAggregate",
            (Some(_), false) => "WindowAggregate",
            (Some(_), true) => "GlobalWindowAggregate",
        },
        Operation::WindowFunction(_) => "WindowTableFunction",
        Operation::Join(join) => match join.strategy {
            JoinStrategy::Interval(_) => "IntervalJoin",
            JoinStrategy::Window(_) => "WindowJoin",
            JoinStrategy::Temporal(_) => "TemporalJoin",
            _ => "Join",
        },
        Operation::Lookup(_) => "LookupJoin",
        Operation::Over(_) => "OverAggregate",
        Operation::Rank(rank) => match (rank.window, rank.deduplicate) {
            _ if rank.is_limit && rank.order.is_empty() => "Limit",
            _ if rank.is_limit => "SortLimit",
            (None, None) => "Rank",
            (None, Some(_)) => "Deduplicate",
            (Some(_), None) => "WindowRank",
            (Some(_), Some(_)) => "WindowDeduplicate",
        },
        Operation::Match(_) => "Match",
        Operation::Sort(_) => "TemporalSort",
        Operation::Normalize(_) => "ChangelogNormalize",
        Operation::DropUpdateBefore => "DropUpdateBefore",
        Operation::Sink(_) => "Sink",
    }
}

pub fn local_name(aggregate: &Aggregate) -> &'static str {
    if aggregate.window.is_some() { "LocalWindowAggregate" } else { "LocalGroupAggregate" }
}

pub fn describe(node: &Node) -> String {
    let input = node.inputs.first().map_or(Vec::new(), |input| fields_of(&input.columns));
    let names = || node.columns.iter().map(|column| &*column.name).collect::<Vec<_>>().join(", ");
    let text = match &node.operation {
        Operation::Scan(scan) => {
            let filter = condition("filter", &scan.filters, &fields_of(&scan.table.columns));
            format!("table=[{}], fields=[{}]{filter}", scan.table.identity.name, names())
        }
        Operation::Values(rows) => format!("rows=[{}], fields=[{}]", rows.len(), names()),
        Operation::Calc(calc) => {
            let items =
                calc.values.iter().zip(node.columns.iter()).map(|(value, column)| match value.display(&input) {
                    shown if *shown == *column.name => shown,
                    shown => format!("{shown} AS {}", column.name),
                });
            let (mut shown, mut bytes) = (Vec::new(), 0);
            for item in items {
                bytes += item.len();
                shown.push(item);
                if bytes > MAX_DESCRIPTION_CHARS * size_of::<char>() {
                    break;
                }
            }
            format!("select=[{}]{}", shown.join(", "), condition("where", &calc.filters, &input))
        }
        Operation::Watermark(watermark) => {
            let (rowtime, strategy) = (&node.columns[watermark.rowtime].name, watermark.strategy.display(&input));
            format!("rowtime=[{rowtime}], watermark=[{strategy}]")
        }
        Operation::MiniBatch { is_event_time } => {
            format!("mode=[{}]", if *is_event_time { "RowTime" } else { "ProcTime" })
        }
        Operation::Unnest(unnest) => {
            let filter = condition("condition", &unnest.filters, &fields_of(&node.columns[input.len()..]));
            let join = if unnest.is_outer { "LEFT" } else { "INNER" };
            format!("unnest=[{}], joinType=[{join}]{filter}", unnest.collection.display(&input))
        }
        Operation::UnionAll => format!("all=[true], union=[{}]", names()),
        Operation::Sink(sink) => format!("table=[{}], fields=[{}]", sink.identity.name, names()),
        Operation::Expand(lists) => format!("projects=[{}], fields=[{}]", lists.len(), names()),
        Operation::DropUpdateBefore => String::new(),
        _ => describe_keyed(node, &node.inputs[0].columns),
    };
    match text.char_indices().nth(MAX_DESCRIPTION_CHARS) {
        Some((end, _)) => [&text[..end], "…"].concat(),
        None => text,
    }
}

/// Flink's terms and their values, without the empty ones.
fn describe_keyed(node: &Node, input: &[Column]) -> String {
    let mut text = String::new();
    let mut term = |label: &str, value: String| {
        if !value.is_empty() {
            _ = write!(text, "{}{label}=[{value}]", if text.is_empty() { "" } else { ", " });
        }
    };
    let both: Vec<Field> = node.inputs.iter().flat_map(|input| fields_of(&input.columns)).collect();
    match &node.operation {
        Operation::Aggregate(aggregate) => {
            term("groupBy", listed(input, &aggregate.keys));
            term("window", aggregate.window.map_or(String::new(), |windowing| window(windowing, input)));
            term("select", calls(&aggregate.calls, input, &node.columns[aggregate.keys.len()..]));
        }
        Operation::WindowFunction(function) => {
            term("window", window(function.window, input));
            term("partitionBy", listed(input, &function.partition));
        }
        Operation::Join(join) => {
            let kinds =
                ["InnerJoin", "LeftOuterJoin", "RightOuterJoin", "FullOuterJoin", "LeftSemiJoin", "LeftAntiJoin"];
            term("joinType", kinds[join.kind as usize].to_owned());
            match join.strategy {
                JoinStrategy::Interval(bounds) => {
                    term("leftMinusRight", format!("{} ms to {} ms", bounds.lower_ms, bounds.upper_ms))
                }
                JoinStrategy::Window([left, _]) => term("window", window(left, input)),
                _ => {}
            }
            term("where", Expr::and(join.filters.clone()).display(&both));
        }
        Operation::Lookup(lookup) => {
            let label = lookup.table.connector.lookup(&lookup.key_fields).map(|spec| spec.label).unwrap_or_default();
            term("table", format!("{}, {label}", lookup.table.identity.name));
            term("joinType", if lookup.is_outer { "LeftOuterJoin" } else { "InnerJoin" }.to_owned());
            term("lookup", listed(&lookup.table.columns, &lookup.key_fields));
        }
        Operation::Over(over) => {
            term("partitionBy", listed(input, &over.partition));
            term("orderBy", sorted_by(&over.order, input));
            term(
                "preceding",
                match over.frame {
                    Frame::Rows(Some(rows)) => format!("{rows} rows"),
                    Frame::Range(Some(ms)) => span(ms),
                    _ => "UNBOUNDED".to_owned(),
                },
            );
            term("select", calls(&over.calls, input, &node.columns[input.len()..]));
        }
        Operation::Rank(rank) => {
            let strategies = ["AppendFastStrategy", "UpdateFastStrategy", "RetractStrategy"];
            term("partitionBy", listed(input, &rank.partition));
            term("window", rank.window.map_or(String::new(), |windowing| window(windowing, input)));
            term("orderBy", sorted_by(&rank.order, input));
            term("rankRange", format!("{} to {}", rank.first, rank.last));
            if rank.window.is_none() && rank.deduplicate.is_none() {
                term("strategy", strategies[rank.strategy as usize].to_owned());
            }
        }
        Operation::Match(recognize) => {
            let (variables, measures) = (&recognize.pattern.variables, &node.columns[recognize.partition.len()..]);
            term("partitionBy", listed(input, &recognize.partition));
            term("orderBy", listed(input, &[recognize.time_column]));
            term("measures", joined(measures.len(), &|index| measures[index].name.to_string()));
            term("pattern", joined(variables.len(), &|index| variables[index].name.clone()));
            term("within", recognize.pattern.within_ms.map_or(String::new(), span));
        }
        Operation::Sort(order) => term("orderBy", sorted_by(order, input)),
        Operation::Normalize(key) => term("key", listed(input, key)),
        _ => {}
    }
    text
}

fn joined(count: usize, item: &dyn Fn(usize) -> String) -> String {
    (0..count).map(item).collect::<Vec<_>>().join(", ")
}

fn listed(columns: &[Column], picked: &[usize]) -> String {
    joined(picked.len(), &|index| columns[picked[index]].name.to_string())
}

fn sorted_by(order: &[SortField], columns: &[Column]) -> String {
    joined(order.len(), &|index| {
        format!("{} {}", columns[order[index].column].name, if order[index].is_descending { "DESC" } else { "ASC" })
    })
}

fn calls(calls: &[AggregateCall], input: &[Column], results: &[Column]) -> String {
    joined(calls.len(), &|index| {
        let AggregateCall { function, arguments, is_distinct, filter, .. } = &calls[index];
        let arguments = if arguments.is_empty() { "*".to_owned() } else { listed(input, arguments) };
        let filter = filter.map_or(String::new(), |filter| format!(" FILTER {}", input[filter].name));
        let distinct = if *is_distinct { "DISTINCT " } else { "" };
        format!("{}({distinct}{arguments}){filter} AS {}", function_name(function), results[index].name)
    })
}

fn function_name(function: &AggregateFunction) -> &'static str {
    use AggregateFunction::*;
    match function {
        Count => "COUNT",
        Sum => "SUM",
        Sum0 => "$SUM0",
        Avg => "AVG",
        Min => "MIN",
        Max => "MAX",
        FirstValue => "FIRST_VALUE",
        LastValue => "LAST_VALUE",
        SingleValue => "SINGLE_VALUE",
        ListAgg(_) => "LISTAGG",
        ArrayAgg { .. } => "ARRAY_AGG",
        JsonMembers { is_object: false } => "JSON_ARRAYAGG",
        JsonMembers { is_object: true } => "JSON_OBJECTAGG",
        Collect => "COLLECT",
        WelfordM2 => "$WELFORD_M2",
        Lag { .. } => "LAG",
        RowNumber => "ROW_NUMBER",
        Rank => "RANK",
        DenseRank => "DENSE_RANK",
    }
}

fn window(window: Windowing, input: &[Column]) -> String {
    let (name, spans) = match window.kind {
        WindowKind::Tumble { size } => ("TUMBLE", format!("size=[{}]", span(size))),
        WindowKind::Hop { size, slide } => ("HOP", format!("size=[{}], slide=[{}]", span(size), span(slide))),
        WindowKind::Cumulate { size, step } => {
            ("CUMULATE", format!("max_size=[{}], step=[{}]", span(size), span(step)))
        }
        WindowKind::Session { gap } => ("SESSION", format!("gap=[{}]", span(gap))),
    };
    format!(
        "{name}({}=[{}], {spans})",
        if window.is_attached { "win_end" } else { "time_col" },
        input[window.column].name
    )
}

fn span(ms: i64) -> String {
    let units = [(86_400_000, "d"), (3_600_000, "h"), (60_000, "min"), (1_000, "s")];
    let (length, unit) = units.into_iter().find(|(length, _)| ms % length == 0).unwrap_or((1, "ms"));
    format!("{} {unit}", ms / length)
}

fn condition(label: &str, filters: &[Expr], fields: &[Field]) -> String {
    if filters.is_empty() {
        String::new()
    } else {
        format!(", {label}=[{}]", Expr::and(filters.to_vec()).display(fields))
    }
}
