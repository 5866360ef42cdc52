//! ALTER TABLE and ALTER VIEW.

use super::ast::{Alteration, ObjectKind, Placement, Schema, Statement};
use super::parser::{Parser, unsupported};
use crate::error::{Result, Span};
use crate::whole_module::whole_module_only;
use std::rc::Rc;

impl Parser<'_> {
    pub(super) fn alter(&mut self, start: Span) -> Result<Statement> {
        whole_module_only();
        let kind = self.object_kind("ALTER", start)?;
        if matches!(kind, ObjectKind::Database | ObjectKind::Catalog) {
            return Err(unsupported("ALTER of a database or a catalog", self.since(start)));
        }
        let (if_exists, path) = (kind == ObjectKind::Table && self.eat("IF EXISTS"), self.path()?);
        let change = match kind {
            _ if self.eat("RENAME TO") => Alteration::Rename(self.path()?),
            ObjectKind::View => Alteration::Query(Rc::new(self.expect("AS").and_then(|()| self.query())?)),
            _ => self.table_alteration()?,
        };
        Ok(Statement::Alter { kind, path, if_exists, change: Box::new(change) })
    }

    fn table_alteration(&mut self) -> Result<Alteration> {
        self.refuse(
            "ADD PARTITION|ADD IF|DROP PARTITION|DROP IF|ADD DISTRIBUTION|MODIFY DISTRIBUTION|DROP DISTRIBUTION",
        )?;
        self.refuse("DROP CONSTRAINT")?;
        Ok(match self.expect_any("SET|RESET|ADD|MODIFY|RENAME|DROP WATERMARK|DROP PRIMARY KEY|DROP")? {
            "SET" => Alteration::Set(self.list_in_parentheses(|parser| parser.option(Self::string))?),
            "RESET" => Alteration::Reset(self.list_in_parentheses(Self::string)?),
            "RENAME" => Alteration::RenameColumn(self.name()?, self.expect("TO").and_then(|()| self.name())?),
            "DROP WATERMARK" => Alteration::DropWatermark,
            "DROP PRIMARY KEY" => Alteration::DropPrimaryKey,
            "DROP" => Alteration::DropColumns(if self.sees("(") { self.names()? } else { vec![self.name()?] }),
            verb => self.definitions(verb == "MODIFY")?,
        })
    }

    fn definitions(&mut self, replaces: bool) -> Result<Alteration> {
        let (mut parts, mut placements) = (Schema::default(), Vec::new());
        let is_list = self.eat("(");
        loop {
            self.table_element(&mut parts)?;
            if parts.columns.len() > placements.len() {
                placements.push(match self.eat_any("FIRST|AFTER") {
                    Some("FIRST") => Placement::First,
                    Some(_) => Placement::After(self.name()?),
                    None => Placement::Usual,
                });
            }
            if !is_list || !self.eat(",") {
                break;
            }
        }
        if is_list {
            self.close(")")?;
        }
        Ok(Alteration::Define { parts, placements, replaces })
    }
}
