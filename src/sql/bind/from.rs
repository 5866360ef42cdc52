//! The FROM clause: tables, views and subqueries, and how they are joined.

use super::correlation::{decorrelated, joined_filters, without_reordering};
use super::lateral::top_of_each_key;
use super::query::{generated_name, renamed_columns};
use super::select::state_ttl;
use super::{Binder, Scope};
use crate::connectors::TableOption;
use crate::data::TypeKind;
use crate::error::{Error, Result};
use crate::expr::Expr;
use crate::operators::JoinKind;
use crate::sql::plan::{self, *};
use crate::sql::syntax::ast::{Join, JoinCondition, Name, Path, Relation, Scalar, ScalarKind, TableReference, Tables};

impl<'a> Binder<'a> {
    /// Fills an empty scope. `ttls` are those of a `STATE_TTL` hint.
    pub(super) fn tables(&mut self, tables: &Tables, ttls: &[TableOption], scope: &mut Scope<'a>) -> Result<Plan> {
        let first = &tables.first;
        if let Some(time) = &first.as_of {
            return Err(Error::invalid("FOR SYSTEM_TIME AS OF belongs on the right side of a join").at(time.span));
        }
        let mut plan = self.table(first, scope).map_err(|error| error.at(first.span))?;
        let mut left_ttl_ms = state_ttl(first, ttls)?;
        for join in &tables.joins {
            let ttls_ms = [left_ttl_ms.take(), state_ttl(&join.right, ttls)?];
            plan = self.joined(plan, join, ttls_ms, scope).map_err(|error| error.at(join.right.span))?;
        }
        Ok(plan)
    }

    pub(super) fn table(&mut self, table: &TableReference, scope: &mut Scope<'a>) -> Result<Plan> {
        let (plan, names) = match &table.relation {
            Relation::Named { path, hints } => self.named_table(path, hints)?,
            Relation::Query(query) => (self.query(query)?, Vec::new()),
            Relation::Window(call) => (self.window_function(call)?, Vec::new()),
            Relation::Match(clause) => (self.match_recognize(clause)?, Vec::new()),
            Relation::Joined(tables) => return self.tables(tables, &[], scope),
            Relation::Unnest { collection, with_ordinality } => {
                let unnest = unnest(collection, *with_ordinality, false, table, scope)?;
                let nothing = Node::values(vec![Vec::new()], [].into())?;
                return Node::plan(Operation::Unnest(unnest), vec![nothing], scope.columns.as_slice().into());
            }
        };
        add_to_scope(table, names, &plan.columns, scope)?;
        Ok(plan)
    }

    fn joined(&mut self, left: Plan, join: &Join, ttls_ms: [Option<i64>; 2], scope: &mut Scope<'a>) -> Result<Plan> {
        let is_one_sided = matches!(join.kind, JoinKind::Inner | JoinKind::Left);
        if let Relation::Unnest { collection, with_ordinality } = &join.right.relation
            && column_range(&scope.bind(collection)?).is_some()
        {
            return joined_to_unnest(left, join, collection, *with_ordinality, scope);
        }
        if !is_one_sided && (join.right.is_lateral || join.right.as_of.is_some()) {
            return Err(Error::invalid("A lateral, temporal or lookup join must be INNER or LEFT").at(join.span));
        }
        let (width, mut right_scope) = (left.columns.len(), Scope::new(self.context));
        let (mut right, mut filters) = (self.right_table(&join.right, scope, &mut right_scope)?, Vec::new());
        if join.right.is_lateral {
            if matches!(join.condition, JoinCondition::Cross)
                && let Some(top) = top_of_each_key(&left, &right)?
            {
                return scope.join(&right_scope).map(|()| top);
            }
            let correlated = decorrelated(&right, true)?;
            (right, filters) = (correlated.plan, joined_filters(&correlated.filters, width)?);
        }
        let strategy = strategy(&join.right, scope, &right)?;
        let shared = shared_columns(&join.condition, scope, &right_scope)?;
        scope.join(&right_scope)?;
        if let JoinCondition::On(condition) = &join.condition {
            filters.extend(scope.bind_condition(condition)?);
        }
        for (_, sides) in &shared {
            filters.push(Expr::call("=", sides.to_vec())?);
        }
        let operation = plan::Join { kind: join.kind, filters, strategy, ttls_ms };
        for (side, columns) in [0..width, width..scope.columns.len()].into_iter().enumerate() {
            if operation.pads(side) {
                scope.make_nullable(columns)?;
            }
        }
        merge_columns(&shared, join.kind, scope)?;
        let columns = [&scope.columns, &right.columns[right_scope.columns.len()..]].concat();
        let plan = Node::plan(Operation::Join(operation), vec![left, right], columns.into())?;
        if plan.columns.len() == scope.columns.len() {
            return Ok(plan);
        }
        Node::project(without_reordering(plan)?, references(&scope.columns), scope.columns.as_slice().into())
    }

    fn right_table(&mut self, table: &TableReference, left: &Scope<'a>, scope: &mut Scope<'a>) -> Result<Plan> {
        if table.is_lateral {
            self.inside(left, &mut |binder| binder.table(table, scope))
        } else {
            self.table(table, scope)
        }
    }
}

fn add_to_scope(table: &TableReference, own_names: Vec<String>, columns: &[Column], scope: &mut Scope) -> Result<()> {
    match &table.alias {
        Some(alias) => scope.add_table(vec![alias.name.text.clone()], &renamed_columns(columns, &alias.columns)?),
        None => scope.add_table(own_names, columns),
    }
}

fn strategy(table: &TableReference, left: &Scope, right: &Plan) -> Result<JoinStrategy> {
    let Some(as_of) = &table.as_of else { return Ok(JoinStrategy::Regular) };
    let time = left.bind(as_of)?;
    match (time.as_column(), left.time_of(&time)) {
        (Some(_), Some(TimeAttribute::Proctime)) => Ok(JoinStrategy::Lookup),
        (Some(left_time), Some(_)) => {
            let version = right.columns.iter().position(|column| column.time == Some(TimeAttribute::Rowtime));
            let version = version.filter(|&column| right.columns[column].data_type.kind == time.data_type.kind);
            let times = version.map(|version| JoinStrategy::Temporal([left_time, version]));
            times.ok_or_else(|| {
                let name = match &table.relation {
                    Relation::Named { path, .. } => format!("`{}`", path.last().text),
                    _ => "this table".into(),
                };
                let hint = "For a lookup join, add `proc_time AS PROCTIME()` to the left table and join AS OF that \
                            column.";
                Error::invalid(format!("A temporal join needs a WATERMARK on a {} of {name} too", time.data_type.kind))
                    .with_hint(hint)
            })
        }
        _ => Err(Error::invalid("FOR SYSTEM_TIME AS OF takes a time attribute of the left table")
            .with_hint("Use a column with a WATERMARK, or one declared as `proc_time AS PROCTIME()`.")
            .at(as_of.span)),
    }
}

/// The names of USING or NATURAL, each with its value on both sides.
fn shared_columns(condition: &JoinCondition, left: &Scope, right: &Scope) -> Result<Vec<(String, [Expr; 2])>> {
    let mut names = Vec::new();
    match condition {
        JoinCondition::Using(listed) => names.clone_from(listed),
        JoinCondition::Natural => {
            for (_, column) in left.expand_star(None)? {
                if right.columns.iter().any(|other| other.name == column.name) {
                    names.push(Name { text: column.name.to_string(), span: Default::default() });
                }
            }
        }
        _ => {}
    }
    let mut shared = Vec::new();
    for name in names {
        let column = Scalar::new(ScalarKind::Column(Path(vec![name.clone()])), name.span)?;
        let on_right = renumbered(&[right.bind(&column)?], &|index| index + left.columns.len())?.remove(0);
        shared.push((name.text, [left.bind(&column)?, on_right]));
    }
    Ok(shared)
}

fn merge_columns(shared: &[(String, [Expr; 2])], kind: JoinKind, scope: &mut Scope) -> Result<()> {
    for (place, (name, sides)) in shared.iter().enumerate() {
        let mut values = map_exprs(sides, &|side| side.substitute(&|index| scope.columns[index].reference(index)))?;
        let value = match kind {
            JoinKind::Full => Expr::call("COALESCE", values)?,
            _ => values.remove(usize::from(kind == JoinKind::Right)),
        };
        scope.merge(name, value, [&sides[0], &sides[1]], place);
    }
    Ok(())
}

fn joined_to_unnest(left: Plan, join: &Join, items: &Scalar, with_ordinality: bool, scope: &mut Scope) -> Result<Plan> {
    let is_shared = matches!(join.condition, JoinCondition::Using(_) | JoinCondition::Natural);
    if is_shared || matches!(join.kind, JoinKind::Right | JoinKind::Full) {
        return Err(
            Error::invalid("UNNEST can be joined only with a CROSS JOIN, or an INNER or LEFT JOIN … ON").at(join.span)
        );
    }
    let mut unnest = unnest(items, with_ordinality, join.kind == JoinKind::Left, &join.right, scope)?;
    if let JoinCondition::On(condition) = &join.condition {
        let (filters, width) = (scope.bind_condition(condition)?, left.columns.len());
        if filters.iter().filter_map(column_range).any(|(first, _)| first < width) {
            let error = Error::invalid("The ON condition of an UNNEST can use only the UNNEST's own columns");
            return Err(error.with_hint("Join ON TRUE, and move the condition to WHERE.").at(condition.span));
        }
        unnest.filters = renumbered(&filters, &|column| column - width)?;
    }
    Node::plan(Operation::Unnest(unnest), vec![left], scope.columns.as_slice().into())
}

/// Adds the items' columns to the scope.
fn unnest(
    collection: &Scalar,
    with_ordinality: bool,
    is_outer: bool,
    table: &TableReference,
    scope: &mut Scope,
) -> Result<Unnest> {
    let collection = scope.bind(collection)?;
    let mut columns = match &collection.data_type.kind {
        TypeKind::Map(key, value) => vec![Column::new("KEY", (**key).clone()), Column::new("VALUE", (**value).clone())],
        TypeKind::Array(item) => match &item.kind {
            TypeKind::Row(fields) => columns_of(fields).to_vec(),
            _ => {
                let name = table.alias.as_ref().map_or_else(|| generated_name(0), |alias| alias.name.text.clone());
                vec![Column::new(&name, (**item).clone())]
            }
        },
        other => return Err(Error::invalid(format!("UNNEST takes an ARRAY or a MAP, but this is {other}"))),
    };
    if with_ordinality {
        columns.push(Column::new("ORDINALITY", TypeKind::Int.not_null()));
    }
    columns.iter_mut().for_each(|column| column.data_type.nullable |= is_outer);
    add_to_scope(table, Vec::new(), &columns, scope)?;
    Ok(Unnest { collection, with_ordinality, is_outer, filters: Vec::new() })
}
