//! Computes conditions and measures over the rows of matches.

use super::attempts::Attempt;
use super::rows::numbered;
use super::{Formulas, Reading, ReadingKind};
use crate::data::{Cell, CellRows, Column, DataType};
use crate::error::Result;
use crate::expr::{Evaluator, Zone};
use crate::operators::aggregate::Aggregator;
use crate::operators::state::Entry;
use std::rc::Rc;

pub struct Calculator {
    readings: Vec<(Reading, Option<Aggregator>)>,
    types: Vec<DataType>,
    evaluator: Evaluator,
    /// The readings of each attempt that has been offered.
    offered: CellRows,
}

impl Calculator {
    /// `row_types` are those of the stored rows.
    pub fn new(formulas: &Formulas, row_types: &[DataType], zone: &Zone, seed: u64) -> Result<Self> {
        let (mut readings, mut types) = (Vec::new(), Vec::new());
        for reading in &formulas.readings {
            let (data_type, aggregator) = match &reading.kind {
                ReadingKind::Row { column, .. } => (&row_types[*column], None),
                ReadingKind::Aggregate(call) => {
                    (&call.result, Some(Aggregator::new(std::slice::from_ref(call), row_types, false)))
                }
            };
            types.push(data_type.kind.clone().nullable());
            readings.push((reading.clone(), aggregator));
        }
        let evaluator = Evaluator::new(&formulas.values, zone, seed)?;
        Ok(Self { readings, types, evaluator, offered: CellRows::default() })
    }

    /// With `tried`, as if that variable had taken the row after the attempt's last.
    pub fn offer(&mut self, attempt: &Attempt, tried: Option<usize>, entry: &Entry) -> Result<()> {
        let out = self.offered.begin();
        for (Reading { variable, kind }, aggregator) in &mut self.readings {
            let mut rows = attempt.rows_of(*variable);
            rows.end += i64::from(tried.is_some() && variable.is_none_or(|own| Some(own) == tried));
            if let Some(aggregator) = aggregator {
                let mut total = Entry::new(&[], aggregator.value_bytes());
                numbered(entry, rows).for_each(|row| aggregator.add_stored(&mut total, row, 1));
                aggregator.write_results(&total, out)?;
            } else if let ReadingKind::Row { column, is_from_last, offset } = *kind {
                let number = if is_from_last { rows.end - 1 - offset } else { rows.start + offset };
                let row = rows.contains(&number).then(|| numbered(entry, number..number + 1).next()).flatten();
                row.map_or(Cell(None), |row| Cell::nth(row, column)).write(out);
            }
        }
        Ok(())
    }

    /// The offered attempts for which the one formula is TRUE, counted in their order.
    pub fn passing(&mut self, now_ms: i64) -> Result<Vec<u32>> {
        self.evaluator.filter(&self.offered.take(&self.types), now_ms)
    }

    /// A column for each formula, with a row for each offered attempt.
    pub fn values(&mut self, now_ms: i64) -> Result<Vec<Rc<Column>>> {
        self.evaluator.project(&self.offered.take(&self.types), now_ms)
    }
}
