//! `reverses completions` and `reverses man`.

use predicates::prelude::*;
use predicates::str::contains;

use crate::reverses;

fn printed(arguments: &[&str]) -> String {
    String::from_utf8(reverses().args(arguments).assert().success().get_output().stdout.clone()).unwrap()
}

/// The commands that `--help` lists.
fn commands() -> Vec<String> {
    let help = printed(&["--help"]);
    let lines = help.lines().skip_while(|&line| line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let names = lines.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    names.filter(|name| !["", "help"].contains(name)).map(String::from).collect()
}

#[test]
fn every_shell_gets_the_commands_and_the_flags_of_play() {
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        reverses()
            .args(["completions", shell])
            .assert()
            .success()
            .stdout(contains("analyze").and(contains("two-players")));
    }
    reverses().args(["completions", "dos"]).assert().code(2).stderr(contains("bash"));
}

#[test]
fn every_command_has_examples_and_a_section_of_the_manual() {
    let (manual, commands) = (printed(&["man"]), commands());
    assert!(commands.len() >= 5 && manual.contains(".TH reverses 1") && manual.contains("\\-\\-resume"));
    for name in commands {
        assert!(manual.contains(&format!(".SH \"REVERSES {}\"", name.to_uppercase())), "{name}");
        assert!(printed(&[&name, "--help"]).contains("Examples:"), "{name}");
    }
}

#[test]
fn the_manual_can_be_installed_in_a_new_folder() {
    let folder = tempfile::tempdir().unwrap();
    reverses().args(["man", "--out"]).arg(folder.path().join("man1")).assert().success();
    assert_eq!(std::fs::read_to_string(folder.path().join("man1/reverses.1")).unwrap(), printed(&["man"]));
}

#[test]
fn the_developers_commands_have_a_heading_of_their_own() {
    let stdout = |words: &[&str]| String::from_utf8(reverses().args(words).output().unwrap().stdout).unwrap();
    let help = stdout(&["--help"]);
    let (players, developers) = help.split_once("For developers:").unwrap();
    assert!(players.contains("\n  analyze ") && !players.contains("\n  perft "), "{help}");
    assert!(developers.contains("\n  perft ") && !developers.contains("\n  analyze "), "{help}");
    assert!(stdout(&["completions", "fish"]).contains("-a \"perft\""));
}
