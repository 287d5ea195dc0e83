//! A scripted outside engine that needs no shell: this test program, started again.
//!
//! A rule is the start of a command, and the steps that answer it, parted by "; ". The first rule that fits is taken.
//!
//! | Step | What the mock does |
//! |---|---|
//! | `unless START` | Passes over the rule if an earlier command began so. |
//! | `say TEXT`, `flood TEXT` | Prints the text in Latin-1, once or without end. `$rest` is the rest of the command. |
//! | `complain TEXT` | Prints a line on stderr. |
//! | `sleep MILLISECONDS`, `exit STATUS` | As in a shell. |
//! | `relay` | Hands the command to a real server, whose answers go to stdout. |
//! | `end child` | Ends the idle child that every mock has, and which holds its pipes open. |
//!
//! Commands are noted in the file `heard`. The mock and its child each lock a file `alive-ID` while they run.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::running::wait_until;

/// The arguments that lead to `play_any_role`. The harness takes the role that follows for one more name of a test.
const ENTRY: [&str; 3] = ["--quiet", "--exact", "mock::a_mock_answers_by_its_rules"];
const SCRIPT: &str = "mock.json";

#[derive(Serialize, Deserialize)]
struct Script {
    rules: Vec<(String, String)>,
    /// The arguments of the `reverses` that `relay` speaks to, or nothing.
    server: String,
}

/// Sets up a mock for runs in `folder`, and returns its command for a SPEC.
pub(crate) fn engine(folder: &Path, rules: &[(&str, &str)], server: &str) -> String {
    let rules = rules.iter().map(|&(start, steps)| (start.into(), steps.into())).collect();
    fs::write(folder.join(SCRIPT), serde_json::to_vec(&Script { rules, server: server.into() }).unwrap()).unwrap();
    format!("\"{}\" {} role=engine", std::env::current_exe().unwrap().display(), ENTRY.join(" "))
}

/// This test program, in a role.
pub(crate) fn in_role(role: &str) -> Command {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(ENTRY).arg(format!("role={role}"));
    command
}

/// Waits until every mock in `folder` and its child have ended, and returns how many mocks were started.
pub(crate) fn wait_for_all_to_end(folder: &Path) -> usize {
    let entries = fs::read_dir(folder).unwrap().flatten();
    let signs: Vec<_> = entries.filter(|entry| entry.file_name().to_string_lossy().starts_with("alive-")).collect();
    for sign in &signs {
        wait_until("the engine has ended", || File::open(sign.path()).unwrap().try_lock().is_ok());
    }
    signs.len() / 2
}

fn play_any_role() {
    let Some(role) = std::env::args().find_map(|word| word.strip_prefix("role=").map(String::from)) else { return };
    #[cfg(windows)]
    crate::console::play_role(&role);
    let sign = File::create(format!("alive-{}", std::process::id())).unwrap();
    sign.lock().unwrap();
    match role.as_str() {
        "engine" => serve(&serde_json::from_slice(&fs::read(SCRIPT).unwrap()).unwrap()),
        _ => std::thread::sleep(Duration::from_secs(600)),
    }
    std::process::exit(0);
}

#[expect(clippy::zombie_processes, reason = "to end them is the job of the tournament under test")]
fn serve(Script { rules, server }: &Script) {
    let mut child = in_role("idle").stdin(Stdio::null()).spawn().unwrap();
    wait_until("the child runs", || Path::new(&format!("alive-{}", child.id())).exists());
    let mut command = Command::new(env!("CARGO_BIN_EXE_reverses"));
    let server = (!server.is_empty()).then(|| command.args(server.split(' ')).stdin(Stdio::piped()).spawn().unwrap());
    let (mut notes, mut heard) = (File::options().create(true).append(true).open("heard").unwrap(), Vec::new());
    for line in io::stdin().lines().map_while(Result::ok) {
        notes.write_all(format!("{line}\n").as_bytes()).unwrap();
        let was_heard = |start: &str| heard.iter().any(|earlier: &String| earlier.starts_with(start));
        let is_over = |steps: &str| steps.split("; ").any(|step| step.strip_prefix("unless ").is_some_and(was_heard));
        if let Some((start, steps)) = rules.iter().find(|(start, steps)| line.starts_with(start) && !is_over(steps)) {
            let steps = steps.replace("$rest", line[start.len()..].trim());
            steps.split_terminator("; ").for_each(|step| take(step, &line, &mut child, server.as_ref()));
        }
        heard.push(line);
    }
}

fn take(step: &str, command: &str, child: &mut Child, server: Option<&Child>) {
    let (verb, text) = step.split_once(' ').unwrap_or((step, ""));
    let bytes: Vec<u8> = text.chars().map(|letter| letter as u8).collect();
    let print = |bytes: &[u8]| io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()).unwrap();
    match verb {
        "unless" => {}
        "say" => print(&bytes),
        "flood" => loop {
            print(&bytes.repeat(1000));
        },
        // The harness would keep what `eprintln!` prints.
        "complain" => io::stderr().write_all(format!("{text}\n").as_bytes()).unwrap(),
        "sleep" => std::thread::sleep(Duration::from_millis(text.parse().unwrap())),
        "exit" => std::process::exit(text.parse().unwrap()),
        "relay" => writeln!(server.unwrap().stdin.as_ref().unwrap(), "{command}").unwrap(),
        "end" => child.kill().and_then(|()| child.wait()).map(drop).unwrap(),
        _ => panic!("there is no step {step:?}"),
    }
}

#[test]
fn a_mock_answers_by_its_rules() {
    play_any_role();
    let folder = tempfile::tempdir().unwrap();
    engine(folder.path(), &[("ping", "unless ping; say pong $rest\n"), ("", "end child; exit 3")], "");
    let mut mock = assert_cmd::Command::from(in_role("engine"));
    mock.current_dir(&folder).write_stdin("ping 1\nping 2\n");
    mock.assert().code(3).stdout(predicates::str::ends_with("\npong 1\n"));
    assert_eq!(fs::read_to_string(folder.path().join("heard")).unwrap(), "ping 1\nping 2\n");
    assert_eq!(wait_for_all_to_end(folder.path()), 1);
}
