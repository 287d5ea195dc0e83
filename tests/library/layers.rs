//! Imports run down the layers, and no two files import each other.

use std::path::Path;

use crate::imports::{Module, Sources};

/// From the top. A module may import from its own layer and from those below.
const LAYERS: [&[&str]; 8] = [
    &["cli", "api", "benchmarks", "fuzzing"],
    &["games"],
    &["play", "study", "review", "tournament", "protocol", "book", "train"],
    &["engine"],
    &["reversi", "draughts", "dominoes"],
    &["search", "notation"],
    &["game"],
    &["atomic_file", "cpu", "decode", "memory", "output", "parallel", "text"],
];

/// The crate's root is above them all.
fn layer(module: &Module) -> usize {
    let Some(top) = module.first() else { return 0 };
    let layer = LAYERS.iter().position(|layer| layer.contains(&top.as_str()));
    1 + layer.unwrap_or_else(|| panic!("give {top} its place in LAYERS and in docs/architecture.md"))
}

fn sources() -> Sources {
    Sources::read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"))
}

#[test]
fn imports_run_down_the_layers() {
    let mut faults = Vec::new();
    for (file, homes) in sources().imports() {
        let above = homes.iter().filter(|home| layer(home) < layer(file));
        faults.extend(above.map(|home| format!("{} imports {}", file.join("/"), home.join("/"))));
    }
    assert!(faults.is_empty(), "imports that run upwards:\n{}", faults.join("\n"));
}

#[test]
fn no_two_files_import_each_other() {
    let (sources, mut faults) = (sources(), Vec::new());
    let imports = sources.imports();
    for (&file, homes) in &imports {
        let mutual = homes.iter().filter(|&home| file < home && imports[home].contains(file));
        faults.extend(mutual.map(|home| format!("{} and {}", file.join("/"), home.join("/"))));
    }
    assert!(faults.is_empty(), "files that import each other:\n{}", faults.join("\n"));
}
