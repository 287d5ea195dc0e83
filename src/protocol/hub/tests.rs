use std::io;
use std::time::Duration;

use super::level::Level;
use super::{HubServer, Message};
use crate::draughts::English;
use crate::draughts::notation::hub::write_position;
use crate::draughts::tests::position;
use crate::engine::Request;

/// The lines of output that begin with `prefix`, without it.
fn said(script: &str, prefix: &str) -> Vec<String> {
    let mut out = Vec::new();
    let mut server = HubServer::<English>::new(&"depth=2,threads=1,hash=1".parse().unwrap()).unwrap();
    server.serve(io::Cursor::new(script.to_owned()), &mut out).unwrap();
    String::from_utf8(out).unwrap().lines().filter_map(|line| Some(line.strip_prefix(prefix)?.into())).collect()
}

fn pos(fen: &str, moves: &str) -> String {
    format!("pos pos={} moves=\"{moves}\"\n", write_position(&position::<English>(fen)))
}

#[test]
fn a_message_has_flags_and_values_with_or_without_quotes() {
    let message = Message::parse(" go  think a=1 b=\"2 =3\" c=\"\" d = 4 = e=\"5 6");
    assert_eq!(message.command, "go");
    assert_eq!(message.pairs[..5], [("think", ""), ("a", "1"), ("b", "2 =3"), ("c", ""), ("d", "4")]);
    assert_eq!(Message::parse("pos moves=\"5 6").get("moves"), Some("5 6"));
}

#[test]
fn the_greeting_is_answered_and_the_unknown_ignored() {
    let script =
        "hub\nset-param name=bb-size value=4\nset-param name=book value=true\ndance\n\ninit\nstop\nping\nquit\nping\n";
    let lines = said(script, "");
    assert!(lines[0].starts_with("id name=reverses version="));
    assert_eq!(lines[4..], ["wait", "ready", "pong"]);
}

#[test]
fn a_capture_is_answered_with_its_victim_and_a_win_as_scan_scores_it() {
    let script = format!("{}go think\n", pos("B:W18:B15", ""));
    assert_eq!(said(&script, "done "), ["move=15x22x18"]);
    assert!(said(&script, "info ").last().unwrap().contains(" score=99.99 "));
}

#[test]
fn levels_add_up_until_a_search_and_hold_until_the_next() {
    let depth = |script: &str| said(script, "info depth=").last().unwrap()[..1].to_owned();
    assert_eq!(depth("level depth=4\nlevel move-time=60\ngo think\ngo think\n"), "4");
    assert_eq!(depth("level depth=4\ngo think\nlevel move-time=60\ngo think\n"), "2");
}

#[test]
fn the_increment_comes_before_the_move_and_a_period_is_shared() {
    let limits = |line| {
        let request: Request<()> = Level::default().with(&Message::parse(line)).unwrap().request(Request::default());
        (request.clock, request.time)
    };
    assert_eq!(limits("level time=9 inc=1"), ("10s+1s".parse().ok(), None));
    assert_eq!(limits("level time=-0.5 inc=2"), ("1.5+2".parse().ok(), None));
    assert_eq!(limits("level time=10.1 moves=5"), (None, Some(Duration::from_secs(2))));
    assert_eq!(limits("level time=0 inc=1 moves=9999999999"), (None, Some(Duration::from_micros(900_000))));
    assert!(limits("level time=1e300 inc=1e18 moves=1000").1.is_some());
}

#[test]
fn the_moves_count_towards_a_repetition_and_play_may_go_on_past_it() {
    let (kings, shuffle) = ("W:WK32,K29,K30,K31:BK1", "32-28 1-5 28-32 5-1 32-28 1-5 28-32");
    assert!(said(&format!("{}go think\n", pos(kings, shuffle)), "info ").last().unwrap().contains("score=0.00"));
    assert!(said(&format!("{}go think\n", pos(kings, &format!("{shuffle} 5-1"))), "done")[0].contains("move="));
}

#[test]
fn a_bad_command_is_an_error_and_a_go_still_gets_its_done() {
    for (command, error) in [
        ("pos pos=Wbe", "pos: 'Wbe' is no position of English draughts"),
        ("pos moves=\"11-15 11-15\"", "pos: move 2: White has no piece on 11"),
        (pos("W:W:B1", "").trim(), "go: the game is over"),
    ] {
        let lines = said(&format!("{command}\ngo think\n"), "");
        assert!(lines[0].contains(error) && lines.last().unwrap() == "done", "{lines:?}");
    }
    let script =
        "level depth=x\nlevel time=NaN\nset-param name=hash value=0\nset-param name=variant value=frisian\nset-param\n";
    assert_eq!(said(script, "error message=").len(), 5);
}

#[test]
fn an_endless_search_ends_with_the_next_command_or_the_input() {
    assert_eq!(said("level infinite\ngo analyze\nlevel depth=60\ngo ponder\n", "done move=").len(), 2);
}
