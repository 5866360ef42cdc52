//! Registers users' plugins: sources and sinks become connectors, and functions become callable from SQL.

use crate::connectors::declared::values::{to_batch, to_datum};
use crate::data::{Column, DataType, Field};
use crate::error::{Error, Result};
use crate::pipeline::Place;
use crate::storage::Storage;
use crate::storage::namespace::ScalarFunction;
use crate::storage::namespace::code::{Dispatch, Instance, UserCode};
use crate::storage::namespace::declaration::check_name;
use crate::storage::namespace::plugins::{Plugin, PluginKind, Property, PropertyType, typed_properties};
use crate::storage::namespace::records::{Records, RecordsBuilder};
use serde_json::{Value as Json, json};
use std::cell::Cell;
use std::rc::Rc;

/// Takes a type's name to the type. That is the SQL parser's job.
pub type ParseType = fn(&str) -> Result<DataType>;

pub fn register(place: &Place, dispatch: Dispatch, parse_type: ParseType, storage: &Storage) -> Result<()> {
    let (kind, name) = (place.required("kind")?.choice(&PluginKind::NAMES)?, place.required("name")?.text()?);
    check_name("a plugin", name)?;
    let (journal, label) = (storage.namespaces.journal.clone(), format!("{} {name}", kind.name()).into());
    let code = UserCode { dispatch, journal, component: 0, label };
    let properties = read_properties(place).map_err(|error| error.within(&code.label))?;
    if kind == PluginKind::Function {
        let function = scalar_function(name, place, &code, parse_type);
        storage.functions.register(function.map_err(|error| error.within(&code.label))?);
    }
    let reports_metrics = place.flag("reportsMetrics")?;
    storage.plugins.register(Plugin { kind, name: name.into(), properties, reports_metrics, code });
    Ok(())
}

fn read_properties(plugin: &Place) -> Result<Vec<Property>> {
    let mut properties = Vec::new();
    for (name, place) in plugin.required("properties")?.entries()? {
        place.allow_only(&["type", "default", "optional", "description"])?;
        let value_type = place.required("type")?.choice(&PropertyType::NAMES)?;
        let mut property = Property { name: name.into(), value_type, default: None };
        let default = place.optional("default", |default| property.typed(default.value))?;
        property.default = default.or(place.flag("optional")?.then_some(Json::Null));
        properties.push(property);
    }
    Ok(properties)
}

/// The values that a plugin gets, from the `properties` that it declares and those that were `given`.
pub fn typed_values(plugin: &Place) -> Result<Json> {
    let given = plugin.required("given")?;
    let given = given.entries()?.map(|(name, place)| (name.into(), place.value.clone())).collect();
    Ok(typed_properties(&read_properties(plugin)?, &given)?.into())
}

fn scalar_function(name: &str, place: &Place, code: &UserCode, parse_type: ParseType) -> Result<ScalarFunction> {
    let read_type = |place: &Place| parse_type(place.text()?).map_err(|error| place.error(error));
    let listed = place.field("parameters").filter(|list| *list.value != json!([]));
    let listed = listed.map(|list| list.items()).transpose()?.unwrap_or_default();
    let parameters = listed.iter().map(read_type).collect::<Result<Vec<_>>>()?;
    let result = read_type(&place.required("returns")?)?;

    let (instance, types, returned) = (Instance::new(code), parameters.clone(), [Field::new(name, result.clone())]);
    let (details, is_open) = (json!({ "properties": typed_values(place)? }), Cell::new(false));
    let evaluate = Box::new(move |columns: &[_], len: usize| {
        if !is_open.get() {
            instance.open(&details, &mut Vec::new())?;
            is_open.set(true);
        }
        let results = instance.call("eval", &len.into(), &arguments(&types, columns, len), &mut Vec::new())?.records;
        if results.len() != len {
            return Err(Error::internal("A function gave another number of results than it had rows"));
        }
        Ok(to_batch(&returned, len, &|row, _| results.whole(row))?.columns.remove(0))
    });
    Ok(ScalarFunction { name: name.into(), parameters, result, evaluate })
}

/// Those of all calls, one after another.
fn arguments(types: &[DataType], columns: &[Rc<Column>], calls: usize) -> Records {
    let mut values = RecordsBuilder::with_cells(calls * types.len());
    for row in 0..calls {
        types.iter().zip(columns).for_each(|(data_type, column)| values.value(&to_datum(column, row, &data_type.kind)));
    }
    values.finish()
}
