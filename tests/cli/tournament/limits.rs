//! What outside engines are told of their limits, and what the table says when that falls short.

use super::*;

struct Trial {
    /// The commands that the engine was sent.
    heard: String,
    caveats: Vec<String>,
    game: Value,
}

/// One game by a mock that answers by its `rules` if one fits, and otherwise as our server does at depth 1.
fn trial(flags: &str, limits: &str, protocol: &str, rules: &[(&str, &str)]) -> Trial {
    let folder = tempdir().unwrap();
    let own_rules = match protocol {
        "gtp" => [("list_commands", "say = time_settings\ntime_left\n\n"), ("time_", "say =\n\n"), ("", "relay")],
        _ => [("nboard", ""), ("set depth", ""), ("", "relay")],
    };
    let server = format!("{protocol} --depth 1 --threads 1 --hash 1");
    let engine = mock::engine(folder.path(), &[rules, &own_rules].concat(), &server);
    let words = format!("tournament --games 1 --margin 60s --out a --json {flags} --player depth=1,hash=1 --player");
    let mut tournament = command(&folder, &words);
    tournament.arg(format!("name=mock,{limits},{protocol}={engine}"));
    let played = assert_cmd::Command::from(tournament).assert().success();
    let report: Value = serde_json::from_slice(&played.get_output().stdout).unwrap();
    let listed = report["players"][1]["caveats"].as_array().unwrap();
    let caveats: Vec<String> = listed.iter().map(|caveat| caveat["text"].as_str().unwrap().into()).collect();
    for caveat in &caveats {
        run(&folder, "standings a").success().stdout(contains(format!("mock {caveat}")));
    }
    let heard = std::fs::read_to_string(folder.path().join("heard")).unwrap();
    Trial { heard, caveats, game: games(&folder, &["a"]).remove(0) }
}

impl Trial {
    #[track_caller]
    fn assert(&self, commands: &[&str], caveats: &[&str]) {
        commands.iter().for_each(|command| assert!(self.heard.contains(command), "{command} in {}", self.heard));
        let fits = |(found, start): (&String, &&str)| found.starts_with(start);
        let all_fit = self.caveats.len() == caveats.len() && self.caveats.iter().zip(caveats).all(fits);
        assert!(all_fit, "{:?}", self.caveats);
    }
}

const HASTY: &str = "used under a tenth of its time";

#[test]
fn a_time_for_a_move_reaches_edax_and_an_engine_that_does_not_use_it_is_named() {
    trial("", "time=500s", "gtp", &[])
        .assert(&["time_settings 500 500 1\n", "time_left white 500 1\ngenmove"], &[HASTY]);
    let slow = [("genmove", "unless genmove; sleep 200; relay"), ("list_commands", "say =\n\n")];
    trial("", "time=1s", "gtp", &slow).assert(&["time_settings 0 1 1\n"], &[]);
}

#[test]
fn a_limit_that_is_refused_rounded_or_left_out_is_named() {
    let egaroucid = [("time_settings", "say ? unknown command\n\n")];
    trial("", "time=500s", "gtp", &egaroucid)
        .assert(&[], &["refused time_settings, saying \"unknown command\"", HASTY]);
    trial("", "clock=900500ms+1s", "gtp", &[])
        .assert(&["time_settings 900 0 0"], &[HASTY, "was told clock=900s but held to clock=900500ms+1s"]);
    trial("--depth 3 --nodes 900", "", "gtp", &[]).assert(&[], &["was not given depth=3,nodes=900"]);
}

#[test]
fn nboard_gets_a_time_for_a_move_as_a_clock() {
    trial("", "depth=1,time=200ms", "nboard", &[]).assert(&["TI[6/0/0]"], &["played by clock=6s and not time=200ms"]);
}

#[test]
fn nboard_gets_whole_seconds() {
    let trial = trial("", "depth=1,clock=2.5+0.1", "nboard", &[]);
    trial.assert(&["TI[2/0/0]"], &["was told clock=2s but held to clock=2500ms+100ms"]);
}

#[test]
fn an_nboard_engines_clock_is_kept_true_by_the_times_of_its_moves() {
    let trial = trial("", "depth=1,clock=500ms", "nboard", &[]);
    trial.assert(&["TI[1/0/0]"], &["was told clock=1s"]);
    let first = trial.heard.lines().filter_map(|line| line.split_once("//")).find(|(played, _)| *played != "move PA");
    assert!(first.unwrap().1.parse::<f64>().unwrap() >= 0.5, "{}", trial.heard);
}

#[test]
fn ntest_gets_a_depth_with_its_clock_and_without_either_its_warning_is_shown() {
    let ntest = [("set depth", "say set myname Ntest60\n"), ("go", "unless set depth; say warning: set depth first\n")];
    let clocked = trial("", "clock=900s", "nboard", &ntest);
    clocked.assert(&["set depth 60\n"], &[HASTY, "was told depth=60"]);
    assert_eq!(clocked.game["ending"], "finished");
    let unlimited = trial("", "", "nboard", &ntest);
    unlimited.assert(&[], &["said \"warning: set depth first\""]);
    assert_eq!(unlimited.game["reason"], "wants a depth; add depth= to its SPEC");
}

#[test]
fn an_nboard_engine_that_may_ignore_its_clock_needs_a_depth() {
    let folder = tempdir().unwrap();
    let edax = mock::engine(folder.path(), &[("set", "say set myname Edax60\n"), ("ping", "say pong $rest\n")], "");
    let mut tournament = command(&folder, "tournament --games 2 --player depth=1 --player");
    tournament.arg(format!("time=1s,nboard={edax}"));
    assert_cmd::Command::from(tournament).assert().failure().stdout("").stderr(contains("or add a depth="));
}

#[test]
fn an_engine_runs_in_the_folder_that_its_spec_names() {
    let folder = tempdir().unwrap();
    let home = folder.path().join("scan");
    std::fs::create_dir(&home).unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink(PROGRAM, home.join("scan.exe")).unwrap();
    #[cfg(windows)]
    std::fs::copy(PROGRAM, home.join("scan.exe")).unwrap();
    std::fs::write(home.join("w"), include_bytes!("../../fixtures/english-1.weights")).unwrap();
    let played = |dir: &str| {
        let mut tournament = command(&folder, "tournament --game english --games 1 --depth 1 --json --player tables=0");
        tournament.args(["--player", &format!("dir={dir},hub=./scan.exe hub --game english --tables 0 --eval w")]);
        assert_cmd::Command::from(tournament).assert()
    };
    played("scan").success().stdout(contains("dir=scan,hub=./scan.exe hub"));
    played("scam").failure().stderr(contains("which is no folder; check dir="));
}
