//! From what a real cluster says about a job to a described pipeline.

mod cluster;
mod figures;
mod names;
mod operator;
mod stream_graph;
mod tasks;

use crate::config::Configuration;
use crate::config::options::CheckpointingOptions;
use crate::error::{Code, Error, Result};
use crate::pipeline::{self, Place};
use serde_json::{Value, json};

const WHAT_TO_PASTE: &str = "Paste the whole answer of `curl http://localhost:8081/jobs/JOB_ID`. \
     That of /jobs/JOB_ID/plan, or of getExecutionPlan(), gives the graph alone.";
/// EXPLAIN JSON_EXECUTION_PLAN prints the stream graph last, under this heading.
const EXPLAIN_HEADING: &str = "== Physical Execution Plan ==";

/// Takes `GET /jobs/:id`, `GET /jobs/:id/plan` or `getExecutionPlan()`.
pub fn import_job(text: &str) -> Result<Value> {
    let json = text.rsplit(EXPLAIN_HEADING).next().unwrap_or(text);
    import(json).map_err(|error| match &error.hint {
        _ if error.code == Code::Limit => error,
        Some(own) => error.clone().with_hint(format!("{own} {WHAT_TO_PASTE}")),
        None => error.with_hint(WHAT_TO_PASTE),
    })
}

fn import(text: &str) -> Result<Value> {
    let json = pipeline::parse(text)?;
    let root = Place::root(&json, "the JSON");
    let plan = root.field("plan").unwrap_or(root.clone());
    let Some(nodes) = plan.field("nodes") else { return Err(Error::invalid(describe_other(&json))) };
    if nodes.value.as_array().is_some_and(Vec::is_empty) {
        return Err(Error::invalid("The plan has no nodes, as when a job has not been scheduled yet"));
    }
    let nodes = nodes.items()?;
    let inputs = |node: &Place| node.value.get("inputs").or(node.value.get("predecessors"))?.as_array().map(Vec::len);
    pipeline::check_size(nodes.len(), nodes.iter().filter_map(inputs).sum())?;
    let operators = if nodes.iter().any(|node| node.field("pact").is_some()) {
        stream_graph::operators(&nodes)?
    } else {
        let tasks = cluster::tasks(&nodes, root.field("vertices"))?;
        pipeline::check_size(tasks.iter().map(|task| task.chain.len()).sum(), 0)?;
        tasks::operators(&tasks)
    };
    let name = [&root, &plan].iter().find_map(|place| place.field("name")?.text().ok());
    let mut imported =
        json!({ "version": 1, "name": name.unwrap_or("Imported job"), "operators": operator::to_json(operators) });
    // The JSON does not say, but a job with a committing sink would write nothing without checkpoints.
    if imported["operators"].as_array().is_some_and(|all| all.iter().any(|operator| operator["committer"] == true)) {
        imported["config"] = json!({ CheckpointingOptions::CHECKPOINTING_INTERVAL.key: "1 min" });
    }
    pipeline::plan(&imported.to_string(), Configuration::new())
        .map_err(|error| error.within("The plan is no job that can run"))?;
    Ok(imported)
}

fn describe_other(json: &Value) -> String {
    let has = |field| json.get(field).is_some();
    match json {
        _ if has("errors") => format!(
            "This is an error from the cluster: {}",
            json["errors"][0].as_str().unwrap_or_default().lines().next().unwrap_or_default()
        ),
        _ if has("jobs") => "This is the list of a cluster's jobs, not one job".into(),
        _ if has("counts") => "These are a job's checkpoints, not the job".into(),
        _ if has("operators") => "This is a Millrace pipeline already, and runs as it is".into(),
        Value::Object(fields) if !fields.is_empty() => {
            format!(
                "This JSON has no plan. It begins with {}",
                fields.keys().take(4).cloned().collect::<Vec<_>>().join(", ")
            )
        }
        _ => "This JSON has no plan".into(),
    }
}
