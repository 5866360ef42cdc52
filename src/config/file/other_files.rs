//! Files that people take for a configuration. Flink would load some of them, to keys that mean nothing.

use crate::config::pasted::is_utf16;
use crate::error::{Error, Result};

pub fn refuse(text: &str) -> Result<()> {
    if is_utf16(text) {
        return Err(Error::syntax("This file is UTF-16, which Flink cannot read")
            .with_hint("Save it as UTF-8.")
            .at_line(1, 1));
    }
    let top_level = |key: &str| (1..).zip(text.lines()).find_map(|(line, text)| Some((line, text.strip_prefix(key)?)));
    if let (Some(_), Some((line, kind))) = (top_level("apiVersion:"), top_level("kind:")) {
        let kind = kind.trim().trim_matches(['"', '\'']);
        let hint = match kind {
            _ if text.contains("flinkConfiguration:") => "Pass only what stands under `flinkConfiguration`.",
            _ if text.contains("flink-conf.yaml:") => "Pass only the text under `flink-conf.yaml`, as a legacy file.",
            _ => "Pass only the text under `config.yaml`.",
        };
        let message = format!("This is a Kubernetes {kind}, not a Flink configuration file");
        return Err(Error::invalid(message).with_hint(hint).at_line(line, 1));
    }
    if let Some(index) = text.lines().position(is_stack_frame) {
        let error = Error::invalid("This is a Java stack trace, not a Flink configuration file");
        return Err(error.with_hint("Flink's own file is `conf/config.yaml`.").at_line(index + 1, 1));
    }
    Ok(())
}

fn is_stack_frame(line: &str) -> bool {
    line.trim_start().starts_with("at ") && line.contains('(') && (line.contains(".java:") || line.contains(".scala:"))
}
