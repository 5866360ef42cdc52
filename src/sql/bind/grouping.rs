//! GROUP BY, with its grouping sets and its older syntax for windows.

use super::Scope;
use super::aggregates::{Calls, Place};
use super::scope::Grouped;
use super::select::state_ttl;
use super::sets::converted;
use super::windows::{GroupWindow, window_columns};
use crate::data::{TypeKind, Value};
use crate::error::{Error, Result};
use crate::expr::Expr;
use crate::operators::WindowProperty;
use crate::sql::index::Index;
use crate::sql::plan::*;
use crate::sql::syntax::ast::{AggregateCall, GroupBy, Scalar, ScalarKind, Select, SelectItem, group_window_part};
use crate::sql::syntax::unsupported;
use crate::whole_module::whole_module_only;
use std::rc::Rc;

/// A grouping set's id has a bit for each key.
const MAX_KEYS_OF_SETS: usize = 63;

/// The different keys of a GROUP BY.
struct Keys {
    values: Vec<Expr>,
    /// The id of each grouping set, if there are several: from the highest bit down, 1 for a key that it lacks.
    set_ids: Vec<i64>,
    constants: Vec<Expr>,
    /// With the number of keys before it.
    window: Option<(GroupWindow, usize)>,
}

pub fn distinct(input: Plan) -> Result<Plan> {
    let aggregate = Aggregate { keys: (0..input.columns.len()).collect(), ..Aggregate::default() };
    Node::plan(Operation::Aggregate(aggregate), vec![input.clone()], input.columns.clone())
}

/// A plain aggregate that the planner needs.
pub fn aggregated(input: &Plan, keys: &[Expr], calls: Calls) -> Result<Plan> {
    let mut projection = Projection::empty(input);
    let keys: Vec<usize> = keys.iter().map(|key| projection.push(key)).collect();
    let (calls, results) = calls.over(&mut projection);
    let columns = [&projection.columns[..keys.len()], &results].concat();
    let aggregate = Aggregate { keys, calls, ..Aggregate::default() };
    Node::plan(Operation::Aggregate(aggregate), vec![with_a_column(projection)?], columns.into())
}

fn with_a_column(mut projection: Projection) -> Result<Plan> {
    if projection.values.is_empty() {
        projection.push(&Expr::number("0")?);
    }
    projection.into_plan()
}

/// Afterwards the scope stands for the aggregate's rows.
pub fn group(input: Plan, select: &Select, parts: &[&Scalar], scope: &mut Scope) -> Result<Plan> {
    let keys = Keys::bind(select, scope)?;
    let mut calls = Calls::after(keys.values.len() + usize::from(!keys.set_ids.is_empty()));
    let (mut values, mut bounds) = (Vec::new(), Vec::new());
    for &part in parts {
        let ScalarKind::Aggregate(call) = &*part.kind else {
            bounds.push(part);
            continue;
        };
        let value = match call.name.as_str() {
            "GROUPING" | "GROUPING_ID" | "GROUP_ID" => keys.grouping(&call.arguments, scope),
            "MIN" | "MAX" | "AVG"
                if keys.set_ids.is_empty() && call.filter.is_none() && keys.holds(&call.arguments, scope) =>
            {
                keys.aggregate_of_key(call, scope)
            }
            _ => calls.bind(call, Place::Group { has_keys: keys.never_leaves_a_group_empty() }, scope),
        };
        values.push((part, value.map_err(|error| error.at(part.span))?));
    }

    let (mut projection, mut aggregate) = (Projection::empty(&input), Aggregate::default());
    for place in 0..=keys.values.len() {
        if let Some((window, _)) = keys.window.as_ref().filter(|(_, keys_before)| *keys_before == place) {
            aggregate.window = Some(Windowing { column: projection.push(&window.time), ..window.windowing });
            // An aggregate of the time gets a column of its own.
            projection.values[place] = Expr::null();
        }
        aggregate.keys.extend(keys.values.get(place).map(|key| projection.push(key)));
    }
    let results;
    (aggregate.calls, results) = calls.over(&mut projection);
    if let Some((window, place)) = &keys.window {
        (projection.values[*place], aggregate.is_group_window) = (window.time.clone(), true);
    }
    if let Some(tables) = select.from.as_ref().filter(|tables| tables.joins.is_empty()) {
        aggregate.ttl_ms = state_ttl(&tables.first, &select.state_ttls)?;
    }
    // Calcite adds no placeholder if there is only one column anyway.
    let mut rows =
        if projection.values.is_empty() && input.columns.len() == 1 { input } else { with_a_column(projection)? };
    if !keys.set_ids.is_empty() {
        scope.context.budget.spend(4 * keys.set_ids.len() * rows.columns.len())?;
        rows = expanded(rows, &keys, &mut aggregate)?;
    }

    let mut columns = [&picked(&rows.columns, &aggregate.keys)[..], &results].concat();
    for part in bounds {
        let window = keys.window.as_ref().map(|(window, _)| window);
        let Some((window, place)) = window.and_then(|window| Some((window, window.property_in(part, scope)?))) else {
            return scope.bind(part).and(Err(Error::invalid("This window is not the one in GROUP BY").at(part.span)));
        };
        if aggregate.properties.is_empty() {
            aggregate.properties = vec![WindowProperty::Start, WindowProperty::End, WindowProperty::Time];
            columns.extend(window_columns(&rows.columns[aggregate.window.unwrap_or(window.windowing).column]));
        }
        let column = columns.len() - aggregate.properties.len() + place;
        values.push((part, columns[column].reference(column)));
    }
    for item in &select.items {
        if let SelectItem::Value(selected, Some(alias)) = item
            && let Some((_, value)) = values.iter().find(|(part, _)| Rc::ptr_eq(&part.kind, &selected.kind))
            && let Some(column) = value.as_column()
        {
            columns[column].name = alias.text.as_str().into();
        }
    }
    let mut after: Vec<(Expr, Expr)> = keys.values.into_iter().zip(references(&columns)).collect();
    after.extend(keys.constants.into_iter().map(|constant| (constant.clone(), constant)));
    let plan = Node::plan(Operation::Aggregate(aggregate), vec![rows], columns.into())?;
    scope.grouped = Some(Grouped::new(after, plan.columns.clone()));
    values.into_iter().for_each(|(part, value)| scope.define(part, value));
    Ok(plan)
}

/// Repeats each row for each grouping set, with NULL for the keys that the set lacks, and the set's id as one more key.
fn expanded(rows: Plan, keys: &Keys, aggregate: &mut Aggregate) -> Result<Plan> {
    whole_module_only();
    let (mut columns, mut values) = (rows.columns.to_vec(), references(&rows.columns));
    let (id_column, key_columns) = (columns.len(), aggregate.keys.clone());
    columns.push(Column::new("$e", TypeKind::BigInt.not_null()));
    values.push(bigint(0));
    for (key, &column) in key_columns.iter().enumerate() {
        if keys.set_ids.iter().any(|&id| keys.lacks(id, key)) {
            if aggregate.has_argument(column) {
                *aggregate = aggregate.renumbered(&|other| if other == column { columns.len() } else { other });
                values.push(values[column].clone());
                columns.push(columns[column].clone());
            }
            (columns[column].data_type.nullable, columns[column].time) = (true, None);
        }
    }
    let mut lists = Vec::new();
    for &id in &keys.set_ids {
        let mut list = values.clone();
        list[id_column] = bigint(id);
        for (_, &column) in key_columns.iter().enumerate().filter(|(key, _)| keys.lacks(id, *key)) {
            list[column] = Expr::literal(Value::Null, columns[column].data_type.clone());
        }
        lists.push(list);
    }
    aggregate.keys = [&key_columns[..], &[id_column]].concat();
    Node::plan(Operation::Expand(lists), vec![rows], columns.into())
}

impl Keys {
    fn bind(select: &Select, scope: &Scope) -> Result<Self> {
        let mut keys = Self { values: Vec::new(), set_ids: Vec::new(), constants: Vec::new(), window: None };
        let Some(GroupBy { keys: written, sets }) = &select.group_by else { return Ok(keys) };
        let (mut places, mut known) = (Vec::new(), Index::default());
        for (index, key) in written.iter().enumerate() {
            if let Some((name, arguments)) =
                key.as_call().filter(|(name, _)| group_window_part(name) == Some((name, "")))
            {
                let window = GroupWindow::bind(name, arguments, scope).map_err(|error| error.at(key.span))?;
                if keys.window.replace((window, keys.values.len())).is_some() || sets.len() > 1 {
                    return Err(Error::invalid("GROUP BY takes one window, and then no grouping sets").at(key.span));
                }
                places.push(None);
                continue;
            }
            let value = scope.bind_output(key, "").map_err(|error| with_alias_hint(error, key, select))?.0;
            let has_company = !keys.values.is_empty() || keys.window.is_some() || index + 1 < written.len();
            if sets.len() == 1 && has_company && value.as_literal().is_some() {
                keys.constants.push(value);
                continue;
            }
            places.push(known.position(&keys.values, &value).or_else(|| {
                keys.values.push(value);
                Some(keys.values.len() - 1)
            }));
        }
        if sets.len() > 1 {
            keys.number_sets(sets, &places)
                .map_err(|error| written.first().map_or(error.clone(), |key| error.at(key.span)))?;
        }
        Ok(keys)
    }

    fn number_sets(&mut self, sets: &[Vec<usize>], places: &[Option<usize>]) -> Result<()> {
        if self.values.len() > MAX_KEYS_OF_SETS {
            return Err(Error::invalid(format!("Grouping sets can have at most {MAX_KEYS_OF_SETS} keys")));
        }
        for set in sets {
            let lacks = |key| !set.iter().any(|&written| places[written] == Some(key));
            let id = (0..self.values.len()).fold(0, |id, key| id << 1 | i64::from(lacks(key)));
            if self.set_ids.contains(&id) {
                return Err(unsupported("The same grouping set twice", Default::default()));
            }
            self.set_ids.insert(self.set_ids.partition_point(|&known| known < id), id);
        }
        Ok(())
    }

    fn holds(&self, arguments: &[Scalar], scope: &Scope) -> bool {
        let is_time = |value: &Expr| matches!(value.data_type.kind, TypeKind::Timestamp(_) | TypeKind::TimestampLtz(_));
        matches!(arguments, [only] if scope.bind(only).is_ok_and(|value| self.values.contains(&value) && !is_time(&value)))
    }

    /// All rows of a group have the same key, which is then also its least, greatest and mean value.
    fn aggregate_of_key(&self, call: &AggregateCall, scope: &Scope) -> Result<Expr> {
        let result = Calls::after(0).bind(call, Place::Group { has_keys: true }, scope)?.data_type;
        let key = scope.bind(&call.arguments[0])?;
        converted(Expr::column(self.values.iter().take_while(|known| **known != key).count(), key.data_type), &result)
    }

    fn lacks(&self, set_id: i64, key: usize) -> bool {
        set_id >> (self.values.len() - 1 - key) & 1 == 1
    }

    fn never_leaves_a_group_empty(&self) -> bool {
        let is_empty = |&id: &i64| (0..self.values.len()).all(|key| self.lacks(id, key));
        self.window.is_some() || !self.values.is_empty() && !self.set_ids.iter().any(is_empty)
    }

    /// GROUPING has a bit for each argument, which is 1 in the rows of the sets that lack it.
    fn grouping(&self, arguments: &[Scalar], scope: &Scope) -> Result<Expr> {
        let mut keys = Vec::new();
        for argument in arguments {
            let value = scope.bind(argument)?;
            let key = self.values.iter().position(|key| *key == value);
            keys.push(key.ok_or_else(|| Error::invalid("GROUPING takes keys of GROUP BY").at(argument.span))?);
        }
        scope.context.budget.spend(self.set_ids.len() * (4 + keys.len()))?;
        let (set, mut branches) = (Expr::column(self.values.len(), TypeKind::BigInt.not_null()), Vec::new());
        for &id in &self.set_ids {
            branches.push(Expr::call("=", vec![set.clone(), bigint(id)])?);
            branches.push(bigint(keys.iter().fold(0, |bits, &key| bits << 1 | i64::from(self.lacks(id, key)))));
        }
        branches.push(bigint(0));
        if self.set_ids.is_empty() { Ok(bigint(0)) } else { Expr::call("CASE", branches) }
    }
}

fn with_alias_hint(error: Error, key: &Scalar, select: &Select) -> Error {
    let ScalarKind::Column(path) = &*key.kind else { return error };
    let is_its_alias =
        |item: &SelectItem| matches!(item, SelectItem::Value(_, Some(alias)) if alias.text == path.last().text);
    if select.items.iter().any(is_its_alias) {
        return error.with_hint("GROUP BY cannot use a name from the select list. Repeat the expression.");
    }
    error
}
