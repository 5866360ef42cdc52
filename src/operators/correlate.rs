//! UNNEST: repeats each row for the items of its array or map.

use super::Blueprint;
use super::pairs::{keep, with_empty_rows};
use crate::data::{Batch, Column, DataType, Nanos, Values};
use crate::error::{Error, Result};
use crate::expr::{Evaluator, Expr, Zone};
use crate::runtime::{Context, Operator, SubtaskInfo, derive_seed};
use std::rc::Rc;

const COST: Nanos = 300;

pub struct Unnest {
    pub collection: Expr,
    /// Over the item's columns.
    pub filter: Option<Expr>,
    pub with_ordinality: bool,
    /// Whether a row without items is kept, with nulls.
    pub is_outer: bool,
    /// For each input column, whether anything reads it afterwards. Repeating the collection itself is costly.
    pub is_read: Vec<bool>,
    /// Of the columns that it adds.
    pub item_types: Vec<DataType>,
}

pub fn correlate(unnest: Unnest, zone: &Zone) -> Result<Blueprint> {
    let (unnest, zone) = (Rc::new(unnest), zone.clone());
    let create = move |SubtaskInfo { seed, .. }| -> Result<Box<dyn Operator>> {
        let compile = |expr, seed| Evaluator::new(std::slice::from_ref(expr), &zone, seed);
        let filter = unnest.filter.as_ref().map(|filter| compile(filter, derive_seed(seed, 1))).transpose()?;
        Ok(Box::new(Correlate { collection: compile(&unnest.collection, seed)?, filter, unnest: unnest.clone() }))
    };
    Blueprint::compiling(COST, Some(false), Box::new(create))
}

struct Correlate {
    unnest: Rc<Unnest>,
    collection: Evaluator,
    filter: Option<Evaluator>,
}

impl Operator for Correlate {
    fn process(&mut self, _port: usize, mut batch: Batch, context: &mut Context) -> Result<Batch> {
        if batch.len == 0 {
            return Ok(batch);
        }
        let collections = self.collection.project(&batch, context.epoch_ms)?;
        let (mut rows, mut items) = self.items_of(&collections[0])?;
        if let Some(filter) = self.filter.as_mut().filter(|_| items.len > 0) {
            let kept = filter.filter(&items, context.epoch_ms)?;
            keep(&kept, &mut rows, &mut items);
        }
        if self.unnest.is_outer {
            (rows, items) = with_empty_rows(&rows, &items, batch.len, &self.unnest.item_types);
        }
        let inputs = std::mem::take(&mut batch.columns);
        batch.columns.extend(inputs.into_iter().zip(&self.unnest.is_read).filter(|it| *it.1).map(|it| it.0));
        let output = batch.repeat(&rows)?;
        let (mut read, unread) = (output.columns.iter(), Rc::new(Values::Bool(vec![false; rows.len()]).into()));
        let column = |&is_read: &bool| is_read.then(|| read.next()).flatten().unwrap_or(&unread).clone();
        let columns = self.unnest.is_read.iter().map(column).chain(items.columns).collect();
        Ok(output.with_columns(columns))
    }
}

impl Correlate {
    /// The row that each item belongs to, and the items' columns. Flink skips an item that is a null ROW.
    fn items_of(&self, collections: &Column) -> Result<(Vec<u32>, Batch)> {
        let Values::List { offsets, items } = &collections.values else {
            return Err(Error::internal("UNNEST was given something other than a collection"));
        };
        let (mut columns, skips_nulls) = match &items.values {
            Values::Row(fields) => (fields.clone(), true),
            _ => (vec![items.clone()], false),
        };
        let (mut rows, mut picked) = (Vec::new(), Vec::new());
        for row in (0..collections.len()).filter(|&row| !collections.is_null(row)) {
            picked
                .extend((offsets[row]..offsets[row + 1]).filter(|&item| !skips_nulls || !items.is_null(item as usize)));
            rows.resize(picked.len(), row as u32);
        }
        if picked.len() < items.len() {
            columns = Batch::new(columns, items.len()).take(&picked).columns;
        }
        if self.unnest.with_ordinality {
            let place = |(&item, &row): (&u32, &u32)| i64::from(item - offsets[row as usize]) + 1;
            columns.push(Rc::new(Values::Long(picked.iter().zip(&rows).map(place).collect()).into()));
        }
        Ok((rows, Batch::new(columns, picked.len())))
    }
}
