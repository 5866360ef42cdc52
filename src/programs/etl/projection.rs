//! The Projection transform.

use super::built_in::Setup;
use super::schema::{SchemaField, Verdict};
use super::transforms::map_records;
use crate::error::{Error, Result, nearest};
use crate::programs::dataflow::{Outcome, Step, Work};
use crate::runtime::Context;
use crate::storage::namespace::records::{Records, RecordsBuilder};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use std::rc::Rc;

const PROPERTIES: [&str; 4] = ["drop", "keep", "rename", "convert"];

pub fn work(setup: &Setup) -> Result<Work> {
    // Exports have further properties, so only a near miss is refused.
    for (key, _) in setup.plugin.setting("properties").as_object().into_iter().flatten() {
        if nearest(key, PROPERTIES).is_some_and(|meant| meant != key) {
            return Err(Error::invalid(format!("there is no property `{key}`")).suggesting(key, PROPERTIES));
        }
    }
    let (dropped, kept) = (setup.names("drop"), setup.names("keep"));
    if !dropped.is_empty() && !kept.is_empty() {
        return Err(Error::invalid("`drop` and `keep` cannot both be set"));
    }
    let mut rules = Rules { stage: setup.plugin.name.clone(), lists_kept: !kept.is_empty(), by_field: <_>::default() };
    for name in dropped.into_iter().chain(kept) {
        rules.by_field.entry(name).or_default().is_listed = true;
    }
    for (name, new_name) in setup.pairs("rename")? {
        rules.by_field.entry(name).or_default().new_name.get_or_insert(new_name);
    }
    for (name, type_name) in setup.pairs("convert")? {
        let field = SchemaField::nullable(&name, &type_name)?;
        rules.by_field.entry(name).or_default().converted.get_or_insert(field);
    }
    let rules = Rc::new(rules);
    Ok(Work::step(move |_| Ok(Projection { rules: rules.clone(), is_checked: false })))
}

struct Rules {
    stage: String,
    /// Whether the listed fields are those to keep, and not those to drop.
    lists_kept: bool,
    by_field: IndexMap<String, Rule, FxBuildHasher>,
}

#[derive(Default)]
struct Rule {
    is_listed: bool,
    new_name: Option<String>,
    converted: Option<SchemaField>,
}

impl Rules {
    fn write(&self, input: &Records, row: usize, record: &mut RecordsBuilder) -> Verdict {
        let untouched = Rule::default();
        for (name, mut value) in input.fields(row) {
            let rule = self.by_field.get(name).unwrap_or(&untouched);
            if rule.is_listed != self.lists_kept {
                continue;
            }
            if let Some(field) = &rule.converted {
                value = field.fit(value)?;
            }
            record.field(rule.new_name.as_deref().unwrap_or(name), &value);
        }
        Ok(())
    }

    /// Records have no common schema, and a stand-in's may lack real fields, so only a near miss fails.
    fn check_names(&self, input: &Records, log: &mut Vec<String>) -> Result<()> {
        for name in self.by_field.keys().filter(|name| !(0..input.len()).any(|row| input.has(row, name))) {
            let message = format!("stage {}: its input has no field `{name}`", self.stage);
            let others = || input.names(0).filter(|own| !self.by_field.contains_key(*own));
            if nearest(name, others()).is_some() {
                return Err(Error::invalid(message).suggesting(name, others()));
            }
            log.push(message);
        }
        Ok(())
    }
}

struct Projection {
    rules: Rc<Rules>,
    is_checked: bool,
}

impl Step for Projection {
    fn process(&mut self, input: &Records, context: &mut Context) -> Result<Outcome> {
        if !self.is_checked {
            self.rules.check_names(input, &mut context.printed)?;
            self.is_checked = true;
        }
        Ok(map_records(input, &|row, record| self.rules.write(input, row, record)))
    }
}
