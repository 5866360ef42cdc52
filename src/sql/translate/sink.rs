//! A sink, and the operators that Flink puts before it.

use super::Translator;
use crate::config::ReadableConfig;
use crate::config::options::ExecutionConfigOptions as Execution;
use crate::data::{Field, Key, Layout};
use crate::error::{Error, Result};
use crate::graph::Partitioner;
use crate::operators::{self, Blueprint, Conflict, KeyedInput, LengthRule, NullRule};
use crate::sql::plan::{Plan, Sink, TimeAttribute};

impl Translator<'_> {
    pub(super) fn sink(&mut self, sink: &Sink, plan: &Plan) -> Result<()> {
        let config = self.context.config;
        let mut stream = self.stream(&plan.inputs[0], None)?;
        let parallelism = sink.connector.parallelism.unwrap_or(stream.parallelism);
        // A sink that builds its own operators applies `sink.parallelism` unseen by the planner.
        let planned_parallelism = if sink.connector.hides_parallelism() { stream.parallelism } else { parallelism };
        // After an exchange the planner does not know the parallelism yet, so any that the sink names differs from it.
        let differs = planned_parallelism != stream.parallelism
            || stream.is_hashed && sink.connector.parallelism.is_some() && !sink.connector.hides_parallelism();
        if differs && plan.changes.any() && sink.primary_key.is_empty() && !sink.is_result {
            let message = format!(
                "`{}` has a parallelism of its own, and no primary key to keep updates in order by",
                sink.identity.name
            );
            return Err(Error::invalid(message)
                .with_hint("Add a PRIMARY KEY, or remove `sink.parallelism`.")
                .at(sink.span));
        }
        if let Some((enforcer, description)) = self.enforcer(sink)? {
            stream = self.operator("ConstraintEnforcer", description, enforcer, stream, &plan.columns);
        }
        let conflict = match sink.on_conflict {
            Some(("NOTHING", _)) => Conflict::Nothing,
            Some(("ERROR", _)) => Conflict::Error,
            _ => Conflict::Deduplicate,
        };
        let shuffles = match &*config.get(Execution::TABLE_EXEC_SINK_KEYED_SHUFFLE) {
            "AUTO" => differs && planned_parallelism != 1,
            "FORCE" => planned_parallelism != 1 || stream.parallelism != 1,
            _ => false,
        };
        if sink.materializes || shuffles && !sink.primary_key.is_empty() {
            let key = Key::Row(sink.primary_key.iter().map(|&field| (field, sink.fields[field].clone())).collect());
            stream.inputs.iter_mut().for_each(|input| input.partitioner = Some(Partitioner::Hash(key.clone())));
            (stream.parallelism, stream.is_single) = (planned_parallelism, false);
        }
        if sink.materializes {
            if conflict != Conflict::Deduplicate {
                stream = self.operator(
                    "WatermarkTimestampAssigner",
                    String::new(),
                    operators::timestamp_inserter(),
                    stream,
                    &plan.columns,
                );
            }
            let input = KeyedInput { key: sink.primary_key.clone(), ..self.keyed_input(&plan.inputs[0], &[]) };
            let materializer = operators::sink_materializer(&input, conflict)?;
            stream = self.operator("SinkMaterializer", String::new(), materializer, stream, &plan.columns);
        }
        let rowtime = plan.columns.iter().position(|column| column.time == Some(TimeAttribute::Rowtime));
        if let Some(rowtime) = rowtime
            && sink.connector.takes_timestamps
            && config.get(Execution::TABLE_EXEC_SINK_ROWTIME_INSERTER) == "ENABLED"
        {
            stream = self.with_timestamps(stream, &plan.columns, rowtime);
        }
        sink.connector.add_to(&mut self.graph, stream.inputs, parallelism);
        Ok(())
    }

    fn enforcer(&self, sink: &Sink) -> Result<Option<(Blueprint, String)>> {
        let config = self.context.config;
        if sink.is_result {
            return Ok(None);
        }
        let is_nested = |field: &Field| matches!(field.data_type.kind.layout(), Layout::List | Layout::Row);
        if config.get(Execution::TABLE_EXEC_SINK_NESTED_CONSTRAINT_ENFORCER) != "IGNORE"
            && sink.fields.iter().any(is_nested)
        {
            return Err(Error::unsupported("`table.exec.sink.nested-constraint-enforcer` is not supported yet"));
        }
        let nulls = match &*config.get(Execution::TABLE_EXEC_SINK_NOT_NULL_ENFORCER) {
            "DROP" => NullRule::Drop,
            _ => NullRule::Fail,
        };
        let lengths = match &*config.get(Execution::TABLE_EXEC_SINK_TYPE_LENGTH_ENFORCER) {
            "TRIM_PAD" => LengthRule::TrimAndPad,
            "ERROR" => LengthRule::Fail,
            _ => LengthRule::Ignore,
        };
        Ok(operators::constraint_enforcer(&sink.fields, nulls, lengths))
    }
}
