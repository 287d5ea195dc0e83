//! A match of dominoes as it is played with people, saved and resumed.

use super::computer::Computer;
use super::narrator;
use super::rules_card::rules_card;
use crate::dominoes::contest::{Dealer, Match};
use crate::dominoes::notation;
use crate::dominoes::turn::Turn;
use crate::engine::settings::Terms;
use crate::game::{Record, Seat, Side};
use crate::notation::Format;
use crate::playable::starts::NamedStart;
use crate::playable::{MatchRules, Playable};
use crate::text::joined;

impl Playable for Match {
    type Opponent = Computer;

    const WEIGHTS: &'static [Terms] = &[];
    const HAS_COLOURS: bool = false;

    fn game_name(&self) -> &'static str {
        self.rules().variant.name()
    }

    fn title(&self) -> &'static str {
        self.rules().variant.title()
    }

    fn subtitle(&self) -> String {
        self.rules().to_string()
    }

    fn seat_name(seat: Seat) -> String {
        format!("Seat {}", seat.0 + 1)
    }

    fn rules_card(&self) -> Vec<String> {
        rules_card(self.rules())
    }

    fn house_rules(&self) -> MatchRules {
        MatchRules::default()
    }

    fn starts(&self) -> Vec<NamedStart<Self>> {
        vec![NamedStart::unnamed(Record::new(self.clone()))]
    }

    fn deal(start: &NamedStart<Self>, seed: u64) -> NamedStart<Self> {
        NamedStart::unnamed(Record::new(Self::new(start.record.start().rules(), Dealer::shuffling(seed))))
    }

    fn objection_to_undo(&self, earlier: &Self) -> Option<&'static str> {
        let is_shown = self.hand(earlier.hand_number()).position.is_over();
        is_shown.then_some("The tiles of that hand have been shown, so its plays stand.")
    }

    fn report(&self, turn: Turn) -> Option<String> {
        let position = &self.current().position;
        Some(narrator::turn_report(&position.board, turn, position.own_hand().len()))
    }

    fn conclusion(&self) -> String {
        narrator::conclusion(self)
    }

    /// The latest hand's turns.
    fn in_one_line(record: &Record<Self>) -> String {
        let latest = record.last().hands().map(|hand| hand.history.turns()).rfind(|turns| !turns.is_empty());
        joined(latest.unwrap_or_default(), " ")
    }

    fn start_tags(record: &Record<Self>) -> Vec<(&'static str, String)> {
        notation::rule_tags(record.last())
    }

    fn result_tag(&self, _winner: Option<Side>) -> String {
        notation::result(self)
    }

    fn movetext(record: &Record<Self>, _result: &str) -> String {
        notation::hands_text(record.last())
    }

    fn export(record: &Record<Self>, format: Format) -> Result<String, String> {
        if format != Format::Json {
            return Err(format!("{} can't hold dominoes; end the name with .pgn or .json", format.name()));
        }
        let mut text = String::new();
        notation::write_json(record, &mut text);
        Ok(text)
    }
}
