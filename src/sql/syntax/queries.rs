//! Queries: WITH, set operations, SELECT and its clauses, ORDER BY and LIMIT.

use super::ast::*;
use super::parser::Parser;
use crate::error::{Error, Result};
use crate::sql::limits::check_column_count;

impl Parser<'_> {
    pub(super) fn query(&mut self) -> Result<Query> {
        self.nested(|parser| {
            let start = parser.peek().span;
            parser.refuse("WITH RECURSIVE")?;
            let with = if parser.eat("WITH") { parser.list(Self::common_table)? } else { Vec::new() };
            let body =
                parser.set_operations("UNION|EXCEPT", |parser| parser.set_operations("INTERSECT", Self::query_term))?;
            let mut query = Query { with, order_by: parser.order_by()?, ..Query::of(body, start) };
            parser.limit(&mut query)?;
            query.span = parser.since(start);
            Ok(query)
        })
    }

    fn common_table(&mut self) -> Result<CommonTable> {
        let alias = self.alias()?;
        self.expect("AS")?;
        Ok(CommonTable { alias, query: self.query_in_parentheses()? })
    }

    pub(super) fn query_in_parentheses(&mut self) -> Result<Query> {
        self.expect("(")?;
        let query = self.query()?;
        self.expect(")")?;
        Ok(query)
    }

    pub(super) fn order_by(&mut self) -> Result<Vec<SortKey>> {
        let start = self.peek().span;
        let keys = if self.eat("ORDER BY") { self.list(Self::sort_key)? } else { Vec::new() };
        check_column_count(keys.len()).map_err(|error| error.at(start)).map(|()| keys)
    }

    /// Flink takes NULL to be the lowest value.
    fn sort_key(&mut self) -> Result<SortKey> {
        let value = self.scalar()?;
        let is_descending = self.eat_any("ASC|DESC") == Some("DESC");
        let nulls_first = self.eat_any("NULLS FIRST|NULLS LAST").map_or(!is_descending, |end| end == "NULLS FIRST");
        Ok(SortKey { value, is_descending, nulls_first })
    }

    fn limit(&mut self, query: &mut Query) -> Result<()> {
        let start = self.peek().span;
        if self.eat("LIMIT") && !self.eat("ALL") {
            query.limit = Some(self.whole_number()?.into());
        }
        if self.eat("OFFSET") {
            query.offset = self.whole_number()?.into();
            self.eat_any("ROW|ROWS");
        }
        if query.limit.is_none() && self.eat_any("FETCH FIRST|FETCH NEXT").is_some() {
            query.limit = Some(self.whole_number()?.into());
            self.expect_any("ROW ONLY|ROWS ONLY")?;
        }
        if query.offset > 0 && query.limit.is_none() {
            return Err(Error::invalid("An OFFSET on a stream needs a LIMIT").at(self.since(start)));
        }
        Ok(())
    }

    fn set_operations(
        &mut self,
        names: &'static str,
        operand: fn(&mut Self) -> Result<QueryBody>,
    ) -> Result<QueryBody> {
        let next = |parser: &mut Self| {
            let start = parser.peek().span;
            operand(parser).map(|body| Query::of(body, parser.since(start)))
        };
        let (first, mut rest) = (next(self)?, Vec::new());
        while let Some(name) = self.eat_any(names) {
            let keeps_duplicates = self.eat_any("ALL|DISTINCT") == Some("ALL");
            rest.push((SetOperator { name, keeps_duplicates }, next(self)?));
        }
        Ok(if rest.is_empty() { first.body } else { QueryBody::Set(Box::new(first), rest) })
    }

    fn query_term(&mut self) -> Result<QueryBody> {
        if self.sees("(") {
            return Ok(QueryBody::Nested(Box::new(self.query_in_parentheses()?)));
        }
        let start = self.peek().span;
        match self.expect_any("SELECT|VALUES|TABLE")? {
            "SELECT" => self.select(),
            "VALUES" => Ok(QueryBody::Values(self.list(Self::values_row)?)),
            _ => {
                let relation = Relation::Named { path: self.path()?, hints: Vec::new() };
                let from = Some(Tables { first: TableReference::of(relation, self.since(start)), joins: Vec::new() });
                let items = vec![SelectItem::Star(None, start)];
                Ok(QueryBody::Select(Box::new(Select { items, from, ..Select::default() })))
            }
        }
    }

    fn values_row(&mut self) -> Result<Vec<Scalar>> {
        let row = self.scalar()?;
        Ok(row.as_row().map_or_else(|| vec![row.clone()], <[Scalar]>::to_vec))
    }

    fn select(&mut self) -> Result<QueryBody> {
        let mut select = Box::<Select>::default();
        select.state_ttls = self.hints("STATE_TTL")?;
        select.is_distinct = self.eat_any("DISTINCT|ALL") == Some("DISTINCT");
        select.items = self.list(Self::select_item)?;
        if self.eat("FROM") {
            select.from = Some(self.tables()?);
            self.clauses_after_from(&mut select)?;
        }
        Ok(QueryBody::Select(select))
    }

    fn clauses_after_from(&mut self, select: &mut Select) -> Result<()> {
        select.filter = self.clause("WHERE")?;
        if self.eat("GROUP BY") {
            select.group_by = Some(self.group_by()?);
        }
        select.having = self.clause("HAVING")?;
        if self.eat("WINDOW") {
            select.windows = self.list(|parser| {
                let name = parser.name()?;
                parser.expect("AS")?;
                Ok((name, parser.over_window()?))
            })?;
        }
        select.qualify = self.clause("QUALIFY")?;
        Ok(())
    }

    pub(super) fn clause(&mut self, keywords: &'static str) -> Result<Option<Scalar>> {
        if self.eat(keywords) { self.scalar().map(Some) } else { Ok(None) }
    }

    fn select_item(&mut self) -> Result<SelectItem> {
        let start = self.peek().span;
        if self.eat("*") {
            return Ok(SelectItem::Star(None, start));
        }
        let value = self.scalar()?;
        if let ScalarKind::Column(path) = &*value.kind
            && self.eat(". *")
        {
            return Ok(SelectItem::Star(Some(path.clone()), self.since(start)));
        }
        let alias = if self.sees_alias() { Some(self.name()?) } else { None };
        Ok(SelectItem::Value(value, alias))
    }

    /// Takes the optional `AS`.
    pub(super) fn sees_alias(&mut self) -> bool {
        self.eat("AS") || self.peek().is_name()
    }

    pub(super) fn alias(&mut self) -> Result<Alias> {
        let name = self.name()?;
        Ok(Alias { name, columns: if self.sees("(") { self.names()? } else { Vec::new() } })
    }
}
