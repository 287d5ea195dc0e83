//! Imports between the top-level modules run down the layers.

use std::fs;
use std::path::{Path, PathBuf};

/// From the top. A module may import from its own layer and from those below.
const LAYERS: [&[&str]; 9] = [
    &["lib", "main", "cli", "api", "benchmarks", "fuzzing"],
    &["play", "study", "review", "tournament", "protocol", "book", "train"],
    &["games"],
    &["reversi", "draughts", "dominoes"],
    &["playable", "learning"],
    &["engine"],
    &["search", "notation"],
    &["game"],
    &["atomic_file", "cpu", "decode", "memory", "output", "parallel", "reader_thread", "sort", "text"],
];

fn layer(module: &str) -> usize {
    let layer = LAYERS.iter().position(|layer| layer.contains(&module));
    layer.unwrap_or_else(|| panic!("give {module} its place in LAYERS and in docs/architecture.md"))
}

/// The source files at or under `path`, without those of tests, which may use any layer.
fn sources(path: PathBuf) -> Vec<PathBuf> {
    match fs::read_dir(&path) {
        _ if path.file_stem().is_some_and(|name| name.to_string_lossy().ends_with("tests")) => Vec::new(),
        Ok(entries) => entries.flat_map(|entry| sources(entry.unwrap().path())).collect(),
        Err(_) => path.extension().is_some_and(|end| end == "rs").then_some(path).into_iter().collect(),
    }
}

#[test]
fn imports_run_down_the_layers() {
    let (root, mut faults, mut imports) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), Vec::new(), 0);
    for file in sources(root.clone()) {
        let top = Path::new(file.strip_prefix(&root).unwrap().iter().next().unwrap()).file_stem().unwrap();
        let text = fs::read_to_string(&file).unwrap().replace('\r', "");
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let code: String = code.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
        for path in code.split("crate::").skip(1).filter(|path| path.starts_with(char::is_lowercase)) {
            let module = path.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap();
            imports += 1;
            if layer(module) < layer(top.to_str().unwrap()) {
                faults.push(format!("{} imports {module}", file.display()));
            }
        }
    }
    assert!(imports > 0 && faults.is_empty(), "imports that run upwards:\n{}", faults.join("\n"));
}
