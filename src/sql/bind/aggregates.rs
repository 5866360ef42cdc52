//! The aggregate functions: their types, and the simpler ones that Flink makes some of them from.

use super::Scope;
use super::sets::converted;
use crate::data::{DataType, Layout, TypeKind, Value};
use crate::error::{Error, Result};
use crate::expr::Expr;
use crate::operators::{AggregateCall, AggregateFunction as Function};
use crate::sql::index::{Hashed, Index, mixed};
use crate::sql::limits::check_column_count;
use crate::sql::plan::{Column, Projection, bigint};
use crate::sql::syntax::{ast, multiset};
use std::rc::Rc;

/// The different calls of one operator.
pub struct Calls {
    /// Of the first result, in the operator's rows.
    first_column: usize,
    calls: Vec<Call>,
    index: Index,
    /// What Flink sends along although the operator here has no use for it. It takes a Calc, and bytes on the wire.
    carried: Vec<Expr>,
}

#[derive(Clone, PartialEq)]
struct Call {
    function: Function,
    arguments: Vec<Expr>,
    is_distinct: bool,
    filter: Option<Expr>,
    result: DataType,
}

impl Hashed for Call {
    fn hashed(&self) -> u64 {
        mixed(self.arguments.hashed(), self.filter.as_slice().hashed())
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    /// Each group has a row, unless there are no keys.
    Group {
        has_keys: bool,
    },
    Over,
}

impl Calls {
    pub fn after(first_column: usize) -> Self {
        Self { first_column, calls: Vec::new(), index: Index::default(), carried: Vec::new() }
    }

    /// A call without DISTINCT or FILTER.
    pub fn plain(&mut self, function: Function, arguments: Vec<Expr>, result: DataType) -> Expr {
        self.add(Call { function, arguments, is_distinct: false, filter: None, result })
    }

    pub fn count(&mut self, arguments: Vec<Expr>) -> Expr {
        self.plain(Function::Count, arguments, TypeKind::BigInt.not_null())
    }

    fn add(&mut self, mut call: Call) -> Expr {
        if call.function == Function::Count && !call.is_distinct {
            call.arguments.retain(|argument| argument.data_type.nullable);
        }
        let result = call.result.clone();
        let place = self.index.position(&self.calls, &call).unwrap_or_else(|| {
            self.calls.push(call);
            self.calls.len() - 1
        });
        Expr::column(self.first_column + place, result)
    }

    /// The calls over a projection, which gains their arguments, and the columns of their results.
    pub fn over(self, projection: &mut Projection) -> (Vec<AggregateCall>, Vec<Column>) {
        let (mut calls, mut columns) = (Vec::new(), Vec::new());
        for Call { function, arguments, is_distinct, filter, result } in self.calls {
            let arguments = arguments.iter().map(|argument| projection.place(argument)).collect();
            let filter = filter.map(|filter| projection.place(&filter));
            columns.push(Column::new(&format!("$f{}", self.first_column + calls.len()), result.clone()));
            calls.push(AggregateCall { function, arguments, is_distinct, filter, ignores_retractions: false, result });
        }
        self.carried.iter().for_each(|value| _ = projection.place(value));
        (calls, columns)
    }

    /// The call's value, from the operator's rows.
    pub fn bind(&mut self, written: &ast::AggregateCall, place: Place, scope: &Scope) -> Result<Expr> {
        check_column_count(self.calls.len())?;
        let name = written.name.as_str();
        let mut arguments = Vec::new();
        for argument in &written.arguments {
            arguments.push(scope.bind_output(argument, name)?.0);
        }
        let filter = match &written.filter {
            Some(_) if place == Place::Over => return Err(Error::invalid("A function with OVER takes no FILTER")),
            Some(filter) => Some(Expr::call("IS TRUE", vec![Expr::and(scope.bind_condition(filter)?)])?),
            None => None,
        };
        if place != Place::Over && (name == "LISTAGG" || name.starts_with("JSON_")) {
            self.carried.extend_from_slice(arguments.get(1..).unwrap_or_default());
        }
        let may_see_nothing = place != Place::Group { has_keys: true } || filter.is_some();
        let (function, result) = signature(written, &mut arguments, may_see_nothing, place, scope)?;
        let is_distinct = written.is_distinct && !matches!(function, Function::Min | Function::Max);
        let call = Call { function, arguments, is_distinct, filter, result };
        match (&call.function, place) {
            (Function::WelfordM2, _) => self.spread(name, call, place),
            (Function::Sum, Place::Over) => self.sum_over(&call),
            (Function::Avg, Place::Over) => {
                let sum = converted(self.sum_over(&call)?, &call.result)?;
                converted(Expr::call("/", vec![sum, self.count_of(&call)])?, &call.result)
            }
            _ => Ok(self.add(call)),
        }
    }

    fn count_of(&mut self, call: &Call) -> Expr {
        self.add(Call { function: Function::Count, result: TypeKind::BigInt.not_null(), ..call.clone() })
    }

    fn sum_over(&mut self, call: &Call) -> Result<Expr> {
        let has_rows = Expr::call(">", vec![self.count_of(call), bigint(0)])?;
        let result = widened(&call.arguments[0].data_type.kind, 0).not_null();
        let sum = self.add(Call { function: Function::Sum0, result, ..call.clone() });
        Expr::call("CASE", vec![has_rows, sum, Expr::null()])
    }

    /// A variance or a standard deviation.
    fn spread(&mut self, name: &str, call: Call, place: Place) -> Result<Expr> {
        let binary = |operator, a: &Expr, b: &Expr| Expr::call(operator, vec![a.clone(), b.clone()]);
        let squares = if place == Place::Over {
            let square = binary("*", &call.arguments[0], &call.arguments[0])?;
            let (of_squares, sum) =
                (self.sum_over(&Call { arguments: vec![square], ..call.clone() })?, self.sum_over(&call)?);
            binary("-", &of_squares, &binary("/", &binary("*", &sum, &sum)?, &self.count_of(&call))?)?
        } else {
            self.add(Call { result: TypeKind::Double.nullable(), ..call.clone() })
        };
        let mut count = self.count_of(&call);
        if !name.ends_with("_POP") {
            let one = bigint(1);
            count = Expr::call("CASE", vec![binary("=", &count, &one)?, Expr::null(), binary("-", &count, &one)?])?;
        }
        let variance = binary("/", &squares, &count)?;
        let value =
            if name.starts_with("STDDEV") { binary("POWER", &variance, &Expr::number("0.5")?)? } else { variance };
        converted(value, &call.result)
    }
}

/// Takes the arguments that are settings, such as a separator, out of `arguments`.
fn signature(
    written: &ast::AggregateCall,
    arguments: &mut Vec<Expr>,
    may_see_nothing: bool,
    place: Place,
    scope: &Scope,
) -> Result<(Function, DataType)> {
    let name = written.name.as_str();
    let takes = |what: &str| Err(Error::invalid(format!("{name} takes {what}")));
    let counter = |function| Ok((function, TypeKind::BigInt.not_null()));
    match name {
        "COUNT" if arguments.len() <= 1 || written.is_distinct => return counter(Function::Count),
        "ROW_NUMBER" | "RANK" | "DENSE_RANK" | "LAG" if place != Place::Over => return takes("an OVER clause"),
        "ROW_NUMBER" | "RANK" | "DENSE_RANK" if !arguments.is_empty() => return takes("no argument"),
        "ROW_NUMBER" => return counter(Function::RowNumber),
        "RANK" => return counter(Function::Rank),
        "DENSE_RANK" => return counter(Function::DenseRank),
        "LEAD" | "APPROX_COUNT_DISTINCT" | "PERCENT_RANK" | "CUME_DIST" | "NTILE" => {
            return Err(Error::invalid(format!("Flink computes {name} only in batch mode")));
        }
        "JSON_ARRAYAGG" | "JSON_OBJECTAGG" => return json_members(name, arguments),
        "PERCENTILE" => return Err(Error::unsupported("The aggregate function PERCENTILE is not supported yet")),
        _ => {}
    }
    let most_settings = usize::from(name == "LISTAGG") + 2 * usize::from(name == "LAG");
    if arguments.is_empty() || arguments.len() > 1 + most_settings {
        return takes(if most_settings == 0 { "one argument" } else { "fewer arguments, and at least one" });
    }
    let settings: Vec<Expr> = arguments.split_off(1).iter().map(|setting| setting.fold(&scope.context.zone)).collect();
    let own = &arguments[0].data_type;
    let following = |kind: TypeKind| DataType { kind, nullable: own.nullable || may_see_nothing };
    let is_number = {
        use TypeKind::*;
        matches!(own.kind, TinyInt | SmallInt | Int | BigInt | Float | Double | Decimal { .. })
    };
    Ok(match name {
        "MIN" | "MAX" if matches!(own.kind.layout(), Layout::Binary | Layout::List | Layout::Row) => {
            return takes(&format!("values that have an order, and {} has none", own.kind));
        }
        "MIN" => (Function::Min, following(own.kind.clone())),
        "MAX" => (Function::Max, following(own.kind.clone())),
        "FIRST_VALUE" => (Function::FirstValue, following(own.kind.clone())),
        "LAST_VALUE" => (Function::LastValue, following(own.kind.clone())),
        "SINGLE_VALUE" => (Function::SingleValue, own.kind.clone().nullable()),
        "COLLECT" => (Function::Collect, multiset(own.clone()).not_null()),
        "ARRAY_AGG" => (
            Function::ArrayAgg { ignores_nulls: written.ignores_nulls },
            TypeKind::Array(Rc::new(own.clone())).nullable(),
        ),
        "LISTAGG" => match settings.first().map_or(Some(","), Expr::as_text) {
            Some(separator) if own.kind.layout() == Layout::Text => {
                (Function::ListAgg(separator.to_owned()), following(TypeKind::STRING))
            }
            _ => return takes("a string, and a literal string to put between the values"),
        },
        "LAG" => lag(own, &settings, scope)?,
        "GROUPING" | "GROUPING_ID" | "GROUP_ID" => return takes("no OVER clause"),
        _ if !is_number => return takes(&format!("a number, but this is {}", own.kind)),
        "SUM" => (Function::Sum, following(widened(&own.kind, 0))),
        "SUM0" => (Function::Sum0, widened(&own.kind, 0).not_null()),
        "AVG" => (Function::Avg, following(widened(&own.kind, 6))),
        _ => (Function::WelfordM2, following(widened(&own.kind, 6))),
    })
}

/// Replaces the arguments, the first of which says what to do ON NULL, with the text of one member.
fn json_members(name: &str, arguments: &mut Vec<Expr>) -> Result<(Function, DataType)> {
    crate::whole_module::whole_module_only();
    let is_object = name == "JSON_OBJECTAGG";
    if arguments.len() != 2 + usize::from(is_object) {
        return Err(Error::invalid(format!(
            "{name} takes one {}",
            if is_object { "KEY with its VALUE" } else { "value" }
        )));
    }
    let mut member = Expr::call("JSON_STRING", arguments.split_off(arguments.len() - 1))?;
    if arguments.remove(0) == Expr::symbol("NULL ON NULL") {
        member = Expr::call("COALESCE", vec![member, Expr::string("null")])?;
    }
    if let Some(key) = arguments.pop() {
        if key.data_type.kind.layout() != Layout::Text {
            return Err(Error::invalid("The KEY of JSON_OBJECTAGG must be a string"));
        }
        member = Expr::call("CONCAT", vec![Expr::call("JSON_STRING", vec![key])?, Expr::string("\0"), member])?;
    }
    arguments.push(member);
    Ok((Function::JsonMembers { is_object }, TypeKind::STRING.not_null()))
}

fn lag(own: &DataType, settings: &[Expr], scope: &Scope) -> Result<(Function, DataType)> {
    let result = own.kind.clone().nullable();
    let offset = settings.first().map_or(Some(1), Expr::as_long);
    let (Some(offset), true) = (offset, settings.iter().all(|setting| setting.as_literal().is_some())) else {
        return Err(Error::unsupported("LAG with an offset or a default that is not a literal is not supported yet"));
    };
    let offset = usize::try_from(offset).map_err(|_| Error::invalid("LAG cannot look ahead on a stream"))?;
    let default = match settings.get(1) {
        Some(default) => converted(default.clone(), &result)?.evaluate_constant(&scope.context.zone)?,
        None => Value::Null,
    };
    Ok((Function::Lag { offset, default }, result))
}

/// Decimals are summed in 38 digits.
pub fn widened(kind: &TypeKind, least_scale: u8) -> TypeKind {
    match *kind {
        TypeKind::Decimal { scale, .. } => TypeKind::Decimal { precision: 38, scale: scale.max(least_scale) },
        _ => kind.clone(),
    }
}
