//! Checks CREATE TABLE and CREATE VIEW, and works out what they define.

use super::bind::{Binder, Context, Scope, check_distinct, position_of, positions_of, relocated};
use super::catalog::{Object, Table, View};
use super::plan::{Column, TimeAttribute, columns_of};
use super::syntax::ast::*;
use crate::data::{Field, TypeKind};
use crate::error::{Error, Result};
use crate::expr::Expr;
use std::rc::Rc;

pub fn view(query: Rc<Query>, column_names: Vec<Name>, context: &Context) -> Result<View> {
    let view = View { query, column_names, database: context.catalog.current_database.clone() };
    let plan = Binder::new(context).view(&view)?;
    check_distinct(&names_of(&plan.columns, &view.query))?;
    Ok(view)
}

pub fn table(create: &CreateTable, context: &Context) -> Result<Table> {
    let mut schema = create.schema.clone();
    check_distinct(&schema.columns.iter().map(|column| column.name.clone()).collect::<Vec<_>>())?;
    if let Some(query) = &create.query {
        add_query_columns(&mut schema, &create.column_order, query, context)?;
    }
    let Some(like) = &create.like else { return resolve(schema, context.catalog.script, context) };
    let Object::Table(base) = &context.catalog.find(&like.table, &context.catalog.current_database)?.object else {
        return Err(Error::invalid("LIKE takes a table, and this is a view").at(like.table.span()));
    };
    let is_from_earlier_script = base.script != context.catalog.script;
    resolve(inherited(schema, &base.schema, like)?, base.script, context)
        .map_err(|error| if is_from_earlier_script { relocated(error, like.table.span()) } else { error })
}

/// The INSERT that fills a table made by CREATE TABLE AS.
pub fn filling(path: Path, query: Query, context: &Context) -> Result<Insert> {
    let columns = names_of(&Binder::new(context).outermost_query(&query)?.columns, &query);
    Ok(Insert { table: path, hints: Vec::new(), partition: Vec::new(), columns, query, on_conflict: None })
}

fn names_of(columns: &[Column], query: &Query) -> Vec<Name> {
    columns.iter().map(|column| Name { text: column.name.to_string(), span: query.span }).collect()
}

/// The query's columns come after those that only the statement declares. A declared one of the same name wins.
fn add_query_columns(schema: &mut Schema, order: &[Name], query: &Query, context: &Context) -> Result<()> {
    let plan = Binder::new(context).outermost_query(query)?;
    let names = names_of(&plan.columns, query);
    check_distinct(&names)?;
    check_distinct(order)?;
    if !order.is_empty() && order.len() != names.len() {
        return Err(
            Error::invalid(format!("This list must name all {} columns of the query", names.len())).at(order[0].span)
        );
    }
    let known: Vec<&str> = names.iter().map(|name| name.text.as_str()).collect();
    let (order, mut declared) = (if order.is_empty() { &names } else { order }, std::mem::take(&mut schema.columns));
    for (name, position) in order.iter().zip(positions_of(order, &known)?) {
        let data_type = plan.columns[position].data_type.clone();
        let column = match declared.iter().position(|column| column.name.text == name.text) {
            Some(place) => declared.remove(place),
            None => ColumnDefinition { name: name.clone(), kind: ColumnKind::Physical(data_type) },
        };
        schema.columns.push(column);
    }
    declared.append(&mut schema.columns);
    schema.columns = declared;
    Ok(())
}

fn inherited(own: Schema, base: &Schema, like: &Like) -> Result<Schema> {
    let rule = |part: &str| {
        let given = |part: &str| like.rules.iter().find(|(_, named)| *named == part).map(|(rule, _)| *rule);
        let default = if part == "OPTIONS" { Inherit::Overwriting } else { Inherit::Including };
        given(part).or(given("ALL")).unwrap_or(default)
    };
    let inherits = |part: &str| rule(part) != Inherit::Excluding;
    let check_overwrite = |part: &str, what: &Name| match rule(part) {
        Inherit::Including => {
            Err(clash(what, like).with_hint(format!("Add (EXCLUDING {part}) after the table's name.")))
        }
        _ => Ok(()),
    };

    let mut schema = base.clone();
    schema.columns.retain(|column| part_of(column).is_none_or(inherits));
    let is_nullable = |key: &&Name| {
        let is_key = |column: &&ColumnDefinition| column.name.text == key.text;
        matches!(base.columns.iter().find(is_key), Some(ColumnDefinition { kind: ColumnKind::Physical(t), .. }) if t.nullable)
    };
    if let Some(key) = own.primary_key.iter().find(is_nullable) {
        return Err(
            Error::invalid(format!("`{}` is inherited as nullable, so it cannot be a key", key.text)).at(key.span)
        );
    }
    for column in own.columns {
        let Some(same) = schema.columns.iter_mut().find(|base| base.name.text == column.name.text) else {
            schema.columns.push(column);
            continue;
        };
        let part = part_of(&column).filter(|part| part_of(same) == Some(part));
        check_overwrite(part.ok_or_else(|| clash(&column.name, like))?, &column.name)?;
        *same = column;
    }
    if let (Some(watermark), Some(_)) = (&own.watermark, &base.watermark) {
        check_overwrite("WATERMARKS", &Name { text: "WATERMARK".to_owned(), span: watermark.column.span })?;
    }
    schema.watermark = own.watermark.or(schema.watermark.filter(|_| inherits("WATERMARKS")));
    for (part, keyword, keys, own_keys) in [
        ("CONSTRAINTS", "PRIMARY KEY", &mut schema.primary_key, own.primary_key),
        ("PARTITIONS", "PARTITIONED BY", &mut schema.partition_keys, own.partition_keys),
    ] {
        if let (Some(key), false) = (own_keys.first(), keys.is_empty()) {
            check_overwrite(part, &Name { text: keyword.to_owned(), span: key.span })?;
        }
        if !own_keys.is_empty() || !inherits(part) {
            *keys = own_keys;
        }
    }
    schema.is_distributed = own.is_distributed || (base.is_distributed && inherits("DISTRIBUTION"));
    if !inherits("OPTIONS") {
        schema.options.clear();
    }
    if rule("OPTIONS") == Inherit::Including
        && let Some(option) = own.options.iter().find(|own| base.options.iter().any(|base| base.key == own.key))
    {
        check_overwrite("OPTIONS", &Name { text: option.key.clone(), span: option.key_span })?;
    }
    schema.options.extend(own.options);
    Ok(schema)
}

/// What LIKE calls columns of this kind. Physical ones are always inherited.
fn part_of(column: &ColumnDefinition) -> Option<&'static str> {
    match column.kind {
        ColumnKind::Physical(_) => None,
        ColumnKind::Computed(_) => Some("GENERATED"),
        ColumnKind::Metadata { .. } => Some("METADATA"),
    }
}

fn clash(what: &Name, like: &Like) -> Error {
    Error::invalid(format!("`{}` is already defined by `{}`", what.text, like.table.last().text)).at(what.span)
}

pub fn resolve(mut schema: Schema, script: u64, context: &Context) -> Result<Table> {
    let width = schema.columns.len();
    super::limits::check_column_count(width)?;
    context.budget.spend(8 * width + width * schema.primary_key.len() / 64)?;
    schema
        .options
        .iter()
        .try_for_each(|option| context.budget.spend_on_bytes(option.key.len() + option.value.len()))?;
    check_distinct(&schema.primary_key)?;
    let (mut physical, mut metadata) = (Vec::new(), Vec::new());
    for ColumnDefinition { name, kind } in &mut schema.columns {
        match kind {
            ColumnKind::Physical(data_type) => {
                data_type.nullable &= !schema.primary_key.iter().any(|key| key.text == name.text);
                physical.push(Field::new(&name.text, data_type.clone()));
            }
            ColumnKind::Metadata { data_type, .. } => metadata.push(Field::new(&name.text, data_type.clone())),
            ColumnKind::Computed(_) => {}
        }
    }
    let names: Vec<&str> = physical.iter().map(|field| field.name.as_str()).collect();
    for keys in [&schema.primary_key, &schema.partition_keys] {
        positions_of(keys, &names).map_err(|error| error.within("A key is made of physical columns"))?;
    }

    let mut stored = Scope::new(context);
    stored.add_table(Vec::new(), &columns_of(&[&physical[..], &metadata].concat()))?;
    let (mut values, mut columns) = (Vec::new(), Vec::new());
    for ColumnDefinition { name, kind } in &schema.columns {
        let itself = Scalar::new(ScalarKind::Column(Path(vec![name.clone()])), name.span)?;
        let (value, column) =
            stored.bind_output(if let ColumnKind::Computed(value) = kind { value } else { &itself }, &name.text)?;
        values.push(value);
        columns.push(column);
    }
    let watermark = schema.watermark.as_ref().map(|watermark| resolve_watermark(watermark, &columns, context));
    let watermark = watermark.transpose()?;
    Ok(Table { schema, script, physical, columns, values, watermark })
}

fn resolve_watermark(
    WatermarkDefinition { column, strategy }: &WatermarkDefinition,
    columns: &[Column],
    context: &Context,
) -> Result<(usize, Option<Expr>)> {
    let rowtime = position_of(column, &columns.iter().map(|column| &*column.name).collect::<Vec<_>>())?;
    let Column { data_type, time, .. } = &columns[rowtime];
    if *time == Some(TimeAttribute::Proctime) {
        return Err(Error::invalid("Processing time has no watermarks").at(column.span));
    }
    let is_local = |kind: &TypeKind| match kind {
        TypeKind::Timestamp(..=3) => Some(false),
        TypeKind::TimestampLtz(..=3) => Some(true),
        _ => None,
    };
    if is_local(&data_type.kind).is_none() {
        let message = format!("A WATERMARK needs a TIMESTAMP(3) or a TIMESTAMP_LTZ(3), but this is {}", data_type.kind);
        let hint =
            "Declare a precision of 3 or less, or compute such a column, as in `ts AS TO_TIMESTAMP_LTZ(millis, 3)`.";
        return Err(Error::invalid(message).with_hint(hint).at(column.span));
    }
    if matches!(&*strategy.kind, ScalarKind::Call(name, _) if name == "SOURCE_WATERMARK") {
        return Ok((rowtime, None));
    }
    let mut scope = Scope::new(context);
    scope.add_table(Vec::new(), columns)?;
    let value = scope.bind(strategy)?;
    if is_local(&value.data_type.kind) != is_local(&data_type.kind) {
        let message = format!("This watermark is {}, but its column is {}", value.data_type.kind, data_type.kind);
        return Err(Error::invalid(message).at(strategy.span));
    }
    Ok((rowtime, Some(value)))
}
