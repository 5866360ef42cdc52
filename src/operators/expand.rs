//! Repeats each row once for each of several projections, as GROUPING SETS need.

use super::Blueprint;
use crate::data::{Batch, Nanos, check_weight};
use crate::error::Result;
use crate::expr::{Evaluator, Expr, Zone};
use crate::runtime::{Context, Operator, SubtaskInfo};

/// For each projection.
const COST: Nanos = 100;

pub fn expand(projections: &[Vec<Expr>], zone: &Zone) -> Result<Blueprint> {
    let (cost, projections, zone) = (COST * projections.len() as Nanos, projections.to_vec(), zone.clone());
    let create = move |SubtaskInfo { seed, .. }| -> Result<Box<dyn Operator>> {
        let mut evaluators = Vec::new();
        for values in &projections {
            evaluators.push(Evaluator::new(values, &zone, seed)?);
        }
        Ok(Box::new(Expand(evaluators)))
    };
    Blueprint::compiling(cost, Some(false), Box::new(create))
}

struct Expand(Vec<Evaluator>);

impl Operator for Expand {
    fn process(&mut self, _port: usize, mut batch: Batch, context: &mut Context) -> Result<Batch> {
        if batch.len == 0 {
            return Ok(batch);
        }
        check_weight(batch.weight() * self.0.len() as u64)?;
        let (mut copies, mut rows, mut picked) = (Vec::new(), Vec::new(), Vec::new());
        for projection in &mut self.0 {
            copies.push(Batch::new(projection.project(&batch, context.epoch_ms)?, batch.len));
        }
        for row in 0..batch.len {
            picked.extend((0..copies.len()).map(|copy| (copy * batch.len + row) as u32));
            rows.resize(picked.len(), row as u32);
        }
        let parts: Vec<_> = copies.iter().map(|copy| (copy, 0..copy.len)).collect();
        batch.columns.clear();
        Ok(batch.select(&rows).with_columns(Batch::concat(&parts).take(&picked).columns))
    }
}
