//! Other formats' dates as PGN's tags.

use std::time::{Duration, UNIX_EPOCH};

use crate::reversi::Record;

/// `2000-4-16` as PGN writes it, `2000.04.16`. Other text stays as it is.
pub(super) fn dotted(date: &str) -> String {
    let numbers: Result<Vec<u16>, _> = date.split(['-', '.', '/']).map(str::parse::<u16>).collect();
    match numbers.as_deref() {
        Ok([year @ 1000..=9999, month, day]) => format!("{year}.{month:02}.{day:02}"),
        Ok([year @ 1000..=9999, month]) => format!("{year}.{month:02}.??"),
        _ => date.to_owned(),
    }
}

/// Reads Unix time, or a date with dots or dashes and then perhaps a time and its zone.
pub(super) fn read_moment(text: &str, record: &mut Record) {
    if let Some(seconds) = text.parse::<u32>().ok().filter(|_| text.len() > 8) {
        let moment = humantime::format_rfc3339_seconds(UNIX_EPOCH + Duration::from_secs(seconds.into()));
        return read_moment(&moment.to_string().replace('T', " ").replace('Z', " UTC"), record);
    }
    let (date, time) = text.split_once(['_', ' ']).filter(|(_, time)| time.contains(':')).unwrap_or((text, ""));
    record.set_tag("Date", dotted(date));
    let (time, zone) = time.split_once(['.', ' ']).unwrap_or((time, ""));
    for (tag, value) in [("Time", time), ("TimeZone", zone)].into_iter().filter(|(_, value)| !value.is_empty()) {
        record.set_tag(tag, value);
    }
}
