//! How large a pipeline's graph may be. An import checks it early, before it makes a description of each operator.

use crate::error::{Error, Result};

const MAX_OPERATORS: usize = 10_000;
const MAX_INPUTS: usize = 50_000;

pub fn check_size(operators: usize, inputs: usize) -> Result<()> {
    if operators > MAX_OPERATORS || inputs > MAX_INPUTS {
        let message = format!("A pipeline can have at most {MAX_OPERATORS} operators, with {MAX_INPUTS} inputs in all");
        return Err(Error::limit(message));
    }
    Ok(())
}
