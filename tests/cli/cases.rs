//! Files in the forms that people really bring. `fixtures/inputs/expected.tsv` gives the right result of each.

use std::path::Path;

use serde_json::Value;

use crate::reverses;

/// Why converting `file` does not give the `right` lines or fields, or a refusal that names `cause`.
fn fault(file: &str, format: &str, right: &str, cause: &str) -> Option<String> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/inputs").join(file);
    let run = reverses().args(["convert", "-", "--to", format]).pipe_stdin(path).unwrap().output().unwrap();
    let [out, messages] = [&run.stdout, &run.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    let is_refused = run.status.code() == Some(1) && out.is_empty();
    let is_right = match right {
        "" => is_refused && messages.contains(cause),
        _ if is_refused && cause == "the cause" => messages.contains("stands among the moves"),
        _ if is_refused && cause == "--encoding" => messages.contains(cause),
        _ if format == "json" => {
            let game: Value = serde_json::from_str(out.lines().next().unwrap_or("null")).unwrap();
            right.split(" | ").filter_map(|field| field.split_once('=')).all(|(key, value)| game[key] == value)
        }
        _ => run.status.success() && out.lines().eq(right.split(" | ")),
    };
    (!is_right).then(|| format!("{file}: {out}{messages}"))
}

#[test]
fn each_file_gives_its_right_result_or_is_refused_by_name() {
    let rows = include_str!("../fixtures/inputs/expected.tsv").lines().skip(1);
    let rows: Vec<Vec<&str>> = rows.map(|row| row.split('\t').collect()).collect();
    assert_eq!(rows.len(), 57);
    let faults: Vec<String> = rows.iter().filter_map(|row| fault(row[0], row[1], row[2], row[3])).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_files_that_need_an_encoding_are_right_with_it() {
    for (file, encoding, name) in [
        ("09-shift-jis-names.pgn", "shift_jis", "山田太郎"),
        ("10-other-code-page.pdn", "windows-1251", "Петров"),
        ("62-short-latin-name.pgn", "latin1", "Hélène"),
    ] {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/inputs").join(file);
        let run = reverses().args(["convert", "--to", "json", "--encoding", encoding]).arg(path).assert();
        run.success().stdout(predicates::str::contains(format!("\"black\":\"{name}\"")));
    }
}
