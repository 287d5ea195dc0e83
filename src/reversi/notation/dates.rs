//! Other formats' dates as PGN's tags.

use jiff::Timestamp;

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
    let seconds = text.parse::<u32>().ok().filter(|_| text.len() > 8);
    if let Some(moment) = seconds.and_then(|seconds| Timestamp::from_second(seconds.into()).ok()) {
        record.set_tag("Date", moment.strftime("%Y.%m.%d").to_string());
        record.set_tag("Time", moment.strftime("%H:%M:%S").to_string());
        return record.set_tag("TimeZone", "UTC");
    }
    let (date, time) = text.split_once(['_', ' ']).filter(|(_, time)| time.contains(':')).unwrap_or((text, ""));
    record.set_tag("Date", dotted(date));
    let (time, zone) = time.split_once(['.', ' ']).unwrap_or((time, ""));
    for (tag, value) in [("Time", time), ("TimeZone", zone)].into_iter().filter(|(_, value)| !value.is_empty()) {
        record.set_tag(tag, value);
    }
}
