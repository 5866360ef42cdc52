//! A script's statements, one at a time.

use super::ast::{Insert, Job, Listing, Name, ScalarKind, Statement};
use super::lexer::Kind;
use super::parser::Parser;
use crate::error::{Error, Result, Span};
use crate::expr::Expr;
use crate::whole_module::whole_module_only;

const STARTS: &str = "CREATE|ALTER|DROP|SET|RESET|USE|ADD JAR|SHOW|DESCRIBE|DESC|EXPLAIN";
const OTHER_STATEMENTS: &str = "REMOVE JAR|LOAD MODULE|UNLOAD MODULE|USE MODULES|\
    ANALYZE TABLE|CALL|COMPILE|EXECUTE PLAN|STOP JOB|TRUNCATE TABLE|REPLACE TABLE|UPDATE|DELETE FROM";
const LISTINGS: &str =
    "TABLES|VIEWS|DATABASES|CATALOGS|CURRENT DATABASE|CURRENT CATALOG|COLUMNS|FUNCTIONS|USER FUNCTIONS";
const OTHER_LISTINGS: &str = "CREATE|JOBS|JARS|MODULES|FULL MODULES|PARTITIONS|PROCEDURES|MODELS|MATERIALIZED TABLES";
const EXPLAIN_DETAILS: &str = "ESTIMATED_COST|CHANGELOG_MODE|JSON_EXECUTION_PLAN|PLAN_ADVICE";

impl Parser<'_> {
    /// `None` at the end of the script.
    pub fn next_statement(&mut self) -> Result<Option<(Statement, Span)>> {
        while self.peek().is(";") {
            self.advance();
        }
        if self.peek().kind == Kind::End {
            return Ok(None);
        }
        let start = self.peek().span;
        let statement = self.statement(start)?;
        if !self.sees_end() {
            return Err(self.expected("the end of the statement"));
        }
        Ok(Some((statement, self.since(start))))
    }

    fn sees_end(&mut self) -> bool {
        self.sees(";") || self.peek().kind == Kind::End
    }

    fn statement(&mut self, start: Span) -> Result<Statement> {
        self.refuse(OTHER_STATEMENTS)?;
        match self.eat_any(STARTS) {
            Some("CREATE") => self.create(start),
            Some("ALTER") => self.alter(start),
            Some("DROP") => self.drop(start),
            Some("SET") => self.set(start),
            Some("RESET") if self.sees_end() => Ok(Statement::Reset(None)),
            Some("RESET") => Ok(Statement::Reset(Some(self.setting()?))),
            Some("USE") if self.eat("CATALOG") => Ok(Statement::UseCatalog(self.name()?)),
            Some("USE") => Ok(Statement::UseDatabase(self.path()?)),
            Some("ADD JAR") => self.string().map(|_| Statement::AddJar),
            Some("SHOW") => self.show(),
            Some("DESCRIBE" | "DESC") => {
                self.refuse("CATALOG|FUNCTION|JOB|MODEL")?;
                self.eat("EXTENDED");
                Ok(Statement::Describe(self.path()?))
            }
            Some(_) => {
                // The plan always shows which operators update their rows.
                self.eat("CHANGELOG_MODE");
                self.refuse(EXPLAIN_DETAILS)?;
                self.eat("PLAN FOR");
                Ok(Statement::Explain(self.job()?))
            }
            None => Ok(Statement::Run(self.job()?)),
        }
    }

    fn show(&mut self) -> Result<Statement> {
        self.refuse(OTHER_LISTINGS).map_err(|error| error.within("SHOW"))?;
        let subject = self.eat_any(LISTINGS).ok_or_else(|| self.expected("what to show, such as `TABLES`"))?;
        if subject == "COLUMNS" && !self.peek().is_any("FROM IN") {
            return Err(self.expected("`FROM`"));
        }
        let within = if self.eat_any("FROM|IN").is_some() { Some(self.path()?) } else { None };
        let like = match self.eat_any("LIKE|NOT LIKE") {
            Some(keywords) => Some((self.string()?.text, keywords != "LIKE")),
            None => None,
        };
        Ok(Statement::Show(Listing { subject, within, like }))
    }

    fn set(&mut self, start: Span) -> Result<Statement> {
        if self.sees_end() {
            return Err(super::unsupported("SET without a key", start));
        }
        let key = self.setting()?;
        self.expect("=")?;
        Ok(Statement::Set { key, value: self.setting()? })
    }

    /// A key or a value. As in Flink's SQL client, one without spaces may go without quotes.
    fn setting(&mut self) -> Result<Name> {
        let mut span = self.peek().span;
        if !matches!(self.peek().kind, Kind::Word | Kind::Reserved | Kind::Number) && !self.peek().is("-") {
            return self.string();
        }
        self.advance();
        while self.peek().span.start == span.end && !self.sees_end() && !self.sees("=") {
            span = span.to(self.advance().span);
        }
        Ok(Name { text: self.script[span.start..span.end].to_owned(), span })
    }

    fn job(&mut self) -> Result<Job> {
        if self.eat("BEGIN") {
            self.expect("STATEMENT SET ;")?;
            return self.statement_set();
        }
        self.eat("EXECUTE");
        if self.eat("STATEMENT") {
            self.expect("SET BEGIN")?;
            return self.statement_set();
        }
        if self.sees("INSERT") {
            return Ok(Job::Inserts(vec![self.insert()?]));
        }
        if !["SELECT", "WITH", "VALUES", "TABLE", "("].iter().any(|start| self.sees(start)) {
            return Err(self.expected("a statement"));
        }
        Ok(Job::Select(self.query()?))
    }

    fn statement_set(&mut self) -> Result<Job> {
        let mut inserts = Vec::new();
        while inserts.is_empty() || !self.eat("END") {
            if !self.sees("INSERT") {
                return Err(self.expected(if inserts.is_empty() { "`INSERT`" } else { "`INSERT` or `END`" }));
            }
            inserts.push(self.insert()?);
            self.expect(";")?;
        }
        Ok(Job::Inserts(inserts))
    }

    fn insert(&mut self) -> Result<Insert> {
        let start = self.advance().span;
        if self.eat("OVERWRITE") {
            let error = Error::invalid("A streaming job cannot INSERT OVERWRITE").with_hint("Use INSERT INTO.");
            return Err(error.at(self.since(start)));
        }
        self.expect("INTO")?;
        let (table, hints) = (self.path()?, self.hints("OPTIONS")?);
        let partition = if self.eat("PARTITION") { self.static_partition()? } else { Vec::new() };
        let lists_columns = self.sees("(") && !self.sees_subquery() && !self.sees("( (");
        let columns = if lists_columns { self.names()? } else { Vec::new() };
        let query = self.query()?;
        let clause = self.peek().span;
        let mut on_conflict = None;
        if self.eat("ON CONFLICT") {
            self.expect("DO")?;
            on_conflict = Some((self.expect_any("ERROR|NOTHING|DEDUPLICATE")?, self.since(clause)));
        }
        Ok(Insert { table, hints, partition, columns, query, on_conflict })
    }

    fn static_partition(&mut self) -> Result<Vec<(Name, Expr)>> {
        whole_module_only();
        self.list_in_parentheses(|parser| {
            let key = parser.name()?;
            let value = parser.expect("=").and_then(|()| parser.scalar())?;
            match &*value.kind {
                ScalarKind::Constant(constant) => Ok((key, constant.clone())),
                _ => Err(Error::syntax("A partition's value is a literal").at(value.span)),
            }
        })
    }
}
