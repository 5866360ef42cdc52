//! A statement as it was written, before any name is looked up.

use crate::connectors::TableOption;
use crate::data::DataType;
use crate::error::{Error, Result, Span};
use crate::expr::{Expr, MAX_DEPTH};
use crate::operators::JoinKind;
use std::rc::Rc;

#[derive(Clone, Debug)]
pub struct Name {
    pub text: String,
    pub span: Span,
}

/// Names with dots between them: at least one.
#[derive(Clone, Debug)]
pub struct Path(pub Vec<Name>);

impl Path {
    pub fn last(&self) -> &Name {
        &self.0[self.0.len() - 1]
    }

    pub fn span(&self) -> Span {
        self.0[0].span.to(self.last().span)
    }
}

pub enum Statement {
    Set {
        key: Name,
        value: Name,
    },
    /// Without a key, resets all.
    Reset(Option<Name>),
    CreateTable(Box<CreateTable>),
    CreateView {
        header: CreateHeader,
        columns: Vec<Name>,
        query: Rc<Query>,
    },
    Alter {
        kind: ObjectKind,
        path: Path,
        if_exists: bool,
        change: Box<Alteration>,
    },
    CreateDatabase(CreateHeader),
    CreateCatalog(CreateHeader, Vec<TableOption>),
    /// Stand-ins need no JAR, and nothing could load one.
    AddJar,
    Drop {
        kind: ObjectKind,
        path: Path,
        temporary: bool,
        if_exists: bool,
        cascade: bool,
    },
    /// A user's function is registered from JavaScript, and this only confirms that it is.
    CreateFunction(Name),
    Show(Listing),
    Describe(Path),
    UseCatalog(Name),
    UseDatabase(Path),
    Run(Job),
    Explain(Job),
}

pub enum Alteration {
    Rename(Path),
    /// Of a view.
    Query(Rc<Query>),
    Set(Vec<TableOption>),
    Reset(Vec<Name>),
    /// ADD, or MODIFY if it `replaces`, with a placement for each column.
    Define {
        parts: Schema,
        placements: Vec<Placement>,
        replaces: bool,
    },
    RenameColumn(Name, Name),
    DropColumns(Vec<Name>),
    DropWatermark,
    DropPrimaryKey,
}

pub enum Placement {
    /// Where it was, or else last.
    Usual,
    First,
    After(Name),
}

pub struct Listing {
    /// The words after SHOW, such as `TABLES` or `CURRENT DATABASE`.
    pub subject: &'static str,
    /// The database after FROM, or the table or view that is to be shown.
    pub within: Option<Path>,
    /// A pattern, and whether NOT stands before it.
    pub like: Option<(String, bool)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ObjectKind {
    Table,
    View,
    Database,
    Catalog,
}

pub enum Job {
    Select(Query),
    /// One INSERT, or those of a statement set.
    Inserts(Vec<Insert>),
}

pub struct Insert {
    pub table: Path,
    pub hints: Vec<TableOption>,
    /// The partition keys that all rows have the same value of.
    pub partition: Vec<(Name, Expr)>,
    /// Empty for all other columns, in the table's order.
    pub columns: Vec<Name>,
    pub query: Query,
    /// `ERROR`, `NOTHING` or `DEDUPLICATE`.
    pub on_conflict: Option<(&'static str, Span)>,
}

pub struct CreateHeader {
    pub path: Path,
    pub temporary: bool,
    pub if_not_exists: bool,
}

pub struct CreateTable {
    pub header: CreateHeader,
    pub schema: Schema,
    /// CREATE TABLE AS may list names without types, to put the query's columns in that order.
    pub column_order: Vec<Name>,
    pub like: Option<Like>,
    pub query: Option<Query>,
}

/// All that describes a table, and that another can inherit with LIKE.
#[derive(Clone, Default)]
pub struct Schema {
    pub columns: Vec<ColumnDefinition>,
    pub watermark: Option<WatermarkDefinition>,
    pub primary_key: Vec<Name>,
    pub partition_keys: Vec<Name>,
    pub is_distributed: bool,
    pub options: Vec<TableOption>,
}

#[derive(Clone)]
pub struct ColumnDefinition {
    pub name: Name,
    pub kind: ColumnKind,
}

#[derive(Clone)]
pub enum ColumnKind {
    Physical(DataType),
    Computed(Scalar),
    Metadata { data_type: DataType, key: Option<String>, is_virtual: bool },
}

#[derive(Clone)]
pub struct WatermarkDefinition {
    pub column: Name,
    pub strategy: Scalar,
}

pub struct Like {
    pub table: Path,
    /// What to do with a part of the table, such as `OPTIONS`, or with `ALL`.
    pub rules: Vec<(Inherit, &'static str)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Inherit {
    Including,
    Excluding,
    Overwriting,
}

pub struct Query {
    pub with: Vec<CommonTable>,
    pub body: QueryBody,
    pub order_by: Vec<SortKey>,
    pub limit: Option<u64>,
    pub offset: u64,
    pub span: Span,
}

#[derive(Clone)]
pub struct SortKey {
    pub value: Scalar,
    pub is_descending: bool,
    pub nulls_first: bool,
}

pub struct CommonTable {
    pub alias: Alias,
    pub query: Query,
}

pub enum QueryBody {
    Select(Box<Select>),
    Values(Vec<Vec<Scalar>>),
    /// From left to right, and flat, so that a long union is not a deep tree.
    Set(Box<Query>, Vec<(SetOperator, Query)>),
    Nested(Box<Query>),
}

#[derive(Clone, Copy, PartialEq)]
pub struct SetOperator {
    /// `UNION`, `INTERSECT` or `EXCEPT`.
    pub name: &'static str,
    pub keeps_duplicates: bool,
}

#[derive(Default)]
pub struct Select {
    pub is_distinct: bool,
    pub items: Vec<SelectItem>,
    pub from: Option<Tables>,
    pub filter: Option<Scalar>,
    pub group_by: Option<GroupBy>,
    pub having: Option<Scalar>,
    pub windows: Vec<(Name, OverWindow)>,
    pub qualify: Option<Scalar>,
    /// The arguments of a `STATE_TTL` hint.
    pub state_ttls: Vec<TableOption>,
}

#[derive(Default)]
pub struct GroupBy {
    /// As they were written, so some may be equal.
    pub keys: Vec<Scalar>,
    /// The grouping sets, as places in `keys`. A plain GROUP BY has one.
    pub sets: Vec<Vec<usize>>,
}

pub struct Tables {
    pub first: TableReference,
    pub joins: Vec<Join>,
}

pub enum SelectItem {
    /// `*`, or `path.*`.
    Star(Option<Path>, Span),
    Value(Scalar, Option<Name>),
}

pub struct TableReference {
    pub relation: Relation,
    pub alias: Option<Alias>,
    pub is_lateral: bool,
    /// `FOR SYSTEM_TIME AS OF`.
    pub as_of: Option<Scalar>,
    pub span: Span,
}

pub enum Relation {
    Named {
        path: Path,
        hints: Vec<TableOption>,
    },
    Query(Box<Query>),
    Unnest {
        collection: Scalar,
        with_ordinality: bool,
    },
    Window(Box<WindowCall>),
    Match(Box<MatchRecognize>),
    /// Joins in parentheses.
    Joined(Box<Tables>),
}

/// A window table function.
pub struct WindowCall {
    /// `TUMBLE`, `HOP`, `CUMULATE` or `SESSION`.
    pub name: &'static str,
    pub table: TableReference,
    pub partition_by: Vec<Name>,
    pub time: Name,
    /// In the order of the function's parameters.
    pub intervals: Vec<Scalar>,
}

pub struct MatchRecognize {
    pub table: TableReference,
    pub partition_by: Vec<Name>,
    pub order_by: Vec<SortKey>,
    pub measures: Vec<(Scalar, Name)>,
    pub after_match: AfterMatch,
    pub variables: Vec<Quantified>,
    pub within: Option<Scalar>,
    pub definitions: Vec<(Name, Scalar)>,
}

pub enum AfterMatch {
    PastLastRow,
    ToNextRow,
    To { variable: Name, is_last: bool },
}

/// A variable of a pattern, with the rows that it may take.
pub struct Quantified {
    pub name: Name,
    pub least: u32,
    pub most: Option<u32>,
    pub is_reluctant: bool,
}

pub struct Alias {
    pub name: Name,
    /// Empty to keep the columns' names.
    pub columns: Vec<Name>,
}

pub struct Join {
    pub kind: JoinKind,
    pub right: TableReference,
    pub condition: JoinCondition,
    /// Of the keywords, or the comma.
    pub span: Span,
}

pub enum JoinCondition {
    Cross,
    On(Scalar),
    Using(Vec<Name>),
    Natural,
}

/// An expression without types.
#[derive(Clone)]
pub struct Scalar {
    pub kind: Rc<ScalarKind>,
    pub span: Span,
    /// Whether it holds an aggregate, a subquery or the bound of a GROUP BY window.
    pub needs_operator: bool,
    pub(super) depth: usize,
}

pub enum ScalarKind {
    /// A literal, or a keyword that is an argument, such as the `DAY` in `EXTRACT`.
    Constant(Expr),
    Column(Path),
    /// A function or an operator, by its name in upper case.
    Call(String, Vec<Scalar>),
    Cast {
        value: Scalar,
        to: DataType,
        or_null: bool,
    },
    Field(Scalar, Name),
    Aggregate(Box<AggregateCall>),
    Subquery(Box<Subquery>),
}

pub struct AggregateCall {
    /// In upper case.
    pub name: String,
    pub arguments: Vec<Scalar>,
    pub is_distinct: bool,
    pub ignores_nulls: bool,
    pub filter: Option<Scalar>,
    pub over: Option<OverWindow>,
}

#[derive(Clone, Default)]
pub struct OverWindow {
    /// A window of the WINDOW clause, which this one adds to.
    pub base: Option<Name>,
    pub partition_by: Vec<Scalar>,
    pub order_by: Vec<SortKey>,
    /// Whether it counts ROWS, and how far back it reaches unless that is UNBOUNDED.
    pub frame: Option<(bool, Option<Scalar>)>,
}

pub struct Subquery {
    pub test: SubqueryTest,
    pub query: Query,
    /// Of the deepest expression in the query.
    pub(super) depth: usize,
}

pub enum SubqueryTest {
    /// Its one value is the result.
    Value,
    Exists,
    /// With the values on the left of IN.
    In(Vec<Scalar>),
    /// Whether the value is `<`, `<=`, `>` or `>=` any of the query's.
    Any(&'static str, Scalar),
}

/// Splits a name such as `HOP_START`. That of the window itself has no second part.
pub fn group_window_part(name: &str) -> Option<(&str, &str)> {
    let (window, part) = name.split_once('_').unwrap_or((name, ""));
    let is_part = matches!(part, "" | "START" | "END" | "ROWTIME" | "PROCTIME");
    (is_part && matches!(window, "TUMBLE" | "HOP" | "SESSION")).then_some((window, part))
}

impl OverWindow {
    pub fn each_part<'a>(&'a self, visit: &mut dyn FnMut(&'a Scalar)) {
        self.partition_by.iter().for_each(&mut *visit);
        self.order_by.iter().for_each(|key| visit(&key.value));
        self.frame.iter().flat_map(|(_, reach)| reach).for_each(visit);
    }
}

impl ScalarKind {
    /// The expressions directly in it, without those of a subquery.
    pub fn each_part<'a>(&'a self, visit: &mut dyn FnMut(&'a Scalar)) {
        match self {
            Self::Constant(_) | Self::Column(_) => {}
            Self::Call(_, arguments) => arguments.iter().for_each(visit),
            Self::Cast { value, .. } | Self::Field(value, _) => visit(value),
            Self::Aggregate(call) => {
                call.arguments.iter().chain(&call.filter).for_each(&mut *visit);
                call.over.iter().for_each(|window| window.each_part(visit));
            }
            Self::Subquery(subquery) => match &subquery.test {
                SubqueryTest::In(values) => values.iter().for_each(visit),
                SubqueryTest::Any(_, value) => visit(value),
                _ => {}
            },
        }
    }
}

impl Query {
    pub fn of(body: QueryBody, span: Span) -> Self {
        Self { with: Vec::new(), body, order_by: Vec::new(), limit: None, offset: 0, span }
    }
}

impl TableReference {
    pub fn of(relation: Relation, span: Span) -> Self {
        Self { relation, alias: None, is_lateral: false, as_of: None, span }
    }
}

impl Scalar {
    /// `a + b + c + …` deepens the tree although the parser does not recurse, so depth is checked here.
    pub fn new(kind: ScalarKind, span: Span) -> Result<Self> {
        let mut below = match &kind {
            ScalarKind::Column(path) => path.0.len() - 1,
            ScalarKind::Subquery(subquery) => subquery.depth,
            _ => 0,
        };
        let mut needs_operator = match &kind {
            ScalarKind::Call(name, _) => group_window_part(name).is_some(),
            other => matches!(other, ScalarKind::Aggregate(_) | ScalarKind::Subquery(_)),
        };
        kind.each_part(&mut |part| {
            below = below.max(part.depth);
            needs_operator |= part.needs_operator;
        });
        if below >= MAX_DEPTH {
            return Err(Error::limit(format!("This expression is more than {MAX_DEPTH} operators deep"))
                .with_hint("Put parentheses around parts of a long chain: (a + b + …) + (m + n + …).")
                .at(span));
        }
        Ok(Self { kind: Rc::new(kind), span, needs_operator, depth: below + 1 })
    }

    pub fn constant(value: Expr, span: Span) -> Self {
        Self { kind: Rc::new(ScalarKind::Constant(value)), span, needs_operator: false, depth: 1 }
    }

    pub fn call(name: &str, arguments: Vec<Scalar>, span: Span) -> Result<Self> {
        Self::new(ScalarKind::Call(name.to_ascii_uppercase(), arguments), span)
    }

    pub fn as_call(&self) -> Option<(&str, &[Scalar])> {
        if let ScalarKind::Call(name, arguments) = &*self.kind { Some((name, arguments)) } else { None }
    }

    /// The fields of `ROW(a, b)` or `(a, b)`.
    pub fn as_row(&self) -> Option<&[Scalar]> {
        self.as_call().filter(|(name, _)| *name == "ROW").map(|(_, fields)| fields)
    }
}
