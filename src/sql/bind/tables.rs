//! What a name in FROM stands for: a WITH table, a view, or a table with its computed columns and watermark.

use super::query::renamed;
use super::sets::converted;
use super::{Binder, Context, positions_of, relocated};
use crate::config::ReadableConfig;
use crate::config::options::{ExecutionConfigOptions, TableConfigOptions};
use crate::connectors::{self, Metadata, TableOption};
use crate::error::{Code, Error, Result, Span};
use crate::expr::Expr;
use crate::sql::catalog::{Entry, Object, Table, View};
use crate::sql::plan::*;
use crate::sql::syntax::ast::{ColumnKind, Name, Path};
use crate::sql::syntax::unsupported;
use crate::whole_module::whole_module_only;
use std::rc::Rc;

/// A table as one statement uses it, with its hints applied.
pub struct TableUse<'a> {
    pub table: &'a Table,
    pub identity: TableIdentity,
    options: Vec<TableOption>,
    partition_keys: Vec<String>,
    pub primary_key: Vec<usize>,
    pub metadata: Vec<Metadata>,
    pub span: Span,
}

impl TableUse<'_> {
    /// For INSERT … PARTITION. The print connector names the partition before each row.
    pub fn write_to_partition(&mut self, values: &[(Name, Expr)]) -> Result<()> {
        whole_module_only();
        let option = |key: &str| self.options.iter().rfind(|option| option.key == key).map(|option| &option.value);
        let mut parts: Vec<String> = option("print-identifier").into_iter().cloned().collect();
        for (key, value) in values {
            if !self.partition_keys.contains(&key.text) {
                let message = format!("`{}` is not PARTITIONED BY `{}`", self.identity.name, key.text);
                return Err(Error::invalid(message).at(key.span));
            }
            parts.push(format!("{}={}", key.text, value.as_text().map_or_else(|| value.to_string(), String::from)));
        }
        let (key, value) = ("print-identifier".to_owned(), parts.join(":"));
        if option("connector").is_some_and(|connector| connector == "print") {
            self.options.push(TableOption { key, value: value.clone(), key_span: self.span, value_span: self.span });
        }
        // Two partitions of a table are two sinks.
        self.identity.hints.push((String::new(), value));
        Ok(())
    }

    pub fn for_connector(&self) -> connectors::Table<'_> {
        connectors::Table {
            name: &self.identity.name,
            span: self.span,
            options: &self.options,
            fields: &self.table.physical,
            partition_keys: &self.partition_keys,
            primary_key: &self.primary_key,
            metadata: &self.metadata,
        }
    }
}

impl Binder<'_> {
    /// With the names that may qualify its columns.
    pub(super) fn named_table(&mut self, path: &Path, hints: &[TableOption]) -> Result<(Plan, Vec<String>)> {
        let name = &path.last().text;
        self.context.budget.spend(1 + self.common_tables.len() / 64)?;
        if let Some((_, plan)) = self.common_tables.iter().rfind(|(known, _)| known == name && path.0.len() == 1) {
            return Ok((plan.clone(), vec![name.clone()]));
        }
        let suggest = |error: Error| error.suggesting(name, self.common_tables.iter().map(|(name, _)| name.as_str()));
        let entry = self.context.catalog.find(path, self.database).map_err(suggest)?;
        let plan = match &entry.object {
            Object::Table(table) => self.read(&self.table_use(entry, table, hints, path.span())?)?,
            Object::View(_) if !hints.is_empty() => return Err(Error::invalid("A view takes no OPTIONS hint")),
            Object::View(view) => self.view(view).map_err(|error| {
                let is_about_this_view = error.code != Code::Limit;
                relocated(
                    if is_about_this_view { error.within(format!("In the view `{name}`")) } else { error },
                    path.span(),
                )
            })?,
        };
        Ok((plan, vec![entry.database.catalog.clone(), entry.database.name.clone(), name.clone()]))
    }

    pub fn view(&self, view: &View) -> Result<Plan> {
        let mut binder = Binder { database: &view.database, depth: self.depth, ..Binder::new(self.context) };
        renamed(binder.query(&view.query)?, &view.column_names)
    }

    pub(super) fn table_use<'t>(
        &self,
        entry: &Entry,
        table: &'t Table,
        hints: &[TableOption],
        span: Span,
    ) -> Result<TableUse<'t>> {
        if !hints.is_empty() && !self.context.config.get(TableConfigOptions::TABLE_DYNAMIC_TABLE_OPTIONS_ENABLED) {
            return Err(
                Error::invalid("OPTIONS hints are turned off by `table.dynamic-table-options.enabled`").at(span)
            );
        }
        let mut options = table.schema.options.clone();
        if table.script != self.context.catalog.script {
            options.iter_mut().for_each(|option| (option.key_span, option.value_span) = (span, span));
        }
        options.extend_from_slice(hints);
        self.context.budget.spend(20 + 4 * (options.len() + table.columns.len()))?;
        options
            .iter()
            .try_for_each(|option| self.context.budget.spend_on_bytes(option.key.len() + option.value.len()))?;
        let hints = hints.iter().map(|hint| (hint.key.clone(), hint.value.clone())).collect();
        let identity = TableIdentity { name: entry.name.clone(), full_name: entry.full_name(), hints };
        let partition_keys = table.schema.partition_keys.iter().map(|key| key.text.clone()).collect();
        let names: Vec<&str> = table.physical.iter().map(|field| field.name.as_str()).collect();
        let primary_key = positions_of(&table.schema.primary_key, &names)?;
        let mut metadata = Vec::new();
        for column in &table.schema.columns {
            if let ColumnKind::Metadata { key, is_virtual, .. } = &column.kind {
                let span = if table.script == self.context.catalog.script { column.name.span } else { span };
                metadata.push(Metadata {
                    key: key.as_ref().unwrap_or(&column.name.text).clone(),
                    is_virtual: *is_virtual,
                    span,
                });
            }
        }
        Ok(TableUse { table, identity, options, partition_keys, primary_key, metadata, span })
    }

    fn read(&self, used: &TableUse) -> Result<Plan> {
        let (table, Context { config, storage, zone, .. }) = (used.table, self.context);
        let mut connector = connectors::source(&used.for_connector(), config, storage)?;
        let fields = columns_of(connector.fields());
        let values = column_values(table, &fields)?;
        let (mut columns, mut watermark) = (table.columns.clone(), None);
        if let Some((rowtime, strategy)) = table.watermark.clone() {
            columns[rowtime].time = Some(TimeAttribute::Rowtime);
            let strategy = strategy.ok_or_else(|| unsupported("SOURCE_WATERMARK", used.span))?;
            if connector.takes_watermark {
                connector.set_watermark(&strategy.substitute(&|column| values[column].clone())?, zone, config)?;
            } else {
                watermark = Some(Watermark { rowtime, strategy });
            }
        }
        let needs_normalizing = match connector.changes {
            connectors::Changes::Inserts => false,
            connectors::Changes::Upserts => true,
            connectors::Changes::All => config.get(ExecutionConfigOptions::TABLE_EXEC_SOURCE_CDC_EVENTS_DUPLICATE),
        };
        let has_watermark = table.watermark.is_some() && watermark.is_none();
        let mut fields = fields.to_vec();
        for (value, column) in values.iter().zip(&columns).filter(|_| has_watermark) {
            if let (Some(field), Some(TimeAttribute::Rowtime)) = (value.as_column(), column.time) {
                fields[field].time = column.time;
            }
        }
        let (identity, primary_key, all) = (used.identity.clone(), used.primary_key.clone(), 0..fields.len());
        let source =
            SourceTable { identity, columns: fields.into(), primary_key, has_watermark, connector, span: used.span };
        let mut plan =
            Scan { table: Rc::new(source), fields: all.collect(), filters: Vec::new(), limit: None }.into_plan()?;
        let normalized = |plan: Plan, key: Vec<usize>| match needs_normalizing && !key.is_empty() {
            true => Node::plan(Operation::Normalize(key), vec![plan.clone()], plan.columns.clone()),
            false => Ok(plan),
        };
        let Some(watermark) = watermark else {
            return Node::project(normalized(plan, used.primary_key.clone())?, values, columns.into());
        };
        let key =
            used.primary_key.iter().filter_map(|&key| columns.iter().position(|c| *c.name == table.physical[key].name));
        let key = key.collect();
        plan = Node::project(plan, values, table.columns.as_slice().into())?;
        normalized(Node::plan(Operation::Watermark(watermark), vec![plan], columns.into())?, key)
    }
}

/// Each column's value from the connector's fields, whose METADATA may have other types than the table declares.
fn column_values(table: &Table, fields: &[Column]) -> Result<Vec<Expr>> {
    let mut stored = references(fields);
    let declared = table.schema.columns.iter().filter_map(|column| match &column.kind {
        ColumnKind::Metadata { data_type, .. } => Some((&column.name.text, data_type)),
        _ => None,
    });
    for (value, (name, data_type)) in stored[table.physical.len()..].iter_mut().zip(declared) {
        *value = converted(value.clone(), data_type)
            .map_err(|error| error.within(format!("The METADATA column `{name}`")))?;
    }
    map_exprs(&table.values, &|value| value.substitute(&|field| stored[field].clone()))
}
