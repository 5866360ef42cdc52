//! Names the usual reasons why a file that looks right does not read.

use super::Csv;
use crate::data::Field;

const HOW_TO_SKIP: &str = "remove the line, or start it with # and set 'csv.allow-comments' = 'true'";

/// What is wrong with the row at `start` as a whole, if that can be told.
pub fn for_row(csv: &Csv, fields: &[Field], text: &str, start: usize) -> Option<String> {
    let line = text[start..].split(['\n', '\r']).next()?;
    let is_first = text[..start].trim_start_matches('\u{feff}').trim_ascii_start().is_empty();
    let names = fields.iter().map(|field| field.name.as_str()).collect::<Vec<_>>();
    let lacks_delimiter = fields.len() > 1 && !line.contains(&csv.delimiter);
    let blank_before_quote = format!("{} {}", csv.delimiter, char::from(csv.quote));

    Some(if line.contains('\0') {
        "The line has NUL characters, as UTF-16 does. Save the file as UTF-8.".into()
    } else if start > 0 && line.starts_with('\u{feff}') {
        "The line begins with an invisible byte order mark, as when files are joined. Remove it.".into()
    } else if line.trim_ascii().is_empty() {
        "The line is empty, and Flink reads it as a row. To skip empty lines, set 'csv.allow-comments' = 'true'.".into()
    } else if line.starts_with('#') && !csv.allows_comments {
        "To skip comments, set 'csv.allow-comments' = 'true'.".into()
    } else if line.starts_with("{\"") {
        "This looks like JSON: set 'format' = 'json'.".into()
    } else if let Some(delimiter) = other_delimiter(line, &csv.delimiter, fields.len()) {
        format!("The fields seem to have another delimiter: set 'csv.field-delimiter' = '{delimiter}'.")
    } else if line.split(&csv.delimiter).all(str::is_empty) {
        format!("The row has no values: {HOW_TO_SKIP}.")
    } else if is_header(line, &csv.delimiter, &names) {
        format!("This looks like a header, and Flink reads every line as a row: {HOW_TO_SKIP}.")
    } else if line.contains(&blank_before_quote) && !csv.trims {
        "A quote after a blank is plain text. To drop the blanks around values, set 'csv.trim-spaces' = 'true'.".into()
    } else if is_first && (lacks_delimiter || !line.contains(|letter: char| letter.is_ascii_digit())) {
        format!("Flink reads every line as a row. If this is a title or a header, {HOW_TO_SKIP}.")
    } else {
        return None;
    })
}

/// A usual delimiter that gives a line enough fields where its own does not, as a setting spells it.
pub fn other_delimiter(line: &str, own: &str, fields: usize) -> Option<String> {
    let is_enough = |delimiter: &str| line.split(delimiter).count() >= fields;
    let other = [",", ";", "\t", "|"].into_iter().find(|other| is_enough(other) && !is_enough(own))?;
    Some(other.replace('\t', "\\t"))
}

pub fn is_header(line: &str, delimiter: &str, names: &[&str]) -> bool {
    line.split(delimiter).filter(|cell| names.iter().any(|name| is_named(cell, name))).count() * 2 >= names.len()
}

pub fn is_named(cell: &str, name: &str) -> bool {
    letters(name).eq(letters(cell))
}

/// So that `Order ID` names `order_id`.
fn letters(name: &str) -> impl Iterator<Item = u8> {
    name.bytes().filter(u8::is_ascii_alphanumeric).map(|letter| letter.to_ascii_lowercase())
}
