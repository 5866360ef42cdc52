//! The FROM clause: tables, joins and window table functions.

use super::ast::*;
use super::parser::{Parser, unsupported};
use crate::error::{Error, Result};
use crate::operators::JoinKind;

const JOINS: &str = ",|CROSS JOIN|JOIN|INNER JOIN|LEFT JOIN|LEFT OUTER JOIN|RIGHT JOIN|RIGHT OUTER JOIN|FULL JOIN|\
    FULL OUTER JOIN";

impl Parser<'_> {
    pub(super) fn tables(&mut self) -> Result<Tables> {
        let mut tables = Tables { first: self.table_reference()?, joins: Vec::new() };
        while let Some(join) = self.join()? {
            tables.joins.push(join);
        }
        Ok(tables)
    }

    fn join(&mut self) -> Result<Option<Join>> {
        let start = self.peek().span;
        self.refuse("CROSS APPLY|OUTER APPLY")?;
        let is_natural = self.eat("NATURAL");
        let Some(keywords) = self.eat_any(JOINS) else {
            return if is_natural { Err(self.expected("`JOIN`")) } else { Ok(None) };
        };
        let span = self.since(start);
        let kind = match keywords.as_bytes()[0] {
            b'L' => JoinKind::Left,
            b'R' => JoinKind::Right,
            b'F' => JoinKind::Full,
            _ => JoinKind::Inner,
        };
        let right = self.table_reference()?;
        let condition = match keywords {
            _ if is_natural => JoinCondition::Natural,
            "," | "CROSS JOIN" => JoinCondition::Cross,
            _ if self.eat("USING") => JoinCondition::Using(self.names()?),
            _ => JoinCondition::On(self.expect("ON").and_then(|()| self.scalar())?),
        };
        Ok(Some(Join { kind, right, condition, span }))
    }

    fn table_reference(&mut self) -> Result<TableReference> {
        let start = self.peek().span;
        let is_lateral = self.eat("LATERAL");
        let relation = self.relation()?;
        let span = self.since(start);
        let as_of = self.clause("FOR SYSTEM_TIME AS OF")?;
        self.refuse("PIVOT|UNPIVOT")?;
        let mut table = TableReference { relation, alias: self.table_alias()?, is_lateral, as_of, span };
        if self.eat("MATCH_RECOGNIZE") {
            table = TableReference::of(self.match_recognize(table)?, self.since(start));
            table.alias = self.table_alias()?;
        }
        self.refuse("TABLESAMPLE")?;
        Ok(table)
    }

    fn table_alias(&mut self) -> Result<Option<Alias>> {
        if self.sees_alias() { self.alias().map(Some) } else { Ok(None) }
    }

    fn relation(&mut self) -> Result<Relation> {
        if self.eat("UNNEST (") {
            let collection = self.scalar()?;
            self.expect(")")?;
            return Ok(Relation::Unnest { collection, with_ordinality: self.eat("WITH ORDINALITY") });
        }
        if self.sees("(") && self.sees_tables_in_parentheses() {
            self.advance();
            let tables = self.nested(|parser| parser.tables().map(Box::new))?;
            return self.expect(")").map(|()| Relation::Joined(tables));
        }
        if self.sees("(") {
            return Ok(Relation::Query(Box::new(self.query_in_parentheses()?)));
        }
        if self.sees("TABLE ( UNNEST") {
            return Err(self.expected("`UNNEST`").with_hint("UNNEST stands without TABLE(…) around it."));
        }
        if self.eat("TABLE (") {
            let function = self.nested(Self::table_function)?;
            return self.expect(")").map(|()| function);
        }
        if self.peek().is_name() && self.peek_at(1).is("(") {
            return self.nested(Self::table_function);
        }
        Ok(Relation::Named { path: self.path()?, hints: self.hints("OPTIONS")? })
    }

    /// Tells `(a JOIN b …)` and `((SELECT …) x JOIN b …)` from a query.
    fn sees_tables_in_parentheses(&self) -> bool {
        let (mut depth, mut ahead) = (0, 1);
        if !self.peek_at(1).is("(") {
            return self.peek_at(1).is_name() && !self.peek_at(2).is("*");
        }
        loop {
            let token = self.peek_at(ahead);
            depth += i32::from(token.is("(")) - i32::from(token.is(")"));
            ahead += 1;
            if depth == 0 || token.text.is_empty() {
                let next = self.peek_at(ahead);
                return next.is_name() || next.is_any("AS MATCH_RECOGNIZE JOIN INNER LEFT RIGHT FULL CROSS NATURAL");
            }
        }
    }

    fn table_function(&mut self) -> Result<Relation> {
        let function = self.peek();
        let Some(name) = self.eat_any("TUMBLE|HOP|CUMULATE|SESSION") else {
            return Err(unsupported(&format!("The table function {}", function.text.to_uppercase()), function.span));
        };
        let parameters: &[&str] = match name {
            "TUMBLE" => &["DATA", "TIMECOL", "SIZE", "OFFSET"],
            "HOP" => &["DATA", "TIMECOL", "SLIDE", "SIZE", "OFFSET"],
            "CUMULATE" => &["DATA", "TIMECOL", "STEP", "SIZE", "OFFSET"],
            _ => &["DATA", "TIMECOL", "GAP"],
        };
        let (mut table, mut partition_by, mut time) = (None, Vec::new(), None);
        let (mut intervals, mut place) = (vec![None; parameters.len() - 2], 0);
        self.expect("(")?;
        self.each(&mut |parser| {
            match parser.parameter(parameters, place)? {
                0 => {
                    table = Some(parser.table_argument()?);
                    if parser.eat("PARTITION BY") {
                        partition_by = if parser.sees("(") { parser.names()? } else { vec![parser.name()?] };
                    }
                }
                1 => {
                    parser.expect("DESCRIPTOR (")?;
                    time = Some(parser.name()?);
                    parser.expect(")")?;
                }
                interval => intervals[interval - 2] = Some(parser.scalar()?),
            }
            place += 1;
            Ok(())
        })?;
        self.close(")")?;
        if name != "SESSION" {
            intervals.pop_if(|offset| offset.is_none());
        }
        let (Some(table), Some(time), Some(intervals)) = (table, time, intervals.into_iter().collect()) else {
            let error = Error::invalid(format!("{name} takes {}", parameters.join(", ").replace(", OFFSET", "")));
            return Err(error.at(self.since(function.span)));
        };
        Ok(Relation::Window(Box::new(WindowCall { name, table, partition_by, time, intervals })))
    }

    /// Which parameter the next argument is for: the one that it names, or else the one at its place.
    fn parameter(&mut self, parameters: &[&str], place: usize) -> Result<usize> {
        if !self.peek_at(1).is("=>") {
            return if place < parameters.len() { Ok(place) } else { Err(self.expected("no further argument")) };
        }
        let name = self.name()?;
        self.advance();
        parameters
            .iter()
            .position(|known| known.eq_ignore_ascii_case(&name.text))
            .ok_or_else(|| Error::invalid(format!("The parameters here are {}", parameters.join(", "))).at(name.span))
    }

    fn table_argument(&mut self) -> Result<TableReference> {
        let start = self.peek().span;
        let relation = if self.sees("(") {
            Relation::Query(Box::new(self.query_in_parentheses()?))
        } else {
            self.expect("TABLE")?;
            if self.eat("(") {
                let path = self.path()?;
                self.expect(")")?;
                Relation::Named { path, hints: Vec::new() }
            } else {
                Relation::Named { path: self.path()?, hints: self.hints("OPTIONS")? }
            }
        };
        Ok(TableReference::of(relation, self.since(start)))
    }
}
