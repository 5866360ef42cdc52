//! The columns that an expression can name, and the typing of expressions over them.

use super::correlation::OUTER;
use super::{Context, unknown_column};
use crate::data::TypeKind;
use crate::error::{Error, Result};
use crate::expr::{Callable, Expr, is_niladic};
use crate::sql::index::{Hashed, Index, hash_of_address};
use crate::sql::limits::check_type;
use crate::sql::plan::{Column, TimeAttribute, column_range, renumbered};
use crate::sql::syntax::ast::{Name, Path, Scalar, ScalarKind, group_window_part};
use crate::sql::syntax::unsupported;
use std::ops::Range;
use std::rc::Rc;

#[derive(Clone)]
pub struct Scope<'a> {
    pub context: &'a Context<'a>,
    pub columns: Vec<Column>,
    /// Of the columns' names.
    column_index: Index,
    /// The columns that are ROWs.
    rows: Vec<usize>,
    tables: Vec<TableInScope>,
    /// The columns that USING has made one, and those that they stand for.
    merged: Vec<(Expr, Column)>,
    merged_away: Vec<usize>,
    /// Once it is set, expressions are over the aggregate's rows, and no longer over `columns`.
    pub(super) grouped: Option<Grouped>,
    /// The parts of the query whose values other operators compute, such as aggregates and subqueries.
    computed: Vec<(Rc<ScalarKind>, Expr)>,
    computed_index: Index,
    pub(super) outer: Option<Rc<Scope<'a>>>,
    /// Only a WHERE clause may use the columns of `outer`.
    pub(super) may_correlate: bool,
}

#[derive(Clone)]
pub struct Grouped {
    /// Each key, and its value after the aggregate.
    keys: Vec<(Expr, Expr)>,
    index: Index,
    has_computed_key: bool,
    columns: Rc<[Column]>,
}

#[derive(Clone)]
struct TableInScope {
    /// Its alias, or its catalog, database and name. Any ending of them qualifies a column.
    names: Vec<String>,
    columns: Range<usize>,
}

impl<'a> Scope<'a> {
    pub fn new(context: &'a Context<'a>) -> Self {
        Self {
            context,
            columns: Vec::new(),
            column_index: Index::default(),
            rows: Vec::new(),
            tables: Vec::new(),
            merged: Vec::new(),
            merged_away: Vec::new(),
            grouped: None,
            computed: Vec::new(),
            computed_index: Index::default(),
            outer: None,
            may_correlate: false,
        }
    }

    pub fn add_table(&mut self, names: Vec<String>, columns: &[Column]) -> Result<()> {
        if let Some(name) = names.last().filter(|_| self.tables.iter().any(|table| table.names.last() == names.last()))
        {
            return Err(Error::invalid(format!("FROM names `{name}` twice")).with_hint("Give one another alias."));
        }
        let start = self.columns.len();
        for column in columns {
            self.column_index.push((&*column.name).hashed());
            self.rows.extend(matches!(column.data_type.kind, TypeKind::Row(_)).then_some(self.columns.len()));
            self.columns.push(column.clone());
        }
        self.tables.push(TableInScope { names, columns: start..self.columns.len() });
        self.context.budget.spend(columns.len())
    }

    /// Takes in the tables on the right of a join.
    pub(super) fn join(&mut self, right: &Self) -> Result<()> {
        let width = self.columns.len();
        for table in &right.tables {
            self.add_table(table.names.clone(), &right.columns[table.columns.clone()])?;
        }
        for (value, column) in &right.merged {
            let value = renumbered(std::slice::from_ref(value), &|column| column + width)?.remove(0);
            self.merged.push((value, column.clone()));
        }
        self.merged_away.extend(right.merged_away.iter().map(|column| column + width));
        Ok(())
    }

    /// For the side of an outer join that may be missing.
    pub(super) fn make_nullable(&mut self, columns: Range<usize>) -> Result<()> {
        self.columns[columns].iter_mut().for_each(|column| column.data_type.nullable = true);
        for (value, column) in &mut self.merged {
            *value = value.substitute(&|index| self.columns[index].reference(index))?;
            value.data_type.nullable |= value.as_call().is_some();
            column.data_type = value.data_type.clone();
        }
        Ok(())
    }

    /// From now on the name stands for `value`, which is made of `parts`, and comes at `place` in a `*`.
    pub(super) fn merge(&mut self, name: &str, value: Expr, parts: [&Expr; 2], place: usize) {
        self.merged_away.extend(parts.iter().filter_map(|part| part.as_column()));
        self.merged.retain(|(_, column)| *column.name != *name);
        let time = value.as_column().and_then(|column| self.columns[column].time);
        let column = Column { time, ..Column::new(name, value.data_type.clone()) };
        self.merged.insert(place.min(self.merged.len()), (value, column));
    }

    pub(super) fn define(&mut self, scalar: &Scalar, value: Expr) {
        self.computed_index.push(hash_of_address(&*scalar.kind));
        self.computed.push((scalar.kind.clone(), value));
    }

    pub fn bind(&self, scalar: &Scalar) -> Result<Expr> {
        self.bind_over(scalar, self.grouped.as_ref())
    }

    fn bind_over(&self, scalar: &Scalar, grouped: Option<&Grouped>) -> Result<Expr> {
        let bind = |part| self.bind_over(part, grouped);
        let bound = self.already_computed(scalar, grouped).and_then(|computed| match (computed, &*scalar.kind) {
            (Some(value), _) => Ok(value),
            (_, ScalarKind::Constant(constant)) => Ok(constant.clone()),
            (_, ScalarKind::Column(path)) => self.grouped_value(self.column(path)?, &path.last().text, grouped),
            (_, ScalarKind::Call(name, arguments)) => {
                let mut bound = Vec::with_capacity(arguments.len());
                for argument in arguments {
                    bound.push(bind(argument)?);
                }
                self.call(name, bound)
            }
            (_, ScalarKind::Cast { value, to, or_null: true }) => bind(value)?.try_cast(to),
            (_, ScalarKind::Cast { value, to, or_null: false }) => bind(value)?.cast(to),
            (_, ScalarKind::Field(row, name)) => field(bind(row)?, std::slice::from_ref(name)),
            (_, ScalarKind::Aggregate(call)) => Err(misplaced(&call.name, call.over.is_some())),
            (_, ScalarKind::Subquery(_)) => Err(unsupported("A subquery in this place", scalar.span)),
        });
        bound.map_err(|error| error.at(scalar.span))
    }

    fn already_computed(&self, scalar: &Scalar, grouped: Option<&Grouped>) -> Result<Option<Expr>> {
        self.context.budget.spend(1)?;
        let is_it = |place: usize| Rc::ptr_eq(&self.computed[place].0, &scalar.kind);
        if let Some(place) = self.computed_index.find(hash_of_address(&*scalar.kind), &is_it) {
            return Ok(Some(self.computed[place].1.clone()));
        }
        let Some(grouped) = grouped.filter(|grouped| grouped.has_computed_key) else { return Ok(None) };
        let ungrouped = if scalar.needs_operator { None } else { self.bind_over(scalar, None).ok() };
        Ok(ungrouped.and_then(|value| grouped.key(&value)))
    }

    /// A column as it is after GROUP BY.
    fn grouped_value(&self, value: Expr, name: &str, grouped: Option<&Grouped>) -> Result<Expr> {
        let Some(grouped) = grouped else { return Ok(value) };
        let mut is_missing = false;
        let value = value.replace(&mut |part| {
            let key = grouped.key(part);
            is_missing |= key.is_none() && part.as_column().is_some();
            key
        })?;
        if is_missing {
            return Err(Error::invalid(format!("`{name}` is neither in GROUP BY nor inside an aggregate function"))
                .with_hint(format!("Add it to GROUP BY, or pick one of its values, as with MAX({name}).")));
        }
        Ok(value)
    }

    pub(super) fn time_of(&self, value: &Expr) -> Option<TimeAttribute> {
        let row = self.grouped.as_ref().map_or(&self.columns[..], |grouped| &grouped.columns);
        match value.as_column() {
            Some(column) => row.get(column)?.time,
            None => value.is_proctime().then_some(TimeAttribute::Proctime),
        }
    }

    /// A value that a query puts out, and the column that holds it.
    pub fn bind_output(&self, scalar: &Scalar, name: &str) -> Result<(Expr, Column)> {
        let value = self.bind(scalar)?;
        if value.data_type.kind == TypeKind::Null {
            let error = Error::invalid("A bare NULL has no type");
            return Err(error.with_hint("Give it one, as in CAST(NULL AS STRING).").at(scalar.span));
        }
        if matches!(&*scalar.kind, ScalarKind::Call(name, _) if name == "JSON") {
            return Err(Error::invalid("JSON() can be used only inside JSON_OBJECT or JSON_ARRAY").at(scalar.span));
        }
        check_type(&value.data_type.kind).map_err(|error| error.at(scalar.span))?;
        let time = self.time_of(&value).filter(|_| !matches!(*scalar.kind, ScalarKind::Cast { .. }));
        let column = Column { time, ..Column::new(name, value.data_type.clone()) };
        Ok((value, column))
    }

    /// The conjuncts of a WHERE or ON clause.
    pub fn bind_condition(&self, scalar: &Scalar) -> Result<Vec<Expr>> {
        let condition = self.bind(scalar)?;
        match &condition.data_type.kind {
            TypeKind::Boolean => Ok(condition.conjuncts()),
            TypeKind::Null => Ok(vec![Expr::boolean(false)]),
            other => Err(Error::invalid(format!("A condition must be BOOLEAN, but this is {other}")).at(scalar.span)),
        }
    }

    fn call(&self, name: &str, arguments: Vec<Expr>) -> Result<Expr> {
        if let Some(function) = self.context.storage.functions.get(name) {
            let (parameters, result) = (function.parameters.clone(), function.result.clone());
            let name = function.name.as_str().into();
            let callable = Callable { name, evaluate: Rc::new(move |columns, len| (function.evaluate)(columns, len)) };
            return callable.call(&parameters, result, &arguments);
        }
        match (name, &arguments[..]) {
            ("CURRENT_DATABASE", []) => {
                Expr::string(&self.context.catalog.current_database.name).cast(&TypeKind::STRING.not_null())
            }
            ("CURRENT_WATERMARK", [time]) if self.time_of(time) != Some(TimeAttribute::Rowtime) => {
                Err(Error::invalid("CURRENT_WATERMARK takes a column that has a WATERMARK"))
            }
            ("SOURCE_WATERMARK", _) => Err(Error::invalid("SOURCE_WATERMARK() can only follow WATERMARK FOR … AS")),
            _ if group_window_part(name).is_some() => {
                let window = name.split('_').next().unwrap_or(name);
                Err(Error::invalid(format!("{name} needs a GROUP BY {window}(…) with the same arguments")))
            }
            _ => Expr::call(name, arguments),
        }
    }

    /// One of this query's columns, or else one of the outer query's.
    fn column(&self, path: &Path) -> Result<Expr> {
        let own = self.own_column(path);
        let (Err(_), Some(outer)) = (&own, &self.outer) else { return own };
        let Ok(value) = outer.bind(&Scalar::new(ScalarKind::Column(path.clone()), path.span())?) else { return own };
        if !self.may_correlate || column_range(&value).is_some_and(|(_, last)| last >= OUTER) {
            return Err(unsupported("A column of an outer query anywhere but in its subquery's WHERE", path.span()));
        }
        Ok(renumbered(&[value], &|column| column + OUTER)?.remove(0))
    }

    fn own_column(&self, path: &Path) -> Result<Expr> {
        self.context.budget.spend((self.tables.len() * (1 + self.rows.len()) + self.merged.len()) / 16)?;
        let names = &path.0[..];
        for length in (1..names.len().min(4)).rev() {
            if let Some(table) = self.table(&names[..length]) {
                let column = self.column_of(table, &names[length])?;
                let unknown = || unknown_column(&names[length], &self.names(table.columns.clone()));
                return field(column.ok_or_else(unknown)?, &names[length + 1..]);
            }
        }
        let name = &names[0];
        if let Some((value, _)) = self.merged.iter().find(|(_, column)| *column.name == name.text) {
            return field(value.clone(), &names[1..]);
        }
        let mut found = None;
        for table in &self.tables {
            if let Some(column) = self.column_of(table, name)?
                && found.replace(column).is_some()
            {
                return Err(ambiguous(name).with_hint("Put its table's name or alias before it."));
            }
        }
        match found {
            Some(column) => field(column, &names[1..]),
            None if names.len() > 1 => Err(self.unknown_table(name)),
            None if is_niladic(&name.text) => Expr::call(&name.text, Vec::new()),
            None => Err(unknown_column(name, &self.names(0..self.columns.len()))),
        }
    }

    fn table(&self, qualifier: &[Name]) -> Option<&TableInScope> {
        self.tables.iter().find(|table| {
            let matches = |(known, given): (&String, &Name)| *known == given.text;
            table.names.len() >= qualifier.len() && table.names.iter().rev().zip(qualifier.iter().rev()).all(matches)
        })
    }

    /// If no column has the name, Flink looks among the fields of ROW columns.
    fn column_of(&self, table: &TableInScope, name: &Name) -> Result<Option<Expr>> {
        let hash = name.text.as_str().hashed();
        let is_named = |place: usize| table.columns.contains(&place) && *self.columns[place].name == name.text;
        if let Some(first) = self.column_index.find(hash, &is_named) {
            let is_unique = self.column_index.find(hash, &|place| place != first && is_named(place)).is_none();
            return if is_unique { Ok(Some(self.columns[first].reference(first))) } else { Err(ambiguous(name)) };
        }
        let mut found = None;
        for &place in self.rows.iter().filter(|place| table.columns.contains(place)) {
            let TypeKind::Row(fields) = &self.columns[place].data_type.kind else { continue };
            self.context.budget.spend(fields.len() / 64)?;
            if fields.iter().any(|field| field.name == name.text) && found.replace(place).is_some() {
                return Err(ambiguous(name));
            }
        }
        found.map(|place| self.columns[place].reference(place).field(&name.text)).transpose()
    }

    /// What `*` or `path.*` stands for.
    pub fn expand_star(&self, qualifier: Option<&Path>) -> Result<Vec<(Expr, Column)>> {
        let columns = match qualifier {
            None if self.tables.is_empty() => return Err(Error::invalid("SELECT * needs a FROM clause")),
            None => 0..self.columns.len(),
            Some(path) => match self.table(&path.0) {
                Some(table) => table.columns.clone(),
                None => return self.expand_row(path),
            },
        };
        self.context.budget.spend(columns.len())?;
        let mut outputs = if qualifier.is_none() { self.merged.clone() } else { Vec::new() };
        for index in columns.filter(|index| qualifier.is_some() || !self.merged_away.contains(index)) {
            outputs.push((self.columns[index].reference(index), self.columns[index].clone()));
        }
        for (value, column) in &mut outputs {
            *value = self.grouped_value(value.clone(), &column.name, self.grouped.as_ref())?;
            column.data_type = value.data_type.clone();
        }
        Ok(outputs)
    }

    fn expand_row(&self, path: &Path) -> Result<Vec<(Expr, Column)>> {
        let row = self.grouped_value(self.column(path)?, &path.last().text, self.grouped.as_ref())?;
        let TypeKind::Row(fields) = &row.data_type.kind else {
            return Err(Error::invalid(format!("`{}` is neither a table nor a ROW", path.last().text)));
        };
        self.context.budget.spend(fields.len())?;
        let mut outputs = Vec::new();
        for field in fields.iter() {
            let value = row.clone().field(&field.name)?;
            outputs.push((value.clone(), Column::new(&field.name, value.data_type)));
        }
        Ok(outputs)
    }

    fn names(&self, columns: Range<usize>) -> Vec<&str> {
        self.columns[columns].iter().map(|column| &*column.name).collect()
    }

    fn unknown_table(&self, name: &Name) -> Error {
        let mut known = self.names(0..self.columns.len());
        known.extend(self.tables.iter().filter_map(|table| table.names.last().map(String::as_str)));
        Error::invalid(format!("There is no table, alias or column named `{}` here", name.text))
            .suggesting(&name.text, known.iter().copied())
            .at(name.span)
    }
}

fn field(mut value: Expr, names: &[Name]) -> Result<Expr> {
    for name in names {
        value = value.field(&name.text).map_err(|error| error.at(name.span))?;
    }
    Ok(value)
}

fn ambiguous(name: &Name) -> Error {
    Error::invalid(format!("More than one column or field is named `{}`", name.text)).at(name.span)
}

fn misplaced(name: &str, has_over: bool) -> Error {
    let (kind, places) = match has_over {
        true => ("with OVER", "the select list or QUALIFY"),
        false => ("is an aggregate function, which", "the select list, HAVING or ORDER BY"),
    };
    Error::invalid(format!("{name} {kind} can be used only in {places}, and not inside another aggregate"))
        .with_hint("Compute it in a subquery, and use its column here.")
}

impl Grouped {
    pub fn new(keys: Vec<(Expr, Expr)>, columns: Rc<[Column]>) -> Self {
        let mut index = Index::default();
        keys.iter().for_each(|(key, _)| index.push(key.hashed()));
        Self { has_computed_key: keys.iter().any(|(key, _)| key.as_column().is_none()), keys, index, columns }
    }

    fn key(&self, value: &Expr) -> Option<Expr> {
        self.index.find(value.hashed(), &|place| self.keys[place].0 == *value).map(|place| self.keys[place].1.clone())
    }
}
