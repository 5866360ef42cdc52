//! The spellings of a time zone that Flink accepts.

use super::options::TableConfigOptions;
use crate::error::{Error, Result, nearest};
use crate::whole_module::whole_module_only;
use jiff::tz::TimeZone;

/// In the tz database, but no zone ids to Java.
const NOT_IN_JAVA: [&str; 5] = ["EST", "MST", "HST", "ROC", "Factory"];

/// The id of a value of `table.local-time-zone`. Its default is UTC, never the host's zone, so that runs repeat.
pub fn zone_id(text: &str) -> Result<String> {
    let text = if text == "default" { "UTC" } else { text };
    let id = text.strip_prefix("GMT").and_then(offset_id).or_else(|| region_id(text).filter(|id| id == text));
    id.ok_or_else(|| {
        let key = TableConfigOptions::LOCAL_TIME_ZONE.key;
        let hint = match respell(text.trim()) {
            Some(id) => format!("Write `{id}`."),
            None => "Write a region such as `America/Los_Angeles`, or an offset such as `GMT+08:00`.".to_owned(),
        };
        Error::invalid(format!("`{key}` cannot be `{text}`: Flink knows no such time zone")).with_hint(hint)
    })
}

pub fn zone_or_offset_id(text: &str) -> Result<String> {
    offset_id(if text == "Z" { "+0" } else { text }).map_or_else(|| zone_id(text), Ok)
}

/// `+8`, `+08`, `+800`, `+0800`, `+8:00` or `+08:00`, in milliseconds.
pub fn parse_offset(text: &str) -> Option<i64> {
    let digits = text.strip_prefix(['+', '-']).filter(|digits| !digits.contains('+'))?;
    let (hours, minutes) = match digits.split_once(':') {
        Some(parts) => parts,
        None if digits.len() > 2 => digits.split_at_checked(digits.len() - 2)?,
        None => (digits, "0"),
    };
    let (hours @ ..=18, minutes @ ..60) = (hours.parse::<u8>().ok()?, minutes.parse::<u8>().ok()?) else { return None };
    Some((i64::from(hours) * 60 + i64::from(minutes)) * if text.starts_with('-') { -60_000 } else { 60_000 })
}

/// Ignores letter case.
fn region_id(name: &str) -> Option<String> {
    if name == "UTC" {
        return Some(name.into());
    }
    whole_module_only();
    TimeZone::get(name).ok()?.iana_name().filter(|id| !NOT_IN_JAVA.contains(id)).map(str::to_owned)
}

/// In a zone's id, hours that minutes follow have two digits, and an offset is at most 18 hours.
fn offset_id(text: &str) -> Option<String> {
    let minutes = Some(parse_offset(text)?.abs() / 60_000).filter(|minutes| *minutes <= 18 * 60)?;
    let is_padded = matches!((text.len(), text.find(':')), (2 | 3 | 5, None) | (6, Some(3)));
    is_padded.then(|| match minutes {
        0 => "GMT".to_owned(),
        _ => format!("GMT{}{:02}:{:02}", &text[..1], minutes / 60, minutes % 60),
    })
}

/// The id that a refused spelling probably meant.
fn respell(text: &str) -> Option<String> {
    whole_module_only();
    let offset = text.trim_start_matches(char::is_alphabetic).trim_start();
    let padded = || Some(format!("{}0{}", offset.get(..1)?, offset.get(1..)?));
    if let Some(id) = offset_id(offset).or_else(|| offset_id(&padded()?)).or_else(|| region_id(text)) {
        return Some(id);
    }
    let ids: Vec<String> = jiff::tz::db().available().map(|name| name.as_str().to_owned()).collect();
    let regions = || ids.iter().map(String::as_str).filter(|id| id.contains('/') && !id.starts_with("Etc/"));
    let city = format!("/{}", text.replace(' ', "_").to_lowercase());
    regions().find(|id| id.to_lowercase().ends_with(&city)).or_else(|| nearest(text, regions())).map(str::to_owned)
}
