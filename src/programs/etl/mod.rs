//! Pipelines of plugins, which a Worker or a MapReduce connects in `configure()`, and the built-in plugins.

mod built_in;
mod config;
mod delimited;
mod projection;
mod schema;
mod sinks;
mod sources;
mod stand_in;
mod transforms;
mod user_plugin;

pub use built_in::is_built_in;
pub(super) use built_in::needed_resource;
pub use config::read_config;

use super::component::Component;
use super::dataflow::{self, Partitioning, Shape, Stage, Target};
use super::run::Run;
use crate::error::{Error, Result};
use crate::graph::{Chaining, OperatorGraph};
use crate::metrics::Reporting;
use crate::runtime::{External, OperatorSpec};
use crate::storage::namespace::datum::Datum;
use crate::storage::namespace::plugins::PluginKind;
use built_in::Setup;
use serde_json::Value as Json;
use std::collections::BTreeMap;
use std::rc::Rc;

const MAX_STAGES: usize = 1000;

pub(super) fn plan(run: &Rc<Run>) -> Result<OperatorGraph<OperatorSpec>> {
    let program = run.component();
    let (mut stages, mut index_of) = (Vec::<(Stage, PluginKind)>::new(), BTreeMap::new());
    for chain in program.list("chains") {
        let mut previous = None;
        for id in chain.as_array().into_iter().flatten().map(|id| Datum::from_json(id).to_text().into_owned()) {
            if !index_of.contains_key(&id) {
                if stages.len() == MAX_STAGES {
                    return Err(Error::limit(format!("a pipeline may have {MAX_STAGES} stages")));
                }
                stages
                    .push(stage(run, find_plugin(program, &id)?).map_err(|error| error.within(format!("stage {id}")))?);
            }
            let index = *index_of.entry(id).or_insert(stages.len() - 1);
            let (stage, kind) = &mut stages[index];
            let input = previous.replace(index).map(|from| (from, Partitioning::Fifo));
            // CDAP connects actions to sources, to say which goes first. No records take such a connection.
            stage.inputs.extend(input.filter(|input| *kind != PluginKind::Source && !stage.inputs.contains(input)));
        }
    }
    if let Some((stage, _)) = stages.iter().find(|(stage, kind)| *kind != PluginKind::Source && stage.inputs.is_empty())
    {
        return Err(Error::invalid(format!("nothing is connected to the stage {}", stage.name)));
    }
    let stages: Vec<_> = stages.into_iter().map(|(stage, _)| stage).collect();
    dataflow::build(run, &stages, Shape { is_durable: !run.is_batch(), has_driver: true, chaining: Chaining::Always })
}

fn find_plugin<'a>(program: &'a Component, id: &str) -> Result<&'a Component> {
    program.children_of("plugin").find(|plugin| plugin.name == id).ok_or_else(|| {
        Error::invalid(format!("no plugin has the id `{id}`"))
            .with_hint("usePlugin() returns null, and declares nothing, for a plugin that is not registered.")
            .suggesting(id, program.children_of("plugin").map(|plugin| plugin.name.as_str()))
    })
}

fn stage(run: &Rc<Run>, plugin: &Component) -> Result<(Stage, PluginKind)> {
    let (setup, program) = (Setup { run, plugin }, run.component());
    let kind = plugin.settings().required("kind")?.choice(&PluginKind::NAMES)?;
    let mut name = plugin.setting("plugin").as_str().unwrap_or_default();
    let (work, reports_metrics) = match built_in::of(plugin) {
        Some(built_in) => ((built_in.build)(&setup)?, true),
        None => (user_plugin::work(kind, &setup)?, plugin.has("reportsMetrics")),
    };
    let is_stand_in = name == stand_in::NAME;
    if is_stand_in {
        name = plugin.setting("properties")["plugin"].as_str().unwrap_or(name);
        built_in::check_spelling(kind, name)?;
    }
    let reporting = if reports_metrics { Reporting::Full } else { Reporting::Silent };
    let external = External { reporting, is_stand_in, ..dataflow::external(&plugin.name, name) };
    let error_dataset = match &program.setting("errorDatasets")[&plugin.name] {
        Json::String(dataset) => Some(Target::Log(run.program.namespace.table(dataset)?.0)),
        _ => None,
    };
    let parallelism = if kind == PluginKind::Source { plugin.instances.unwrap_or(1) } else { run.parallelism(program) };
    let stage = Stage {
        cost: plugin.cost.or(program.cost),
        external: (kind != PluginKind::Transform).then_some(external),
        plugin: Some(name.into()),
        is_stand_in,
        takes_errors: name == transforms::ERROR_COLLECTOR,
        error_dataset,
        ..Stage::new(&plugin.name, parallelism, work)
    };
    Ok((stage, kind))
}
