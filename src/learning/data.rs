//! The file of self-play games.
//!
//! Format 1 is `MAGIC`, the format number, then blocks. A block is its length, a CRC-32 of its contents, and the
//! contents; numbers are little-endian, and 32 bits unless stated. The first block is text that says how the games
//! were made. Each later block is a batch of games. A game is a byte that counts its turns, then for each turn a byte
//! (the move's code from the game's `self_play`, plus 128 if the move is off-policy) and a 16-bit score.

use std::fs::File;
use std::io::{BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::atomic_file::unwritable;
use crate::game::Score;
use crate::output::open_locked;
use crate::text::printable;

const MAGIC: &[u8; 16] = b"reverses games\0\0";
const FORMAT: u32 = 1;
/// The size limit for a block, 100 times that of a real batch.
const MOST_BLOCK_BYTES: usize = 8 << 20;
pub(crate) const MOST_TURNS: usize = u8::MAX as usize;
/// A move's code is below this.
pub(crate) const CODES: usize = OFF_POLICY as usize;
const OFF_POLICY: u8 = 128;
const UNSCORED: i16 = i16::MIN;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Turn {
    pub(crate) code: u8,
    /// Whether the move is off-policy: not the one that a search found best.
    pub(crate) off_policy: bool,
    /// The search's score for the position before the move.
    pub(crate) score: Option<Score>,
}

pub(crate) type PlayedGame = Vec<Turn>;

fn encode(games: &[PlayedGame]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for game in games {
        bytes.push(game.len() as u8);
        for turn in game {
            bytes.push(turn.code + u8::from(turn.off_policy) * OFF_POLICY);
            bytes.extend(turn.score.map_or(UNSCORED, |score| score.0 as i16).to_le_bytes());
        }
    }
    bytes
}

fn decode(mut bytes: &[u8]) -> Option<Vec<PlayedGame>> {
    let mut games = Vec::new();
    while let Some((&count, rest)) = bytes.split_first() {
        let (turns, rest) = rest.split_at_checked(3 * usize::from(count))?;
        let turn = |&[code, low, high]: &[u8; 3]| Turn {
            code: code & !OFF_POLICY,
            off_policy: code & OFF_POLICY != 0,
            score: Some(i16::from_le_bytes([low, high]))
                .filter(|&score| score != UNSCORED)
                .map(|score| Score(score.into())),
        };
        games.push(turns.as_chunks().0.iter().map(turn).collect());
        bytes = rest;
    }
    Some(games)
}

fn block(contents: &[u8]) -> Vec<u8> {
    [&(contents.len() as u32).to_le_bytes(), &crc32fast::hash(contents).to_le_bytes(), contents].concat()
}

pub(crate) struct GamesReader {
    file: BufReader<File>,
    path: PathBuf,
    /// How the games were made.
    pub(crate) origin: String,
    /// Where the last whole block ends.
    whole_bytes: u64,
}

impl GamesReader {
    pub(crate) fn open(path: &Path) -> Result<Self> {
        let shown = path.display();
        Self::of(File::open(path).with_context(|| format!("can't read {shown}"))?, path)
    }

    fn of(file: File, path: &Path) -> Result<Self> {
        let shown = path.display();
        let mut reader = Self { file: BufReader::new(file), path: path.into(), origin: String::new(), whole_bytes: 0 };
        let magic = reader.bytes(MAGIC.len())?;
        ensure!(magic.as_deref() == Some(MAGIC), "{shown} is not a file of games; `reverses train play` makes them");
        let format = reader.number()?.ok_or_else(|| reader.damaged())?;
        ensure!(
            format == FORMAT,
            "{shown} has format {format}, and this release reads format {FORMAT}; update reverses"
        );
        reader.whole_bytes = MAGIC.len() as u64 + 4;
        let origin = reader.block()?.ok_or_else(|| reader.damaged())?;
        reader.origin = String::from_utf8_lossy(&origin).into();
        Ok(reader)
    }

    /// `None` at the end, or at a last batch that a crash cut short.
    pub(crate) fn batch(&mut self) -> Result<Option<Vec<PlayedGame>>> {
        self.block()?.map(|bytes| decode(&bytes).ok_or_else(|| self.damaged())).transpose()
    }

    pub(crate) fn damaged(&self) -> anyhow::Error {
        let (path, at) = (self.path.display(), self.whole_bytes);
        anyhow::anyhow!("{path} is damaged near byte {at}; copy it again, or remove it and play the games anew")
    }

    fn block(&mut self) -> Result<Option<Vec<u8>>> {
        let (Some(length), Some(checksum)) = (self.number()?, self.number()?) else { return Ok(None) };
        ensure!(length as usize <= MOST_BLOCK_BYTES, self.damaged());
        let Some(contents) = self.bytes(length as usize)? else { return Ok(None) };
        ensure!(crc32fast::hash(&contents) == checksum, self.damaged());
        self.whole_bytes += 8 + u64::from(length);
        Ok(Some(contents))
    }

    fn number(&mut self) -> Result<Option<u32>> {
        Ok(self.bytes(4)?.and_then(|bytes| bytes.try_into().ok()).map(u32::from_le_bytes))
    }

    fn bytes(&mut self, count: usize) -> Result<Option<Vec<u8>>> {
        let mut bytes = Vec::with_capacity(count);
        let read = self.file.by_ref().take(count as u64).read_to_end(&mut bytes);
        Ok((read.with_context(|| format!("can't read {}", self.path.display()))? == count).then_some(bytes))
    }
}

pub(crate) struct GamesWriter {
    file: File,
    /// How many batches the file held when it was opened.
    pub(crate) batches: u64,
}

impl GamesWriter {
    /// Creates the file, or resumes one that has the same origin.
    pub(crate) fn open(path: &Path, origin: &str) -> Result<Self> {
        let shown = path.display();
        let mut file = open_locked(path)?;
        if file.metadata()?.len() == 0 {
            let header = [&MAGIC[..], &FORMAT.to_le_bytes(), &block(origin.as_bytes())].concat();
            file.write_all(&header).and_then(|()| file.sync_data()).map_err(unwritable(path))?;
        }
        file.rewind()?;
        let mut reader = GamesReader::of(file.try_clone()?, path)?;
        if reader.origin != origin {
            let old = printable(&reader.origin);
            bail!("{shown} was made with {old}, not {origin}; give the same settings or another file");
        }
        let mut batches = 0;
        while reader.batch()?.is_some() {
            batches += 1;
        }
        file.set_len(reader.whole_bytes)?;
        file.seek(SeekFrom::End(0))?;
        Ok(Self { file, batches })
    }

    pub(crate) fn append(&mut self, games: &[PlayedGame]) -> Result<()> {
        self.file.write_all(&block(&encode(games))).context("can't add to the file of games")
    }
}
