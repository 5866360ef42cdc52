//! MATCH_RECOGNIZE.

use super::ast::{AfterMatch, MatchRecognize, Quantified, Relation, TableReference};
use super::lexer::Kind;
use super::parser::Parser;
use crate::error::{Error, Result};
use crate::sql::limits::MAX_PATTERN_VARIABLES;
use crate::whole_module::whole_module_only;

impl Parser<'_> {
    /// From after the keyword.
    pub(super) fn match_recognize(&mut self, table: TableReference) -> Result<Relation> {
        whole_module_only();
        self.expect("(")?;
        let partition_by = if self.eat("PARTITION BY") { self.list(Self::name)? } else { Vec::new() };
        let (order_by, mut measures, mut definitions) = (self.order_by()?, Vec::new(), Vec::new());
        if self.eat("MEASURES") {
            measures = self.list(|parser| Ok((parser.scalar()?, parser.expect("AS").and_then(|()| parser.name())?)))?;
        }
        if self.sees("ALL ROWS") {
            let error = Error::invalid("Flink has no ALL ROWS PER MATCH").with_hint("Write ONE ROW PER MATCH.");
            return Err(error.at(self.peek().span));
        }
        self.eat("ONE ROW PER MATCH");
        let after_match = self.after_match()?;
        let variables = self.pattern()?;
        let within = if self.eat("WITHIN") { Some(self.arithmetic()?) } else { None };
        self.expect("DEFINE")?;
        self.each(&mut |parser| {
            let name = parser.name()?;
            parser.expect("AS")?;
            parser.scalar().map(|condition| definitions.push((name, condition)))
        })?;
        self.close(")")?;
        let clause =
            MatchRecognize { table, partition_by, order_by, measures, after_match, variables, within, definitions };
        Ok(Relation::Match(Box::new(clause)))
    }

    fn after_match(&mut self) -> Result<AfterMatch> {
        if !self.eat("AFTER") {
            return Ok(AfterMatch::ToNextRow);
        }
        self.expect("MATCH SKIP")?;
        Ok(match self.expect_any("PAST LAST ROW|TO NEXT ROW|TO FIRST|TO LAST|TO")? {
            "PAST LAST ROW" => AfterMatch::PastLastRow,
            "TO NEXT ROW" => AfterMatch::ToNextRow,
            end => AfterMatch::To { variable: self.name()?, is_last: end != "TO FIRST" },
        })
    }

    fn pattern(&mut self) -> Result<Vec<Quantified>> {
        const HINT: &str = "A pattern is a row of variables, each with a quantifier such as + or {2,}.";
        self.expect("PATTERN (")?;
        let mut variables = Vec::new();
        while variables.is_empty() || !self.eat(")") {
            if self.peek().is_any("| ( { ^ $ PERMUTE") {
                let error = Error::invalid(format!("Flink has no `{}` in a pattern", self.peek().text));
                return Err(error.with_hint(HINT).at(self.peek().span));
            }
            if variables.len() == MAX_PATTERN_VARIABLES {
                let error = Error::limit(format!("A pattern can have at most {MAX_PATTERN_VARIABLES} variables"));
                return Err(error.at(self.peek().span));
            }
            let name = self.name()?;
            let (least, most) = self.quantifier()?;
            variables.push(Quantified { name, least, most, is_reluctant: self.eat("?") });
        }
        Ok(variables)
    }

    fn quantifier(&mut self) -> Result<(u32, Option<u32>)> {
        match self.eat_any("*|+|?|{") {
            None => return Ok((1, Some(1))),
            Some("*") => return Ok((0, None)),
            Some("+") => return Ok((1, None)),
            Some("?") => return Ok((0, Some(1))),
            Some(_) => {}
        }
        let least = self.whole_number().map_err(|error| error.with_hint("Write {2}, {2,} or {0,2}."))?;
        let most = match self.eat(",") {
            true if self.peek().kind == Kind::Number => Some(self.whole_number()?),
            true => None,
            false => Some(least),
        };
        self.expect("}").map(|()| (least, most))
    }
}
