//! The journal: JSON lines, with the plan first and then each game as it ends.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::Error;
use super::plan::Plan;
use super::result::GameResult;
use super::shard::Shard;
use super::standings::Standings;
use crate::output::open_locked;
use crate::text::joined;

const FORMAT: u64 = 1;
const LONGEST_LINE: u64 = 1 << 20;
/// How often the file is synced to disk. A power cut can lose this much; a killed run loses nothing.
const SYNC_INTERVAL: Duration = Duration::from_secs(2);

#[derive(Serialize, Deserialize)]
struct Header<T> {
    format: u64,
    #[serde(flatten)]
    plan: T,
}

/// A journal that is open and locked for writing.
pub(crate) struct Journal {
    file: File,
    path: PathBuf,
    synced: Instant,
}

impl Journal {
    /// The text with which every journal begins.
    pub(crate) const SIGNATURE: &str = "{\"format\":";

    /// Begins a journal for the plan of `standings`. With `resume`, one that exists is
    /// read into `standings` and continued.
    pub(crate) fn open(path: &Path, standings: &mut Standings, resume: bool) -> Result<Self, Error> {
        let file = open_locked(path).map_err(|cause| Error::Failed(cause.to_string()))?;
        let mut journal = Self { file, path: path.to_owned(), synced: Instant::now() };
        let header = json_line(&Header { format: FORMAT, plan: standings.plan() });
        let mut beginning = Vec::new();
        (&journal.file).take(header.len() as u64).read_to_end(&mut beginning).map_err(unreadable(path))?;
        // If a run was killed while writing this same header, the file has nothing to keep.
        if beginning.len() < header.len() && header.starts_with(&beginning) && (resume || beginning.is_empty()) {
            journal.continue_from(0, &header)?;
        } else if resume {
            journal.resume(standings)?;
        } else {
            let path = path.display();
            return Err(Error::Refused(format!(
                "{path} exists; add --resume to continue it, or --force to replace it"
            )));
        }
        Ok(journal)
    }

    fn resume(&mut self, standings: &mut Standings) -> Result<(), Error> {
        self.file.rewind().map_err(unreadable(&self.path))?;
        let mut reader = Reader::new(&self.file, &self.path);
        let (stored, wanted) = (reader.plan()?, standings.plan());
        let mut differences = stored.differences(wanted);
        if stored.shard != wanted.shard {
            differences.push(("--shard".into(), stored.shard.to_string(), wanted.shard.to_string()));
        }
        if !differences.is_empty() {
            return Err(Error::Refused(format!(
                "{} was begun with other settings; give the same ones, or name another file{}",
                self.path.display(),
                listed(differences, "now")
            )));
        }
        reader.games_into(standings, stored.shard)?;
        let Reader { valid_bytes, ends_its_line, .. } = reader;
        self.continue_from(valid_bytes, if ends_its_line { b"" } else { b"\n" })
    }

    /// Truncates the file to `length` bytes, and appends `next`.
    fn continue_from(&mut self, length: u64, next: &[u8]) -> Result<(), Error> {
        let cut = self.file.set_len(length).and_then(|()| self.file.seek(SeekFrom::End(0)));
        cut.and_then(|_| self.file.write_all(next)).map_err(unwritable(&self.path))
    }

    pub(super) fn append(&mut self, result: &GameResult) -> Result<(), Error> {
        self.file.write_all(&json_line(result)).map_err(unwritable(&self.path))?;
        if self.synced.elapsed() >= SYNC_INTERVAL {
            self.file.sync_data().map_err(unwritable(&self.path))?;
            self.synced = Instant::now();
        }
        Ok(())
    }

    pub(super) fn close(self) -> Result<(), Error> {
        self.file.sync_data().map_err(unwritable(&self.path))
    }
}

fn json_line(value: &impl Serialize) -> Vec<u8> {
    let mut line = serde_json::to_vec(value).expect("plans and results have only text for keys");
    line.push(b'\n');
    line
}

fn unreadable(path: &Path) -> impl Fn(io::Error) -> Error {
    move |cause| Error::Failed(format!("can't read {}: {cause}", path.display()))
}

fn unwritable(path: &Path) -> impl Fn(io::Error) -> Error {
    move |cause| Error::Failed(format!("can't write to {}: {cause}", path.display()))
}

/// One line for each difference between a stored plan and another. `elsewhere` names the other plan in the message.
fn listed(differences: Vec<(String, String, String)>, elsewhere: &str) -> String {
    let line = |(name, stored, other)| format!("\n  {name}: {stored} there, but {other} {elsewhere}");
    joined(differences.into_iter().map(line), "")
}

/// The combined games of several journals, and what is missing from the whole tournament.
pub(crate) struct Merged {
    pub(crate) standings: Standings,
    pub(crate) missing_shards: Vec<Shard>,
    /// Each journal with fewer games than its shard, and how many it lacks.
    pub(crate) unfinished: Vec<(PathBuf, u64)>,
}

/// Reads the shards of one tournament. A journal of another tournament, or a repeated shard, is an error.
pub(crate) fn merge(first: &Path, others: &[PathBuf]) -> Result<Merged, Error> {
    let open = |path| match File::open(path) {
        Ok(file) => Ok(Reader::new(file, path)),
        Err(cause) => Err(Error::Refused(unreadable(path)(cause).to_string())),
    };
    let mut reader = open(first)?;
    let plan = reader.plan()?;
    let standings = Standings::new(Plan { shard: Shard::WHOLE, ..plan.clone() });
    let mut merged = Merged { standings, missing_shards: Vec::new(), unfinished: Vec::new() };
    merged.add(reader, plan.shard)?;
    let mut seen = BTreeMap::from([(plan.shard.number, first)]);
    for path in others {
        let mut reader = open(path)?;
        let other = reader.plan()?;
        let mut differences = other.differences(&plan);
        if other.shard.count != plan.shard.count {
            differences.push((
                "the number of shards".into(),
                other.shard.count.to_string(),
                plan.shard.count.to_string(),
            ));
        }
        if !differences.is_empty() {
            let differences = listed(differences, &format!("in {}", first.display()));
            return Err(Error::Failed(format!(
                "{} is of another tournament; leave it out{differences}",
                path.display()
            )));
        }
        if let Some(earlier) = seen.insert(other.shard.number, path) {
            let (path, earlier, shard) = (path.display(), earlier.display(), other.shard);
            return Err(Error::Failed(format!("shard {shard} is repeated, in {earlier} and {path}; leave one out")));
        }
        merged.add(reader, other.shard)?;
    }
    let missing = (1..=plan.shard.count).filter(|number| !seen.contains_key(number));
    merged.missing_shards = missing.map(|number| Shard { number, ..plan.shard }).collect();
    Ok(merged)
}

impl Merged {
    fn add(&mut self, mut reader: Reader<File>, shard: Shard) -> Result<(), Error> {
        let due = self.standings.games() + self.standings.plan().games_in(shard);
        reader.games_into(&mut self.standings, shard)?;
        if self.standings.games() < due && !self.standings.sprt_is_over() {
            self.unfinished.push((reader.path.to_owned(), due - self.standings.games()));
        }
        Ok(())
    }
}

/// Reads a journal line by line, so that its size doesn't matter.
struct Reader<'a, R> {
    input: BufReader<R>,
    path: &'a Path,
    line: Vec<u8>,
    line_number: u64,
    /// The length of the lines accepted so far, and whether a line break ends the last.
    valid_bytes: u64,
    ends_its_line: bool,
}

impl<'a, R: Read> Reader<'a, R> {
    fn new(input: R, path: &'a Path) -> Self {
        Self {
            input: BufReader::new(input),
            path,
            line: Vec::new(),
            line_number: 0,
            valid_bytes: 0,
            ends_its_line: true,
        }
    }

    /// Reads the next line. Returns false at the end of the file.
    fn advance(&mut self) -> Result<bool, Error> {
        self.line.clear();
        self.line_number += 1;
        let length = (&mut self.input).take(LONGEST_LINE).read_until(b'\n', &mut self.line);
        match length.map_err(unreadable(self.path))? as u64 {
            LONGEST_LINE => Err(self.fault("the line is over 1 MiB long, so this is no journal")),
            length => Ok(length > 0),
        }
    }

    fn text(&self) -> String {
        crate::decode::own_text(&self.line).trim().to_owned()
    }

    fn accept(&mut self) {
        self.valid_bytes += self.line.len() as u64;
        self.ends_its_line = self.line.ends_with(b"\n");
    }

    fn fault(&self, cause: impl Display) -> Error {
        Error::Failed(format!("{}, line {}: {cause}", self.path.display(), self.line_number))
    }

    fn plan(&mut self) -> Result<Plan, Error> {
        while self.advance()? && self.text().is_empty() {
            self.accept();
        }
        match serde_json::from_str::<Header<serde_json::Value>>(&self.text()) {
            Ok(Header { format: FORMAT, plan }) => {
                let plan = Plan::deserialize(plan).map_err(|cause| cause.to_string());
                let plan = plan.and_then(|plan| plan.check().map(|()| plan));
                self.accept();
                plan.map_err(|cause| self.fault(format!("the header is damaged: {cause}")))
            }
            Ok(Header { format, .. }) => Err(self.fault(format!(
                "the journal is in format {format}, and this version reads only {FORMAT}; install a newer reverses"
            ))),
            Err(_) => Err(self.fault("this is no journal's header; `reverses tournament --out FILE` writes one")),
        }
    }

    /// Adds the remaining games to `standings`. A partly written last line is skipped.
    fn games_into(&mut self, standings: &mut Standings, shard: Shard) -> Result<(), Error> {
        const HINT: &str = "delete the line, and --resume will play any game that is lacking";
        while self.advance()? {
            if !self.text().is_empty() {
                let result = match GameResult::from_json(&self.text(), standings.plan().table.is_some()) {
                    Ok(result) => result,
                    Err(cause) if self.is_truncated(&cause) => break,
                    Err(cause) => {
                        let cause = cause.to_string().replace(" at line 1 column ", " at column ");
                        return Err(self.fault(format!("this is no game ({cause}); {HINT}")));
                    }
                };
                if !shard.holds(standings.plan().scheduled_game(result.index()).round) {
                    return Err(self.fault(format!("game {} is not of shard {shard}; {HINT}", result.index())));
                }
                standings.add(&result).map_err(|cause| self.fault(format!("{cause}; {HINT}")))?;
            }
            self.accept();
        }
        Ok(())
    }

    /// Whether the line is a partly written last line. An editor may have added a line break to it.
    fn is_truncated(&mut self, cause: &serde_json::Error) -> bool {
        !self.line.ends_with(b"\n") || (cause.is_eof() && self.input.fill_buf().is_ok_and(<[u8]>::is_empty))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIXTURE: &str = include_str!("../../tests/fixtures/journal-1.jsonl");

    fn read(text: &[u8]) -> Result<Standings, Error> {
        let mut reader = Reader::new(text, Path::new("run.jsonl"));
        let mut standings = Standings::new(reader.plan()?);
        reader.games_into(&mut standings, Shard::WHOLE).map(|()| standings)
    }

    #[test]
    fn a_journal_cut_at_any_byte_resumes_with_its_whole_games() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("run.jsonl");
        let plan = read(FIXTURE.as_bytes()).unwrap().plan().clone();
        for length in 0..=FIXTURE.len() {
            std::fs::write(&path, &FIXTURE.as_bytes()[..length]).unwrap();
            let mut standings = Standings::new(plan.clone());
            Journal::open(&path, &mut standings, true).unwrap();
            let whole_lines = FIXTURE.match_indices('\n').filter(|&(end, _)| end <= length).count().max(1);
            assert_eq!(standings.games(), whole_lines as u64 - 1);
            let kept: String = FIXTURE.split_inclusive('\n').take(whole_lines).collect();
            assert_eq!(std::fs::read_to_string(&path).unwrap(), kept);
        }
    }

    #[test]
    fn a_journal_saved_by_an_editor_reads_the_same() {
        let saved = format!("\u{feff}{}\r\n{{\"index\":9,\"bla\r\n", FIXTURE.replace('\n', "\r\n"));
        assert_eq!(read(saved.as_bytes()).unwrap().games(), 4);
    }

    #[test]
    fn damage_is_reported_with_its_line() {
        for (from, to, message) in [
            ("\"format\":1", "\"format\":2", "line 1: the journal is in format 2"),
            ("\"format\":1", "\"other\":1", "line 1: this is no journal's header"),
            ("\"games\":4", "\"games\":0", "line 1: the header is damaged"),
            ("\"shard\":\"1/1\"", "\"shard\":\"1/0\"", "line 1: the header is damaged"),
            ("\"index\":1", "\"index\":0", "line 3: game 0 is repeated"),
            ("\"index\":1", "\"index\":18446744073709551615", "line 3: game 18446744073709551615 is beyond"),
            ("\"index\":1,", "\"index\":1", "line 3: this is no game"),
        ] {
            let error = read(FIXTURE.replace(from, to).as_bytes()).err().unwrap().to_string();
            assert!(error.starts_with(&format!("run.jsonl, {message}")), "{error}");
        }
    }

    #[test]
    fn no_changed_byte_causes_a_panic() {
        let mut refused = 0;
        for at in 0..FIXTURE.len() {
            for byte in [b'0', b'9', b'-', b'\n', 0xff] {
                let mut text = FIXTURE.as_bytes().to_vec();
                text[at] = byte;
                match read(&text) {
                    Ok(standings) => assert!(crate::tournament::Report::new(&standings).games <= 4),
                    Err(_) => refused += 1,
                }
            }
        }
        assert!(refused > FIXTURE.len());
    }
}
