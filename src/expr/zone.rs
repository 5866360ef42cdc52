//! Time zones, named as Java names them.

use super::moment::Moment;
use crate::config::{parse_offset, zone_id};
use crate::data::text::MILLIS_PER_DAY;
use crate::error::Result;
use crate::whole_module::whole_module_only;
use jiff::Timestamp;
use jiff::tz::TimeZone;

/// The abbreviations that `java.util.TimeZone` knows and the time zone database does not.
const SHORT_IDS: &str = "ACT Australia/Darwin,AET Australia/Sydney,AGT America/Argentina/Buenos_Aires,ART Africa/Cairo,\
    AST America/Anchorage,BET America/Sao_Paulo,BST Asia/Dhaka,CAT Africa/Harare,CNT America/St_Johns,\
    CST America/Chicago,CTT Asia/Shanghai,EAT Africa/Addis_Ababa,ECT Europe/Paris,IET America/Indiana/Indianapolis,\
    IST Asia/Kolkata,JST Asia/Tokyo,MIT Pacific/Apia,NET Asia/Yerevan,NST Pacific/Auckland,PLT Asia/Karachi,\
    PNT America/Phoenix,PRT America/Puerto_Rico,PST America/Los_Angeles,SST Pacific/Guadalcanal,VST Asia/Ho_Chi_Minh";

#[derive(Clone, Debug, Default)]
pub struct Zone {
    region: Option<TimeZone>,
    /// The offset of a zone that has no region.
    fixed_millis: i64,
}

/// Which of its two instants a local time means when the clocks go back.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Overlap {
    Earlier,
    Later,
}

impl Zone {
    pub fn utc() -> Self {
        Self::default()
    }

    /// A value of `table.local-time-zone`.
    pub fn named(name: &str) -> Result<Self> {
        let id = zone_id(name)?;
        Ok(Self::gmt(&id).unwrap_or_else(|| Self::or_utc(&id)))
    }

    /// `ZoneId.of`.
    pub(super) fn of_id(name: &str) -> Option<Self> {
        let offset = ["UTC", "GMT", "UT"].iter().find_map(|prefix| name.strip_prefix(prefix)).unwrap_or(name);
        Self::region(name).or_else(|| if name == "Z" { Some(Self::utc()) } else { Self::fixed(offset) })
    }

    /// `TimeZone.getTimeZone`, which takes a name that it does not know for UTC.
    pub(super) fn or_utc(name: &str) -> Self {
        let name = SHORT_IDS.split(',').find(|pair| &pair[..3] == name).map_or(name, |pair| &pair[4..]);
        Self::region(name).or_else(|| Self::gmt(name)).unwrap_or_default()
    }

    fn region(name: &str) -> Option<Self> {
        if name == "UTC" {
            return Some(Self::utc());
        }
        whole_module_only();
        let region = TimeZone::get(name).ok().filter(|region| region.iana_name() == Some(name))?;
        Some(Self { region: Some(region), fixed_millis: 0 })
    }

    fn gmt(name: &str) -> Option<Self> {
        Self::fixed(name.strip_prefix("GMT")?)
    }

    fn fixed(offset: &str) -> Option<Self> {
        Some(Self { region: None, fixed_millis: parse_offset(offset)? })
    }

    pub(super) fn offset_millis(&self, instant_millis: i64) -> i64 {
        match &self.region {
            Some(region) => {
                whole_module_only();
                i64::from(region.to_offset(timestamp(instant_millis)).seconds()) * 1000
            }
            None => self.fixed_millis,
        }
    }

    /// Such as `CET`, if the zone has letters for that time.
    pub(super) fn abbreviation(&self, instant_millis: i64) -> Option<String> {
        let Some(region) = &self.region else { return (self.fixed_millis == 0).then(|| "UTC".into()) };
        whole_module_only();
        let name = region.to_offset_info(timestamp(instant_millis)).abbreviation().to_owned();
        (!name.starts_with(['+', '-'])).then_some(name)
    }

    pub(super) fn local(&self, instant: Moment) -> Moment {
        instant.plus_millis(self.offset_millis(instant.millis))
    }

    pub fn local_millis(&self, instant_millis: i64) -> i64 {
        self.local(Moment::at(instant_millis)).millis
    }

    /// The earlier instant, if there are two.
    pub fn instant_millis(&self, local_millis: i64) -> i64 {
        self.instant(Moment::at(local_millis), Overlap::Earlier).millis
    }

    /// A local time that the clocks skipped is read with the offset from before they did.
    pub(super) fn instant(&self, local: Moment, overlap: Overlap) -> Moment {
        let offset_at = |shift: i64| self.offset_millis(local.millis.saturating_add(shift));
        let (before, after) = (offset_at(-MILLIS_PER_DAY), offset_at(MILLIS_PER_DAY));
        let fits = |offset: i64| offset_at(-offset) == offset;
        let is_after = before != after && fits(after) && (overlap == Overlap::Later || !fits(before));
        local.plus_millis(-if is_after { after } else { before })
    }
}

/// A zone's rules repeat every 400 years, which brings a time past the library's range back into it.
fn timestamp(millis: i64) -> Timestamp {
    const CYCLE_SECONDS: i64 = 146_097 * 86_400;
    let seconds = millis.div_euclid(1000);
    let seconds = if seconds > 2 * CYCLE_SECONDS { CYCLE_SECONDS + seconds % CYCLE_SECONDS } else { seconds };
    Timestamp::from_second(seconds).unwrap_or(Timestamp::MIN)
}
