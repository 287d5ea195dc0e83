use super::*;

const GAME: &str = "f5d6c3d3c4f4";

#[test]
fn every_habit_gives_the_same_game() {
    for text in [
        "F5D6C3D3C4F4",
        "F5d6C3d3C4f4    Tiger / Main line",
        "f5 d6, c3-d3; c4/f4",
        "1. f5 d6 2. c3 d3 3. c4 f4 *",
        "1.F5 D6 3.C3 D3 5.C4 F4",
        "1) f5 2) d6 3) c3!? 4) d3 {or b4} 5) c4 (0:12) 6) f4",
        "1. f5 d6\n2. c3 d3\n3. c4 f4",
        "1. f5 d6\n\n2. c3 d3\n\n3. c4 f4",
        "f5\nd6\nc3\nd3\nc4\nf4",
        "1 f5\n2 d6\n3 c3\n4 d3\n5 c4\n6 f4",
        "f5d6c3\nd3c4f4",
        "B:f5 W:d6 B:c3 W:d3 B:c4 W:f4",
        "1. Black f5\n2. White d6\n3. Black c3\n4. White d3\n5. Black c4\n6. White f4",
        "Message-ID: <a1b2c3d4e5f6@example.org>\n\nf5d6c3d3c4f4",
        "1手目 黒 f5\n2手目 白 d6\n3手目 黒 c3\n4手目 白 d3\n5手目 黒 c4\n6手目 白 f4",
        "Black plays f5. White plays d6. Black plays c3. White plays d3. Black plays c4. White plays f4.",
        "https://example.org/view?moves=f5%2Cd6%2Cc3%2Cd3%2Cc4%2Cf4",
        "{\"moves\": \"1. f5 d6 2. c3 d3 3. c4 f4\"}",
        "My moves, at last\nf5 d6, c3 d3, c4 f4",
        "Move,Black,White\n1,f5,d6\n2,c3,d3\n3,c4,f4",
        "{\"games\":[{\"moves\":\"f5d6c3d3c4f4\"}]}",
        "f5d6c\n3d3c4\nf4",
        "+f5-d6+c3-d3+c4-f4: -04 10",
        "ｆ５ｄ６ｃ３ｄ３ｃ４ｆ４",
        "棋譜：f5d6c3d3c4f4です",
        "[\"f5\", \"d6\", \"c3\", \"d3\", \"c4\", \"f4\"]",
        "Club night 2026\n==========\n\nf5d6c3d3c4f4\n",
        "id,winner,game_moves\n17,-1,f5d6c3d3c4f4",
        "https://example.org/view?moves=f5d6c3d3c4f4&flip=1",
        "Hello,\nI think b2 lost it.\n> The game was f5d6c3d3c4f4, and c4 felt wrong.\nThanks\n-- \nBlack",
        "After c4 I was lost: f5d6c3d3c4f4",
        "c5e6f3e3f4c4",
        "1. c5 e6\n2. f3 e3\n3. f4 c4",
    ] {
        assert_eq!(only(text).transcript(), GAME, "{text}");
    }
}

#[test]
fn the_mirrored_start_is_noted() {
    assert!(entries("c5e6", None)[0].as_ref().unwrap().notes[0].contains("mirrored"));
    assert_eq!(entries("f5d6", None)[0].as_ref().unwrap().notes, [""; 0]);
}

#[test]
fn a_pass_may_be_left_out_and_is_accepted_only_when_forced() {
    let expected = only(format!("{BEFORE_PASS}c3"));
    assert_eq!(expected.moves().len(), 18);
    for pass in ["pa", "PS", " pass ", "--", " -- ", "@@@@", "パス", " Black passes "] {
        assert_eq!(only(format!("{BEFORE_PASS}{pass}c3")), expected, "{pass}");
    }
    assert_refused("f5 pass d6", "move 2: White can move, so may not pass");
    assert_eq!(only(format!("{BLOCKED}papa")).moves().len(), 11);
}

#[test]
fn lines_are_separate_games_whenever_each_can_be_one() {
    assert_eq!(transcripts("f5f6\ne6f4\nd3\nf5"), ["f5f6", "e6f4", "d3", "f5"]);
    assert_eq!(transcripts("f5f6\ne6f4\ne3c5"), ["f5f6e6f4e3c5"]);
    assert_eq!(transcripts("1. f5 f6\n2. e6 f4\n1. f5 f6"), ["f5f6e6f4", "f5f6"]);
    assert_eq!(transcripts("1. f5d6c3\n2. f5f6e6\n3. f5 f4 e3"), ["f5d6c3", "f5f6e6", "f5f4e3"]);
    assert_eq!(transcripts("Game 1\nf5d6\nGame 2\nf5f6"), ["f5d6", "f5f6"]);
}

#[test]
fn a_slip_is_reported_and_never_skipped() {
    assert_refused("f5d6z9d3", "move 3: \"z9\" is not a square");
    assert_refused("z9d6c3d3", "move 1: \"z9\"");
    assert_refused("f5d6c", "move 3: \"c\"");
    assert_refused("f5 d6 zz", "move 3: \"zz\"");
    assert_refused("one. f5 oops\n2. e6 f4\n3. e3 c5", "from the middle of a game");
    assert_refused("[Black \"a\"]\n1. f5 d6\noops c3 d3\n3. c4 *", "move 3: \"oo\"");
    assert_refused("f5 d6 c33", "move 3");
    assert_refused("f5 d6 oops c3", "\"oops\" stands among the moves");
    assert_refused("My game: f5d6c3d3c4f9f6", "move 6: \"f9\"");
    assert_refused("f5d6a1", "move 3: a1 flips nothing for Black; legal moves: c3 c4 c5 c6 c7");
    assert_refused("1. f5 d6\n2. a1 d3\n3. c4 e3", "move 3: a1");
    assert_refused(&format!("{BLOCKED}a1"), "the game is over");
    assert_refused("d4e4d5e5", "add --rules 1887");
}

#[test]
fn a_bad_line_in_a_list_has_its_number_and_spoils_no_other() {
    for bad in ["f5f5", "a1b2", "not a game", "zz"] {
        let read = transcripts(format!("f5d6\n{bad}\nf5f6\n"));
        assert_eq!((read.len(), &*read[0], &*read[2]), (3, "f5d6", "f5f6"), "{read:?}");
        assert!(read[1].starts_with("record 2, line 2: "), "{read:?}");
    }
}

#[test]
fn a_move_among_other_words_is_played_or_told_of() {
    for text in ["f5d6 then c3", "f5 oops d6c3", "f5d6c3d3 and so c4 f4", "f5d6 そして c3 d3"] {
        assert_refused(text, "stands among the moves");
    }
    assert_refused("f5d6\noops c3d3", "a word stands among the moves");
    for text in ["f5d6 and now c3 is best", "f5 d6 (c3)", "f5d6\nI would try c3 here"] {
        assert!(entries(text, None)[0].as_ref().unwrap().notes[0].contains("not played"), "{text}");
    }
}

#[test]
fn what_only_looks_like_a_game_is_refused_by_its_name() {
    assert_refused("56 64 33 34 43 46 66", "bare numbers");
    assert_refused("{\"moves\":[37,43]}", "bare number");
    assert_refused("black=0x0000000810000000ULL white=0x0000001008000000ULL", "bitboards");
    assert_refused("1. c3-d4 f6-g5", "draughts");
}

#[test]
fn games_of_1887_begin_with_the_placements() {
    let read = |text| entries(text, Some(Rules::Victorian)).remove(0);
    assert_eq!(read("d4e4d5e5f4").unwrap().record.last().count(crate::game::Colour::Black), 4);
    assert!(read("f5d6").unwrap_err().contains("centre"));
}
