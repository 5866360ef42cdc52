//! `config.yaml`: real YAML, whose nested keys are joined with dots.

use super::{Loader, MAX_KEY_BYTES, NO_BREAK_SPACE, continues_value};
use crate::config::catalog::Definition;
use crate::config::yaml::{self, Content, Node};
use crate::error::{Code, Error, Result};

pub fn load(text: &str, loader: &mut Loader) -> Result<()> {
    let lines: Vec<&str> = text.lines().collect();
    let Some(document) = yaml::parse(text).map_err(|error| with_likely_fix(error, &lines))? else { return Ok(()) };
    match &document.content {
        Content::Null => Ok(()),
        Content::Map(entries) => load_section("", entries, &lines, loader),
        _ => {
            let error = Error::invalid("This is not a Flink configuration file: it has no `key: value` lines");
            Err(with_likely_fix(document.place(error), &lines))
        }
    }
}

fn load_section(prefix: &str, entries: &[(Node, Node)], lines: &[&str], loader: &mut Loader) -> Result<()> {
    for (key_node, value) in entries {
        let line = key_node.line;
        let name = match &key_node.content {
            Content::Text(name) => name,
            Content::Null => "null",
            _ => {
                let error =
                    Error::invalid("Flink refuses a key that YAML reads as a number, a boolean or a collection");
                return Err(key_node.place(error.with_hint("Put it in quotes.")));
            }
        };
        let key = [prefix, name].concat();
        if key.len() > MAX_KEY_BYTES {
            return Err(key_node.place(Error::limit(format!("A key can have at most {MAX_KEY_BYTES} bytes"))));
        }
        if name == "<<" {
            loader.warn(line, "Flink does not merge: it reads `<<` as a part of the key", "Write the keys out.");
        }
        if let Content::Map(entries) = &value.content {
            load_section(&(key + "."), entries, lines, loader)?;
            continue;
        }
        let text = value.text().ok_or_else(|| {
            let error = Error::invalid(format!("`{key}` has no value, and so Flink refuses the file"));
            key_node.place(error.with_hint(match lines.get(line) {
                Some(next) if next.starts_with(NO_BREAK_SPACE) => "The next line is indented with no-break spaces.",
                _ => "Give it a value, write `''` for an empty one, or remove the line.",
            }))
        })?;
        loader.add(line, &key, &text);
        warn_if_misread(&key, line, value, lines, loader);
    }
    Ok(())
}

fn warn_if_misread(key: &str, line: usize, value: &Node, lines: &[&str], loader: &mut Loader) {
    // Any other type refuses what is misread, or reads it to the same value.
    if !Definition::of(key).value_type.is_string() {
        return;
    }
    let (written, read) = match &value.content {
        Content::Literal { written, value } => (written, value),
        Content::Text(text) if value.is_plain => (text, text),
        _ => return,
    };
    if !written.eq_ignore_ascii_case(read) {
        let message = format!("Flink takes the value of `{key}` for a number, and reads `{read}`");
        loader.warn(line, message, format!("Write `'{written}'`."));
    }
    let key_line = lines.get(line - 1).copied().unwrap_or_default();
    match key_line.split_once(": ").and_then(|(_, rest)| rest.trim_start().strip_prefix(written.as_str())) {
        Some(after) if after.trim_start().strip_prefix('#').is_some_and(continues_value) => {
            let message = format!("Flink cuts the value of `{key}` at `#`, and reads `{read}`");
            loader.warn(line, message, "Put the value in quotes.");
        }
        None if !key_line.contains(['{', '*', '&']) && written.split(' ').any(|word| split_setting(word).is_some()) => {
            let message = format!("Flink takes the lines below for the value of `{key}`, and reads `{read}`");
            let space = if written.contains(NO_BREAK_SPACE) { "plain space, not a no-break one," } else { "space" };
            loader.warn(line, message, format!("A key needs a colon and a {space} after it."));
        }
        _ => {}
    }
}

/// `key:value` or `key=value`, which YAML takes for one word.
fn split_setting(text: &str) -> Option<(&str, &str)> {
    let (key, value) = text.split_once([':', '='])?;
    let is_key = key.starts_with(char::is_alphabetic)
        && key.trim_end().chars().all(|c| c.is_alphanumeric() || ".-_".contains(c));
    let is_yaml = text[key.len()..].starts_with(": ") || value.is_empty() || value.starts_with("//");
    (is_key && !is_yaml).then_some((key.trim_end(), value.trim()))
}

/// The parser reports a line without `: ` where it gives up, which is often the line after.
fn with_likely_fix(error: Error, lines: &[&str]) -> Error {
    let Some(line) = error.line.filter(|_| error.hint.is_none() && error.code != Code::Limit) else { return error };
    let fix = |line: usize| {
        let text = lines.get(line - 1)?;
        let hint = if text.starts_with("```") {
            "Remove the Markdown fence around the file.".to_owned()
        } else if text.contains(NO_BREAK_SPACE) {
            "This line has a no-break space: write a plain one.".to_owned()
        } else if error.message.contains("escape") && text.contains('\\') {
            "A backslash in double quotes starts an escape. Use single quotes.".to_owned()
        } else {
            split_setting(text.trim()).map(|(key, value)| format!("Write `{key}: {value}`."))?
        };
        Some((line, hint))
    };
    match (1..=line).rev().take(3).filter_map(fix).last() {
        Some((line, hint)) => error.with_hint(hint).at_line(line, 1),
        None if error.code == Code::Syntax => error.with_hint(
            "Check the indentation, and quote a value that has `: ` in it or starts with a sign. \
             Read a flink-conf.yaml as a legacy file.",
        ),
        None => error,
    }
}
