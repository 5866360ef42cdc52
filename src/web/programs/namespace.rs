//! A namespace as a JavaScript class. Reports go out as JSON.

use super::crossing::{self, tape_to_js};
use super::stores::{StreamHandle, TableHandle};
use super::upgrade;
use crate::environment::Environment;
use crate::error::Result;
use crate::pipeline::parse;
use crate::programs::Program;
use crate::storage::namespace::declaration::{CODE, Kind};
use crate::storage::namespace::resources::{Namespace, Resource};
use crate::storage::namespace::tape::Tape;
use crate::web::job::JobHandle;
use js_sys::Function;
use serde_json::{Value as Json, json};
use std::cell::RefCell;
use std::rc::Weak;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct NamespaceHandle {
    environment: Weak<RefCell<Environment>>,
    namespace: Namespace,
}

impl NamespaceHandle {
    pub fn new(environment: &Weak<RefCell<Environment>>, namespace: Namespace) -> Self {
        Self { environment: environment.clone(), namespace }
    }

    fn with<T>(&self, action: impl FnOnce(&mut Environment) -> Result<T>) -> Result<T> {
        action(&mut upgrade(&self.environment)?.borrow_mut())
    }

    fn with_program<T>(
        &self,
        application: &str,
        name: &str,
        action: impl FnOnce(&mut Environment, &Program) -> Result<T>,
    ) -> Result<T> {
        self.with(|environment| {
            let program = environment.programs.applications.program(&self.namespace, application, name)?;
            action(environment, &program)
        })
    }
}

/// These work while users' code runs.
#[wasm_bindgen]
impl NamespaceHandle {
    pub fn has(&self, is_stream: bool, name: &str) -> bool {
        if is_stream { self.namespace.stream(name).is_ok() } else { self.namespace.part(name).is_ok() }
    }

    pub fn stream(&self, name: &str) -> Result<StreamHandle> {
        self.namespace.stream(name).map(StreamHandle)
    }

    #[wasm_bindgen(js_name = datasetType)]
    pub fn dataset_type(&self, path: &str) -> Result<String> {
        Ok(self.namespace.part(path)?.type_name)
    }

    /// A composite has none.
    pub fn table(&self, path: &str) -> Option<TableHandle> {
        self.namespace.part(path).ok()?.table.map(TableHandle)
    }

    pub fn resources(&self) -> String {
        let describe = |Resource { declaration, parts, .. }: &Resource| {
            let fields = declaration.fields.iter().filter(|(field, _)| *field != CODE);
            json!({
                "kind": declaration.kind.name(),
                "name": declaration.name,
                "fields": fields.map(|(field, value)| (field, value.as_str())).collect::<Json>(),
                "declaredBy": declaration.declarers.iter().map(|declarer| declarer.path.as_str()).collect::<Json>(),
                "tables": parts.iter().filter(|part| part.table.is_some()).map(|part| &*part.path).collect::<Json>(),
            })
        };
        self.namespace.resources().values().map(describe).collect::<Json>().to_string()
    }
}

/// These need the environment.
#[wasm_bindgen]
impl NamespaceHandle {
    pub fn deploy(&self, application_json: &str, dispatch: Function) -> Result<String> {
        let (application, dispatch) = (parse(application_json)?, crossing::dispatch(dispatch));
        self.with(|environment| Ok(environment.deploy(&self.namespace, &application, dispatch)?.to_string()))
    }

    #[wasm_bindgen(js_name = deleteApplication)]
    pub fn delete_application(&self, name: &str) -> Result<()> {
        self.with(|environment| environment.delete_application(&self.namespace, name))
    }

    #[wasm_bindgen(js_name = deleteResource)]
    pub fn delete_resource(&self, is_stream: bool, name: &str) -> Result<()> {
        let kind = if is_stream { Kind::Stream } else { Kind::Dataset };
        self.with(|environment| environment.delete_resource(&self.namespace, kind, name))
    }

    /// Returns the run's number.
    pub fn start(&self, application: &str, name: &str, arguments_json: &str) -> Result<usize> {
        let arguments = parse(arguments_json)?;
        self.with_program(application, name, |environment, program| environment.start_program(program, &arguments))
    }

    pub fn stop(&self, application: &str, name: &str) -> Result<()> {
        self.with_program(application, name, |environment, program| {
            environment.stop_program(program);
            Ok(())
        })
    }

    pub fn runs(&self, application: &str, name: &str) -> Result<Vec<usize>> {
        self.with_program(application, name, |environment, program| Ok(environment.runs_of(program)))
    }

    pub fn job(&self, run: usize) -> Result<JobHandle> {
        Ok(JobHandle::new(&upgrade(&self.environment)?, run))
    }

    pub fn stages(&self, run: usize) -> Result<String> {
        self.with(|environment| Ok(environment.run(run).map_or(json!([]), |run| run.stage_reports()).to_string()))
    }

    pub fn request(&self, application: &str, name: &str, numbers: Vec<f64>, text: &[u8]) -> Result<JsValue> {
        let request = Tape { numbers, text: String::from_utf8_lossy(text).into() }.into_records();
        let response =
            self.with_program(application, name, |environment, program| environment.request(program, request))?;
        Ok(tape_to_js(&Tape::of(&response)))
    }
}
