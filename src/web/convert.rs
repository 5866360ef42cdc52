//! Plain data and errors, between Rust and JavaScript.

use crate::error::{Error, Result};
use crate::pipeline::{self, Place};
use js_sys::Function;
use serde::Serialize;
use std::cell::OnceCell;
use wasm_bindgen::prelude::*;

thread_local! {
    static MAKE_ERROR: OnceCell<Function> = const { OnceCell::new() };
    static ON_PANIC: OnceCell<Function> = const { OnceCell::new() };
}

/// Takes the function that turns an error's details into a `MillraceError`, so that exported methods throw that.
#[wasm_bindgen(js_name = setErrorFactory)]
pub fn set_error_factory(make_error: Function) {
    MAKE_ERROR.with(|cell| {
        cell.get_or_init(|| make_error);
    });
}

impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        let details = to_js(&error);
        let made = MAKE_ERROR.with(|cell| cell.get()?.call1(&JsValue::UNDEFINED, &details).ok());
        made.unwrap_or(details)
    }
}

/// Maps become plain objects.
pub fn to_js(value: &impl Serialize) -> JsValue {
    let serializer =
        serde_wasm_bindgen::Serializer::new().serialize_maps_as_objects(true).serialize_missing_as_null(true);
    value.serialize(&serializer).unwrap_or_else(JsValue::from)
}

/// The same, several times faster for thousands of small objects. It is only for finite numbers.
pub fn to_js_by_json(value: &impl Serialize) -> JsValue {
    js_sys::JSON::parse(&serde_json::to_string(value).unwrap_or_default()).unwrap_or_else(|error| error)
}

/// A trap would say only "unreachable". This throws what `on_panic` makes of the panic's message instead.
#[wasm_bindgen(js_name = setPanicHandler)]
pub fn set_panic_handler(on_panic: Function) {
    ON_PANIC.with(|cell| {
        cell.get_or_init(|| on_panic);
    });
    std::panic::set_hook(Box::new(|panic| {
        let message = JsValue::from(panic.to_string());
        let error = ON_PANIC.with(|cell| cell.get()?.call1(&JsValue::UNDEFINED, &message).ok());
        wasm_bindgen::throw_val(error.unwrap_or(message));
    }));
}

/// Reads an argument that came as JSON, with complaints that name it.
pub fn read_json<T>(name: &str, json: &str, read: impl FnOnce(&Place) -> Result<T>) -> Result<T> {
    read(&Place::root(&pipeline::parse(json)?, name))
}
