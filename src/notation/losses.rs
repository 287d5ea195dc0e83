//! What was left out when games were written, collected for one warning.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Display};

use crate::text::{joined, listed, quoted};

/// The most names that are listed for one kind of loss.
const MOST_NAMED: usize = 20;
/// A longer name is cut short, and put in quotes.
const LONGEST_NAME: usize = 40;

/// Each kind of loss, such as "tags", with the names of the lost items if they have names.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Losses {
    kinds: BTreeMap<&'static str, BTreeSet<String>>,
    /// Counts repeats too.
    count: usize,
}

impl Losses {
    pub(crate) const TEXT: &str = "text around the games";

    pub(crate) fn add(&mut self, kind: &'static str) {
        self.add_named(kind, "");
    }

    pub(crate) fn add_named(&mut self, kind: &'static str, name: &str) {
        self.count += 1;
        let names = self.kinds.entry(kind).or_default();
        if !name.is_empty() && names.len() <= MOST_NAMED && !names.contains(name) {
            names.insert(name.into());
        }
    }

    pub(super) fn add_all(&mut self, other: &Self) {
        for (kind, names) in &other.kinds {
            self.add(kind);
            names.iter().for_each(|name| self.add_named(kind, name));
        }
    }

    pub(crate) fn has(&self, kind: &str, name: &str) -> bool {
        self.kinds.get(kind).is_some_and(|names| names.contains(name))
    }

    /// A number that grows with every loss.
    pub(crate) fn count(&self) -> usize {
        self.count
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.count == 0
    }
}

/// "comments, marks ($300) and tags (Annotator, Site)".
impl Display for Losses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let phrase = |(kind, names): (&&str, &BTreeSet<String>)| {
            let short = |name: &String| if name.len() > LONGEST_NAME { quoted(name) } else { name.clone() };
            let more = (names.len() > MOST_NAMED).then(|| "and more".into());
            let names = joined(names.iter().take(MOST_NAMED).map(short).chain(more), ", ");
            if names.is_empty() { kind.to_string() } else { format!("{kind} ({names})") }
        };
        f.write_str(&listed(self.kinds.iter().map(phrase)))
    }
}
