//! The environment as a JavaScript class.

use super::clock::Clock;
use super::config::TableConfigHandle;
use super::convert::{read_json, to_js};
use super::job::JobHandle;
use crate::config::Configuration;
use crate::data::to_millis;
use crate::environment::{DEFAULT_START_EPOCH_MS, Environment};
use crate::error::Result;
use crate::pipeline::Place;
use indexmap::IndexMap;
use js_sys::Function;
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::prelude::*;

/// The last millisecond of the year 9999.
const LAST_EPOCH_MS: u64 = 253_402_300_799_999;

#[wasm_bindgen]
pub struct EnvironmentHandle {
    pub(super) environment: Rc<RefCell<Environment>>,
    clock: Clock,
}

impl EnvironmentHandle {
    pub fn around(environment: Environment) -> Self {
        Self { environment: Rc::new(RefCell::new(environment)), clock: Clock::default() }
    }
}

#[wasm_bindgen]
impl EnvironmentHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(options_json: &str) -> Result<Self> {
        let environment = read_json("options", options_json, |options| {
            options.allow_only(&["seed", "startTime", "configuration"])?;
            let seed = options.optional("seed", |seed| seed.whole(0..=u64::MAX))?;
            let start = options.optional("startTime", |time| time.whole(0..=LAST_EPOCH_MS))?;
            let mut configuration = Configuration::new();
            options.optional("configuration", |entries| entries.read_into(&mut configuration))?;
            Ok(Environment::new(
                seed.unwrap_or(0),
                start.map_or(DEFAULT_START_EPOCH_MS, |time| time as i64),
                configuration,
            ))
        })?;
        Ok(Self::around(environment))
    }

    pub fn config(&self) -> TableConfigHandle {
        TableConfigHandle::new(Rc::clone(&self.environment.borrow().config))
    }

    #[wasm_bindgen(js_name = writeFile)]
    pub fn write_file(&self, path: &str, bytes: Vec<u8>) -> Result<()> {
        self.environment.borrow().storage.files.write(path, bytes)
    }

    #[wasm_bindgen(js_name = readFiles)]
    pub fn read_files(&self, path: &str, options_json: &str) -> Result<JsValue> {
        let lines = read_json("options", options_json, |options| {
            options.allow_only(&["lines"])?;
            options.optional("lines", |lines| lines.whole(1..=u32::MAX.into()))
        })?;
        let files = self.environment.borrow().storage.files.read(path)?;
        let texts = files.iter().map(|file| {
            let end = lines.and_then(|lines| file.text.match_indices('\n').nth(lines as usize - 1));
            (&file.path, end.map_or(&file.text[..], |(end, _)| &file.text[..=end]))
        });
        Ok(to_js(&texts.collect::<IndexMap<_, _>>()))
    }

    pub fn submit(&self, pipeline_json: &str) -> Result<JobHandle> {
        let id = self.environment.borrow_mut().submit(pipeline_json)?;
        Ok(JobHandle::new(&self.environment, id))
    }

    #[wasm_bindgen(js_name = executeSql)]
    pub fn execute_sql(&self, script: &str) -> Result<Vec<JobHandle>> {
        let ids = self.environment.borrow_mut().execute_sql(script)?;
        Ok(ids.into_iter().map(|id| JobHandle::new(&self.environment, id)).collect())
    }

    #[wasm_bindgen(js_name = explainSql)]
    pub fn explain_sql(&self, script: &str) -> Result<String> {
        self.environment.borrow().explain_sql(script)
    }

    pub fn results(&self) -> JsValue {
        to_js(&self.environment.borrow().results)
    }

    pub fn advance(&self, time_json: &str) -> Result<()> {
        self.environment.borrow_mut().advance(read_json("time", time_json, |time| time.duration())?)
    }

    /// Advances towards a time on the clock for at most a frame's budget. Returns whether it got there.
    #[wasm_bindgen(js_name = advanceTowards)]
    pub fn advance_towards(&self, time_json: &str) -> Result<bool> {
        let target = read_json("time", time_json, |time| time.duration())?;
        let mut environment = self.environment.borrow_mut();
        let span = target.saturating_sub(environment.now());
        super::clock::advance_within_budget(&mut environment, span)
    }

    /// Reads a time as `advance` does.
    pub fn millis(name: &str, time_json: &str) -> Result<f64> {
        read_json(name, time_json, |time| time.duration()).map(to_millis)
    }

    #[wasm_bindgen(js_name = runToEnd)]
    pub fn run_to_end(&self) -> Result<()> {
        self.environment.borrow_mut().run_to_end()
    }

    pub fn play(&self, options_json: &str, on_tick: Function) -> Result<()> {
        let speed = read_json("options", options_json, |options| {
            options.allow_only(&["speed"])?;
            options.optional("speed", |speed: &Place| speed.number(1e-6..=1e6))
        })?;
        self.clock.play(speed, on_tick);
        Ok(())
    }

    pub fn tick(&self) {
        self.clock.tick(&mut self.environment.borrow_mut());
    }

    pub fn pause(&self) {
        self.clock.pause();
    }

    pub fn clock(&self) -> JsValue {
        to_js(&self.clock.read(self.environment.borrow().now()))
    }
}
