//! A plugin in JavaScript as a stage.

use super::built_in::Setup;
use super::schema::Schema;
use super::transforms::map_records;
use crate::error::{Error, Result};
use crate::programs::dataflow::{Generator, Outcome, Step, Work};
use crate::runtime::Context;
use crate::storage::namespace::code::Instance;
use crate::storage::namespace::plugins::PluginKind;
use crate::storage::namespace::records::Records;
use serde_json::Value as Json;

pub fn work(kind: PluginKind, setup: &Setup) -> Result<Work> {
    let (method, schema) = match kind {
        PluginKind::Source => return setup.plugin.require("read").map(|()| Generator::work(&setup.plugin.code)),
        PluginKind::Transform => ("transform", setup.schema()?),
        PluginKind::Sink => ("write", None),
        PluginKind::Function => return Err(Error::invalid("a function cannot be a stage")),
    };
    setup.plugin.require(method)?;
    let code = setup.plugin.code.clone();
    Ok(Work::step(move |opening| Ok(Call { instance: opening.instance(&code)?, kind, method, schema: schema.clone() })))
}

struct Call {
    instance: Instance,
    kind: PluginKind,
    method: &'static str,
    /// What a transform emits must fit it.
    schema: Option<Schema>,
}

impl Step for Call {
    fn process(&mut self, input: &Records, context: &mut Context) -> Result<Outcome> {
        let reply = self.instance.call(self.method, &Json::Null, input, &mut context.printed)?;
        let emitted = reply.records;
        let mut outcome = match &self.schema {
            _ if self.kind == PluginKind::Sink => input.clone().into(),
            Some(schema) => {
                map_records(&emitted, &|row, record| schema.write(record, |at, name| emitted.get_near(row, at, name)))
            }
            None => emitted.into(),
        };
        outcome.rejections.splice(..0, reply.status.errors);
        Ok(outcome)
    }

    fn end(&mut self, context: &mut Context) -> Result<Outcome> {
        self.instance.complete(&mut context.printed).map(|()| Outcome::default())
    }
}
