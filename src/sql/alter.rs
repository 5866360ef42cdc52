//! Works out what ALTER makes of a table or a view.

use super::bind::{Context, position_of, relocated};
use super::catalog::{Entry, Object};
use super::define;
use super::syntax::ast::{Alteration, Name, Placement, Schema};
use crate::error::{Error, Result, Span};
use crate::whole_module::whole_module_only;

/// `span` is that of the object's name in the statement.
pub fn altered(entry: &Entry, change: Alteration, span: Span, context: &Context) -> Result<Object> {
    whole_module_only();
    let table = match (&entry.object, &change) {
        (Object::Table(table), _) => table,
        (_, Alteration::Query(query)) => return define::view(query.clone(), Vec::new(), context).map(Object::View),
        (Object::View(view), _) => return Ok(Object::View(view.clone())),
    };
    let mut schema = table.schema.clone();
    change_schema(&mut schema, change)?;
    let resolved = define::resolve(schema, table.script, context);
    let resolved = resolved.map_err(|error| relocated(error.within(format!("`{}` after this", entry.name)), span))?;
    Ok(Object::Table(Box::new(resolved)))
}

fn change_schema(schema: &mut Schema, change: Alteration) -> Result<()> {
    match change {
        Alteration::Set(options) => schema.options.extend(options),
        Alteration::Reset(keys) if keys.iter().any(|key| key.text == "connector") => {
            return Err(Error::invalid("A table's `connector` cannot be reset"));
        }
        Alteration::Reset(keys) => keys.iter().for_each(|key| schema.options.retain(|option| option.key != key.text)),
        Alteration::Define { parts, placements, replaces } => define_parts(schema, parts, placements, replaces)?,
        Alteration::DropColumns(names) => {
            names.iter().try_for_each(|name| place_of(name, schema).map(|place| _ = schema.columns.remove(place)))?;
        }
        Alteration::RenameColumn(old, new) => {
            check_presence(&format!("a column `{}`", new.text), find(&new, schema).is_some(), false)?;
            let place = place_of(&old, schema)?;
            schema.primary_key.iter_mut().filter(|key| key.text == old.text).for_each(|key| *key = new.clone());
            schema.columns[place].name = new;
        }
        Alteration::DropWatermark => check_presence("a WATERMARK", schema.watermark.take().is_some(), true)?,
        Alteration::DropPrimaryKey => {
            check_presence("a primary key", !std::mem::take(&mut schema.primary_key).is_empty(), true)?;
        }
        Alteration::Rename(_) | Alteration::Query(_) => {}
    }
    Ok(())
}

/// ADD, or with `replaces` MODIFY.
fn define_parts(schema: &mut Schema, parts: Schema, placements: Vec<Placement>, replaces: bool) -> Result<()> {
    for (column, placement) in parts.columns.into_iter().zip(placements) {
        let old = find(&column.name, schema);
        check_presence(&format!("a column `{}`", column.name.text), old.is_some(), replaces)
            .map_err(|error| error.at(column.name.span))?;
        old.inspect(|&place| _ = schema.columns.remove(place));
        let place = match placement {
            Placement::First => 0,
            Placement::After(other) => place_of(&other, schema)? + 1,
            Placement::Usual => old.unwrap_or(schema.columns.len()),
        };
        schema.columns.insert(place, column);
    }
    if let Some(watermark) = parts.watermark {
        check_presence("a WATERMARK", schema.watermark.replace(watermark).is_some(), replaces)?;
    }
    if !parts.primary_key.is_empty() {
        check_presence("a primary key", !schema.primary_key.is_empty(), replaces)?;
        schema.primary_key = parts.primary_key;
    }
    Ok(())
}

fn check_presence(part: &str, is_there: bool, must_be_there: bool) -> Result<()> {
    match (is_there, must_be_there) {
        (true, false) => Err(Error::invalid(format!("The table has {part} already"))),
        (false, true) => Err(Error::invalid(format!("The table does not have {part}"))),
        _ => Ok(()),
    }
}

fn find(name: &Name, schema: &Schema) -> Option<usize> {
    schema.columns.iter().position(|column| column.name.text == name.text)
}

fn place_of(name: &Name, schema: &Schema) -> Result<usize> {
    let names = || schema.columns.iter().map(|column| column.name.text.as_str()).collect::<Vec<_>>();
    find(name, schema).map_or_else(|| position_of(name, &names()), Ok)
}
