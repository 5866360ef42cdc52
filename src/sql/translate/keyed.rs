//! The operators that keep state by key, each behind the exchange that hashes rows by it.

use super::{Stream, Translator, all_of};
use crate::config::ReadableConfig;
use crate::config::options::ExecutionConfigOptions as Execution;
use crate::data::{Field, Key};
use crate::error::{Error, Result};
use crate::graph::Partitioner;
use crate::operators::{self, Aggregation, Blueprint, Emit, KeyedInput, Phase, Time, Window, WindowTime};
use crate::sql::explain::{INCREMENTAL, describe, local_name};
use crate::sql::plan::*;

impl Translator<'_> {
    /// The operator for a plan node, and the rows that it reads.
    pub(super) fn keyed(&mut self, plan: &Plan) -> Result<(Stream, Blueprint)> {
        let (rows, emit) = (&plan.inputs[0], self.emit(plan));
        let time = |column: usize| match rows.columns[column].time {
            Some(TimeAttribute::Rowtime) => Time::Event(column),
            _ => Time::Processing,
        };
        let key = plan.exchange_key(0);
        let input = self.keyed_input(rows, key.as_deref().unwrap_or_default());
        let blueprint = match &plan.operation {
            Operation::Aggregate(aggregate) => return self.aggregate(plan, aggregate, input),
            Operation::Join(join) => return self.join(plan, join),
            Operation::Match(recognize) => return self.pattern(rows, recognize, &input),
            Operation::Rank(rank) => self.rank(rank, input.clone(), emit),
            Operation::Over(over) => {
                let aggregation = Aggregation { input: input.clone(), calls: over.calls.clone() };
                operators::over_aggregate(&aggregation, time(over.order[0].column), over.frame)
            }
            Operation::Sort(order) => operators::temporal_sort(&input, time(order[0].column), &order[1..]),
            Operation::Normalize(_) => operators::changelog_normalize(&input, emit),
            Operation::WindowFunction(function) => {
                operators::window_table_function(&input, &self.window(function.window))
            }
            _ => Err(Error::internal("An operator without state was taken for one with")),
        }?;
        let stream = self.stream(rows, None)?;
        Ok((if key.is_some() { self.exchange(stream, &input.key, &rows.columns) } else { stream }, blueprint))
    }

    /// Without a key, all rows go to one subtask.
    pub(super) fn exchange(&self, mut stream: Stream, key: &[usize], columns: &[Column]) -> Stream {
        let field = |&column: &usize| (column, Field::new(&*columns[column].name, columns[column].data_type.clone()));
        let partitioner = if key.is_empty() {
            Partitioner::Global
        } else {
            Partitioner::Hash(Key::Row(key.iter().map(field).collect()))
        };
        stream.inputs.iter_mut().for_each(|input| input.partitioner = Some(partitioner.clone()));
        let parallelism = if key.is_empty() { 1 } else { self.default_parallelism };
        Stream { parallelism, is_single: key.is_empty(), is_hashed: !key.is_empty(), ..stream }
    }

    pub(super) fn keyed_input(&self, rows: &Plan, key: &[usize]) -> KeyedInput {
        let ttl = self.context.config.get(Execution::IDLE_STATE_RETENTION);
        KeyedInput {
            types: rows.columns.iter().map(|column| column.data_type.clone()).collect(),
            key: key.to_vec(),
            updates: rows.changes.any(),
            unique_key: upsert_keys(rows).into_iter().filter(|unique| includes(unique, key)).min_by_key(Vec::len),
            ttl_ms: ttl.as_millis().min(i64::MAX as u128) as i64,
        }
    }

    fn emit(&self, plan: &Plan) -> Emit {
        let config = self.context.config;
        let size = || config.get(Execution::TABLE_EXEC_MINIBATCH_SIZE).min(i32::MAX.into()) as usize;
        Emit {
            update_before: !plan.skips_update_before,
            mini_batch: config.get(Execution::TABLE_EXEC_MINIBATCH_ENABLED).then(size),
        }
    }

    fn window(&self, window: Windowing) -> Window {
        let Windowing { kind, offset_ms, column, is_event_time, .. } = window;
        let time = match window.is_attached {
            true => WindowTime::Attached { end: column, is_event_time },
            false => WindowTime::Of(if is_event_time { Time::Event(column) } else { Time::Processing }),
        };
        Window { kind, offset_ms, time, zone: window.is_local.then(|| self.context.zone.clone()) }
    }

    fn aggregate(&mut self, plan: &Plan, aggregate: &Aggregate, mut input: KeyedInput) -> Result<(Stream, Blueprint)> {
        input.ttl_ms = aggregate.ttl_ms.unwrap_or(input.ttl_ms);
        input.key.extend(aggregate.buckets.iter().flatten());
        let (mut aggregation, emit) = (Aggregation { input, calls: aggregate.calls.clone() }, self.emit(plan));
        let window = aggregate.window.map(|window| self.window(window));
        let blueprint = |aggregation: &Aggregation, phase| match &window {
            Some(window) => operators::window_aggregate(aggregation, window, &aggregate.properties, phase),
            None => operators::group_aggregate(aggregation, phase, emit),
        };
        let (mut rows, columns) = (self.stream(&plan.inputs[0], None)?, &plan.inputs[0].columns);
        if !aggregate.is_two_phase {
            let phase = if aggregate.is_group_window { Phase::Legacy } else { Phase::One };
            return Ok((self.exchange(rows, &aggregate.keys, columns), blueprint(&aggregation, phase)?));
        }
        // Partial results start with their key.
        let key_columns = picked(columns, &aggregation.input.key);
        let (key, width): (Vec<usize>, _) = ((0..key_columns.len()).collect(), aggregate.keys.len());
        rows = self.operator(local_name(aggregate), describe(plan), blueprint(&aggregation, Phase::Local)?, rows, &[]);
        if aggregate.buckets.is_some() {
            let incremental = operators::incremental_aggregate(&aggregation, width, emit)?;
            rows =
                self.operator(INCREMENTAL, describe(plan), incremental, self.exchange(rows, &key, &key_columns), &[]);
            aggregation.input.key.truncate(width);
            aggregation.calls.iter_mut().for_each(|call| call.is_distinct = false);
        }
        Ok((self.exchange(rows, &key[..width], &key_columns), blueprint(&aggregation, Phase::Global)?))
    }

    fn rank(&self, rank: &Rank, input: KeyedInput, emit: Emit) -> Result<Blueprint> {
        let Rank { first, last, emits_rank, .. } = *rank;
        let top = operators::Rank { input, order: rank.order.clone(), first, last, emits_rank };
        match (rank.window.map(|window| self.window(window)), rank.deduplicate) {
            (Some(window), Some(rule)) => {
                operators::window_deduplicate(&top.input, &window, rank.order[0].column, rule.keeps_last)
            }
            (Some(window), None) => operators::window_rank(&top, &window),
            (None, Some(rule)) => operators::deduplicate(&top.input, rule, emit),
            (None, None) => operators::rank(&top, rank.strategy, emit),
        }
    }

    fn pattern(&mut self, rows: &Plan, recognize: &Match, input: &KeyedInput) -> Result<(Stream, Blueprint)> {
        let blueprint = operators::match_pattern(input, &recognize.pattern, &self.context.zone)?;
        let mut stream = self.stream(rows, None).map(|stream| self.exchange(stream, &input.key, &rows.columns))?;
        if let Time::Event(rowtime) = recognize.pattern.time {
            stream = self.with_timestamps(stream, &rows.columns, rowtime);
        }
        Ok((stream, blueprint))
    }

    fn join(&mut self, plan: &Plan, join: &Join) -> Result<(Stream, Blueprint)> {
        let (keys, rest) = join.keys(plan.inputs[0].columns.len());
        let inputs = [0, 1].map(|side| {
            let input =
                self.keyed_input(&plan.inputs[side], &keys.iter().map(|key| key.columns[side]).collect::<Vec<_>>());
            KeyedInput { ttl_ms: join.ttls_ms[side].unwrap_or(input.ttl_ms), ..input }
        });
        let nulls_match = keys.iter().map(|key| key.nulls_match).collect();
        let (spec, zone) =
            (operators::Join { kind: join.kind, inputs, nulls_match, condition: all_of(&rest) }, &self.context.zone);
        let blueprint = match join.strategy {
            JoinStrategy::Interval(interval) => operators::interval_join(&spec, interval, zone),
            JoinStrategy::Window(windows) => {
                operators::window_join(&spec, &windows.map(|window| self.window(window)), zone)
            }
            JoinStrategy::Temporal(times) => operators::temporal_join(&spec, times.map(Time::Event), zone),
            _ => operators::join(&spec, self.emit(plan), zone),
        }?;
        let mut side = |side: usize| {
            let rows = self.stream(&plan.inputs[side], None)?;
            Ok(self.exchange(rows, &spec.inputs[side].key, &plan.inputs[side].columns))
        };
        let (mut both, right): (Stream, Stream) = (side(0)?, side(1)?);
        both.inputs.extend(right.inputs.into_iter().map(|input| crate::graph::Input { port: 1, ..input }));
        Ok((both, blueprint))
    }

    pub(super) fn lookup(&self, lookup: &Lookup) -> Result<Blueprint> {
        let table = lookup
            .table
            .connector
            .lookup(&lookup.key_fields)
            .ok_or_else(|| Error::internal("A table lost its lookup"))?;
        let join = operators::LookupJoin {
            table,
            keys: lookup.keys.clone(),
            table_values: lookup.calc.values.clone(),
            table_filter: all_of(&lookup.calc.filters),
            condition: all_of(&lookup.filters),
            is_outer: lookup.is_outer,
        };
        operators::lookup_join(join, &self.context.zone)
    }
}
