//! The book's rules, by its examples and by known answers.

use std::sync::Arc;

use super::*;
use crate::dominoes::ends::Ends;
use crate::dominoes::position::{Ending, Position};
use crate::text::joined;
use Variant::*;

pub(super) const KNOWN_DEAL: &str = "6-6 6-1 5-4 5-0 4-2 3-3 2-0 / 6-5 6-0 5-3 4-4 4-1 2-2 1-0 / \
                                     6-4 6-2 5-5 5-1 4-0 3-2 3-1 / 6-3 5-2 4-3 3-0 2-1 1-1 0-0";

fn legal(hand: &Hand) -> String {
    joined(hand.position.turns(), " ")
}

/// How it ended, the first four sides' points, and the winner.
fn result(hand: &Hand) -> (Ending, [u8; 4], Option<usize>) {
    let settlement = hand.settlement().unwrap();
    (settlement.ending, settlement.points[..4].try_into().unwrap(), settlement.winner)
}

fn count_and_points(variant: Variant, turns: &str) -> (u8, u8) {
    let ends = turns.split_whitespace().fold(Ends::BEFORE_LEAD, |ends, word| match Turn::parse(word).unwrap() {
        Turn::Lay(play) => ends.after(play, variant),
        Turn::Go => ends,
    });
    (ends.count(), ends.points(variant))
}

#[test]
fn the_set_has_28_tiles_and_168_pips() {
    assert_eq!((Tiles::ALL.len(), Tiles::ALL.weight(), tiles("0-0").weight()), (28, 168, 0));
}

#[test]
fn each_game_has_its_seats_hands_and_target() {
    for (variant, seats, hand, stock, target) in [
        (Block, None, 7, 14, 100),
        (AllFives, None, 5, 8, 31),
        (AllFives, Some(2), 7, 14, 31),
        (AllThrees, None, 5, 8, 31),
        (TidleyWink, None, 3, 16, 0),
        (TidleyWink, Some(8), 3, 4, 0),
        (Fortress, None, 7, 0, 100),
        (Whist, None, 7, 0, 100),
    ] {
        let rules = Rules::new(variant, seats, None).unwrap();
        assert_eq!((rules.hand_size(), rules.stock_size(), rules.target), (hand, stock, target));
    }
    for (variant, seats, mend) in
        [(TidleyWink, 9, "2 to 8"), (AllThrees, 3, "2 or 4"), (Whist, 2, "give 4"), (Block, 0, "give 2")]
    {
        assert!(Rules::new(variant, Some(seats), None).unwrap_err().to_string().contains(mend));
    }
}

#[test]
fn the_highest_double_leads_or_else_the_highest_tile_by_its_higher_end() {
    for (deal, leader, lead) in
        [("6-5 1-0 / 0-0 2-1", 1, "0-0"), ("6-2 1-0 / 5-4 2-1", 0, "6-2"), ("3-3 6-5 / 4-4 2-2", 1, "4-4")]
    {
        let hand = hand(Block, deal, "");
        assert_eq!((hand.position.board.mover(), legal(&hand)), (leader, lead.into()));
    }
}

#[test]
fn the_block_game_scores_the_opponents_pips() {
    assert_eq!(result(&hand(Block, "6-6 5-4 / 6-5 3-2", "6-6 6-5 5-4")), (Ending::Out(0), [5, 0, 0, 0], Some(0)));
    assert_eq!(result(&hand(Block, "6-6 5-4 / 6-5 0-0", "6-6 6-5 5-4")), (Ending::Out(0), [0; 4], Some(0)));
    assert_eq!(result(&hand(Block, "6-6 5-4 / 1-0 2-0", "6-6")), (Ending::Blocked, [0, 6, 0, 0], Some(1)));
    assert_eq!(result(&hand(Block, "6-6 2-1 / 1-0 2-0", "6-6")), (Ending::Blocked, [0; 4], None));
}

#[test]
fn all_fives_counts_as_the_book_does() {
    for (turns, expected) in [
        ("5-0", (5, 1)),
        ("4-1", (5, 1)),
        ("3-2", (5, 1)),
        ("5-5", (10, 2)),
        ("6-6 6-4 4-4", (20, 4)),
        ("5-4 4-3 3-5 5-5", (15, 3)),
        ("0-0", (0, 0)),
    ] {
        assert_eq!(count_and_points(AllFives, turns), expected, "{turns}");
    }
}

#[test]
fn all_threes_counts_as_the_book_does() {
    for (turns, expected) in [
        ("6-6", (12, 4)),
        ("3-3", (6, 2)),
        ("5-5", (10, 0)),
        ("4-4", (8, 0)),
        ("2-2", (4, 0)),
        ("1-1", (2, 0)),
        ("0-0", (0, 0)),
        ("6-6 6-3", (15, 5)),
        ("6-6 6-3 3-3", (18, 6)),
        ("6-6 6-3 3-2 2-6", (18, 6)),
        ("6-6 6-5 5-5", (22, 0)),
        ("6-6 6-3 6-0", (3, 1)),
    ] {
        assert_eq!(count_and_points(AllThrees, turns), expected, "{turns}");
    }
}

#[test]
fn equal_ends_are_two_plays_only_where_a_double_is_counted() {
    let (deal, turns) = ("6-6 3-2 6-4 / 6-3 6-2 1-0", "6-6 6-3 3-2 2-6");
    assert_eq!(legal(&hand(AllThrees, deal, turns)), "6-4 6-4*");
    assert_eq!(legal(&hand(Block, deal, turns)), "6-4");
    assert_eq!(count_and_points(AllThrees, &format!("{turns} 6-4")), (16, 0));
    assert_eq!(count_and_points(AllThrees, &format!("{turns} 6-4*")), (10, 0));
}

#[test]
fn the_hand_of_a_counting_game_is_worth_one_point_to_the_side_that_is_out_or_lighter() {
    let out = hand(AllFives, "5-5 5-0 / 1-0 2-1 / 6-4 6-3 / 2-0 3-0", "5-5 go go go 5-0");
    assert_eq!(result(&out), (Ending::Out(0), [5, 0, 0, 0], Some(0)));
    let blocked = hand(AllFives, "5-5 0-0 / 1-0 / 6-4 / 2-0", "5-5");
    assert_eq!(result(&blocked), (Ending::Blocked, [2, 1, 0, 0], Some(0)));
}

#[test]
fn a_match_can_end_in_the_middle_of_a_hand() {
    let deal = hand(AllThrees, "6-6 5-4 / 1-0 2-0", "").deal;
    let mut game =
        Match::new(Rules::new(AllThrees, Some(2), Some(4)).unwrap(), Dealer { stored: Arc::from([deal]), seed: 0 });
    game.apply(Turn::parse("6-6").unwrap());
    assert_eq!((result(game.current()), game.winner()), ((Ending::Target, [4, 0, 0, 0], Some(0)), Some(0)));
}

#[test]
fn in_tidley_wink_a_double_may_be_followed() {
    let deal = "5-5 5-4 2-2 / 4-4 4-1 6-5";
    assert_eq!(legal(&hand(TidleyWink, deal, "")), "5-5 5-5+5-4");
    assert_eq!(legal(&hand(TidleyWink, deal, "5-5+5-4")), "5-6 4-4 4-4+4-1 4-1");
    assert_eq!(legal(&hand(TidleyWink, "6-5 6-4 2-1 / 5-4 4-1 3-0", "")), "6-5");
    let last_double = hand(TidleyWink, "5-5 5-4 2-2 / 4-2 4-1 6-5", "5-5+5-4 4-2 2-2");
    assert_eq!(result(&last_double), (Ending::Out(0), [1, 0, 0, 0], Some(0)));
    assert_eq!(result(&hand(TidleyWink, "5-5 4-4 / 2-1 / 1-0", "5-5")), (Ending::Blocked, [0, 0, 1, 0], Some(2)));
    assert_eq!(result(&hand(TidleyWink, "5-5 4-4 / 2-1 / 3-0", "5-5")), (Ending::Blocked, [0; 4], None));
}

#[test]
fn the_fortress_takes_only_sixes_until_its_cross_is_whole() {
    assert_eq!(legal(&hand(Fortress, KNOWN_DEAL, "6-6 6-5")), "6-4 6-2");
    assert_eq!(legal(&hand(Fortress, KNOWN_DEAL, "6-6 6-5 6-4 6-3")), "6-1");
    assert_eq!(legal(&hand(Fortress, KNOWN_DEAL, "6-6 6-5 6-4 6-3 6-1")), "5-3 3-5 4-4 4-1 1-4 1-0");
    assert_eq!(legal(&hand(Fortress, "6-6 6-1 / 6-5 1-0 / 5-5 / 4-0", "6-6 6-5")), "go");
}

#[test]
fn the_fortress_scores_the_other_three_hands() {
    let (cross, rest) = ("6-6 6-1 6-2 6-3 6-4", " / 6-1 5-5 / 6-2 5-0 / 6-3 0-0");
    assert_eq!(result(&hand(Fortress, &format!("6-6 6-4{rest}"), cross)), (Ending::Out(0), [15, 0, 0, 0], Some(0)));
    let blocked = hand(Fortress, &format!("6-6 6-4 6-5{rest}"), cross);
    assert_eq!(result(&blocked), (Ending::Blocked, [0, 0, 0, 26], Some(3)));
}

#[test]
fn whist_scores_by_sides() {
    let out = hand(Whist, "6-6 5-4 / 6-5 1-0 / 3-3 / 2-1", "6-6 6-5 go go 5-4");
    assert_eq!(result(&out), (Ending::Out(0), [4, 0, 0, 0], Some(0)));
    assert_eq!(result(&hand(Whist, "6-6 0-0 / 1-0 / 5-5 / 2-1", "6-6")), (Ending::Blocked, [0, 6, 0, 0], Some(1)));
    assert_eq!(result(&hand(Whist, "6-6 0-0 / 1-0 / 2-2 / 2-1", "6-6")), (Ending::Blocked, [0; 4], None));
}

#[test]
fn whist_has_the_known_numbers_of_sequences() {
    fn sequences(position: Position, tiles: u32) -> u64 {
        let after = |turn| sequences(position.after(turn), tiles - u32::from(turn != Turn::Go));
        if tiles == 0 { 1 } else { position.turns().into_iter().map(after).sum() }
    }
    let position = hand(Whist, KNOWN_DEAL, "6-6").position;
    assert_eq!([1, 2, 3, 4, 5, 6, 7, 8].map(|tiles| sequences(position, tiles)), [2, 7, 19, 56, 146, 445, 1236, 2921]);
}
