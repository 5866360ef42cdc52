//! The bindings under `TableConfig` and `Configuration`. A `Configuration` is a `Map` that JavaScript owns.

use super::convert::to_js;
use crate::config::file::{self, Format};
use crate::config::{
    Configuration, Definition, Entries, LayeredConfig, OptionType, ReadableConfig, SqlDialect, TableConfig, Value,
    WritableConfig, check_value, verdict,
};
use crate::error::{Error, Result};
use crate::whole_module::whole_module_only;
use js_sys::{Array, Map};
use std::borrow::Cow;
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// What `ConfigOptions.key(…)` says of a user's own option. The lists have spaces between their words.
    pub type OwnDefinition;

    #[wasm_bindgen(method, getter, js_name = type)]
    fn type_name(this: &OwnDefinition) -> String;

    #[wasm_bindgen(method, getter)]
    fn choices(this: &OwnDefinition) -> String;

    #[wasm_bindgen(method, getter)]
    fn aliases(this: &OwnDefinition) -> String;
}

#[wasm_bindgen]
pub struct TableConfigHandle(Rc<RefCell<LayeredConfig>>);

impl TableConfigHandle {
    pub fn new(config: Rc<RefCell<LayeredConfig>>) -> Self {
        Self(config)
    }
}

#[wasm_bindgen]
impl TableConfigHandle {
    pub fn read(&self, key: &str, own: Option<OwnDefinition>, or_default: bool) -> Result<JsValue> {
        read(key, own, or_default, &|option| self.0.borrow().read(option))
    }

    pub fn write(&self, key: &str, own: Option<OwnDefinition>, value: &JsValue) -> Result<()> {
        self.0.borrow_mut().set_string(key, &text_for_own_type(key, own, value)?).map(drop)
    }

    pub fn reset(&self, key: Option<String>) {
        match key {
            Some(key) => self.0.borrow_mut().reset(&key),
            None => self.0.borrow_mut().reset_all(),
        }
    }

    #[wasm_bindgen(js_name = addEntries)]
    pub fn add_entries(&self, entries: &Map) -> Result<()> {
        let configuration = Configuration::from_pairs(entries.pairs())?;
        self.0.borrow_mut().add_configuration(&configuration);
        Ok(())
    }

    pub fn entries(&self) -> Map {
        to_map(&self.0.borrow().flatten().pairs())
    }

    pub fn settings(&self) -> JsValue {
        to_js(&self.0.borrow().settings())
    }

    #[wasm_bindgen(js_name = sqlDialect)]
    pub fn sql_dialect(&self) -> Result<String> {
        Ok(self.0.borrow().sql_dialect()?.name().to_ascii_uppercase())
    }

    #[wasm_bindgen(js_name = setSqlDialect)]
    pub fn set_sql_dialect(&self, name: &str) -> Result<()> {
        self.0.borrow_mut().set_sql_dialect(SqlDialect::named(name)?).map(drop)
    }

    #[wasm_bindgen(js_name = localTimeZone)]
    pub fn local_time_zone(&self) -> Result<String> {
        self.0.borrow().local_time_zone_id()
    }

    #[wasm_bindgen(js_name = setLocalTimeZone)]
    pub fn set_local_time_zone(&self, zone: &str) -> Result<()> {
        self.0.borrow_mut().set_local_time_zone(zone).map(drop)
    }

    #[wasm_bindgen(js_name = addJobParameter)]
    pub fn add_job_parameter(&self, key: &str, value: &str) -> Result<()> {
        self.0.borrow_mut().add_job_parameter(key, value).map(drop)
    }
}

#[wasm_bindgen(js_name = readEntry)]
pub fn read_entry(entries: &Map, key: &str, own: Option<OwnDefinition>, or_default: bool) -> Result<JsValue> {
    read(key, own, or_default, &|option| option.read(entries))
}

/// The text to keep for a value, once it has been checked.
#[wasm_bindgen(js_name = checkedText)]
pub fn checked_text(key: &str, own: Option<OwnDefinition>, value: &JsValue) -> Result<String> {
    let text = text_for_own_type(key, own, value)?;
    check_value(key, &text)?;
    Ok(text)
}

#[wasm_bindgen(js_name = describeEntries)]
pub fn describe_entries(entries: &Map) -> JsValue {
    to_js(&verdict::settings(&entries.pairs()))
}

/// The entries and the warnings.
#[wasm_bindgen(js_name = readConfigFile)]
pub fn read_config_file(text: &str, is_legacy: bool) -> Result<Array> {
    whole_module_only();
    let file = file::read(text, if is_legacy { Format::Legacy } else { Format::Standard })?;
    Ok(Array::of2(&to_map(&file.entries), &to_js(&file.warnings)))
}

#[wasm_bindgen(js_name = writeConfigFile)]
pub fn write_config_file(entries: &Map) -> String {
    whole_module_only();
    file::write(&entries.pairs())
}

#[wasm_bindgen(js_name = searchOptions)]
pub fn search_options(query: &str) -> JsValue {
    whole_module_only();
    to_js(&verdict::search(query))
}

#[wasm_bindgen(js_name = explainKeys)]
pub fn explain_keys(keys: Vec<String>) -> JsValue {
    to_js(&verdict::explain(&keys))
}

/// `type_name` is `duration` or `memory`.
#[wasm_bindgen(js_name = parseQuantity)]
pub fn parse_quantity(type_name: &str, text: &str) -> Result<JsValue> {
    Ok(value_to_js(option_type(type_name, "")?.parse(type_name, text)?))
}

/// Spells a quantity in the largest unit that leaves a whole number.
#[wasm_bindgen(js_name = spellQuantity)]
pub fn spell_quantity(type_name: &str, text: &str) -> Result<String> {
    Ok(option_type(type_name, "")?.parse(type_name, text)?.to_string())
}

impl Entries for Map {
    fn text(&self, key: &str) -> Option<Cow<'_, str>> {
        self.get(&key.into()).as_string().map(Cow::from)
    }

    fn pairs(&self) -> Vec<(String, String)> {
        let mut pairs = Vec::new();
        self.for_each(&mut |text, key| pairs.extend(key.as_string().zip(text.as_string())));
        pairs
    }
}

fn to_map(pairs: &[(String, String)]) -> Map {
    pairs.iter().fold(Map::new(), |map, (key, text)| map.set(&key.into(), &text.into()))
}

fn option_type<'a>(name: &'a str, choices: &'a str) -> Result<OptionType<'a>> {
    OptionType::named(name, choices).ok_or_else(|| Error::invalid(format!("An option cannot have the type `{name}`")))
}

type Reader<'a> = &'a dyn Fn(&Definition) -> Result<Option<Value>>;

fn read(key: &str, own: Option<OwnDefinition>, or_default: bool, reader: Reader) -> Result<JsValue> {
    let value = if let Some(own) = own {
        let (type_name, choices, aliases) = (own.type_name(), own.choices(), own.aliases());
        reader(&Definition { aliases: &aliases, ..Definition::new(key, option_type(&type_name, &choices)?) })?
    } else {
        let option = Definition::of(key);
        reader(&option)?.or_else(|| or_default.then(|| option.default_value())?)
    };
    Ok(value.map_or(JsValue::UNDEFINED, value_to_js))
}

/// `value` is a string, or an `Array` or a `Map` of strings.
fn text_for_own_type(key: &str, own: Option<OwnDefinition>, value: &JsValue) -> Result<String> {
    let text = value.as_string().unwrap_or_else(|| match value.dyn_ref::<Map>() {
        Some(map) => Value::Map(map.pairs()).to_string(),
        None => {
            let items = value.unchecked_ref::<Array>().iter().filter_map(|item| item.as_string());
            Value::List(items.map(Value::Text).collect()).to_string()
        }
    });
    if let Some(own) = own {
        option_type(&own.type_name(), &own.choices())?.parse(key, &text)?;
    }
    Ok(text)
}

/// What JavaScript has no primitive for travels as a tag and its content.
fn value_to_js(value: Value) -> JsValue {
    let tagged = |tag: &str, content: JsValue| Array::of2(&tag.into(), &content).into();
    match value {
        Value::Boolean(value) => value.into(),
        Value::Integer(value) => (value as f64).into(),
        Value::Float(value) => value.into(),
        Value::Text(text) => text.into(),
        Value::Duration(duration) => tagged("duration", duration.as_nanos().into()),
        Value::Memory(size) => tagged("memory", size.bytes.into()),
        Value::List(items) => tagged("list", items.into_iter().map(value_to_js).collect::<Array>().into()),
        Value::Map(entries) => tagged("map", to_map(&entries).into()),
    }
}
