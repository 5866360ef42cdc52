//! MATCH_RECOGNIZE: its pattern, and what its conditions and measures read from the rows of a match.

use super::aggregates::{Calls, Place};
use super::select::{sort_field, walk};
use super::{Binder, Scope, check_distinct, no_time_attribute, positions_of};
use crate::data::{DataType, TypeKind};
use crate::error::{Error, Result};
use crate::expr::Expr;
use crate::operators::{Formulas, Pattern, PatternVariable, Reading, ReadingKind, Skip, SortField, Time};
use crate::sql::plan::{Column, Match, Node, Operation, Plan, Projection, TimeAttribute};
use crate::sql::syntax::ast::{AfterMatch, AggregateCall, MatchRecognize, Name, Path, Quantified, Scalar, ScalarKind};
use crate::whole_module::whole_module_only;
use std::rc::Rc;

/// Which of a variable's rows a column is read from: whether it counts from the last, and how far.
type Navigation = (bool, i64);

const LAST: Navigation = (true, 0);

impl Binder<'_> {
    pub(super) fn match_recognize(&mut self, clause: &MatchRecognize) -> Result<Plan> {
        whole_module_only();
        let mut rows = Scope::new(self.context);
        let input = self.table(&clause.table, &mut rows).map_err(|error| error.at(clause.table.span))?;
        let names: Vec<&str> = input.columns.iter().map(|column| &*column.name).collect();
        let keys = positions_of(&clause.partition_by, &names)?;
        let partition: Vec<usize> = (0..names.len()).filter(|column| keys.contains(column)).collect();
        let (time, order) = ordering(clause, &rows)?;
        let stored = Projection::of_all(&input);
        let mut reader = Reader { clause, rows, time, stored, readings: Vec::new() };
        let mut variables = variables(&clause.variables)?;
        for (name, condition) in &clause.definitions {
            // As in Flink, a definition that the pattern does not use is no mistake.
            let Ok(variable) = reader.variable(name) else { continue };
            let scope = reader.scope_for(condition)?;
            variables[variable].condition = reader.formulas(vec![Expr::and(scope.bind_condition(condition)?)]);
        }
        let (measures, columns) = reader.measures(&keys, &partition)?;
        let skip = match &clause.after_match {
            AfterMatch::PastLastRow => Skip::PastLastRow,
            AfterMatch::ToNextRow => Skip::ToNextRow,
            AfterMatch::To { variable, is_last } => {
                Skip::To { variable: reader.variable(variable)?, is_last: *is_last }
            }
        };
        let within_ms = clause.within.as_ref().map(|span| within_ms(span, &reader.rows)).transpose()?;
        let computed = reader.stored.values.split_off(input.columns.len());
        let pattern = Pattern { time: time.1, order, computed, variables, within_ms, skip, measures };
        let operation = Operation::Match(Rc::new(Match { partition, time_column: time.0, pattern }));
        Node::plan(operation, vec![input], columns.into())
    }
}

/// The time attribute's column and kind, and the keys after it.
fn ordering(clause: &MatchRecognize, rows: &Scope) -> Result<((usize, Time), Vec<SortField>)> {
    let mut order = Vec::new();
    for key in &clause.order_by {
        let column = rows.bind(&key.value)?.as_column();
        let column =
            column.ok_or_else(|| Error::invalid("MATCH_RECOGNIZE sorts by plain columns").at(key.value.span))?;
        order.push(sort_field(column, key));
    }
    let Some(first) = order.first().filter(|first| !first.is_descending) else {
        return Err(Error::invalid("MATCH_RECOGNIZE needs an ORDER BY that starts with a time attribute, ascending"));
    };
    let time = match rows.columns[first.column].time {
        Some(TimeAttribute::Rowtime) => Time::Event(first.column),
        Some(TimeAttribute::Proctime) => Time::Processing,
        None => return Err(no_time_attribute("MATCH_RECOGNIZE").at(clause.order_by[0].value.span)),
    };
    Ok(((first.column, time), order.split_off(1)))
}

/// Each takes any row, until DEFINE says otherwise.
fn variables(written: &[Quantified]) -> Result<Vec<PatternVariable>> {
    let mut variables: Vec<PatternVariable> = Vec::new();
    for &Quantified { ref name, least, most, is_reluctant } in written {
        let refuse = |message: &str, hint: &str| Err(Error::invalid(message).with_hint(hint).at(name.span));
        let is_optional = (least, most) == (0, Some(1));
        let is_greedy = !is_reluctant && !is_optional && most != Some(least);
        if variables.iter().any(|known| known.name == name.text) {
            return refuse("A pattern can have each variable only once", "Give this one another name.");
        } else if most.is_some_and(|most| most < least.max(1)) {
            return refuse("This quantifier allows no row", "Write {least,most}.");
        } else if is_optional && is_reluctant {
            return refuse("Flink has no reluctant `??`", "Write a single `?`.");
        } else if (is_optional || (least, most) == (0, None)) && variables.last().is_some_and(|last| last.is_greedy) {
            return refuse("Flink allows no `?` or `*` after a greedy quantifier", "Make that one reluctant with `?`.");
        } else if is_greedy && variables.len() + 1 == written.len() {
            let hint = "Add a variable that takes the first row after it, or make it reluctant with `?`.";
            return refuse("A pattern cannot end in a greedy quantifier", hint);
        }
        let condition = Formulas { readings: Vec::new(), values: vec![Expr::boolean(true)] };
        let (least, most) = (least.into(), most.map_or(i64::MAX, i64::from));
        variables.push(PatternVariable { name: name.text.clone(), least, most, is_greedy, condition });
    }
    if variables.iter().all(|variable| variable.least == 0) {
        let error = Error::invalid("This pattern would match no rows at all, which Flink does not allow");
        return Err(error.with_hint("Let one of its variables take at least one row.").at(written[0].name.span));
    }
    Ok(variables)
}

fn within_ms(span: &Scalar, scope: &Scope) -> Result<i64> {
    let value = scope.bind(span)?;
    let millis = value.as_long().filter(|millis| *millis > 0 && value.data_type.kind == TypeKind::IntervalDayTime);
    millis.ok_or_else(|| Error::invalid("WITHIN takes a positive interval of days or less").at(span.span))
}

/// Gathers the readings that some formulas need.
struct Reader<'a, 'q> {
    clause: &'q MatchRecognize,
    /// Of one input row.
    rows: Scope<'a>,
    time: (usize, Time),
    /// What the operator keeps of each row.
    stored: Projection,
    readings: Vec<Reading>,
}

impl<'a> Reader<'a, '_> {
    fn variable(&self, name: &Name) -> Result<usize> {
        let known = || self.clause.variables.iter().map(|variable| variable.name.text.as_str());
        known().position(|known| known == name.text).ok_or_else(|| {
            let error = Error::invalid(format!("The pattern has no variable `{}`", name.text));
            error.suggesting(&name.text, known()).at(name.span)
        })
    }

    fn formulas(&mut self, values: Vec<Expr>) -> Formulas {
        Formulas { readings: std::mem::take(&mut self.readings), values }
    }

    /// The keys, and then the measures. Flink names the keys as they are written, but fills them in the table's order.
    fn measures(&mut self, keys: &[usize], partition: &[usize]) -> Result<(Formulas, Vec<Column>)> {
        let names = self.clause.measures.iter().map(|(_, name)| name.clone());
        check_distinct(&self.clause.partition_by.iter().cloned().chain(names).collect::<Vec<_>>())?;
        let (mut values, mut columns) = (Vec::new(), Vec::new());
        for (&key, &filled) in keys.iter().zip(partition) {
            let column = Column { time: None, ..self.rows.columns[key].clone() };
            let value = self.rows.columns[filled].reference(filled);
            if value.data_type != column.data_type {
                let error = Error::invalid("Flink mixes up the keys of this MATCH_RECOGNIZE, whose types differ");
                return Err(error.with_hint("List PARTITION BY in the order of the table's columns."));
            }
            values.push(self.read(None, &value, LAST));
            columns.push(column);
        }
        for (measure, name) in &self.clause.measures {
            let (value, mut column) = self.scope_for(measure)?.bind_output(measure, &name.text)?;
            if measure.as_call().is_some_and(|(name, _)| name == "MATCH_ROWTIME") {
                column.time = Some(TimeAttribute::Rowtime);
            }
            values.push(value);
            columns.push(column);
        }
        Ok((self.formulas(values), columns))
    }

    /// A scope in which the expression's columns and aggregates are readings.
    fn scope_for(&mut self, scalar: &Scalar) -> Result<Scope<'a>> {
        let mut scope = Scope::new(self.rows.context);
        self.define(scalar, LAST, &mut scope)?;
        Ok(scope)
    }

    fn define(&mut self, scalar: &Scalar, navigation: Navigation, scope: &mut Scope) -> Result<()> {
        self.rows.context.budget.spend(1)?;
        let value = match &*scalar.kind {
            ScalarKind::Column(path) => {
                self.column(path, scalar).map(|(variable, value)| Some(self.read(variable, &value, navigation)))
            }
            ScalarKind::Aggregate(call) if call.over.is_none() => self.aggregate(call).map(Some),
            ScalarKind::Call(name, arguments) => self.special_call(name, arguments, scope),
            _ => Ok(None),
        };
        if let Some(value) = value.map_err(|error| error.at(scalar.span))? {
            scope.define(scalar, value);
            return Ok(());
        }
        let mut parts = Vec::new();
        scalar.kind.each_part(&mut |part| parts.push(part));
        parts.into_iter().try_for_each(|part| self.define(part, navigation, scope))
    }

    /// `None` for a function that is the same everywhere.
    fn special_call(&mut self, name: &str, arguments: &[Scalar], scope: &mut Scope) -> Result<Option<Expr>> {
        let offset = match arguments.get(1).map(|offset| &*offset.kind) {
            Some(ScalarKind::Constant(offset)) => offset.as_long().filter(|offset| (0..1 << 31).contains(offset)),
            other => other.is_none().then_some(0),
        };
        match (name, arguments, offset) {
            ("FIRST" | "LAST", [value] | [value, _], Some(offset)) => {
                self.define(value, (name == "LAST", offset), scope)?;
                scope.bind(value).map(Some)
            }
            ("FIRST" | "LAST", ..) => {
                Err(Error::invalid(format!("{name} takes a value, and perhaps a number of rows")))
            }
            ("PREV" | "NEXT", ..) => Err(Error::invalid(format!("Flink has no {name} in a pattern"))
                .with_hint("LAST(A.price, 1) is the price in the row that A took before its last one.")),
            ("MATCH_PROCTIME", [], _) => Expr::call("PROCTIME", Vec::new()).map(Some),
            ("MATCH_ROWTIME", [] | [_], _) if self.time.1 != Time::Processing => {
                let time = self.rows.columns[self.time.0].reference(self.time.0);
                Ok(Some(self.read(None, &time, LAST)))
            }
            _ => Ok(None),
        }
    }

    /// The variable that a path starts with, and the value of the rest of it in one row.
    fn column(&self, path: &Path, whole: &Scalar) -> Result<(Option<usize>, Expr)> {
        let variable = self.clause.variables.iter().position(|known| known.name.text == path.0[0].text);
        let Some(variable) = variable.filter(|_| path.0.len() > 1) else { return Ok((None, self.rows.bind(whole)?)) };
        let rest = Scalar::new(ScalarKind::Column(Path(path.0[1..].to_vec())), whole.span)?;
        Ok((Some(variable), self.rows.bind(&rest)?))
    }

    fn read(&mut self, variable: Option<usize>, value: &Expr, (is_from_last, offset): Navigation) -> Expr {
        let kind = ReadingKind::Row { column: self.stored.place(value), is_from_last, offset };
        self.readings.push(Reading { variable, kind });
        Expr::column(self.readings.len() - 1, DataType { nullable: true, ..value.data_type.clone() })
    }

    fn aggregate(&mut self, call: &AggregateCall) -> Result<Expr> {
        if call.is_distinct {
            return Err(Error::invalid("Flink has no DISTINCT aggregates in MATCH_RECOGNIZE"));
        }
        let mut columns = Vec::new();
        for argument in &call.arguments {
            walk(argument, self.rows.context.budget, &mut |part| {
                if let ScalarKind::Column(path) = &*part.kind {
                    columns.push((part, path));
                }
                true
            })?;
        }
        let (mut scope, mut only) = (Scope::new(self.rows.context), None);
        for (part, path) in columns {
            let (variable, value) = self.column(path, part)?;
            if *only.get_or_insert(variable) != variable {
                return Err(Error::invalid("An aggregate can use the columns of only one variable").at(part.span));
            }
            scope.define(part, value);
        }
        let mut calls = Calls::after(self.readings.len());
        let value = calls.bind(call, Place::Group { has_keys: false }, &scope)?;
        for call in calls.over(&mut self.stored).0 {
            self.readings.push(Reading { variable: only.flatten(), kind: ReadingKind::Aggregate(call) });
        }
        Ok(value)
    }
}
