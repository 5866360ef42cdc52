//! TUMBLE, HOP, CUMULATE and SESSION, as table functions and in GROUP BY.

use super::{Binder, Scope, position_of, positions_of};
use crate::data::TypeKind;
use crate::error::{Error, Result};
use crate::expr::Expr;
use crate::operators::WindowKind;
use crate::sql::plan::{Column, Node, Operation, Plan, TimeAttribute, WindowFunction, Windowing};
use crate::sql::syntax::ast::{Scalar, WindowCall, group_window_part};

/// Far enough from the ends of an `i64` that no window's bounds overflow.
const MAX_SPAN_MS: i64 = 1 << 50;

pub struct GroupWindow {
    pub time: Expr,
    pub windowing: Windowing,
}

impl Binder<'_> {
    pub(super) fn window_function(&mut self, call: &WindowCall) -> Result<Plan> {
        let input =
            self.table(&call.table, &mut Scope::new(self.context)).map_err(|error| error.at(call.table.span))?;
        let names: Vec<&str> = input.columns.iter().map(|column| &*column.name).collect();
        let column = position_of(&call.time, &names)?;
        let time = &input.columns[column];
        let mut window =
            windowing(call.name, time.time, &time.data_type.kind, &call.intervals, &Scope::new(self.context))
                .map_err(|error| error.at(call.time.span))?;
        window.column = column;
        if let Some(key) = call.partition_by.first().filter(|_| call.name != "SESSION") {
            return Err(Error::invalid("Only SESSION takes a PARTITION BY").at(key.span));
        }
        let partition = positions_of(&call.partition_by, &names)?;
        let added = window_columns(time);
        if let Some(taken) = added.iter().find(|added| names.contains(&&*added.name)) {
            let error =
                Error::invalid(format!("{} adds `{}`, and its table has such a column already", call.name, taken.name));
            return Err(error.with_hint("Rename the table's column in a view or a subquery."));
        }
        let columns = [&input.columns[..], &added].concat();
        Node::plan(Operation::WindowFunction(WindowFunction { window, partition }), vec![input], columns.into())
    }
}

pub fn window_columns(time: &Column) -> [Column; 3] {
    let bound = |name| Column::new(name, TypeKind::Timestamp(3).not_null());
    let kind = if matches!(time.data_type.kind, TypeKind::Timestamp(_)) {
        TypeKind::Timestamp(3)
    } else {
        TypeKind::TimestampLtz(3)
    };
    [
        bound("window_start"),
        bound("window_end"),
        Column { time: time.time, ..Column::new("window_time", kind.not_null()) },
    ]
}

impl GroupWindow {
    pub fn bind(name: &str, arguments: &[Scalar], scope: &Scope) -> Result<Self> {
        let count = if name == "HOP" { 2 } else { 1 };
        let Some((time, intervals)) = arguments.split_first().filter(|(_, intervals)| intervals.len() == count) else {
            return Err(Error::invalid(format!("{name} in GROUP BY takes a time attribute and {count} INTERVAL")));
        };
        let (value, column) = scope.bind_output(time, name)?;
        let windowing = windowing(name, column.time, &value.data_type.kind, intervals, scope);
        Ok(Self { time: value, windowing: windowing.map_err(|error| error.at(time.span))? })
    }

    /// Which of `window_columns` a call such as `HOP_END` asks for, if it is about this window.
    pub fn property_in(&self, call: &Scalar, scope: &Scope) -> Option<usize> {
        let (name, arguments) = call.as_call()?;
        let (window, part) = group_window_part(name)?;
        Self::bind(window, arguments, scope)
            .ok()
            .filter(|other| other.time == self.time && other.windowing == self.windowing)?;
        let time = if self.windowing.is_event_time { "ROWTIME" } else { "PROCTIME" };
        ["START", "END", time].iter().position(|property| *property == part)
    }
}

fn windowing(
    name: &str,
    time: Option<TimeAttribute>,
    kind: &TypeKind,
    intervals: &[Scalar],
    scope: &Scope,
) -> Result<Windowing> {
    let time = time.ok_or_else(|| no_time_attribute(name))?;
    let required = if matches!(name, "HOP" | "CUMULATE") { 2 } else { 1 };
    let mut spans = Vec::new();
    for interval in intervals {
        let value = scope.bind(interval)?.fold(&scope.context.zone);
        let span = value.as_long().filter(|_| value.data_type.kind == TypeKind::IntervalDayTime);
        let least = if spans.len() < required { 1 } else { -MAX_SPAN_MS };
        spans.push(span.filter(|span| (least..=MAX_SPAN_MS).contains(span)).ok_or_else(|| {
            Error::invalid("A window's span is a positive interval of days or less, such as INTERVAL '5' MINUTE")
                .at(interval.span)
        })?);
    }
    let window_kind = match name {
        "TUMBLE" => WindowKind::Tumble { size: spans[0] },
        "HOP" => WindowKind::Hop { slide: spans[0], size: spans[1] },
        "CUMULATE" if spans[1] % spans[0] != 0 => {
            return Err(Error::invalid("The size of a CUMULATE must be a multiple of its step").at(intervals[1].span));
        }
        "CUMULATE" => WindowKind::Cumulate { step: spans[0], size: spans[1] },
        _ => WindowKind::Session { gap: spans[0] },
    };
    Ok(Windowing {
        kind: window_kind,
        offset_ms: spans.get(required).copied().unwrap_or(0),
        column: 0,
        is_attached: false,
        is_event_time: time == TimeAttribute::Rowtime,
        is_local: matches!(kind, TypeKind::TimestampLtz(_)),
    })
}

pub fn no_time_attribute(user: &str) -> Error {
    Error::invalid(format!("{user} needs a time attribute, and this column is none")).with_hint(
        "Declare a WATERMARK FOR the column, or add `proc_time AS PROCTIME()`. A calculation, a GROUP BY or a regular \
         join makes a time attribute a plain timestamp.",
    )
}
