//! Described pipelines: jobs whose operators are given by what they cost, not by code.

mod description;
mod json;
mod keys;
mod limits;
mod operators;
mod plan;
mod record;
mod source;

pub use description::{read_parallelism, read_rate};
pub use json::{Place, parse};
pub use limits::check_size;

use crate::config::Configuration;
use crate::error::Result;
use crate::runtime::{JobPlan, Recipe};
use std::rc::Rc;

/// Plans a pipeline from its JSON. Its own `config` goes over `config`, and the job takes the result.
pub fn plan(text: &str, mut config: Configuration) -> Result<(JobPlan, Configuration, Recipe)> {
    let json = parse(text)?;
    let pipeline = description::read(&Place::root(&json, "pipeline"), &mut config)?;
    let plan = plan::build(&pipeline, &config)?;
    let recipe: Recipe = Rc::new(move |config, _| {
        plan::build(&description::read(&Place::root(&json, "pipeline"), &mut config.clone())?, config)
    });
    Ok((plan, config, recipe))
}
