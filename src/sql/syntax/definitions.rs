//! CREATE and DROP.

use super::ast::*;
use super::parser::{Parser, unsupported};
use crate::connectors::TableOption;
use crate::error::{Error, Result, Span};
use crate::sql::limits::check_column_count;
use std::rc::Rc;

const OTHER_OBJECTS: &str = "FUNCTION|SYSTEM FUNCTION|MATERIALIZED TABLE|MODEL|CONNECTION";
const LIKE_PARTS: &str = "ALL|CONSTRAINTS|DISTRIBUTION|GENERATED|METADATA|OPTIONS|PARTITIONS|WATERMARKS";

impl Parser<'_> {
    pub(super) fn create(&mut self, start: Span) -> Result<Statement> {
        self.refuse("OR ALTER")?;
        let replaces = self.eat("OR REPLACE");
        let temporary = self.eat("TEMPORARY");
        if self.eat_any("FUNCTION|SYSTEM FUNCTION").is_some() {
            return self.function();
        }
        let kind = self.object_kind("CREATE", start)?;
        let if_not_exists = self.eat("IF NOT EXISTS");
        let header = CreateHeader { path: self.path()?, temporary, if_not_exists };
        match kind {
            ObjectKind::Table => {
                let table = self.table(header)?;
                if replaces && table.query.is_some() {
                    return Err(unsupported("CREATE OR REPLACE TABLE AS", start));
                }
                Ok(Statement::CreateTable(Box::new(table)))
            }
            ObjectKind::View => {
                let columns = if self.sees("(") { self.names()? } else { Vec::new() };
                self.comment()?;
                self.expect("AS")?;
                Ok(Statement::CreateView { header, columns, query: Rc::new(self.query()?) })
            }
            ObjectKind::Catalog => {
                self.comment()?;
                Ok(Statement::CreateCatalog(header, self.with_options()?))
            }
            ObjectKind::Database => {
                self.comment()?;
                self.with_options()?;
                Ok(Statement::CreateDatabase(header))
            }
        }
    }

    fn function(&mut self) -> Result<Statement> {
        self.eat("IF NOT EXISTS");
        let name = self.path()?.last().clone();
        self.expect("AS")?;
        self.string()?;
        self.eat_any("LANGUAGE JAVA|LANGUAGE SCALA|LANGUAGE PYTHON");
        if self.eat("USING") {
            self.each(&mut |parser| parser.expect("JAR").and_then(|()| parser.string().map(drop)))?;
        }
        Ok(Statement::CreateFunction(name))
    }

    pub(super) fn drop(&mut self, start: Span) -> Result<Statement> {
        let temporary = self.eat("TEMPORARY");
        let kind = self.object_kind("DROP", start)?;
        let (if_exists, path) = (self.eat("IF EXISTS"), self.path()?);
        let cascade = kind == ObjectKind::Database && self.eat_any("CASCADE|RESTRICT") == Some("CASCADE");
        Ok(Statement::Drop { kind, path, temporary, if_exists, cascade })
    }

    pub(super) fn object_kind(&mut self, verb: &str, start: Span) -> Result<ObjectKind> {
        if let Some(object) = self.eat_any(OTHER_OBJECTS) {
            return Err(unsupported(&format!("{verb} {object}"), self.since(start)));
        }
        Ok(match self.expect_any("TABLE|VIEW|DATABASE|CATALOG")? {
            "CATALOG" => ObjectKind::Catalog,
            "TABLE" => ObjectKind::Table,
            "VIEW" => ObjectKind::View,
            _ => ObjectKind::Database,
        })
    }

    fn table(&mut self, header: CreateHeader) -> Result<CreateTable> {
        let (mut schema, mut column_order) = (Schema::default(), Vec::new());
        let lists_names = self.sees("(") && self.peek_at(1).is_name() && self.peek_at(2).is_any(", )");
        if lists_names {
            column_order = self.names()?;
        } else if self.eat("(") {
            self.each(&mut |parser| parser.table_element(&mut schema))?;
            self.close(")")?;
        }
        self.comment()?;
        if self.eat("DISTRIBUTED") {
            schema.is_distributed = true;
            self.distribution()?;
        }
        if self.eat("PARTITIONED BY") {
            schema.partition_keys = self.names()?;
        }
        schema.options = self.with_options()?;
        let like = if self.eat("LIKE") { Some(self.like()?) } else { None };
        let query = if like.is_none() && self.eat("AS") { Some(self.query()?) } else { None };
        if let (Some(name), None) = (column_order.first(), &query) {
            return Err(Error::syntax(format!("The column `{}` needs a type", name.text)).at(name.span));
        }
        Ok(CreateTable { header, schema, column_order, like, query })
    }

    pub(super) fn table_element(&mut self, schema: &mut Schema) -> Result<()> {
        let start = self.peek().span;
        if self.eat("WATERMARK FOR") {
            let column = self.name()?;
            self.expect("AS")?;
            let watermark = WatermarkDefinition { column, strategy: self.scalar()? };
            return match schema.watermark.replace(watermark) {
                Some(_) => Err(Error::invalid("A table can have only one WATERMARK").at(self.since(start))),
                None => Ok(()),
            };
        }
        if self.sees_constraint() {
            return self.constraint(schema, None);
        }
        check_column_count(schema.columns.len() + 1).map_err(|error| error.at(start))?;
        let name = self.name()?;
        let kind = self.column_kind()?;
        if matches!(kind, ColumnKind::Physical(_)) && self.sees_constraint() {
            self.constraint(schema, Some(&name))?;
        }
        schema.columns.push(ColumnDefinition { name, kind });
        self.comment()
    }

    fn column_kind(&mut self) -> Result<ColumnKind> {
        if self.eat("AS") {
            return Ok(ColumnKind::Computed(self.scalar()?));
        }
        let data_type = self.data_type()?;
        if !self.eat("METADATA") {
            return Ok(ColumnKind::Physical(data_type));
        }
        let key = if self.eat("FROM") { Some(self.string()?.text) } else { None };
        Ok(ColumnKind::Metadata { data_type, key, is_virtual: self.eat("VIRTUAL") })
    }

    fn sees_constraint(&mut self) -> bool {
        self.sees("CONSTRAINT") || self.sees("PRIMARY KEY") || self.sees("UNIQUE")
    }

    /// On one column, or else on those that it lists.
    fn constraint(&mut self, schema: &mut Schema, column: Option<&Name>) -> Result<()> {
        let start = self.peek().span;
        if self.eat("CONSTRAINT") {
            self.name()?;
        }
        let is_unique = self.expect_any("PRIMARY KEY|UNIQUE")? == "UNIQUE";
        let columns = match column {
            Some(column) => vec![column.clone()],
            None => self.names()?,
        };
        let is_enforced = self.eat_any("NOT ENFORCED|ENFORCED") != Some("NOT ENFORCED");
        let error = if is_unique {
            Error::invalid("Flink has no UNIQUE constraints")
        } else if is_enforced {
            Error::invalid("Flink does not enforce primary keys").with_hint("Add `NOT ENFORCED`.")
        } else if !schema.primary_key.is_empty() {
            Error::invalid("A table can have only one primary key")
        } else {
            schema.primary_key = columns;
            return Ok(());
        };
        Err(error.at(self.since(start)))
    }

    fn distribution(&mut self) -> Result<()> {
        if self.eat("BY") {
            self.eat_any("HASH|RANGE");
            self.names()?;
        }
        if self.eat("INTO") {
            self.whole_number()?;
            self.expect("BUCKETS")?;
        }
        Ok(())
    }

    fn comment(&mut self) -> Result<()> {
        if self.eat("COMMENT") { self.string().map(drop) } else { Ok(()) }
    }

    fn with_options(&mut self) -> Result<Vec<TableOption>> {
        if !self.eat("WITH") || self.eat("( )") {
            return Ok(Vec::new());
        }
        self.list_in_parentheses(|parser| parser.option(Self::string))
    }

    pub(super) fn option(&mut self, key: fn(&mut Self) -> Result<Name>) -> Result<TableOption> {
        let key = key(self)?;
        self.expect("=")?;
        let value = self.string()?;
        Ok(TableOption { key: key.text, value: value.text, key_span: key.span, value_span: value.span })
    }

    fn like(&mut self) -> Result<Like> {
        let mut like = Like { table: self.path()?, rules: Vec::new() };
        if !self.eat("(") {
            return Ok(like);
        }
        while !self.eat(")") {
            let start = self.peek().span;
            let inherit = match self.expect_any("INCLUDING|EXCLUDING|OVERWRITING")? {
                "INCLUDING" => Inherit::Including,
                "EXCLUDING" => Inherit::Excluding,
                _ => Inherit::Overwriting,
            };
            let part = self.expect_any(LIKE_PARTS)?;
            if inherit == Inherit::Overwriting && matches!(part, "ALL" | "CONSTRAINTS" | "DISTRIBUTION" | "PARTITIONS")
            {
                return Err(Error::invalid(format!("{part} can only be included or excluded")).at(self.since(start)));
            }
            if like.rules.iter().any(|(_, earlier)| *earlier == part) {
                return Err(Error::invalid(format!("LIKE names {part} twice")).at(self.since(start)));
            }
            like.rules.push((inherit, part));
        }
        Ok(like)
    }
}
