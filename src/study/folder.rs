//! The `studies` folder: which file is the study of which game.
//!
//! A study's name looks like `reversi-60-1f2e3d4c9a8b7c6d`: the game, the number of moves, a hash of the moves and
//! their notes, and a hash of the `IDENTITY` tags. So an edited source file counts as another game, and is shown as it
//! is. A stored name may also have only the first hash.

use std::path::{Path, PathBuf};

use super::game_file::written;
use super::library;
use crate::game::Record;
use crate::game::notes::{Note, Place};
use crate::game::variations::{GameTree, NodeId};
use crate::notation::{self, Notation, Reading};
use crate::play::folders::files_by_age;

/// The tags that tell a game from another with the same moves.
const IDENTITY: [&str; 7] = ["Black", "White", "Date", "Event", "Site", "Round", "Result"];
/// The tags that are true of the main line only.
const RESULT_TAGS: [&str; 6] = ["Result", "Termination", "Resigned", "OutOfTime", "SgfRE", "GgfRE"];
/// The hex digits of each hash in a name.
const DIGITS: usize = 8;

/// The name of a game's study, without an extension. An empty game gets a random name, so each is a new study.
pub(super) fn name_for<G: Notation>(game: &Reading<G>) -> String {
    let (record, start) = (&game.record, game.record.start());
    let mut text = format!("{start} {} {}", start.rules(), record.transcript());
    if let Some(tree) = &game.tree {
        let bare = Reading::from(Record::new(start.clone())).with_tree((**tree).clone());
        // If it can't be written, the attempt to save it will say so.
        text.extend(written(&bare, notation::lossless_format::<G>()).map(|(text, _)| text));
    }
    let is_blank = game.tree.is_none() && record.moves().is_empty() && *start == G::start(start.rules());
    let moves = if is_blank { rand::random() } else { crc32fast::hash(text.as_bytes()) };
    let tags = crc32fast::hash(identity(record).join("\n").as_bytes());
    format!("{}-{}-{moves:08x}{tags:08x}", G::NAME, record.moves().len())
}

/// The name of the study in `file`, without the number that a later file of a series has.
pub(super) fn name_of(file: &Path) -> String {
    crate::text::joined(file.file_stem().unwrap_or_default().to_string_lossy().split('-').take(3), "-")
}

/// A study that was found for a game.
pub(super) struct FoundStudy<G: Notation> {
    /// The file to keep saving to, and its contents. `None` if the study is to be saved under the game's own name.
    pub(super) file: Option<(PathBuf, Reading<G>)>,
    pub(super) study: Reading<G>,
}

/// The latest study of `game` in `folder`. `name` is from `name_for`. `is_typed` says that the game came from no file.
pub(super) fn find<G: Notation>(folder: &Path, game: &Reading<G>, name: &str, is_typed: bool) -> Option<FoundStudy<G>> {
    let (short, prefix) = (&name[..name.len() - DIGITS], &name[..name.len() - 2 * DIGITS]);
    let files = files_by_age(folder);
    let named = |fits: &dyn Fn(&str) -> bool| {
        let fitting: Vec<_> = files.iter().filter(|file| fits(&name_of(file))).collect();
        fitting.into_iter().filter_map(|file| Some((file.clone(), library::only_game::<G>(file)?)))
    };
    if let Some((file, stored)) = named(&|other| other == name).next() {
        // Use the game's own tags, but drop its result if the study has another main line.
        let mut study = game.with_tree(stored.to_tree());
        if study.record.moves() != game.record.moves() {
            forget_result(&mut study.record);
        }
        return Some(FoundStudy { file: Some((file, stored)), study });
    }
    // Typed moves have no tags to identify the players, so they match the latest study with the same moves.
    if is_typed && game.record.tags.is_empty() && game.tree.is_none() {
        let (file, study) = named(&|other| other.starts_with(short)).next()?;
        return Some(FoundStudy { file: Some((file, study.clone())), study });
    }
    // A name with one hash does not identify the players. If the game has notes, that hash can't be recomputed either.
    let may_fit =
        |other: &str| other == short || game.tree.is_some() && other.len() == short.len() && other.starts_with(prefix);
    let (_, stored) = named(&may_fit).find(|(file, stored)| {
        may_be_same(&stored.record, &game.record) && (name_of(file) == short || has_line(stored, &game.record))
    })?;
    let is_plain = game.tree.is_none() && !has_result(&game.record);
    Some(FoundStudy {
        file: None,
        study: game.with_tree(if is_plain { stored.to_tree() } else { merged(game, &stored.to_tree()) }),
    })
}

fn identity<G: Notation>(record: &Record<G>) -> [&str; 7] {
    IDENTITY.map(|name| record.tag(name).filter(|value| value.contains(char::is_alphanumeric)).unwrap_or_default())
}

/// Whether the `IDENTITY` tags of a study with a one-hash name are consistent with `game`. The study may lack any tag,
/// have another main line's result, or have non-ASCII letters that were decoded wrongly.
fn may_be_same<G: Notation>(study: &Record<G>, game: &Record<G>) -> bool {
    let letters = |value: &str| value.bytes().filter(u8::is_ascii_alphanumeric).collect::<Vec<_>>();
    let mut pairs = IDENTITY.into_iter().zip(identity(study).into_iter().zip(identity(game)));
    pairs.all(|(name, (stored, own))| name == "Result" || stored.is_empty() || letters(stored) == letters(own))
}

/// Whether `study` has every move and every note of `game`.
pub(super) fn has_all_of<G: Notation>(study: &Reading<G>, game: &Reading<G>) -> bool {
    let (study, game) = (study.to_tree(), game.to_tree());
    // Each node of the game, paired with the study's nodes that the same moves lead to.
    let mut waiting = vec![(NodeId::ROOT, vec![NodeId::ROOT])];
    while let Some((node, twins)) = waiting.pop() {
        let is_kept = |note: &Note| {
            let mut notes = twins.iter().flat_map(|&twin| study.notes(twin));
            notes.any(|(_, other)| {
                other == note || other.text().zip(note.text()).is_some_and(|(all, part)| all.contains(part))
            })
        };
        if twins.is_empty() || !game.notes(node).iter().all(|(_, note)| is_kept(note)) {
            return false;
        }
        for &child in game.children(node) {
            let played = |tree: &GameTree<G>, node| tree.arrival(node).map(|(_, played)| played);
            let children = twins.iter().flat_map(|&twin| study.children(twin)).copied();
            waiting.push((child, children.filter(|&other| played(&study, other) == played(&game, child)).collect()));
        }
    }
    true
}

/// Whether the `Result` tag says that the game is over, though the board may not show it.
pub(super) fn has_result<G: Notation>(record: &Record<G>) -> bool {
    record.tag("Result").is_some_and(|result| result.contains(|c: char| c.is_numeric()))
}

/// Removes the tags that tell how the game ended. If it had a result, returns them as text for a comment.
pub(super) fn forget_result<G: Notation>(record: &mut Record<G>) -> Option<String> {
    let had_result = has_result(record);
    let tags = record.tags.extract_if(.., |(name, _)| RESULT_TAGS.contains(&name.as_str()));
    let said = crate::text::joined(tags.map(|(name, value)| format!("{name}: {value}.")), " ");
    had_result.then_some(said)
}

fn has_line<G: Notation>(study: &Reading<G>, record: &Record<G>) -> bool {
    let tree = study.to_tree();
    let after =
        |node, &played| tree.children(node).iter().copied().find(|&child| tree.arrival(child) == Some((node, played)));
    study.record.start() == record.start() && record.moves().iter().try_fold(NodeId::ROOT, after).is_some()
}

/// The tree of `game`, with the moves and the comments that `study` adds to it.
fn merged<G: Notation>(game: &Reading<G>, study: &GameTree<G>) -> GameTree<G> {
    let mut tree = game.to_tree();
    let end = Some(tree.main_end()).filter(|_| has_result(&game.record));
    let squeezed = |text: &str| text.split_whitespace().collect::<String>().replace('}', ")");
    let mut waiting = vec![(NodeId::ROOT, NodeId::ROOT)];
    while let Some((from, to)) = waiting.pop() {
        let said: String = tree.notes(to).iter().filter_map(|(_, note)| note.text()).map(squeezed).collect();
        let comment = study.comment(from);
        if !said.contains(&squeezed(&comment)) {
            tree.add_note(to, Place::AfterMove, Note::Comment(comment));
        }
        for &child in study.children(from) {
            let Some((_, played)) = study.arrival(child) else { continue };
            let parent = if Some(to) == end { tree.twin_of(to) } else { to };
            waiting.push((child, tree.add(parent, played)));
        }
    }
    tree
}
