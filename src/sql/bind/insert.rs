//! Fits a query to its sink.

use super::sets::converted;
use super::{Binder, check_distinct, positions_of};
use crate::connectors;
use crate::data::{Field, TypeKind, Value};
use crate::error::{Error, Result};
use crate::expr::Expr;
use crate::sql::catalog::{Object, Table};
use crate::sql::index::Tally;
use crate::sql::plan::{Column, Node, Operation, Plan, Projection, Sink, TableIdentity, TimeAttribute, references};
use crate::sql::syntax::ast::{ColumnKind, Insert, Name, Query, QueryBody, Scalar, ScalarKind};
use std::rc::Rc;

impl Binder<'_> {
    /// A bare SELECT, whose sink collects the rows.
    pub fn collect(&mut self, query: &Query) -> Result<Plan> {
        let plan = self.outermost_query(query)?;
        let fields = distinct_fields(&plan.columns);
        let sink = Sink {
            identity: TableIdentity { name: "result".to_owned(), ..Default::default() },
            listed_columns: Vec::new(),
            connector: connectors::collector(&fields),
            fields,
            primary_key: Vec::new(),
            is_result: true,
            on_conflict: None,
            materializes: false,
            span: query.span,
        };
        write(plan, sink)
    }

    pub fn insert(&mut self, insert: &Insert) -> Result<Plan> {
        let sink = self.sink(insert).map_err(|error| error.at(insert.table.span()))?;
        let plan = self.rows_for(&sink, insert).and_then(|plan| cast_to(plan, &sink));
        plan.and_then(|plan| with_metadata_last(plan, sink, self.written_metadata(insert)?))
            .map_err(|error| error.at(insert.query.span))
    }

    /// For each column that a query gives, whether it is METADATA.
    fn written_metadata(&self, insert: &Insert) -> Result<Vec<bool>> {
        let Object::Table(table) = &self.context.catalog.find(&insert.table, self.database)?.object else {
            return Ok(Vec::new());
        };
        Ok(written_columns(table).map(|(_, is_metadata)| is_metadata).collect())
    }

    fn sink(&self, insert: &Insert) -> Result<Sink> {
        let entry = self.context.catalog.find(&insert.table, self.database)?;
        let Object::Table(table) = &entry.object else {
            return Err(Error::invalid(format!("`{}` is a view, which cannot be written to", entry.name)));
        };
        let mut used = self.table_use(entry, table, &insert.hints, insert.table.span())?;
        if !insert.partition.is_empty() {
            used.write_to_partition(&insert.partition)?;
        }
        let connector = connectors::sink(&used.for_connector(), self.context.config, self.context.storage)?;
        if table.schema.is_distributed {
            return Err(Error::invalid("This sink cannot be DISTRIBUTED into buckets"));
        }
        let fields: Vec<Field> =
            written_columns(table).map(|(column, _)| Field::new(&*column.name, column.data_type.clone())).collect();
        let names: Vec<&str> = fields.iter().map(|field| field.name.as_str()).collect();
        let keys: Vec<Name> = insert.partition.iter().map(|(key, _)| key.clone()).collect();
        let listed = [&insert.columns[..], &keys].concat();
        check_distinct(&listed)?;
        let mut listed_columns = positions_of(&listed, &names)?;
        if insert.columns.is_empty() && !keys.is_empty() {
            listed_columns = (0..names.len())
                .filter(|field| !listed_columns.contains(field))
                .chain(listed_columns.clone())
                .collect();
        }
        Ok(Sink {
            identity: used.identity,
            listed_columns,
            fields,
            primary_key: used.primary_key,
            is_result: false,
            connector,
            on_conflict: insert.on_conflict,
            materializes: false,
            span: used.span,
        })
    }

    /// The query's rows in the order of the sink's fields, with nulls for those that a column list leaves out.
    fn rows_for(&mut self, sink: &Sink, insert: &Insert) -> Result<Plan> {
        let mut plan = self.outermost_query(&insert.query)?;
        let listed = &sink.listed_columns;
        let width = if listed.is_empty() { sink.fields.len() } else { listed.len() - insert.partition.len() };
        if plan.columns.len() != width {
            let (name, found) = (&sink.identity.name, plan.columns.len());
            return Err(Error::invalid(format!("The query has {found} columns, but `{name}` takes {width}")));
        }
        if listed.is_empty() {
            return Ok(plan);
        }
        let mut sources = vec![None; sink.fields.len()];
        listed.iter().enumerate().for_each(|(source, &field)| sources[field] = Some(source));
        let fields = || sink.fields.iter().zip(&sources);
        if let Some((field, _)) = fields().find(|(field, source)| source.is_none() && !field.data_type.nullable) {
            let error = Error::invalid(format!("The column list leaves out `{}`, which is NOT NULL", field.name));
            return Err(error.at(insert.table.span()));
        }
        if !insert.partition.is_empty() {
            let mut wider = Projection::of_all(&plan);
            for ((key, value), &field) in insert.partition.iter().zip(&listed[width..]) {
                let value = converted(value.clone(), &sink.fields[field].data_type);
                wider.push(&value.map_err(|error| error.at(key.span))?);
            }
            plan = wider.into_plan()?;
        } else if let QueryBody::Values(rows) = &insert.query.body {
            self.context.budget.spend(rows.len().saturating_mul(sources.len()))?;
            return self
                .values(&rows.iter().map(|row| arranged(row, &sources, &sink.fields)).collect::<Result<Vec<_>>>()?);
        }
        let output = |(field, source): (&Field, &Option<usize>)| match *source {
            Some(index) => (plan.columns[index].reference(index), plan.columns[index].clone()),
            None => {
                (Expr::literal(Value::Null, field.data_type.clone()), Column::new(&field.name, field.data_type.clone()))
            }
        };
        let (values, columns): (Vec<Expr>, Vec<Column>) = fields().map(output).unzip();
        Node::project(plan, values, columns.into())
    }
}

/// The columns that an INSERT fills, and whether each is METADATA.
fn written_columns(table: &Table) -> impl Iterator<Item = (&Column, bool)> {
    table.columns.iter().zip(&table.schema.columns).filter_map(|(column, declared)| match declared.kind {
        ColumnKind::Physical(_) => Some((column, false)),
        ColumnKind::Metadata { is_virtual: false, .. } => Some((column, true)),
        _ => None,
    })
}

/// A connector takes METADATA after the physical columns, and in its own types.
fn with_metadata_last(plan: Plan, mut sink: Sink, is_metadata: Vec<bool>) -> Result<Plan> {
    if !is_metadata.contains(&true) {
        return write(plan, sink);
    }
    let (mut arranged, mut fields) = (Projection::empty(&plan), Vec::new());
    let values = references(&plan.columns);
    for column in (0..values.len()).filter(|&column| !is_metadata[column]) {
        arranged.push(&values[column]);
        fields.push(sink.fields[column].clone());
    }
    for (column, field) in (0..values.len()).filter(|&column| is_metadata[column]).zip(&sink.connector.metadata) {
        arranged.push(&converted(values[column].clone(), &field.data_type)?);
        fields.push(field.clone());
    }
    sink.fields = fields;
    write(arranged.into_plan()?, sink)
}

/// Flink rewrites the rows of VALUES themselves, which decides whether they are still literals.
fn arranged(row: &[Scalar], sources: &[Option<usize>], fields: &[Field]) -> Result<Vec<Scalar>> {
    let span = row[0].span;
    let null = |field: &Field| {
        let value = Scalar::constant(Expr::null(), span);
        Scalar::new(ScalarKind::Cast { value, to: field.data_type.clone(), or_null: false }, span)
    };
    sources
        .iter()
        .zip(fields)
        .map(|(source, field)| source.map_or_else(|| null(field), |at| Ok(row[at].clone())))
        .collect()
}

/// If one column needs a cast, all get one, and none is a time attribute afterwards.
fn cast_to(plan: Plan, sink: &Sink) -> Result<Plan> {
    if plan.columns.iter().zip(&sink.fields).all(|(column, field)| fits(&column.data_type.kind, &field.data_type.kind))
    {
        return Ok(plan);
    }
    let (mut values, mut columns) = (Vec::new(), Vec::new());
    for (value, field) in references(&plan.columns).into_iter().zip(&sink.fields) {
        let (from, to) = (value.data_type.kind.clone(), field.data_type.kind.clone().nullable());
        values.push(value.assign_to(&to).ok_or_else(|| {
            let column = format!("column {} of `{}`, `{}`,", columns.len() + 1, sink.identity.name, field.name);
            Error::invalid(format!("The query gives {from} for {column} which is {to}"))
                .with_hint("Columns are matched by position. Check their order, or add a CAST.")
        })?);
        columns.push(Column::new(&field.name, to));
    }
    Node::project(plan, values, columns.into())
}

/// Whether every value of one type is, as it is stored, a value of the other.
fn fits(from: &TypeKind, to: &TypeKind) -> bool {
    use TypeKind::*;
    match (from, to) {
        (Char(length) | VarChar(length), VarChar(room)) | (Binary(length) | VarBinary(length), VarBinary(room)) => {
            length <= room
        }
        (Array(from), Array(to)) => fits(&from.kind, &to.kind),
        (Map(key, value), Map(to_key, to_value)) => fits(&key.kind, &to_key.kind) && fits(&value.kind, &to_value.kind),
        (Row(from), Row(to)) => {
            from.len() == to.len()
                && from.iter().zip(to.iter()).all(|(a, b)| fits(&a.data_type.kind, &b.data_type.kind))
        }
        _ => from == to,
    }
}

/// A processing time has to become a plain value first, which may take a Calc.
fn write(plan: Plan, sink: Sink) -> Result<Plan> {
    let materialized = |column: &Column| Column {
        time: column.time.filter(|time| *time != TimeAttribute::Proctime),
        ..column.clone()
    };
    let columns: Rc<[Column]> = plan.columns.iter().map(materialized).collect();
    let input = Node::project(plan, references(&columns), columns.clone())?;
    Node::plan(Operation::Sink(Rc::new(sink)), vec![input], columns)
}

/// Numbers repeated names as Flink does: `a`, `a0`, `a1`.
fn distinct_fields(columns: &[Column]) -> Vec<Field> {
    let (mut fields, mut written, mut taken) = (Vec::new(), Tally::default(), Tally::default());
    for column in columns {
        let mut repeats = written.add(&column.name).saturating_sub(2);
        let mut name = column.name.to_string();
        while taken.add(&name) > 1 {
            name = format!("{}{repeats}", column.name);
            repeats += 1;
        }
        fields.push(Field::new(name, column.data_type.clone()));
    }
    fields
}
