//! Joins each row with what a table outside the job holds for its key at that moment. It has no state.

use crate::data::{Batch, DataType, Nanos};
use crate::error::Result;
use crate::expr::{Evaluator, Expr, Zone};
use crate::operators::pairs::{keep, with_empty_rows};
use crate::operators::{Blueprint, LookupJoin};
use crate::runtime::{Context, Lookup, Operator, SubtaskInfo};

const COST: Nanos = 300;

pub fn lookup_join(join: LookupJoin, zone: &Zone) -> Result<Blueprint> {
    let (cost, zone) = (COST + join.table.cost, zone.clone());
    let create = move |subtask: SubtaskInfo| -> Result<Box<dyn Operator>> {
        let compile = |exprs: &[Expr]| Evaluator::new(exprs, &zone, subtask.seed);
        let compile_filter = |filter: &Option<Expr>| filter.as_ref().map(|_| compile(filter.as_slice())).transpose();
        Ok(Box::new(LookupJoiner {
            table: (join.table.create)(subtask),
            keys: compile(&join.keys)?,
            table_values: compile(&join.table_values)?,
            table_filter: compile_filter(&join.table_filter)?,
            condition: compile_filter(&join.condition)?,
            padding: join.is_outer.then(|| join.table_values.iter().map(|value| value.data_type.clone()).collect()),
        }))
    };
    Blueprint::compiling(cost, None, Box::new(create))
}

struct LookupJoiner {
    table: Box<dyn Lookup>,
    keys: Evaluator,
    table_values: Evaluator,
    table_filter: Option<Evaluator>,
    condition: Option<Evaluator>,
    /// The types of the columns that it adds, if it is an outer join.
    padding: Option<Vec<DataType>>,
}

impl Operator for LookupJoiner {
    fn process(&mut self, _port: usize, batch: Batch, context: &mut Context) -> Result<Batch> {
        if batch.len == 0 {
            return Ok(batch);
        }
        let (keys, now_ms) = (self.keys.project(&batch, context.epoch_ms)?, context.epoch_ms);
        let (mut rows, mut found) = self.table.find(&keys, batch.len, context)?;
        if let Some(filter) = &mut self.table_filter {
            let kept = filter.filter(&found, now_ms)?;
            keep(&kept, &mut rows, &mut found);
        }
        found = Batch::new(self.table_values.project(&found, now_ms)?, rows.len());
        if let Some(condition) = &mut self.condition {
            let mut pairs = batch.bare_rows().repeat(&rows)?;
            pairs.columns.extend_from_slice(&found.columns);
            keep(&condition.filter(&pairs, now_ms)?, &mut rows, &mut found);
        }
        if let Some(types) = &self.padding {
            (rows, found) = with_empty_rows(&rows, &found, batch.len, types);
        }
        let mut joined = batch.repeat(&rows)?;
        joined.columns.extend(found.columns);
        Ok(joined)
    }
}
