//! The rules, by example and over random games.

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

use super::draws::Draw;
use super::laws::Rules;
use super::{English, Polish, Position, Variant};
use crate::game::Record;
use crate::game::{Colour, Game};
use crate::text::joined;

pub(crate) fn position<V: Variant>(fen: &str) -> Position<V> {
    Position::parse(fen, Rules::default()).unwrap()
}

pub(crate) fn huffing(fen: &str) -> Position<English> {
    Position::parse(fen, "huffing".parse().unwrap()).unwrap()
}

pub(crate) fn after<V: Variant>(start: Position<V>, moves: &str) -> Position<V> {
    Record::from_transcript(start, moves).unwrap().last().clone()
}

/// Seeded games of random moves, each played to its end.
pub(crate) fn random_games<V: Variant>(rules: &str, count: usize) -> Vec<Record<Position<V>>> {
    let mut random = ChaCha8Rng::seed_from_u64(1856);
    let mut game = || {
        let mut record = Record::new(Position::start(rules.parse().unwrap()));
        while let Some(&next) = record.last().legal_moves().choose(&mut random) {
            record.push(next);
        }
        record
    };
    (0..count).map(|_| game()).collect()
}

fn moves<V: Variant>(position: &Position<V>) -> String {
    joined(position.legal_moves().into_iter().map(|legal_move| position.format_move(legal_move)), " ")
}

#[track_caller]
fn refuses<V: Variant>(position: &Position<V>, text: &str, message: &str) {
    let error = position.parse_move(text).unwrap_err().to_string();
    assert!(error.starts_with(message), "{error}");
}

#[test]
fn any_english_capture_may_be_chosen_but_only_the_longest_polish_one() {
    assert_eq!(moves(&position::<English>("B:W14,15,23:B9,12")), "9x27");
    assert_eq!(moves(&position::<English>("B:W14,16,23:B9,12")), "9x27 12x26");
    assert_eq!(moves(&position::<Polish>("W:W32,35:B19,28,30")), "32x14 35x13");
    assert_eq!(moves(&position::<Polish>("W:W32,36:B19,28,31")), "32x14");
}

#[test]
fn crowning_ends_an_english_capture_but_a_polish_man_passes_through_uncrowned() {
    assert_eq!(after(position::<English>("B:W26,27:B22"), "22x31").to_string(), "W:W27:BK31");
    assert_eq!(after(position::<Polish>("W:W12:B8,9,45"), "12x14").to_string(), "B:W14:B45");
}

#[test]
fn a_ring_ends_where_it_began_and_is_one_move_either_way_round() {
    let ring = position::<English>("B:W14,15,22,23,32:BK10");
    assert_eq!(moves(&ring), "10x10");
    for text in ["10x10", "10x17x26x19x10", "10x19x26x17x10"] {
        assert_eq!(after(ring.clone(), text).to_string(), "W:W32:BK10");
    }
}

#[test]
fn an_ambiguous_capture_lists_its_routes() {
    let fork = position::<English>("B:W14,15,22,23:B10");
    assert_eq!(moves(&fork), "10x17x26 10x19x26");
    refuses(&fork, "10x26", "10x26 is ambiguous; give the route: 10x17x26 or 10x19x26");
    assert_eq!(after(fork, "10-19-26").to_string(), "W:W14,22:B26");
}

#[test]
fn a_flying_king_may_be_said_to_land_anywhere_between_two_victims() {
    let line = position::<Polish>("W:WK46:B14,37,1");
    for text in ["46x5", "46x32x5", "46x23x5", "46:05"] {
        assert_eq!(after(line.clone(), text).to_string(), "B:WK5:B1");
    }
}

#[test]
fn a_refused_move_gets_its_cause_and_the_mend() {
    let start = Position::<English>::start(Rules::default());
    refuses(&start, "11-18", "the man on 11 can't reach 18; legal moves: 9-13 9-14 10-14 10-15 11-15 11-16 12-16");
    refuses(&start, "22-18", "the piece on 22 is White's, and Black is to move");
    refuses(&start, "15-19", "Black has no piece on 15");
    refuses(&start, "7-11", "11 is occupied");
    refuses(&start, "32-33", "\"33\" is not a square; in English draughts they run from 1 to 32");
    refuses(&start, "f5", "\"f5\" is not a move");
    refuses(&start, "insist", "these rules have no huffing");
    refuses(&after(start.clone(), "11-15 24-20"), "15-11", "the man on 15 can't move backwards");
    refuses(&after(start, "11-15 22-18"), "9-13", "9-13 skips a capture; Black must take: 15x22");
    refuses(
        &position::<English>("B:W14,23:B9"),
        "9x18",
        "9x18 stops too soon; a capture is played to its end: 9x18x27",
    );
    let choice = position::<Polish>("W:W32,36:B19,28,31");
    refuses(&choice, "36x27", "36x27 takes too few; White must make the longest capture, of 2 pieces: 32x14");
}

#[test]
fn a_fen_is_read_as_it_is_met_and_written_one_way() {
    for fen in ["B:W18,24,K10:B12,16,K22", " b:bk22,16,12 : w24,18,k10. ", "?:WK10,18,24:B12,16,K22:H0:F31"] {
        assert_eq!(position::<English>(fen).to_string(), "B:WK10,18,24:B12,16,K22");
    }
    assert_eq!(position::<Polish>("W:W31-50:B1-20"), Position::start(Rules::default()));
}

#[test]
fn a_bad_fen_gets_its_cause_and_the_mend() {
    for (fen, message) in [
        ("", "the FEN begins with \"\", not B or W"),
        ("B:W21", "the FEN has no list for Black"),
        ("B:W21:W22", "the FEN lists White's pieces twice"),
        ("B:W21:B21", "the FEN puts two pieces on 21"),
        ("B:W33:B1", "among White's pieces in the FEN, \"33\" is not a square"),
        ("B:W32-21:B1", "among White's pieces in the FEN, 32-21 runs backwards; write 21-32"),
        ("B:W20-32:B1", "the FEN gives White 13 pieces; English draughts has at most 12"),
        ("B:W:B1", "the FEN gives White no pieces"),
        ("B:W21:B1:é", "the FEN has a field \"é\""),
        ("W:W18:B15,13:N9-13", "the FEN's field \"N9-13\" needs --rules huffing"),
    ] {
        let error = Position::<English>::parse(fen, Rules::default()).unwrap_err().to_string();
        assert!(error.starts_with(message), "{fen}: {error}");
    }
    let error = Position::<English>::parse("W:W21:B13:N9-13", "huffing".parse().unwrap()).unwrap_err();
    assert!(error.to_string().contains("does not fit the board"), "{error}");
}

#[test]
fn a_position_with_more_moves_than_the_search_can_list_is_refused() {
    let many_offenders = "W:WK9-11,K21-24,K29-31:B5-8,K32:N28-32";
    let error = Position::<English>::parse(many_offenders, "huffing".parse().unwrap()).unwrap_err();
    assert!(error.to_string().contains("the limit is 128"), "{error}");
}

#[test]
fn a_side_that_cannot_move_loses() {
    for fen in ["B:W32:B28", "B:W21:B"] {
        let over = position::<English>(fen);
        assert_eq!((over.outcome().unwrap().winner, over.legal_moves()), (Some(Colour::White), vec![]));
        refuses(&over, "1-5", "\"1-5\" can't be played: the game is over");
    }
}

#[test]
fn the_third_occurrence_of_a_position_draws() {
    let twice = after(position::<English>("B:WK32:BK1"), "1-5 32-28 5-1 28-32 1-5 32-28 5-1");
    assert_eq!(twice.outcome(), None);
    let thrice = after(twice, "28-32");
    assert_eq!((thrice.draw(), thrice.outcome().unwrap().winner), (Some(Draw::Repetition), None));
    assert_eq!(thrice.legal_moves(), []);
}

#[test]
fn idle_moves_draw_unless_a_man_moves() {
    assert_eq!(after(position::<English>("B:WK32:BK1,12:H78"), "1-5").draw(), None);
    assert_eq!(after(position::<English>("B:WK32:BK1,12:H78"), "1-5 32-28").draw(), Some(Draw::Idle(40)));
    assert_eq!(after(position::<English>("B:WK32:BK1,12:H78"), "12-16 32-28").draw(), None);
    assert_eq!(after(position::<Polish>("W:WK50,46:BK1,5:H48"), "50-44 1-7").draw(), Some(Draw::Idle(25)));
}

#[test]
fn a_lone_king_draws_after_five_or_sixteen_moves_though_men_move() {
    let nine_plies = "36-31 1-7 31-26 7-2 50-45 2-8 45-50 8-3 50-45";
    assert_eq!(after(position::<Polish>("W:WK50,36:BK1"), nine_plies).draw(), None);
    let ten_plies = format!("{nine_plies} 3-9");
    assert_eq!(after(position::<Polish>("W:WK50,36:BK1"), &ten_plies).draw(), Some(Draw::LoneKing(5)));
    assert_eq!(after(position::<Polish>("W:WK50,36,46:BK1"), &ten_plies).draw(), None);
    let draws: Vec<_> = random_games::<Polish>("modern", 150).iter().filter_map(|game| game.last().draw()).collect();
    assert!(draws.contains(&Draw::LoneKing(5)), "{draws:?}");
}

#[test]
fn a_capture_does_not_start_the_sixteen_moves_again() {
    let all_but_one = after(
        position::<Polish>("W:WK46,K47,K48:BK3"),
        "47-38 3-9 46-23 9-22 38-24 22-17 48-31 17-39 24-38 39-17 31-42 17-22 38-15 22-6 42-31 6-1 \
         31-18 1-6 18-13 6-17 15-20 17-39 13-18 39-17 20-33 17x39 18-13 39-33 13-27 33-17 23-19",
    );
    assert_eq!(all_but_one.draw(), None);
    let drawn = after(all_but_one, "17-12");
    assert_eq!(drawn.draw(), Some(Draw::LoneKing(16)));
    // A stored game may have run longer.
    assert_eq!(after(drawn, "27-22 12-29 19-32 29-12").to_string(), "W:WK22,K32:BK12");
}

#[test]
fn a_lone_king_that_keeps_the_long_diagonal_to_itself_draws_after_five_moves() {
    let draw = |fen, last_move| {
        let moves = format!("50-45 5-10 45-50 10-14 50-44 14-19 44-49 19-10 49-43 {last_move}");
        after(position::<Polish>(fen), &moves).draw()
    };
    assert_eq!(draw("W:WK50,26,36:BK5", "10-5"), Some(Draw::LoneKing(5)));
    assert_eq!(draw("W:WK50,26,36:BK5", "10-4"), None);
    assert_eq!(draw("W:WK50,26,46:BK5", "10-5"), None);
}

#[test]
fn a_neglected_capture_may_be_huffed_insisted_on_or_let_stand() {
    let due = huffing("B:W18,30:B9,15");
    assert_eq!(moves(&due), "15x22 9-13 9-14 15-19");
    let neglected = after(due.clone(), "9-13");
    assert_eq!(neglected.to_string(), "W:W18,30:B13,15:N9-13");
    assert_eq!(moves(&neglected), "insist 18x11 18-14 30-25 30-26 huff15+18-14 huff15+18-15 huff15+30-25 huff15+30-26");
    for text in ["huff15+30-26", "huff 15 30-26", "Huff 30-26"] {
        assert_eq!(neglected.after(neglected.parse_move(text).unwrap()).to_string(), "B:W18,26:B13");
    }
    assert_eq!(after(neglected.clone(), "18x11").to_string(), "B:W11,30:B13");
    let insisted = after(neglected.clone(), "insist");
    assert_eq!((insisted.to_string(), moves(&insisted)), ("B:W18,30:B9,15:I".into(), "15x22".into()));
    refuses(&insisted, "9-13", "9-13 skips a capture; Black must take: 15x22");
    refuses(&neglected, "huff 13 30-26", "nothing on 13 should have taken; huff 15");
    refuses(&neglected, "huff 15", "a huff is followed by a move");
    refuses(&due, "huff 18 9-13", "White has not just neglected a capture");
}

#[test]
fn an_offender_that_moved_is_huffed_where_it_stands_and_loses_its_crown_if_taken_back() {
    assert!(moves(&after(huffing("B:W18,30:B9,15"), "15-19")).contains("huff19+"));
    let crowned = after(huffing("B:W18,21:B15,27"), "27-31");
    assert_eq!(crowned.to_string(), "W:W18,21:B15,K31:N27-K31");
    assert_eq!(after(crowned, "insist").to_string(), "B:W18,21:B15,27:I");
}

#[test]
fn the_move_that_draws_does_not_escape_a_huff() {
    let neglected = after(huffing("B:W18,K32:BK1,15:H79"), "1-5");
    assert_eq!(neglected.outcome(), None);
    assert_eq!(after(neglected, "32-28").draw(), Some(Draw::Idle(40)));
}

fn spellings_read_back<V: Variant>(rules: &str) {
    for (position, _) in random_games::<V>(rules, 30).iter().flat_map(Record::steps) {
        assert!(Position::parse(&position.to_string(), position.rules).unwrap().state == position.state, "{position}");
        for legal_move in position.legal_moves() {
            assert_eq!(position.parse_move(&position.format_move(legal_move)), Ok(legal_move), "{position}");
        }
    }
}

#[test]
fn every_position_and_move_of_random_games_reads_back() {
    spellings_read_back::<English>("modern");
    spellings_read_back::<English>("huffing");
    spellings_read_back::<Polish>("modern");
}

#[test]
fn perft_under_huffing_counts_the_neglects_and_their_answers() {
    let due = huffing("B:W18,30:B9,15");
    let replies: usize =
        due.legal_moves().into_iter().map(|legal_move| due.after(legal_move).legal_moves().len()).sum();
    assert_eq!((due.perft(1), due.perft(2)), (4, replies as u64));
}
