//! Positions and records, sound and unsound.

use super::book::KNOWN_DEAL;
use super::*;
use crate::dominoes::notation::{Item, PartialRules, Reader, read_position, write_json, write_record};
use crate::game::{GameState, Record};
use crate::notation::Lines;

const RECORD: &str = include_str!("../../../tests/fixtures/dominoes-1.pgn");
const JSON: &str = include_str!("../../../tests/fixtures/dominoes-1.json");

fn read(text: &str) -> Result<Record<Match>, String> {
    let wanted = PartialRules { variant: (!text.contains("ame")).then_some(Variant::Whist), ..PartialRules::default() };
    match Reader::new(Lines::of_text(text), wanted).next().unwrap()? {
        Item::Match(record) => Ok(*record),
        Item::Position(known) => panic!("{known} is a position"),
    }
}

fn written(record: &Record<Match>) -> [String; 2] {
    let [mut text, mut json] = [String::new(), String::new()];
    write_record(record, &mut text);
    write_json(record, &mut json);
    [text, json]
}

#[test]
fn a_position_reads_as_people_write_it() {
    let known = |text| read_position(text, rules(Variant::Whist, 4)).unwrap();
    let clean = known("6-3 5-2 4-3 3-0 2-1 1-1 0-0 / 6-6 6-5 go");
    assert_eq!(known("[3|6], 25, 3:4, 0-3,1-2  11 00/66 6|5 PASS"), clean);
    assert_eq!((clean.seat, clean.to_string().as_str()), (3, "6-3 5-2 4-3 3-0 2-1 1-1 0-0 / 6-6 6-5 go"));
}

#[test]
fn a_bad_position_gets_its_place_cause_and_mend() {
    use Variant::*;
    const HAND: &str = "6-3 5-2 4-3 3-0 2-1 1-1 0-0";
    for (variant, seats, text, message) in [
        (Whist, 4, HAND.to_owned(), "one slash"),
        (Whist, 4, "6-3 3-6 /".into(), "your hand: 6-3 is there twice; the set has each tile once"),
        (Whist, 4, "7-3 /".into(), "your hand: 7-3 is not in the double-six set"),
        (Whist, 4, format!("{HAND} / 6-6 6-5 5-6"), "turn 3 (seat 3): 6-5 was already played in turn 2"),
        (Whist, 4, format!("{HAND} / 6-6 6-3 go"), "turn 2 (seat 2): 6-3 is also in your hand"),
        (
            Whist,
            4,
            format!("{HAND} / 6-6 6-5 4-1"),
            "turn 3 (seat 3): 4-1 fits no end, for the ends are sixes and fives",
        ),
        (Whist, 4, format!("{HAND} / 6-6 5-6 go"), "turn 2 (seat 2): 5-6 has its matching number last, so write 6-5"),
        (Whist, 4, format!("{HAND} / 6-6 6-5* go"), "no counted double to go against, so write 6-5"),
        (Whist, 4, format!("{HAND} / 6-6+6-5 go go"), "only Tidley-Wink allows that"),
        (Whist, 4, format!("{HAND} / go 6-6 go"), "turn 1 (seat 1): a hand begins with a lead"),
        (Whist, 4, format!("{HAND} / 5-5 go go"), "every tile is dealt, so 6-6 leads"),
        (Whist, 4, format!("{HAND} /"), "your hand: every tile is dealt, so 6-6 leads"),
        (Whist, 4, format!("{HAND} / 6-6 go 6-5 5-5 go 6-4"), "turn 6 (seat 2): seat 2 passed on sixes in turn 2"),
        (
            Whist,
            4,
            format!("{HAND} / 6-6 6-5 5-5 go 5-4 4-4 4-0"),
            "your hand: seat 4 passed on sixes and fives in turn 4",
        ),
        (Whist, 4, "5-2 4-3 3-0 2-1 1-1 0-0 5-5 / 6-6 go go go go go".into(), "every seat has passed"),
        (Whist, 4, "6-3 5-2 4-3 3-0 2-1 1-1 / 6-6 go go 6-5 go go go".into(), "turn 5 (seat 1): no deal fits"),
        (Fortress, 4, format!("{HAND} / 6-6 6-5 5-5"), "5-5 is no six against the 6-6"),
        (AllThrees, 4, format!("{HAND} / 6-6"), "your hand has 7 tiles, but with 4 seats the next turn is seat 2's"),
        (Block, 2, format!("{HAND} / 5-4"), "your hand: 1-1 would have been called before the lead of 5-4"),
        (TidleyWink, 8, "1-0 2-0 3-0 / 6-5".into(), "7 tiles are called before it, and only 4 are not dealt"),
        (TidleyWink, 2, "1-0 2-0 / 6-6+6-5 5-4 4-3 go".into(), "turn 4 (seat 2): seat 1 is out"),
        (TidleyWink, 2, "1-0 2-0 / 6-6 6-5 5-5+5-4 go".into(), "seat 1 is out"),
        (TidleyWink, 2, "1-0 2-0 / 6-6+6-5 5-4 4-4+4-3".into(), "is two tiles, but the seat has one left"),
    ] {
        let error = read_position(&text, rules(variant, seats)).unwrap_err().to_string();
        assert!(error.contains(message), "{text}: {error}");
    }
}

#[test]
fn a_typed_turn_may_be_turned_round_but_must_be_legal() {
    let game = read(&format!("deal {KNOWN_DEAL}\n6-6")).unwrap().last().clone();
    let said = |text| game.parse_action(text).map_or_else(|error| error.to_string(), |turn| turn.to_string());
    assert_eq!([said("5-6"), said("60")], ["6-5", "6-0"]);
    assert_eq!(said("6-1"), "6-1 is not in the hand; you can play 6-5 6-0");
    assert!(said("go").starts_with("a player who can play must"));
}

#[test]
fn a_bad_record_gets_its_place_cause_and_mend() {
    let deal = format!("deal {KNOWN_DEAL}");
    for (text, message) in [
        (deal.replace("6-5", "6-1"), "hand 1: 6-1 is dealt to seats 1 and 2"),
        (deal.replace("6-5 ", ""), "hand 1: seat 2 is dealt 6 tiles; give it 7"),
        (deal.replacen('/', "", 1), "Whist Dominoes is not played by 3; give 4 seats"),
        (format!("{deal}\n6-1"), "hand 1, turn 1: 6-6 is called for"),
        (format!("{deal}\n6-6 go"), "hand 1, turn 2: a player who can play must, and the hand has 6-5 6-0"),
        (format!("{deal}\n6-6 5-3"), "hand 1, turn 2: 5-3 fits no end"),
        (format!("{deal}\n6-6 six"), "hand 1, turn 2: \"six\" is not a tile"),
        (format!("{deal}\n6-6\n{deal}"), "hand 2: the hand before it is not over"),
        (format!("{deal}\n6-6\npoints 1 0 1 0"), "it has points but is not over"),
        ("deal hidden\n6-6".into(), "hand 1: the deal is missing"),
        (RECORD.replace("points ", "points 1"), "hand 1: the turns give the points"),
        (RECORD.replace("reverses 1", "reverses 2"), "upgrade reverses"),
        (RECORD.replace("[Target \"", "[Target \"x"), "the Target tag can't be"),
        (JSON.replace("\"format\":1", "\"format\":2"), "upgrade reverses"),
        (JSON.replace("\"plays\"", "\"moves\""), "missing field `plays`"),
    ] {
        let error = read(&text).unwrap_err();
        assert!(error.contains(message), "{text}: {error}");
    }
}

#[test]
fn version_1_is_read_and_written_as_it_was() {
    assert_eq!(written(&read(RECORD).unwrap()), [RECORD, JSON]);
    assert_eq!(written(&read(JSON).unwrap())[1], JSON);
}

#[test]
fn a_match_cut_anywhere_comes_back_the_same_without_showing_the_hand_in_play() {
    for (table, seed) in every_table().zip(0..) {
        let target = if table.variant == Variant::TidleyWink { 2 } else { 20 };
        let rules = Rules::new(table.variant, Some(table.seats().len()), Some(target)).unwrap();
        let (whole, mut record) = (random_match(rules, seed), Record::new(Match::new(rules, Dealer::shuffling(seed))));
        for &turn in whole.hands().flat_map(|hand| hand.history.turns()) {
            record.push(turn);
            let game = record.last();
            for text in written(&record).into_iter().filter(|_| record.moves().len() % 5 == 0 || game.is_over()) {
                assert!(read(&text).unwrap().last().hands().eq(game.hands()), "{text}");
                let dealt = text.matches("deal").count() - text.matches("hidden").count();
                assert_eq!(dealt, game.hands().filter(|hand| hand.position.is_over()).count());
            }
        }
    }
}
