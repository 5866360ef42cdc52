//! Functions with OVER.

use super::Scope;
use super::aggregates::{Calls, Place};
use super::select::sort_field;
use crate::data::TypeKind;
use crate::error::{Error, Result};
use crate::expr::Expr;
use crate::operators::{Frame, SortField};
use crate::sql::limits::Budget;
use crate::sql::plan::*;
use crate::sql::syntax::ast::{Name, OverWindow, Scalar, ScalarKind, Select};
use crate::sql::syntax::unsupported;

/// The calls of one SELECT, whose results follow the `width` columns of its input.
pub struct Analytics {
    window: Window,
    calls: Calls,
    width: usize,
    has_literal: bool,
}

#[derive(PartialEq)]
struct Window {
    partition: Vec<Expr>,
    order: Vec<(Expr, SortField)>,
    frame: Frame,
}

impl Analytics {
    pub fn bind(parts: &[&Scalar], select: &Select, width: usize, scope: &mut Scope) -> Result<Option<Self>> {
        let (mut all, mut values): (Option<Self>, _) = (None, Vec::new());
        for part in parts {
            let ScalarKind::Aggregate(call) = &*part.kind else { continue };
            let Some(written) = &call.over else { continue };
            let window =
                Window::bind(written, call.name == "ROW_NUMBER", select, scope).map_err(|error| error.at(part.span))?;
            if all.as_ref().is_some_and(|all| all.window != window) {
                let error = Error::invalid("On a stream, all OVER windows of one SELECT must be the same");
                return Err(error.with_hint("Compute each in a subquery of its own.").at(part.span));
            }
            let all = all.get_or_insert(Self { window, calls: Calls::after(width), width, has_literal: false });
            all.has_literal |= call.arguments.len() > 1;
            values.push((part, all.calls.bind(call, Place::Over, scope).map_err(|error| error.at(part.span))?));
        }
        values.into_iter().for_each(|(part, value)| scope.define(part, value));
        Ok(all)
    }

    /// Returns the operator, and rewrites `calc` to read its rows.
    pub fn plan(self, input: Plan, calc: &mut Calc) -> Result<Plan> {
        let (window, mut projection) = (self.window, Projection::of_all(&input));
        let partition = window.partition.iter().map(|key| projection.place(key)).collect();
        let order =
            window.order.iter().map(|(key, field)| SortField { column: projection.place(key), ..*field }).collect();
        let (calls, results) = self.calls.over(&mut projection);
        let added = projection.values.len() - self.width;
        *calc = calc.renumbered(&|column| if column < self.width { column } else { column + added })?;
        let columns = [&projection.columns[..], &results].concat();
        let over = Over { partition, order, frame: window.frame, calls, has_literal: self.has_literal };
        Node::plan(Operation::Over(over), vec![projection.into_plan()?], columns.into())
    }
}

impl Window {
    fn bind(written: &OverWindow, counts_rows: bool, select: &Select, scope: &Scope) -> Result<Self> {
        let written = with_its_base(written, &select.windows, scope.context.budget)?;
        let (mut partition, mut order) = (Vec::new(), Vec::new());
        for key in &written.partition_by {
            partition.push(scope.bind_output(key, "")?.0);
        }
        for key in &written.order_by {
            order.push((scope.bind_output(&key.value, "")?.0, sort_field(0, key)));
        }
        if order.is_empty() {
            return Err(
                Error::invalid("On a stream, OVER needs an ORDER BY").with_hint("Order it by a time attribute.")
            );
        }
        let frame = match &written.frame {
            None if counts_rows => Frame::Rows(None),
            None | Some((false, None)) => Frame::Range(None),
            Some((true, None)) => Frame::Rows(None),
            Some((is_rows, Some(reach))) => {
                let value = scope.bind(reach)?.fold(&scope.context.zone);
                match (value.as_long().filter(|reach| *reach >= 0), &value.data_type.kind) {
                    (Some(rows), TypeKind::Int | TypeKind::BigInt) if *is_rows => Frame::Rows(Some(rows as u64)),
                    (Some(ms), TypeKind::IntervalDayTime) if !is_rows => Frame::Range(Some(ms)),
                    (Some(_), TypeKind::Int) => return Err(unsupported("A RANGE of numbers", reach.span)),
                    _ => {
                        return Err(Error::invalid("ROWS takes a whole number, and RANGE an interval of days or less")
                            .at(reach.span));
                    }
                }
            }
        };
        Ok(Self { partition, order, frame })
    }
}

fn with_its_base(written: &OverWindow, mut named: &[(Name, OverWindow)], budget: &Budget) -> Result<OverWindow> {
    let mut window = written.clone();
    while let Some(name) = window.base.take() {
        budget.spend((named.len() + window.partition_by.len() + window.order_by.len()) / 8)?;
        let place = named.iter().position(|(known, _)| known.text == name.text);
        let place =
            place.ok_or_else(|| Error::invalid(format!("There is no WINDOW named `{}`", name.text)).at(name.span))?;
        let base = named[place].1.clone();
        named = &named[..place];
        window = OverWindow {
            base: base.base,
            partition_by: [base.partition_by, window.partition_by].concat(),
            order_by: [base.order_by, window.order_by].concat(),
            frame: window.frame.or(base.frame),
        };
    }
    Ok(window)
}
