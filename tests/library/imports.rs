//! Which files of `src` each file imports from, test code aside. It relies on rustfmt's layout.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// A module's path below `crate`, which is its file's.
pub type Module = Vec<String>;

/// A path in a file, and the name by which the file's module offers it, if it does.
struct Mention {
    path: Vec<String>,
    exported_as: Option<String>,
}

pub struct Sources(BTreeMap<Module, Vec<Mention>>);

impl Sources {
    pub fn read(root: &Path) -> Self {
        let mut sources = Self(BTreeMap::new());
        sources.add(root, Vec::new());
        sources
    }

    fn add(&mut self, root: &Path, module: Module) {
        let stem = root.join(module.join("/"));
        let files = [stem.join("lib.rs"), stem.join("mod.rs"), stem.with_extension("rs")];
        let text = files.iter().find_map(|file| fs::read_to_string(file).ok()).expect("a module has a file");
        let code = without_tests_and_comments(&text);
        let child = |line| after_visibility(line).strip_prefix("mod ")?.strip_suffix(';');
        for name in code.lines().filter_map(child) {
            self.add(root, [&module[..], &[name.into()]].concat());
        }
        self.0.insert(module, mentions(&code));
    }

    /// Each file with the files that define what it uses. Passing an item on is no use of it.
    pub fn imports(&self) -> BTreeMap<&Module, BTreeSet<Module>> {
        let uses = |(module, mentions): (&'_ Module, &Vec<Mention>)| {
            let used = mentions.iter().filter(|mention| mention.exported_as.is_none());
            used.filter_map(|mention| self.home(module, &mention.path)).filter(|home| home != module).collect()
        };
        self.0.iter().map(|file| (file.0, uses(file))).collect()
    }

    /// The file that defines what `path` names in `module`, through any re-exports. `None` outside the crate.
    fn home(&self, module: &Module, path: &[String]) -> Option<Module> {
        let mut at = module.clone();
        for (index, name) in path.iter().enumerate() {
            let inner = [&at[..], std::slice::from_ref(name)].concat();
            match name.as_str() {
                "crate" => at.clear(),
                "super" => at.truncate(at.len().saturating_sub(1)),
                "self" => {}
                _ if self.0.contains_key(&inner) => at = inner,
                _ if index == 0 => return None,
                _ => {
                    let export = self.0[&at].iter().find(|mention| mention.exported_as.as_ref() == Some(name));
                    return export.and_then(|export| self.home(&at, &export.path)).or(Some(at));
                }
            }
        }
        Some(at)
    }
}

fn after_visibility(line: &str) -> &str {
    let line = line.trim_start();
    let restricted = line.strip_prefix("pub(").and_then(|rest| Some(rest.split_once(") ")?.1));
    restricted.or(line.strip_prefix("pub ")).unwrap_or(line)
}

fn without_tests_and_comments(text: &str) -> String {
    let (mut code, mut is_inner) = (String::new(), false);
    let mut lines = text.lines().filter(|line| !line.trim_start().starts_with("//"));
    while let Some(line) = lines.next() {
        is_inner = after_visibility(line).starts_with("mod ") && line.ends_with('{') || is_inner && line != "}";
        match line.split_once("#[cfg(test)]").or(line.split_once("#[cfg(all(test")) {
            // The item ends with the first `;` or `}` that is indented no further.
            Some((indent, _)) => {
                _ = lines.find(|line| {
                    line.strip_prefix(indent).is_some_and(|rest| !rest.starts_with(' ') && rest.ends_with([';', '}']))
                })
            }
            // To a module within the file, the file is `super`.
            None if is_inner => code.extend([&line.replacen("super::", "self::", 1), "\n"]),
            None => code.extend([line, "\n"]),
        }
    }
    code
}

fn mentions(code: &str) -> Vec<Mention> {
    let (mut mentions, mut lines) = (Vec::new(), code.lines());
    while let Some(line) = lines.next() {
        let rest = after_visibility(line);
        if let Some(first) = rest.strip_prefix("use ") {
            let mut tree = first.to_owned();
            while !tree.ends_with(';') {
                tree += lines.next().expect("a `use` has an end");
            }
            mentions.extend(leaves(&tree, rest != line.trim_start()));
        } else {
            let words = rest.split(|c: char| !c.is_alphanumeric() && !matches!(c, '_' | ':'));
            let paths = words.filter(|word| word.contains("::")).map(|word| word.split("::").map(String::from));
            mentions.extend(paths.map(|path| Mention { path: path.collect(), exported_as: None }));
        }
    }
    mentions
}

/// The paths of a tree such as `a::{b, c::{d as e}};`.
fn leaves(tree: &str, is_exported: bool) -> Vec<Mention> {
    let (mut leaves, mut prefixes) = (Vec::new(), vec![String::new()]);
    for piece in tree.split_inclusive(['{', '}', ',', ';']) {
        let (text, mark) = piece.split_at(piece.len() - 1);
        let path = prefixes.concat() + text.trim();
        if mark == "{" {
            prefixes.push(text.trim().into());
        } else if !text.trim().is_empty() {
            let exported_as = path.rsplit([':', ' ']).next().filter(|_| is_exported).map(String::from);
            let path = path.split(' ').next().unwrap_or_default().split("::").map(String::from).collect();
            leaves.push(Mention { path, exported_as });
        }
        if mark == "}" {
            prefixes.pop();
        }
    }
    leaves
}

#[test]
fn imports_are_followed_through_groups_and_re_exports_but_not_into_tests() {
    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("imports");
    fs::create_dir_all(root.join("a")).unwrap();
    for (file, text) in [
        ("lib.rs", "mod a;\npub(crate) mod d;\n#[cfg(test)]\nmod missing;"),
        ("a/mod.rs", "mod b;\nmod c;\npub(crate) use b::B as Renamed;"),
        ("a/b.rs", "fn f() {\n    super::c::g(); \n}"),
        ("a/c.rs", "// crate::d::D\n#[cfg(test)]\nmod tests {\n    fn f() {}\n    use crate::d::D;\n}"),
        ("d.rs", "use crate::{\n    a::{Renamed},\n};\nuse std::fs;"),
    ] {
        fs::write(root.join(file), text).unwrap();
    }
    let sources = Sources::read(&root);
    let found = sources.imports().into_iter().flat_map(|(file, homes)| {
        homes.into_iter().map(move |home| format!("{} uses {}", file.join("/"), home.join("/")))
    });
    assert_eq!(found.collect::<Vec<_>>(), ["a/b uses a/c", "d uses a/b"]);
}
