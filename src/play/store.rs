//! Keeping a game on disk: in the user's data folder, and in a file of their choice.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::folders::files_by_age;
use super::saved::UNFINISHED;
use super::session::today;
use crate::atomic_file;
use crate::output::{Claim, ClaimError, Kind};

/// More than any saved game holds.
const MAX_BYTES: u64 = 1 << 20;

/// What a file of this name is to hold, or why it can't hold the game.
type Spelling<'a> = &'a dyn Fn(&Path) -> Result<String, String>;

/// Saves one game after another, and never overwrites what another program has saved meanwhile.
pub(crate) struct Store {
    folder: Option<PathBuf>,
    /// This game's file in `folder`.
    automatic: Option<Slot>,
    /// The file that the user named, and this game's file of that series.
    named: Option<(PathBuf, Slot)>,
    /// Whether the latest attempt failed, for the automatic file and the named one.
    failing: [bool; 2],
    /// Whether this game has moves that the next must not overwrite.
    begun: bool,
}

struct Slot {
    path: PathBuf,
    /// What we last wrote or read there.
    contents: Option<Vec<u8>>,
}

impl Slot {
    fn holding_its_contents(path: PathBuf) -> Self {
        Self { contents: contents(&path), path }
    }

    /// Whether someone else has written to the file.
    fn is_usurped(&self) -> bool {
        self.contents.is_some() && contents(&self.path).is_some_and(|found| Some(found) != self.contents)
    }

    fn write(&mut self, spelling: Spelling) -> Result<(), String> {
        let text = spelling(&self.path)?;
        atomic_file::write(&self.path, text.as_bytes()).map_err(|error| error.to_string())?;
        self.contents = Some(text.into());
        Ok(())
    }
}

impl Store {
    pub(crate) fn new(folder: Option<PathBuf>, named: Option<PathBuf>) -> Self {
        let named = named.map(|path| (path.clone(), Slot { path, contents: None }));
        Self { folder, automatic: None, named, failing: [false; 2], begun: false }
    }

    /// Goes on saving to `path` and to its copy in the data folder, if the game is all that it holds.
    /// A file that is read-only, or has someone's comments or names in it, is left alone.
    pub(crate) fn resume(&mut self, path: &Path, spelling: Spelling) {
        let resumed = Slot::holding_its_contents(path.to_owned());
        // An editor may have changed the encoding and the line ends.
        let gist = |bytes: &[u8]| bytes.iter().copied().filter(u8::is_ascii_graphic).collect::<Vec<u8>>();
        let [as_named, as_saved] =
            [path, Path::new("")].map(|name| spelling(name).ok().map(|text| gist(text.as_bytes())));
        if !resumed.contents.as_deref().is_some_and(|contents| [&as_named, &as_saved].contains(&&Some(gist(contents))))
        {
            return;
        }
        self.begun = true;
        let games = self.folder.as_deref().map(newest_first).unwrap_or_default();
        let is_automatic = games.iter().any(|game| game == path);
        let is_copy =
            |game: &PathBuf| if is_automatic { game == path } else { contents(game).as_deref().map(gist) == as_saved };
        self.automatic = games.into_iter().find(is_copy).map(Slot::holding_its_contents);
        let is_protected = claim(path, false).check().is_err();
        if !is_automatic && !is_protected && self.named.as_ref().is_none_or(|(named, _)| named == path) {
            self.named = Some((path.to_owned(), resumed));
        }
    }

    /// Turns to fresh files, and returns the named one if that has changed.
    pub(super) fn next_game(&mut self) -> Option<&Path> {
        self.automatic = None;
        let begun = std::mem::take(&mut self.begun);
        let (series, slot) = self.named.as_mut().filter(|(_, slot)| begun && slot.contents.is_some())?;
        *slot = Slot { path: next_in_series(series), contents: None };
        Some(&slot.path)
    }

    /// Where the game was last saved.
    pub(crate) fn path(&self) -> Option<&Path> {
        let slots = [self.automatic.as_ref(), self.named.as_ref().map(|(_, slot)| slot)];
        let sound = slots.into_iter().zip(self.failing).filter_map(|(slot, failing)| slot.filter(|_| !failing));
        sound.rev().find(|slot| slot.contents.is_some()).map(|slot| slot.path.as_path())
    }

    /// Whether the game is kept in the data folder alone.
    pub(crate) fn is_automatic(&self) -> bool {
        self.automatic.as_ref().is_some_and(|slot| self.path() == Some(&slot.path))
    }

    /// Creates the named file before the first move, so that a mistake in its name shows at once.
    /// A file of someone else's is left alone until there is a move to save.
    pub(super) fn prepare(&mut self, spelling: Spelling) -> Vec<String> {
        let mut warnings = Vec::new();
        if self.named.as_ref().is_some_and(|(_, slot)| slot.contents.is_some() || !slot.path.is_file()) {
            let failure = self.save_named(spelling, &mut warnings).err();
            self.failing[1] = failure.is_some();
            warnings.extend(failure);
        }
        warnings
    }

    /// Whether the latest attempt left the game in no file at all.
    pub(crate) fn is_failing(&self) -> bool {
        self.failing.contains(&true) && self.path().is_none()
    }

    /// Returns warnings. A failure that goes on is reported only once.
    pub(super) fn save(&mut self, game: &str, spelling: Spelling) -> Vec<String> {
        self.begun = true;
        let mut warnings = Vec::new();
        let attempts = [self.save_automatic(game, spelling), self.save_named(spelling, &mut warnings)];
        for (attempt, failing) in attempts.into_iter().zip(&mut self.failing) {
            if !std::mem::replace(failing, attempt.is_err()) {
                warnings.extend(attempt.err());
            }
        }
        warnings
    }

    fn save_automatic(&mut self, game: &str, spelling: Spelling) -> Result<(), String> {
        let folder = self.folder.as_deref().ok_or("Can't save: there is no home folder. Set REVERSES_HOME.")?;
        let failed =
            |error| format!("Can't save in {}: {error}. Set REVERSES_HOME to another folder.", folder.display());
        fs::create_dir_all(folder).map_err(|error| failed(error.to_string()))?;
        let slot = match self.automatic.take().filter(|slot| !slot.is_usurped()) {
            Some(slot) => slot,
            None => {
                // The random part keeps two programs apart without a lock.
                let name = format!("{}-{game}-{:08x}.pgn", today("%Y-%m-%d"), rand::random::<u32>());
                Slot { path: folder.join(name), contents: None }
            }
        };
        self.automatic.insert(slot).write(spelling).map_err(failed)
    }

    fn save_named(&mut self, spelling: Spelling, warnings: &mut Vec<String>) -> Result<(), String> {
        let Some((series, slot)) = &mut self.named else { return Ok(()) };
        if slot.is_usurped() {
            let path = next_in_series(series);
            warnings.push(format!("Something else has changed {}; saving to {}.", slot.path.display(), path.display()));
            *slot = Slot { path, contents: None };
        }
        slot.write(spelling).map_err(|error| format!("Can't save to {}: {error}. Play goes on.", slot.path.display()))
    }
}

/// Writes `text` once, under the rule for output files.
pub(super) fn save_copy(path: &Path, text: &str, force: bool) -> Result<(), String> {
    let output = claim(path, force).check().map_err(|error| match error {
        ClaimError::Protected { .. } => format!("{error}; name another file, or type save --force FILE"),
        _ => error.to_string(),
    })?;
    output.write(text.as_bytes()).map_err(|error| error.to_string())
}

fn claim(path: &Path, force: bool) -> Claim<'_> {
    Claim { path, kind: Kind::SavedGame, is_input: false, force }
}

/// The unfinished game in `folder` that was played last; of one kind only, if `game` names it.
pub(crate) fn latest_unfinished(folder: &Path, game: Option<&str>) -> Option<PathBuf> {
    let wanted = [Some(UNFINISHED.to_owned()), game.map(|game| format!("[Game \"{game}\"]"))];
    newest_first(folder).into_iter().find(|path| {
        let text = crate::decode::own_text(&contents(path).unwrap_or_default()).into_owned();
        wanted.iter().flatten().all(|tag| text.lines().any(|line| line == tag))
    })
}

fn newest_first(folder: &Path) -> Vec<PathBuf> {
    files_by_age(folder).into_iter().filter(|path| path.extension().is_some_and(|end| end == "pgn")).collect()
}

fn contents(path: &Path) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    // Opening a pipe would wait for its writer.
    let file = fs::File::open(Some(path).filter(|path| path.is_file())?).ok()?;
    file.take(MAX_BYTES).read_to_end(&mut bytes).ok().map(|_| bytes)
}

/// For `game.pgn`, the first of `game-2.pgn`, `game-3.pgn` and so on that doesn't exist.
fn next_in_series(first: &Path) -> PathBuf {
    let numbered = |number: u32| {
        let mut name = first.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}"));
        if let Some(extension) = first.extension() {
            name.extend([".".as_ref(), extension]);
        }
        first.with_file_name(name)
    };
    (2..u32::MAX).map(numbered).find(|path| !path.exists()).unwrap_or_else(|| first.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    const TAGS: &str = "[Game \"reversi\"]\n[Human \"both\"]\n";

    /// A saved game with `moves`, under any name.
    fn game(moves: &str) -> impl Fn(&Path) -> Result<String, String> {
        move |_| Ok(format!("{TAGS}{moves}"))
    }

    fn texts(folder: &Path) -> Vec<String> {
        let mut texts: Vec<_> =
            newest_first(folder).iter().map(|path| fs::read_to_string(path).unwrap().replace(TAGS, "")).collect();
        texts.sort();
        texts
    }

    #[test]
    fn two_programs_that_resume_one_game_keep_a_file_each() {
        let home = tempfile::tempdir().unwrap();
        let (games, named) = (home.path().join("games"), home.path().join("game.pgn"));
        assert!(Store::new(Some(games.clone()), Some(named.clone())).save("reversi", &game("start")).is_empty());
        let mut stores = [(); 2].map(|()| Store::new(Some(games.clone()), None));
        for store in &mut stores {
            store.resume(&named, &game("less"));
            assert_eq!(store.path(), None);
            store.resume(&named, &game("start"));
        }
        assert!(stores[0].save("reversi", &game("one")).is_empty());
        assert!(stores[1].save("reversi", &game("two"))[0].contains("game-2.pgn"));
        assert!(stores[0].save("reversi", &game("one more")).is_empty());
        assert_eq!([texts(&games), texts(home.path())], [["one more", "two"]; 2]);
    }

    #[test]
    fn the_next_game_gets_its_own_files() {
        let home = tempfile::tempdir().unwrap();
        let mut store = Store::new(Some(home.path().join("games")), Some(home.path().join("a.b.pgn")));
        assert_eq!(store.next_game(), None);
        store.save("reversi", &game("first"));
        assert_eq!(store.next_game(), Some(home.path().join("a.b-2.pgn").as_path()));
        store.save("reversi", &game("second"));
        assert_eq!([texts(&home.path().join("games")), texts(home.path())], [["first", "second"]; 2]);
    }

    #[test]
    fn a_lasting_failure_is_reported_once() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut store = Store::new(Some(file.path().join("games")), Some(file.path().join("game.pgn")));
        assert_eq!([store.save("reversi", &game("one")).len(), store.save("reversi", &game("two")).len()], [2, 0]);
        assert_eq!(store.path(), None);
    }
}
