//! Looks up names and checks types, which turns a syntax tree into a plan.

mod aggregates;
mod correlation;
mod from;
mod grouping;
mod insert;
mod lateral;
mod over;
mod pattern;
mod query;
mod scope;
mod select;
mod sets;
mod subquery;
mod tables;
mod values;
mod windows;

pub use aggregates::widened;
pub use query::unsortable;
pub use scope::Scope;
pub use sets::converted;
pub use windows::{no_time_attribute, window_columns};

use super::catalog::{Catalog, Database};
use super::index::{Index, Tally};
use super::limits::Budget;
use super::plan::Plan;
use super::syntax::ast::Name;
use crate::config::options::TableConfigOptions;
use crate::config::{Configuration, ReadableConfig};
use crate::error::{Error, Result, Span};
use crate::expr::Zone;
use crate::storage::Storage;
use std::rc::Rc;

/// What the planning of one statement can see.
pub struct Context<'a> {
    pub catalog: &'a Catalog,
    pub config: &'a Configuration,
    pub storage: &'a Storage,
    pub zone: Zone,
    pub budget: &'a Budget,
}

impl<'a> Context<'a> {
    pub fn new(
        catalog: &'a Catalog,
        config: &'a Configuration,
        storage: &'a Storage,
        budget: &'a Budget,
    ) -> Result<Self> {
        config.iter().try_for_each(|(key, text)| budget.spend_on_bytes(key.len() + text.len()))?;
        let zone = Zone::named(&config.get(TableConfigOptions::LOCAL_TIME_ZONE))?;
        Ok(Self { catalog, config, storage, zone, budget })
    }
}

pub struct Binder<'a> {
    context: &'a Context<'a>,
    /// Where a table without a database is looked up.
    database: &'a Database,
    /// The WITH tables in sight, the innermost last.
    common_tables: Vec<(String, Plan)>,
    /// The queries around this one, counting through views.
    depth: usize,
    /// The columns of the query that this one is a subquery of, or is joined to as LATERAL.
    outer: Option<Rc<Scope<'a>>>,
}

impl<'a> Binder<'a> {
    pub fn new(context: &'a Context<'a>) -> Self {
        Self { context, database: &context.catalog.current_database, common_tables: Vec::new(), depth: 0, outer: None }
    }
}

/// Moves an error from a definition, which may be in an earlier script, to where the definition is used.
pub fn relocated(error: Error, span: Span) -> Error {
    let moved = Error::new(error.code, &error.message).at(span);
    match &error.hint {
        Some(hint) => moved.with_hint(hint),
        None => moved,
    }
}

pub fn check_distinct(names: &[Name]) -> Result<()> {
    let mut seen = Tally::default();
    match names.iter().find(|name| seen.add(&name.text) > 1) {
        Some(name) => Err(Error::invalid(format!("The column `{}` is named twice", name.text)).at(name.span)),
        None => Ok(()),
    }
}

/// Where each of the `wanted` is among `names`.
pub fn positions_of(wanted: &[Name], names: &[&str]) -> Result<Vec<usize>> {
    let (mut index, mut positions) = (Index::default(), Vec::new());
    for name in wanted {
        positions.push(index.position(names, &name.text.as_str()).ok_or_else(|| unknown_column(name, names))?);
    }
    Ok(positions)
}

/// Where `name` is among `names`.
pub fn position_of(name: &Name, names: &[&str]) -> Result<usize> {
    Ok(positions_of(std::slice::from_ref(name), names)?[0])
}

fn unknown_column(name: &Name, names: &[&str]) -> Error {
    let mut error = Error::invalid(format!("There is no column named `{}`", name.text)).at(name.span);
    if (1..=12).contains(&names.len()) {
        error = error.with_hint(format!("The columns here are `{}`.", names.join("`, `")));
    }
    error.suggesting(&name.text, names.iter().copied())
}
