//! One SELECT, clause by clause: FROM, WHERE, GROUP BY, HAVING, OVER, the select list, QUALIFY and DISTINCT.

use super::grouping::{distinct, group};
use super::over::Analytics;
use super::query::{Sortable, generated_name};
use super::{Binder, Scope};
use crate::config::parse_duration;
use crate::connectors::TableOption;
use crate::error::{Error, Result};
use crate::expr::Expr;
use crate::operators::SortField;
use crate::sql::index::Index;
use crate::sql::limits::{Budget, check_column_count};
use crate::sql::plan::{Calc, Column, Node, Plan};
use crate::sql::syntax::ast::*;

/// The parts of some expressions whose values take an operator of their own.
#[derive(Default)]
pub struct Parts<'q> {
    /// With the bounds of a GROUP BY window.
    pub aggregates: Vec<&'q Scalar>,
    pub analytics: Vec<&'q Scalar>,
    pub subqueries: Vec<&'q Scalar>,
}

impl<'q> Parts<'q> {
    pub fn find_in(&mut self, scalar: &'q Scalar, budget: &Budget) -> Result<()> {
        walk(scalar, budget, &mut |part| {
            match &*part.kind {
                ScalarKind::Aggregate(call) if call.over.is_some() => self.analytics.push(part),
                ScalarKind::Subquery(_) => self.subqueries.push(part),
                ScalarKind::Call(name, _) if group_window_part(name).is_none() => {}
                ScalarKind::Aggregate(_) | ScalarKind::Call(..) => {
                    self.aggregates.push(part);
                    return false;
                }
                _ => {}
            }
            part.needs_operator
        })
    }
}

/// Visits an expression, and its parts where `visit` returns true.
pub fn walk<'q>(scalar: &'q Scalar, budget: &Budget, visit: &mut dyn FnMut(&'q Scalar) -> bool) -> Result<()> {
    let mut waiting = vec![scalar];
    while let Some(next) = waiting.pop() {
        budget.spend(1)?;
        if visit(next) {
            let first_part = waiting.len();
            next.kind.each_part(&mut |part| waiting.push(part));
            waiting[first_part..].reverse();
        }
    }
    Ok(())
}

impl Binder<'_> {
    pub(super) fn select(&mut self, select: &Select, order_by: &[SortKey]) -> Result<Sortable> {
        let mut scope = Box::new(Scope::new(self.context));
        scope.outer = self.outer.clone();
        let mut plan = match &select.from {
            Some(tables) => self.tables(tables, &select.state_ttls, &mut scope)?,
            None => super::values::one_row()?,
        };
        let mut filters = Vec::new();
        if let Some(filter) = &select.filter {
            (plan, filters) = self.filtered(plan, filter, true, &mut scope)?;
        }
        let parts = parts_of(select, order_by, self.context.budget)?;
        if select.group_by.is_some() || select.having.is_some() || !parts.aggregates.is_empty() {
            plan = group(with_filters(plan, &mut filters)?, select, &parts.aggregates, &mut scope)?;
        }
        if let Some(having) = &select.having {
            (plan, filters) = self.filtered(plan, having, false, &mut scope)?;
        }
        if !parts.subqueries.is_empty() {
            plan = self.with_subqueries(with_filters(plan, &mut filters)?, &parts.subqueries, &mut scope)?;
        }
        select_list(plan, filters, select, order_by, &parts, &mut scope)
    }
}

fn parts_of<'q>(select: &'q Select, order_by: &'q [SortKey], budget: &Budget) -> Result<Parts<'q>> {
    let (mut parts, mut scalars) = (Parts::default(), Vec::new());
    for item in &select.items {
        if let SelectItem::Value(value, _) = item {
            scalars.push(value);
        }
    }
    scalars.extend(&select.qualify);
    select.windows.iter().for_each(|(_, window)| window.each_part(&mut |part| scalars.push(part)));
    scalars.iter().try_for_each(|scalar| parts.find_in(scalar, budget))?;
    // HAVING joins its subqueries itself.
    let subqueries = parts.subqueries.len();
    select.having.iter().try_for_each(|having| parts.find_in(having, budget))?;
    parts.subqueries.truncate(subqueries);
    order_by.iter().try_for_each(|key| parts.find_in(&key.value, budget))?;
    Ok(parts)
}

fn with_filters(plan: Plan, filters: &mut Vec<Expr>) -> Result<Plan> {
    if filters.is_empty() { Ok(plan) } else { Node::filter(plan, std::mem::take(filters)) }
}

fn select_list(
    mut input: Plan,
    mut filters: Vec<Expr>,
    select: &Select,
    order_by: &[SortKey],
    parts: &Parts,
    scope: &mut Scope,
) -> Result<Sortable> {
    let analytics = Analytics::bind(&parts.analytics, select, input.columns.len(), scope)?;
    let (mut values, mut columns) = outputs(select, scope)?;
    let (width, mut order, mut known) = (values.len(), Vec::new(), Index::default());
    for key in order_by {
        let column = match sorted_output(&key.value, &columns[..width])? {
            Some(column) => column,
            None => {
                define_aliases(&key.value, &values, &columns[..width], scope)?;
                let (value, column) = scope.bind_output(&key.value, &generated_name(values.len()))?;
                known.position(&values, &value).unwrap_or_else(|| {
                    values.push(value);
                    columns.push(column);
                    values.len() - 1
                })
            }
        };
        if select.is_distinct && column >= width {
            return Err(Error::invalid("SELECT DISTINCT can be sorted only by what it selects").at(key.value.span));
        }
        order.push(sort_field(column, key));
    }
    let mut calc = Calc { values, filters: Vec::new() };
    if let Some(qualify) = &select.qualify {
        if analytics.is_none() {
            return Err(Error::invalid("QUALIFY needs a function with OVER").at(qualify.span));
        }
        define_aliases(qualify, &calc.values, &columns[..width], scope)?;
        calc.filters = scope.bind_condition(qualify)?;
    }
    match analytics {
        Some(analytics) => input = analytics.plan(with_filters(input, &mut filters)?, &mut calc)?,
        None => calc.filters = filters,
    }
    let plan = Node::calc(input, calc, columns.into())?;
    Ok(Sortable { plan: if select.is_distinct { distinct(plan)? } else { plan }, width, order })
}

fn outputs(select: &Select, scope: &Scope) -> Result<(Vec<Expr>, Vec<Column>)> {
    let mut outputs = Vec::new();
    for item in &select.items {
        match item {
            SelectItem::Star(path, span) => {
                outputs.extend(scope.expand_star(path.as_ref()).map_err(|error| error.at(*span))?);
            }
            SelectItem::Value(value, alias) => {
                let name = alias.as_ref().or_else(|| own_name(value));
                let name = name.map_or_else(|| generated_name(outputs.len()), |name| name.text.clone());
                outputs.push(scope.bind_output(value, &name)?);
            }
        }
        check_column_count(outputs.len())?;
    }
    Ok(outputs.into_iter().unzip())
}

fn own_name(value: &Scalar) -> Option<&Name> {
    if let ScalarKind::Column(path) = &*value.kind { Some(path.last()) } else { None }
}

/// The selected column that a lone name stands for.
fn output_named(scalar: &Scalar, columns: &[Column]) -> Option<usize> {
    let ScalarKind::Column(Path(names)) = &*scalar.kind else { return None };
    columns.iter().position(|column| names.len() == 1 && *column.name == names[0].text)
}

/// ORDER BY and QUALIFY may use the names of the select list.
fn define_aliases(scalar: &Scalar, values: &[Expr], columns: &[Column], scope: &mut Scope) -> Result<()> {
    walk(scalar, scope.context.budget, &mut |part| {
        if let Some(column) = output_named(part, columns) {
            scope.define(part, values[column].clone());
        }
        !matches!(*part.kind, ScalarKind::Aggregate(_))
    })
}

/// The selected column that a key of ORDER BY names or counts to.
pub fn sorted_output(key: &Scalar, columns: &[Column]) -> Result<Option<usize>> {
    let ScalarKind::Constant(constant) = &*key.kind else { return Ok(output_named(key, columns)) };
    match constant.as_long() {
        Some(number) if number < 1 || number > columns.len() as i64 => {
            Err(Error::invalid(format!("The query has no column {number} to sort by")).at(key.span))
        }
        number => Ok(number.map(|number| number as usize - 1)),
    }
}

pub fn sort_field(column: usize, key: &SortKey) -> SortField {
    SortField { column, is_descending: key.is_descending, nulls_first: key.nulls_first }
}

/// What a `STATE_TTL` hint says of a table.
pub fn state_ttl(table: &TableReference, hints: &[TableOption]) -> Result<Option<i64>> {
    let name = match (&table.alias, &table.relation) {
        (Some(alias), _) => &alias.name,
        (None, Relation::Named { path, .. }) => path.last(),
        _ => return Ok(None),
    };
    let Some(hint) = hints.iter().find(|hint| hint.key == name.text) else { return Ok(None) };
    let ttl = parse_duration(&hint.value)
        .ok_or_else(|| Error::invalid("A TTL is a duration, such as '1 d'").at(hint.value_span))?;
    Ok(Some(ttl.as_millis().min(i64::MAX as u128) as i64))
}
