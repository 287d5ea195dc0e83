//! Spreadsheets: a heading names the column that holds the games, and others give their tags.

use crate::notation::Found;
use crate::reversi::{Position, Rules};

const GAME_HEADINGS: [&str; 5] = ["moves", "transcript", "position", "board", "record"];
const TAG_HEADINGS: [&str; 6] = ["Black", "White", "Date", "Result", "Event", "Site"];

/// What the heading of a table says of its rows.
pub(super) struct Columns {
    separator: char,
    count: usize,
    game: usize,
    tags: Vec<(usize, &'static str)>,
}

impl Columns {
    pub(super) fn of_header(line: &str) -> Option<Self> {
        let separator = ['\t', ';', ',', '|'].into_iter().find(|&separator| line.contains(separator))?;
        let headings: Vec<String> = fields(line, separator).iter().map(|field| field.to_lowercase()).collect();
        let names = |heading: &str, word: &str| {
            let parts: Vec<&str> = heading.split([' ', '_', '-']).collect();
            parts.len() <= 2 && parts.contains(&word)
        };
        let column = |word: &str| {
            let exact = headings.iter().position(|heading| heading == word);
            exact.or_else(|| headings.iter().position(|heading| names(heading, word)))
        };
        let game = GAME_HEADINGS.into_iter().find_map(column)?;
        let tag_column = |tag: &str| {
            let tag = tag.to_lowercase();
            let is_name =
                |heading: &String| names(heading, &tag) && (names(heading, "name") || names(heading, "player"));
            headings.iter().position(|heading| *heading == tag || is_name(heading))
        };
        let tags = TAG_HEADINGS.into_iter().filter_map(|tag| Some((tag_column(tag)?, tag))).collect();
        Some(Self { separator, count: headings.len(), game, tags })
    }

    /// Whether `line` is a row with something in the column of games.
    pub(super) fn has_game_in(&self, line: &str) -> bool {
        let fields = fields(line, self.separator);
        fields.len() == self.count && !fields[self.game].is_empty()
    }

    /// `None` if `line` is no row of this table.
    pub(super) fn read(&self, line: &str, rules: Option<Rules>) -> Found<Position> {
        let fields = fields(line, self.separator);
        let found = super::read_line(fields.get(self.game).filter(|_| fields.len() == self.count)?, None, rules)?;
        let tags = self.tags.iter().filter(|&&(column, _)| !fields[column].is_empty());
        Some(found.map(|entry| entry.tagged(tags.map(|&(column, tag)| (tag.into(), fields[column].clone())).collect())))
    }
}

/// Splits a row. Between quotes a separator is text, and two quotes are one.
fn fields(line: &str, separator: char) -> Vec<String> {
    let mut fields = Vec::new();
    let (mut field, mut quoted) = (String::new(), false);
    let mut letters = line.chars().peekable();
    while let Some(c) = letters.next() {
        match c {
            '"' if quoted && letters.next_if_eq(&'"').is_some() => field.push(c),
            '"' => quoted = !quoted,
            _ if c == separator && !quoted => fields.push(std::mem::take(&mut field)),
            _ => field.push(c),
        }
    }
    fields.iter().chain([&field]).map(|field| field.trim().to_owned()).collect()
}
