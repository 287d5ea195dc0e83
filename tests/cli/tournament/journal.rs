//! Journals: resuming, refusing and merging.

use std::io::Write;

use super::*;

#[test]
fn a_run_that_is_killed_and_torn_resumes_to_the_same_games() {
    let folder = tempdir().unwrap();
    let call = format!("tournament --games 300 --seed 7 {NOISY_PLAYERS}");
    let whole = untimed(json(&folder, &format!("{call} --jobs 1 --out whole")));
    let path = folder.path().join("cut");
    for lines in [10, 100] {
        let running = Running::start(&mut command(&folder, &format!("{call} --jobs 3 --out cut --resume")));
        wait_until("games are on disk", || line_count(&path) >= lines);
        drop(running);
        std::fs::File::options().append(true).open(&path).unwrap().write_all(b"{\"index\":29").unwrap();
    }
    assert_eq!(untimed(json(&folder, &format!("{call} --jobs 2 --out cut --resume"))), whole);
    assert_eq!(games(&folder, &["cut"]), games(&folder, &["whole"]));
}

#[test]
fn a_running_journal_is_locked_and_an_interrupt_leaves_it_sound() {
    let folder = tempdir().unwrap();
    let call = format!("tournament --games 100000000 --jobs 2 --out a {NOISY_PLAYERS}");
    let mut running = Running::start(&mut command(&folder, &call));
    wait_until("games are on disk", || line_count(&folder.path().join("a")) > 5);
    run(&folder, &format!("{call} --resume")).code(1).stderr(contains("another run is writing to a"));
    run(&folder, "standings a").success();
    assert_eq!(running.interrupt(), Some(130));
    let games = games(&folder, &["a"]);
    assert!(games.iter().all(|game| game["ending"] == "finished" && game["margin"].is_i64()));
    assert_eq!(json(&folder, "standings a")["games"], games.len());
    run(&folder, "standings a").success().stderr(contains("a is unfinished"));
}

#[test]
fn a_file_is_never_overwritten_nor_resumed_with_other_settings() {
    let folder = tempdir().unwrap();
    let read = |name: &str| std::fs::read(folder.path().join(name)).unwrap();
    std::fs::write(folder.path().join("notes.txt"), "f5d6").unwrap();
    let call = "tournament --hash 1 --player name=a,depth=1 --player name=b";
    run(&folder, &format!("{call},depth=2 --games 4 --out a")).success();
    let before = read("a");
    for (rest, message) in [
        (",depth=2 --games 4", "a exists; add --resume"),
        (",depth=3 --games 4 --resume", "player 2: name=b,depth=2,threads=1,hash=1 there, but name=b,depth=3"),
        (",depth=2 --games 6 --resume", "--games: 4 there, but 6 now"),
        (",depth=2 --games 4 --resume --seed 5", "--seed: 0 there, but 5 now"),
        (",depth=2 --games 4 --resume --rules 1887", "--rules: modern there, but 1887 now"),
        (",depth=2 --games 4 --resume --shard 1/2", "--shard: 1/1 there, but 1/2 now"),
        (",depth=2 --games 4 --resume --openings notes.txt", "--openings: a set of"),
    ] {
        run(&folder, &format!("{call}{rest} --out a")).code(2).stderr(contains(message));
        assert_eq!(read("a"), before);
    }
    run(&folder, &format!("{call} --out notes.txt --resume"))
        .code(2)
        .stderr(contains("notes.txt exists and is not empty"));
    assert_eq!(read("notes.txt"), b"f5d6");
}

#[test]
fn shards_merge_into_the_whole_and_strays_are_noticed() {
    let folder = tempdir().unwrap();
    let call = format!("tournament --games 25 {NOISY_PLAYERS} --player depth=1,hash=1");
    let whole = untimed(json(&folder, &format!("{call} --out whole")));
    for number in 1..=3 {
        run(&folder, &format!("{call} --shard {number}/3 --out s{number}")).success();
    }
    assert_eq!(untimed(json(&folder, "standings s3 s1 s2")), whole);
    assert_eq!(games(&folder, &["s1", "s2", "s3"]), games(&folder, &["whole"]));

    run(&folder, "standings s1 s3 --json")
        .success()
        .stdout(contains("\"complete\":false"))
        .stderr(contains("missing shards: 2/3"));
    run(&folder, "standings s1 s2 s1").code(1).stdout("").stderr(contains("shard 1/3 is repeated"));
    run(&folder, "standings s1 whole").code(1).stderr(contains("the number of shards: 1 there, but 3 in s1"));
    run(&folder, &format!("{call} --shard 3/3 --seed 1 --out other")).success();
    run(&folder, "standings s1 s2 other")
        .code(1)
        .stderr(contains("other is of another tournament").and(contains("--seed")));
    run(&folder, "standings s1 absent").code(2).stderr(contains("can't read absent"));
}

#[test]
fn a_journal_of_the_first_format_is_read() {
    let mut standings = assert_cmd::Command::new(PROGRAM);
    standings.args(["standings", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/journal-1.jsonl")]);
    standings.assert().success().stdout(contains("1  deep     +381.7 ± ?  100.0%    4      0     0   +32.0"));
}

#[test]
#[ignore = "needs GNU parallel"]
fn shards_run_under_gnu_parallel() {
    let folder = tempdir().unwrap();
    let call = format!("tournament --games 40 --seed 1 {NOISY_PLAYERS}");
    let mut parallel = assert_cmd::Command::new("parallel");
    parallel.current_dir(&folder).env("PARALLEL_HOME", folder.path()).args(["--quote", PROGRAM]).args(call.split(' '));
    parallel.args("--jobs 1 --shard {}/4 --out shard-{}.jsonl --resume ::: 1 2 3 4".split(' ')).assert().success();
    let merged = json(&folder, "standings shard-1.jsonl shard-2.jsonl shard-3.jsonl shard-4.jsonl");
    assert_eq!(untimed(merged), untimed(json(&folder, &call)));
}
