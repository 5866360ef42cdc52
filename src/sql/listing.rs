//! SHOW and DESCRIBE, as tables of text.

use super::bind::{Binder, Context};
use super::catalog::Object;
use super::plan::{Column, TimeAttribute, fields_of};
use super::syntax::ast::{ColumnKind, Listing, Path};
use crate::data::Value;
use crate::error::Result;
use crate::expr::{Expr, function_names};
use crate::whole_module::whole_module_only;

type Row = Vec<String>;

pub fn show(listing: &Listing, context: &Context) -> Result<String> {
    whole_module_only();
    let (catalog, current) = (context.catalog, &context.catalog.current_database);
    let (heading, mut names): (_, Vec<String>) = match (listing.subject, &listing.within) {
        ("COLUMNS", Some(path)) => return filtered(columns(path, context)?, listing, context),
        ("CATALOGS", _) => {
            ("catalog name", catalog.catalogs.iter().map(|each| each.default_database.catalog.clone()).collect())
        }
        ("CURRENT CATALOG", _) => ("current catalog name", vec![current.catalog.clone()]),
        ("DATABASES", within) => {
            let name = within.as_ref().map_or(&current.catalog, |path| &path.last().text);
            (
                "database name",
                catalog.databases.iter().filter(|each| each.catalog == *name).map(|each| each.name.clone()).collect(),
            )
        }
        ("CURRENT DATABASE", _) => ("current database name", vec![current.name.clone()]),
        ("FUNCTIONS" | "USER FUNCTIONS", _) => ("function name", context.storage.functions.names()),
        (subject, within) => {
            let database = within.as_ref().map_or(Ok(current.clone()), |path| catalog.existing_database(path))?;
            let mut names = Vec::new();
            for entry in catalog.entries.iter().filter(|entry| entry.database == database) {
                if subject == "TABLES" || matches!(entry.object, Object::View(_)) {
                    names.push(entry.name.clone());
                }
            }
            (if subject == "TABLES" { "table name" } else { "view name" }, names)
        }
    };
    if listing.subject == "FUNCTIONS" {
        names.extend(function_names().map(String::from));
    }
    let mut rows = vec![vec![heading.to_owned()]];
    for name in names {
        if let Err(place) = rows[1..].binary_search_by(|row| row[0].cmp(&name)) {
            rows.insert(1 + place, vec![name]);
        }
    }
    filtered(rows, listing, context)
}

pub fn describe(path: &Path, context: &Context) -> Result<String> {
    whole_module_only();
    drawn(&columns(path, context)?, context)
}

/// The heading, and the rows whose first cell passes the LIKE.
fn filtered(rows: Vec<Row>, listing: &Listing, context: &Context) -> Result<String> {
    let mut kept = Vec::new();
    context.budget.spend(8 * rows.len())?;
    for row in rows {
        if let (Some((pattern, is_negated)), false) = (&listing.like, kept.is_empty()) {
            let test = Expr::call("LIKE", vec![Expr::string(&row[0]), Expr::string(pattern)])?;
            if test.evaluate_constant(&context.zone)? == Value::Bool(*is_negated) {
                continue;
            }
        }
        kept.push(row);
    }
    drawn(&kept, context)
}

fn columns(path: &Path, context: &Context) -> Result<Vec<Row>> {
    let mut rows = vec![["name", "type", "null", "key", "extras", "watermark"].map(String::from).to_vec()];
    let table = match &context.catalog.find(path, &context.catalog.current_database)?.object {
        Object::Table(table) => table,
        Object::View(view) => {
            rows.extend(Binder::new(context).view(view)?.columns.iter().map(column_row));
            return Ok(rows);
        }
    };
    let mut stored = table.physical.clone();
    let is_metadata = |index: usize| matches!(table.schema.columns[index].kind, ColumnKind::Metadata { .. });
    stored.extend(
        fields_of(&table.columns)
            .into_iter()
            .enumerate()
            .filter(|(index, _)| is_metadata(*index))
            .map(|(_, field)| field),
    );
    let key: Vec<&str> = table.schema.primary_key.iter().map(|key| key.text.as_str()).collect();
    for (index, column) in table.columns.iter().enumerate() {
        let watermark = table.watermark.as_ref().filter(|(rowtime, _)| *rowtime == index);
        let mut row =
            column_row(&Column { time: watermark.map(|_| TimeAttribute::Rowtime).or(column.time), ..column.clone() });
        if key.contains(&&*column.name) {
            row[3] = format!("PRI({})", key.join(", "));
        }
        row[4] = match &table.schema.columns[index].kind {
            ColumnKind::Physical(_) => String::new(),
            ColumnKind::Computed(_) => format!("AS {}", table.values[index].display(&stored)),
            ColumnKind::Metadata { key, is_virtual, .. } => {
                let from = key.as_ref().map_or(String::new(), |key| format!(" FROM '{key}'"));
                format!("METADATA{from}{}", if *is_virtual { " VIRTUAL" } else { "" })
            }
        };
        if let Some((_, strategy)) = watermark {
            row[5] = strategy
                .as_ref()
                .map_or("SOURCE_WATERMARK()".to_owned(), |strategy| strategy.display(&fields_of(&table.columns)));
        }
        row.iter().try_for_each(|cell| context.budget.spend_on_bytes(cell.len()))?;
        rows.push(row);
    }
    Ok(rows)
}

fn column_row(column: &Column) -> Row {
    let attribute =
        column.time.map_or("", |time| if time == TimeAttribute::Rowtime { " *ROWTIME*" } else { " *PROCTIME*" });
    let nullable = if column.data_type.nullable { "TRUE" } else { "FALSE" };
    let mut row = vec![column.name.to_string(), format!("{}{attribute}", column.data_type.kind), nullable.to_owned()];
    row.resize(6, String::new());
    row
}

/// The first row is the heading.
fn drawn(rows: &[Row], context: &Context) -> Result<String> {
    let mut widths = vec![0; rows[0].len()];
    for row in rows {
        widths.iter_mut().zip(row).for_each(|(width, cell)| *width = cell.chars().count().max(*width));
    }
    let rule = widths.iter().fold(String::new(), |rule, width| rule + "+" + &"-".repeat(width + 2)) + "+\n";
    context.budget.spend_on_bytes(rule.len().saturating_mul(rows.len()))?;
    let mut text = rule.clone();
    for (index, row) in rows.iter().enumerate() {
        for (cell, width) in row.iter().zip(&widths) {
            text += &format!("| {}{cell} ", " ".repeat(width - cell.chars().count()));
        }
        text += "|\n";
        if index == 0 || index + 1 == rows.len() {
            text += &rule;
        }
    }
    Ok(text)
}
