//! A session as a saved game: PGN tags, then numbered moves.

use std::time::{Duration, SystemTime};

use super::board_game::BoardGame;
use super::history::History;
use super::session::{Seats, Session, Turn};
use crate::engine::Settings;
use crate::engine::clock::{parse_duration, spell_duration};
use crate::game::Record;
use crate::game::{Colour, ParseError};
use crate::notation::tags;
use crate::play::repertoire::NamedStart;
use crate::text::{joined, printable, quoted};

const FORMAT: &str = "reverses 1";
/// The tag that only `play` writes.
const HUMAN: &str = "Human";
const TIME_TAGS: [&str; 2] = ["BlackTime", "WhiteTime"];
const LINE_WIDTH: usize = 80;
/// The line of a saved game that is not over.
pub(super) const UNFINISHED: &str = "[Result \"*\"]";

/// Today's date in UTC, as PGN writes it.
pub(super) fn today() -> String {
    date(SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs() / 86_400)
}

fn date(days_since_1970: u64) -> String {
    let (mut year, mut month, mut day) = (1970, 1, days_since_1970);
    loop {
        let leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
        let length = [31, 28 + u64::from(leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][month - 1];
        if day < length {
            return format!("{year}.{month:02}.{:02}", day + 1);
        }
        (year, month, day) = (year + month / 12, month % 12 + 1, day - length);
    }
}

impl<G: BoardGame> Session<G> {
    /// The game so far, with tags that hold the rest of the session.
    fn record(&self) -> Record<G> {
        let mut record = self.history.record();
        let start = record.start().clone();
        let word = |colour: Colour| colour.to_string().to_lowercase();
        let ahead = (self.history.ply()..self.history.moves().len()).map(|ply| self.history.spelling(ply));
        // The number of threads and the size of the table belong to the machine.
        let settings = Settings { threads: None, hash_mib: None, ..self.settings.clone() };
        let time = |colour: Colour| match self.used[colour as usize].as_millis() as u64 / 100 {
            0 => String::new(),
            tenths => spell_duration(Duration::from_millis(tenths * 100)),
        };
        let tags = [
            ("Format", FORMAT.into()),
            ("Game", G::NAME.into()),
            ("Rules", start.rules().to_string()),
            ("Position", if start == G::start(start.rules()) { String::new() } else { start.to_string() }),
            ("Event", self.event.clone().unwrap_or_default()),
            ("Date", self.date.clone()),
            ("Black", self.player(Colour::Black)),
            ("White", self.player(Colour::White)),
            ("Result", self.result().into()),
            ("Resigned", self.resigned.map(word).unwrap_or_default()),
            (HUMAN, if self.seats.computer { word(self.seats.first) } else { "both".into() }),
            ("Settings", settings.to_string()),
            (TIME_TAGS[0], time(Colour::Black)),
            (TIME_TAGS[1], time(Colour::White)),
            ("Redo", joined(ahead, ", ")),
            ("Given", if self.given == 0 { String::new() } else { self.given.to_string() }),
        ];
        tags.into_iter().filter(|(_, value)| !value.is_empty()).for_each(|(name, value)| record.set_tag(name, value));
        record
    }

    /// What a saved file holds.
    pub(crate) fn text(&self) -> String {
        let mut text = String::new();
        self.record().tags.iter().for_each(|(name, value)| tags::write(name, value, &mut text));
        let mut line = LINE_WIDTH;
        for word in self.numbered_moves().into_iter().chain([self.result().into()]) {
            let fits = line + 1 + word.len() <= LINE_WIDTH;
            line = if fits { line + 1 + word.len() } else { word.len() };
            text.extend([if fits { " " } else { "\n" }, &word]);
        }
        text + "\n"
    }

    /// The moves that stand, the first of each pair with its number.
    fn numbered_moves(&self) -> Vec<String> {
        let numbered = |ply| match (self.history.numbering(ply), self.history.spelling(ply)) {
            ((number, false), spelt) => format!("{number}. {spelt}"),
            ((number, true), spelt) if ply == 0 => format!("{number}... {spelt}"),
            (_, spelt) => spelt,
        };
        (0..self.history.ply()).map(numbered).collect()
    }

    /// Takes up any game. In one that `play` didn't save, the user has the side to move.
    pub(crate) fn from_record(record: &Record<G>) -> Result<Self, ParseError> {
        let to_move = History::new(record).position().to_move();
        let seats = Seats { first: to_move, computer: true };
        let mut session = Self::new(&NamedStart::unnamed(record.clone()), seats, Settings::default());
        if record.tag(HUMAN).is_some() {
            session.restore(record)?;
        }
        Ok(session)
    }

    fn restore(&mut self, record: &Record<G>) -> Result<(), ParseError> {
        let human = |text: &str| match text {
            "both" => {
                let swapped = Seats { first: Colour::White, computer: false };
                let is_swapped = record.tag("White") == Some(swapped.name(Colour::White));
                Ok(if is_swapped { swapped } else { Seats { first: Colour::Black, ..swapped } })
            }
            _ => colour(text).map(|first| Seats { first, computer: true }).map_err(|_| "give black, white or both"),
        };
        self.seats = read_tag(record, HUMAN, human)?.unwrap_or(self.seats);
        self.settings = read_tag(record, "Settings", str::parse)?.unwrap_or_default();
        self.resigned = read_tag(record, "Resigned", colour)?;
        for (used, name) in self.used.iter_mut().zip(TIME_TAGS) {
            *used = read_tag(record, name, parse_duration)?.unwrap_or_default();
        }
        self.event = record.tag("Event").map(printable);
        self.date = record.tag("Date").map_or_else(today, String::from);
        let with_redo = |moves: &str| {
            let mut whole = record.clone();
            moves.split(',').try_for_each(|text| whole.push_text(text.trim())).map(|()| whole)
        };
        if let Some(whole) = read_tag(record, "Redo", with_redo)? {
            self.history = History::new(&whole);
            self.history.go_to(record.moves().len());
        }
        self.given = read_tag(record, "Given", str::parse)?.unwrap_or(0);
        Ok(())
    }

    fn player(&self, colour: Colour) -> String {
        match (self.seats.computer, self.seats.is_human(colour)) {
            (true, true) => "Player".into(),
            (true, false) => self.settings.level.map_or("reverses".into(), |level| format!("reverses level {level}")),
            (false, _) => self.seats.name(colour).into(),
        }
    }

    /// The first figure is for the side that begins the game.
    fn result(&self) -> &'static str {
        match (self.turn(), self.winner()) {
            (Turn::Over, None) => "1/2-1/2",
            (Turn::Over, Some(winner)) if winner == G::start(self.position().rules()).to_move() => "1-0",
            (Turn::Over, Some(_)) => "0-1",
            _ => "*",
        }
    }
}

fn read_tag<G: BoardGame, T, E: std::fmt::Display>(
    record: &Record<G>,
    name: &str,
    read: impl FnOnce(&str) -> Result<T, E>,
) -> Result<Option<T>, ParseError> {
    let Some(value) = record.tag(name) else { return Ok(None) };
    read(value).map(Some).map_err(|cause| ParseError(format!("the {name} tag can't be {}: {cause}", quoted(value))))
}

fn colour(text: &str) -> Result<Colour, &'static str> {
    match text {
        "black" => Ok(Colour::Black),
        "white" => Ok(Colour::White),
        _ => Err("give black or white"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::notation::{Reader, Source};
    use crate::play::session::tests::{session, wanderings};
    use crate::reversi::Position;

    fn read(text: &str) -> Result<Session<Position>, ParseError> {
        let entry = Reader::new(Source::new(text.as_bytes(), None), None).next().unwrap().unwrap();
        Session::from_record(&entry.record)
    }

    #[test]
    fn dates_know_the_leap_years() {
        assert_eq!([0, 11_016, 11_017, 20_818].map(date), ["1970.01.01", "2000.02.29", "2000.03.01", "2026.12.31"]);
    }

    #[test]
    fn any_session_survives_being_saved_and_read() {
        for session in wanderings() {
            let restored = read(&session.text()).unwrap();
            assert_eq!(restored.text(), session.text());
            assert_eq!((restored.position(), restored.turn()), (session.position(), session.turn()));
            assert_eq!(restored.history.moves(), session.history.moves());
        }
    }

    #[test]
    fn version_1_is_read_and_written_as_it_was() {
        let text = include_str!("../../tests/fixtures/saved-game-1.pgn");
        assert_eq!(read(text).unwrap().text(), text);
    }

    #[test]
    fn a_spoilt_tag_is_named() {
        let text = session("f5", Colour::Black, false).text();
        let error = read(&text.replace("[Human \"black\"]", "[Human \"red\"]")).unwrap_err();
        assert_eq!(error.to_string(), "the Human tag can't be \"red\": give black, white or both");
        let error = read(&text.replace("[Human", "[Redo \"d6, a1\"]\n[Human")).unwrap_err();
        assert!(error.to_string().starts_with("the Redo tag can't be \"d6, a1\": a1 flips nothing"));
    }
}
