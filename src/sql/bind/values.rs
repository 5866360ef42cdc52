//! VALUES, and the row that a SELECT without FROM reads.

use super::query::generated_name;
use super::sets::{common_columns, converted, union_all};
use super::{Binder, Scope};
use crate::data::{TypeKind, Value};
use crate::error::Result;
use crate::expr::Expr;
use crate::sql::limits::check_column_count;
use crate::sql::plan::{Column, Node, Plan};
use crate::sql::syntax::ast::{Scalar, ScalarKind};

pub fn one_row() -> Result<Plan> {
    Node::values(vec![vec![Value::Long(0)]], [Column::new("ZERO", TypeKind::Int.not_null())].into())
}

impl Binder<'_> {
    /// Literals make one source. If any value is more than that, Flink computes each row in a Calc of its own.
    pub(super) fn values(&self, rows: &[Vec<Scalar>]) -> Result<Plan> {
        let scope = Scope::new(self.context);
        let mut bound: Vec<(Vec<Expr>, Vec<Column>)> = Vec::new();
        for row in rows {
            check_column_count(row.len())?;
            let outputs = row.iter().enumerate().map(|(index, value)| scope.bind_output(value, &generated_name(index)));
            bound.push(outputs.collect::<Result<_>>()?);
        }
        let span_of = |row: usize| rows[row][0].span.to(rows[row][rows[row].len() - 1].span);
        if !rows.iter().flatten().all(|value| matches!(*value.kind, ScalarKind::Constant(_))) {
            let project = |(values, columns): (_, Vec<Column>)| Node::project(one_row()?, values, columns.into());
            return union_all(bound.into_iter().map(project).collect::<Result<_>>()?, &span_of);
        }
        let columns = common_columns(&bound.iter().map(|(_, columns)| &columns[..]).collect::<Vec<_>>(), &span_of)?;
        let mut tuples = Vec::new();
        for (values, _) in bound {
            let evaluate = |(value, column): (Expr, &Column)| {
                let value = converted(value, &column.data_type)?.evaluate_constant(&self.context.zone)?;
                self.context.budget.spend_on_value(&value).map(|()| value)
            };
            tuples.push(values.into_iter().zip(columns.iter()).map(evaluate).collect::<Result<_>>()?);
        }
        Node::values(tuples, columns)
    }
}
