//! Outside engines: our own, faulty ones, and Debian's.

use super::*;

const HANG: &str = "sleep 600000";

/// The tournament of `flags`, with `spec` as its last player and its journal in `out`.
fn against(folder: &TempDir, flags: &str, spec: &str, out: &str) -> Command {
    let mut command = command(folder, &format!("tournament {flags} --out {out} --json"));
    command.args(["--player", spec]);
    command
}

fn report(command: Command) -> Value {
    serde_json::from_slice(&assert_cmd::Command::from(command).assert().success().get_output().stdout).unwrap()
}

/// The end of a SPEC for a mock that takes the steps of `fault` when asked for a move.
fn faulty(folder: &TempDir, protocol: &str, fault: &str) -> String {
    let rules: &[_] = match protocol {
        "gtp" => &[("genmove", fault), ("", "say =\n\n")],
        "hub" => &[("go", fault), ("hub", "say wait\n"), ("init", "say ready\n"), ("ping", "say pong\n")],
        _ => &[("go", fault), ("ping", "say pong $rest\n")],
    };
    format!("{protocol}={}", mock::engine(folder.path(), rules, ""))
}

/// The end of a SPEC for a GTP engine that runs the shell's `commands` when asked for a move.
#[cfg(unix)]
fn in_shell(folder: &TempDir, commands: &str) -> String {
    let script =
        format!("while read -r word rest; do case $word in genmove) {commands};; *) printf '=\\n\\n';; esac; done");
    std::fs::write(folder.path().join("faulty engine.sh"), script).unwrap();
    "gtp=sh 'faulty engine.sh'".into()
}

#[test]
fn our_own_servers_play_the_same_games_as_in_process() {
    let set_up = "f5d6\n---------------------------OX------XXX----XO-------------------- O\n";
    for flags in ["--rules modern", "--rules 1887", "--rules modern --openings set-up.txt"] {
        let folder = tempdir().unwrap();
        std::fs::write(folder.path().join("set-up.txt"), set_up).unwrap();
        let engine = format!("--threads 1 --hash 1 {}", &flags[..flags.find(" --openings").unwrap_or(flags.len())]);
        let flags = format!("{flags} --games 8 --player depth=2,noise=2,hash=1");
        report(against(&folder, &flags, "name=x,depth=4,hash=1", "own"));
        report(against(&folder, &flags, &format!("name=x,gtp='{PROGRAM}' gtp --depth 4 {engine}"), "gtp"));
        report(against(
            &folder,
            &flags,
            &format!("name=x,depth=4,restart=on,nboard='{PROGRAM}' nboard {engine}"),
            "nboard",
        ));
        assert_eq!(games(&folder, &["gtp"]), games(&folder, &["own"]));
        assert_eq!(games(&folder, &["nboard"]), games(&folder, &["own"]));
    }
}

#[test]
fn our_own_hub_server_plays_the_same_games_as_in_process() {
    for (game, openings) in [("polish", ""), ("english", "--openings three-move")] {
        let folder = tempdir().unwrap();
        let flags = format!("--game {game} {openings} --games 4 --player level=2,hash=1");
        let hub = format!("hub='{PROGRAM}' hub --game {game} --level 4 --threads 1 --hash 1");
        report(against(&folder, &flags, "name=x,level=4,depth=3,nodes=2000,hash=1", "own"));
        report(against(&folder, &flags, &format!("name=x,depth=3,nodes=2000,{hub}"), "hub"));
        assert_eq!(games(&folder, &["hub"]), games(&folder, &["own"]));
    }
}

#[test]
fn a_clock_reaches_a_hub_engine() {
    let folder = tempdir().unwrap();
    let hub = format!("clock=150ms+1ms,hub='{PROGRAM}' hub --depth 60 --threads 1 --hash 1");
    report(against(&folder, "--game polish --margin 60s --games 1 --player level=1,hash=1", &hub, "a"));
    assert_eq!(games(&folder, &["a"])[0]["ending"], "finished");
}

/// Told nothing of the clock, these engines would think for ever.
#[test]
fn a_clock_reaches_every_kind_of_player() {
    let folder = tempdir().unwrap();
    let flags = "--clock 150ms+1ms --margin 60s --games 1 --gauntlet --player depth=40,hash=1";
    let mut command = against(&folder, flags, &format!("gtp='{PROGRAM}' gtp --depth 40 --threads 1 --hash 1"), "a");
    command.args(["--player", &format!("depth=40,nboard='{PROGRAM}' nboard --threads 1 --hash 1")]);
    assert_eq!(report(command)["games"], 2);
    assert!(games(&folder, &["a"]).iter().all(|game| game["ending"] == "finished"));
}

#[test]
fn a_faulty_engine_forfeits_with_its_reason_and_is_restarted() {
    for (limit, protocol, fault, ending, reason) in [
        ("", "gtp", "complain out of memory; end child; exit 3", "crash", "3), saying \"out of memory\""),
        ("", "gtp", "end child; exit 0", "crash", "crashed or quit"),
        ("", "gtp", "flood y\n", "crash", "flooded"),
        ("", "gtp", "flood = f5\n", "crash", "flooded"),
        ("", "gtp", "flood \0", "crash", "flooded"),
        ("", "gtp", "say = d4\r\n\r\n", "illegal", "d4 is taken"),
        ("", "gtp", "say = pass\n\n", "illegal", "may not pass"),
        ("", "gtp", "say = \u{ff}\n\n", "illegal", "is not a square"),
        ("", "gtp", "say ? busy\n\n", "illegal", "saying \"busy\""),
        ("clock=50ms,", "gtp", "sleep 300; say = a1\n\n", "time", "within"),
        ("time=50ms,", "gtp", HANG, "time", "within"),
        ("", "nboard", "exit 1", "crash", "crashed or quit"),
        ("", "nboard", "flood status busy\n", "crash", "flooded"),
        ("", "nboard", "say === D4/0.0/0.1\n", "illegal", "d4 is taken"),
        ("depth=1,clock=50ms,", "nboard", HANG, "time", "did not answer \"go\""),
        ("", "hub", "exit 1", "crash", "crashed or quit"),
        ("", "hub", "flood info depth=1\n", "crash", "flooded"),
        ("", "hub", "say done move=1x50x2\n", "illegal", "can't be played"),
        ("", "hub", "say error message=busy\ndone\n", "illegal", "gave no move, saying \"busy\""),
        ("time=50ms,", "hub", HANG, "time", "did not answer \"go think\""),
    ] {
        let folder = tempdir().unwrap();
        let spec = format!("name=bad,{limit}{}", faulty(&folder, protocol, fault));
        let game = if protocol == "hub" { "polish" } else { "reversi" };
        let flags = format!("--game {game} --games 2 --jobs 1 --margin 10ms --player depth=1,hash=1");
        let report = report(against(&folder, &flags, &spec, "a"));
        assert_eq!(report["players"][1]["forfeits"][0]["games"], 2, "{fault}");
        for game in games(&folder, &["a"]) {
            assert!(game["ending"] == ending && game["reason"].as_str().unwrap().contains(reason), "{fault}: {game}");
            assert_ne!(game[game["winner"].as_str().unwrap()], "bad");
        }
        assert_eq!(mock::wait_for_all_to_end(folder.path()), 2, "{fault}");
    }
}

#[test]
fn an_engine_without_limits_is_not_awaited_for_ever_and_may_resign() {
    for (fault, ending, starts) in [(HANG, "time", 2), ("say = resign\n\n", "resigned", 1)] {
        let folder = tempdir().unwrap();
        let spec = faulty(&folder, "gtp", fault);
        report(against(&folder, "--games 2 --jobs 1 --timeout 3s --player depth=1,hash=1", &spec, "a"));
        assert_eq!(games(&folder, &["a"]).iter().map(|game| &game["ending"]).collect::<Vec<_>>(), [ending; 2]);
        assert_eq!(mock::wait_for_all_to_end(folder.path()), starts);
    }
}

#[cfg(unix)]
#[test]
fn an_engine_that_is_killed_forfeits_with_the_signal() {
    let folder = tempdir().unwrap();
    report(against(&folder, "--games 1 --player depth=1,hash=1", &in_shell(&folder, "kill -9 $$"), "a"));
    assert!(games(&folder, &["a"])[0]["reason"].as_str().unwrap().contains("signal: 9"));
}

fn moves_asked_for(folder: &TempDir) -> usize {
    std::fs::read_to_string(folder.path().join("heard")).unwrap_or_default().matches("genmove").count()
}

#[test]
fn an_interrupt_ends_the_engines_and_costs_them_no_game() {
    let folder = tempdir().unwrap();
    let spec = faulty(&folder, "gtp", HANG);
    let mut running = Running::start(&mut against(&folder, "--jobs 1 --player depth=1,hash=1", &spec, "a"));
    wait_until("the engine hangs", || moves_asked_for(&folder) == 1);
    assert_eq!(running.interrupt(), Some(130));
    assert_eq!((mock::wait_for_all_to_end(folder.path()), games(&folder, &["a"]).len()), (1, 0));
}

#[test]
fn no_engine_outlives_a_run_that_is_killed() {
    let folder = tempdir().unwrap();
    let spec = faulty(&folder, "gtp", HANG);
    let running = Running::start(&mut against(&folder, "--jobs 2 --player depth=1,hash=1", &spec, "a"));
    wait_until("both engines hang", || moves_asked_for(&folder) == 2);
    drop(running);
    assert_eq!(mock::wait_for_all_to_end(folder.path()), 2);
}

/// Slurm signals the engine first, and then the run.
#[cfg(unix)]
#[test]
fn an_engine_that_is_ended_together_with_the_run_does_not_forfeit() {
    let folder = tempdir().unwrap();
    let then_the_run = "while kill -0 $$; do sleep 0.02; done; kill $PPID";
    let spec = in_shell(&folder, &format!("({then_the_run}) >/dev/null 2>&1 & kill $$"));
    let command = against(&folder, "--games 2 --jobs 1 --player depth=1,hash=1", &spec, "a");
    assert_cmd::Command::from(command).assert().code(130).stderr(contains("interrupted after 0 games"));
    assert_eq!(games(&folder, &["a"]), [Value::Null; 0]);
}

#[test]
fn an_engine_that_does_not_start_is_an_error_before_any_game() {
    let folder = tempdir().unwrap();
    let mock = mock::engine(folder.path(), &[("nboard", HANG), ("", "complain no weights; end child; exit 4")], "");
    for (flags, spec, message) in [
        ("", format!("gtp={mock}").as_str(), "saying \"no weights\""),
        ("--timeout 50ms", &format!("nboard={mock}"), "did not answer \"ping 1\""),
        ("--rules 1887", &format!("gtp='{PROGRAM}' gtp --threads 1"), "does not play by the 1887 rules"),
        ("--game english", &format!("hub='{PROGRAM}' hub --threads 1"), "does not play English draughts"),
        ("--game english --rules huffing", "hub=a", "has no huffing"),
        ("--game polish", "gtp=a", "draughts has hub="),
        ("", "hub=a", "is for draughts"),
    ] {
        let command = against(&folder, &format!("{flags} --player depth=1"), spec, "a");
        assert_cmd::Command::from(command).assert().code(2).stderr(contains(message));
        assert!(!folder.path().join("a").exists());
    }
}

#[cfg(any(target_os = "linux", target_os = "macos", windows))]
#[test]
fn cpu_time_includes_a_wrappers_child_and_leaves_out_waiting() {
    let (folder, wrappers_folder) = (tempdir().unwrap(), tempdir().unwrap());
    let wrapper = mock::engine(wrappers_folder.path(), &[("", "relay")], "gtp --nodes 100000 --threads 1 --hash 1");
    let wrapped = format!("dir={},gtp={wrapper}", wrappers_folder.path().display());
    let mut command = against(&folder, "--games 2 --jobs 1 --gauntlet --player depth=1,hash=1", &wrapped, "a");
    command.args(["--player", &faulty(&folder, "gtp", "sleep 500; say = resign\n\n")]);
    let report = report(command);
    let seconds = |player: usize| report["players"][player]["cpu_seconds"].as_f64().unwrap();
    assert!(seconds(1) >= 0.02 && seconds(2) < 0.5, "{report}");
}

#[test]
#[ignore = "needs Debian's grhino"]
fn depth_8_scores_70_percent_against_gtp_rhino() {
    let folder = tempdir().unwrap();
    let rhino = "gtp=/usr/games/gtp-rhino -b 0 -r 0 -m 3";
    let report = report(against(&folder, "--games 30 --seed 1 --player depth=8", rhino, "a"));
    assert!(games(&folder, &["a"]).iter().all(|game| game["ending"] == "finished"));
    assert!(report["players"][0]["score"].as_f64().unwrap() >= 0.7, "{report}");
}
