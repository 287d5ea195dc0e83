//! `reverses train`, on a few hundred games.

use std::fs;

use assert_cmd::assert::Assert;
use predicates::str::contains;
use serde_json::Value;
use tempfile::{TempDir, tempdir};

use crate::reverses;

const PLAY: &str = "train play --depth 1 --exact-at 6 --eval classic --seed 1";

fn run(folder: &TempDir, words: &str) -> Assert {
    reverses().current_dir(folder).args(words.split_whitespace()).assert()
}

fn json(folder: &TempDir, words: &str) -> Value {
    serde_json::from_slice(&run(folder, words).success().get_output().stdout).unwrap()
}

fn read(folder: &TempDir, name: &str) -> Vec<u8> {
    fs::read(folder.path().join(name)).unwrap()
}

fn with_fixtures() -> TempDir {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("old.games"), include_bytes!("../fixtures/self-play-1.games")).unwrap();
    fs::write(folder.path().join("old.weights"), include_bytes!("../fixtures/weights-1.bin")).unwrap();
    folder
}

#[test]
fn self_play_is_the_same_on_any_threads_and_after_a_torn_write() {
    let folder = tempdir().unwrap();
    run(&folder, &format!("{PLAY} --games 300 --threads 1 --out whole")).success();
    let whole = read(&folder, "whole");
    fs::write(folder.path().join("torn"), &whole[..whole.len() / 2]).unwrap();
    run(&folder, &format!("{PLAY} --games 300 --threads 3 --out torn")).success().stdout(contains("300 games"));
    assert!(read(&folder, "torn") == whole);
    run(&folder, "train play --depth 2 --games 400 --out whole").failure().stderr(contains("give the same settings"));
    assert!(read(&folder, "whole") == whole);
}

#[test]
fn shards_hold_the_games_of_the_whole_and_may_not_repeat() {
    let folder = tempdir().unwrap();
    for (shard, out) in [("1/1", "whole"), ("1/2", "first"), ("2/2", "second")] {
        run(&folder, &format!("{PLAY} --games 200 --shard {shard} --out {out}")).success();
    }
    run(&folder, "train fit whole --out a").success();
    run(&folder, "train fit first second --out b").success();
    assert!(read(&folder, "a") == read(&folder, "b"));
    run(&folder, "train fit first first --out c").failure().stderr(contains("repeats the games"));
}

#[test]
fn fitted_weights_are_calibrated_and_beat_a_player_that_counts_discs() {
    let folder = tempdir().unwrap();
    run(&folder, &format!("{PLAY} --games 3000 --out games")).success();
    run(&folder, "train fit games --out weights").success();
    let nodes =
        || json(&folder, "analyze f5d6c3 --depth 9 --eval weights --threads 1 --json")["nodes"].as_u64().unwrap();
    let full_width = nodes();
    run(&folder, "train calibrate weights games --positions 10").success();
    assert!(nodes() < full_width);
    let result = json(&folder, "tournament --games 100 --seed 1 --player depth=1,eval=weights --player level=1 --json");
    assert!(result["players"][0]["score"].as_f64().unwrap() > 0.75, "{result}");
}

#[test]
fn a_fit_is_the_same_on_any_threads_and_any_kernel() {
    let folder = with_fixtures();
    run(&folder, "train fit old.games --from old.weights --out new").code(1).stderr(contains("leave out --from"));
    for from in ["", "--from learned"] {
        let fit = |kernel, threads| {
            let words = format!("train fit old.games {from} --epochs 1 --threads {threads} --out new --force");
            reverses()
                .current_dir(&folder)
                .env("REVERSES_CPU", kernel)
                .args(words.split_whitespace())
                .assert()
                .success();
            read(&folder, "new")
        };
        let alone = fit("", 1);
        assert!(fit("", 2) == alone && fit("portable", 13) == alone, "{from}");
    }
}

#[test]
fn a_fit_goes_on_from_weights_and_keeps_their_margins() {
    let folder = with_fixtures();
    // The error on held-out games after the fit, and then before it.
    let errors = |flags: &str| -> Vec<f64> {
        let said = run(&folder, &format!("train fit old.games {flags}")).success().get_output().stdout.clone();
        String::from_utf8(said)
            .unwrap()
            .split_whitespace()
            .flat_map(|word| word.trim_end_matches('.').parse())
            .collect()
    };
    let first = errors("--epochs 1 --rate 0.01 --out first");
    let second = errors("--from first --rate 1 --out second");
    assert!(second[1] == first[0] && second[0] < first[0], "{first:?} and {second:?}");

    let tuned = errors("--from learned --out tuned");
    assert!(tuned[0] < second[0] && tuned[0] != tuned[1], "{tuned:?}");
    let nodes = |selective| {
        let words = format!("analyze f5d6c3 --depth 7 --eval tuned --selective {selective} --threads 1 --json");
        json(&folder, &words)["nodes"].as_u64().unwrap()
    };
    assert!(nodes("on") < nodes("off"));

    run(&folder, "train fit old.games --from old.games --out new").failure().stderr(contains("not a weights file"));
    run(&folder, "train fit old.games --from classic --out new").code(2).stderr(contains("give learned or"));
    run(&folder, "train fit old.games --rate NaN --out new").code(2).stderr(contains("from 0.0001 to 4"));
}

#[test]
fn the_whole_recipe_ends_in_weights_and_is_not_done_twice() {
    let folder = tempdir().unwrap();
    let first = run(&folder, "train all . --scale 0.0001").success().get_output().stdout.clone();
    let name =
        String::from_utf8_lossy(&first).split([' ', ';']).find(|word| word.ends_with(".weights")).unwrap().to_owned();
    let modified = || fs::metadata(folder.path().join(&name)).unwrap().modified().unwrap();
    let made = modified();
    run(&folder, "train all . --scale 0.0001").success().stdout(first);
    assert_eq!(modified(), made);
    assert_eq!(json(&folder, &format!("analyze --depth 2 --eval {name} --json"))["depth"], 2);
}

#[test]
fn the_ordering_is_fitted_alike_on_any_threads() {
    let folder = with_fixtures();
    let fit = |threads| run(&folder, &format!("train ordering old.games --proofs 3 --threads {threads}")).success();
    let report = fit(1)
        .stdout(contains("ENDGAME_ORDERING, from"))
        .stdout(contains("PROOF_COST_MODEL spends"))
        .get_output()
        .stdout
        .clone();
    fit(2).stdout(report);
    run(&folder, "train ordering old.games --game polish").code(2).stderr(contains("Reversi only"));
}

#[test]
fn weights_of_the_second_format_give_the_score_that_they_gave() {
    let weights = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/weights-2.bin");
    let folder = tempdir().unwrap();
    fs::copy(weights, folder.path().join("weights")).unwrap();
    let answer = json(&folder, "analyze f5d6c3d3c4f4f6f3e6e7 --depth 1 --eval weights --json");
    assert_eq!((&answer["best"], &answer["score"]), (&"c6".into(), &0.32.into()));
}

#[test]
fn files_of_the_first_format_are_read() {
    let folder = with_fixtures();
    let answer = json(&folder, "analyze f5d6c3d3c4f4f6f3e6e7 --depth 1 --eval old.weights --json");
    assert_eq!((&answer["best"], &answer["score"]), (&"c6".into(), &1.64.into()));
    run(&folder, "train fit old.games --out new").success().stdout(contains("Fitted 4,399 positions"));
}

#[test]
fn a_damaged_foreign_or_newer_file_is_refused_with_its_name() {
    let folder = with_fixtures();
    for (name, command) in [("old.weights", "analyze --depth 1 --eval bad"), ("old.games", "train fit bad --out new")] {
        for (at, complaint) in [(0, "bad is not a"), (16, "bad has format 3"), (5000, "bad is damaged")] {
            let mut bytes = read(&folder, name);
            bytes[at] ^= 2;
            fs::write(folder.path().join("bad"), bytes).unwrap();
            run(&folder, command).failure().stderr(contains(complaint));
        }
    }
    run(&folder, "train fit old.games --out old.games").code(2).stderr(contains("also the input"));
}

#[test]
fn the_report_holds_a_search_against_stated_scores() {
    let folder = tempdir().unwrap();
    let board = "----------XXX--OOOXOXOOOOOOOXOOOO-OOXOOOOOOOOXOO---XXXX---XXXXX- X";
    fs::write(folder.path().join("p.obf"), format!("{board}; f2:+8; b5:+0;\n{board}; b5:+12; f2:+8;\n")).unwrap();
    let expected = "2 positions, mean error 2.00 discs, a best move in 50.0%";
    run(&folder, "train report p.obf --depth 30").success().stdout(contains(expected));
}

#[test]
fn a_curve_of_chances_is_fitted_to_the_games_of_a_journal() {
    let folder = tempdir().unwrap();
    run(&folder, "tournament --games 60 --seed 1 --depth 1 --player name=a --player name=b,noise=4 --out j").success();
    run(&folder, "train chances j --depth 1").success().stdout(contains("Curve(["));
    run(&folder, "train chances f5d6 --depth 1").failure().stderr(contains("too few games"));
}

#[test]
fn draughts_learns_from_its_own_games_to_beat_a_player_that_counts_men() {
    let folder = with_fixtures();
    run(&folder, "train play --game english --depth 1 --eval classic --tables 0 --games 1500 --out games").success();
    run(&folder, "train fit games --game english --out weights").success().stdout(contains("A man is worth"));
    let players = "--depth 1 --tables 0 --player eval=weights --player position=0";
    let result = json(&folder, &format!("tournament --game english --games 100 --seed 1 {players} --json"));
    assert!(result["players"][0]["score"].as_f64().unwrap() > 0.58, "{result}");

    // One search's nodes are much a matter of luck, so every first move is searched.
    let nodes_after = |first| {
        let search = format!("analyze {first} --game english --depth 10 --eval weights --threads 1 --json");
        json(&folder, &search)["nodes"].as_u64().unwrap()
    };
    let nodes = || ["9-13", "9-14", "10-14", "10-15", "11-15", "11-16", "12-16"].map(nodes_after).iter().sum::<u64>();
    let cautious = nodes();
    run(&folder, "train calibrate weights games --game english --positions 30").success();
    assert!(nodes() < cautious * 9 / 10);

    run(&folder, "train fit games --game polish --out new").failure().stderr(contains("holds another game"));
    run(&folder, "train fit old.games --game english --out new").failure().stderr(contains("holds another game"));
    run(&folder, "analyze --game polish --eval weights").failure().stderr(contains("no weights for Polish"));
}

#[test]
fn pruning_is_fitted_alike_on_any_number_of_threads() {
    let folder = tempdir().unwrap();
    for (game, first_constant) in [("--game english --tables 0", "late"), ("--game reversi", "margin")] {
        let fitted = |flags: &str| {
            let command = format!("train pruning {game} --nodes 1000 --games 32 {flags}");
            String::from_utf8(run(&folder, &command).success().get_output().stdout.clone()).unwrap()
        };
        let alone = fitted("--threads 1");
        assert!(alone.starts_with(&format!("Pruning {{ {first_constant}: ")), "{alone}");
        assert_eq!(fitted("--threads 3"), alone);
        assert_ne!(fitted("--seed 2"), alone);
    }
    run(&folder, "train pruning --game polish").code(2).stderr(contains("with --nodes or --time"));
}

#[test]
fn draughts_files_of_the_first_format_are_read() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("games"), include_bytes!("../fixtures/english-1.games")).unwrap();
    fs::write(folder.path().join("weights"), include_bytes!("../fixtures/english-1.weights")).unwrap();
    let answer = json(&folder, "analyze 11-15 --game english --depth 0 --eval weights --json");
    assert_eq!(answer["score"], 0.08);
    run(&folder, "train fit games --game english --out new").success().stdout(contains("Fitted 6,271 positions"));
}

#[test]
fn draughts_weights_of_the_second_format_are_read() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("weights"), include_bytes!("../fixtures/english-2.weights")).unwrap();
    let with_kings = "W:WK8,12,17,20,21:B1,2,3,10,K15";
    let answer = json(&folder, &format!("analyze {with_kings} --game english --depth 0 --eval weights --json"));
    assert_eq!(answer["score"], -0.16);
}

#[test]
fn tune_learns_reversis_classic_weights_and_ends_with_a_match() {
    let words = "tune --weight corner=-5,x-square=-5 --rounds 2 --games 300 --depth 1 --threads 1";
    let said = crate::reverses().args(words.split(' ')).assert().success().get_output().stdout.clone();
    let [_, weights, verdict] = std::str::from_utf8(&said).unwrap().lines().collect::<Vec<_>>()[..] else { panic!() };
    let score = verdict.split_once("these score ").and_then(|(_, rest)| rest.split_once('%')).unwrap().0;
    assert!(score.parse::<f64>().unwrap() > 55.0, "{verdict}");
    crate::reverses().args(["analyze", "--depth", "1", "--weight", weights]).assert().success();
}
