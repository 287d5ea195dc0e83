//! Reading and writing dominoes: what one player knows, our record, and JSON.

mod json;
mod position;
mod reader;
mod record;
mod written;

pub(crate) use json::write_json;
#[cfg(test)]
pub(crate) use position::read_position;
pub(crate) use reader::{Item, PartialRules, Reader};
pub(crate) use record::{hands_text, result, rule_tags, write_record};
pub(crate) use written::written_hands;
