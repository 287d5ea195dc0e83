//! The WTHOR archive: 68-byte games, with the names in two files beside them.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::Path;

use super::verdict::GameResult;
use super::{moves, refusals};
use crate::notation::{ReadErrorKind, Reading, RecordError, Records};
use crate::reversi::Record;
use crate::reversi::{Move, Position, Rules, Square};

const HEADER_BYTES: usize = 16;
const GAME_BYTES: usize = 68;
const PLAYER_BYTES: usize = 20;
const TOURNAMENT_BYTES: usize = 26;

/// `None` if the header is not WTHOR's. The format has no magic number, so this rests on its few legal values.
pub(super) fn read<'a>(
    mut bytes: Box<dyn Read + 'a>,
    path: Option<&Path>,
    rules: Rules,
) -> Option<Records<'a, Position>> {
    let mut header = [0; HEADER_BYTES];
    bytes.read_exact(&mut header).ok()?;
    let [century, _, month, day, g0, g1, g2, g3, n0, n1, y0, y1, size, kind, ..] = header;
    if !matches!(century, 0 | 19..=21) || month > 12 || day > 31 || !matches!(size, 0 | 8 | 10) || kind > 1 {
        return None;
    }
    let promised = u32::from_le_bytes([g0, g1, g2, g3]);
    let refusal = match () {
        _ if promised == 0 && [n0, n1] != [0, 0] => "this WTHOR file holds names; give the .wtb file beside it".into(),
        _ if kind == 1 => "WTHOR files of solitaires are not supported".into(),
        _ if size == 10 => refusals::wrong_size("10").cause,
        _ if header == [0; HEADER_BYTES] => return None,
        _ => {
            return Some(Box::new(Games {
                bytes: Some(BufReader::with_capacity(1 << 16, bytes)),
                promised,
                year: u16::from_le_bytes([y0, y1]),
                players: names(path, "JOU", PLAYER_BYTES),
                tournaments: names(path, "TRN", TOURNAMENT_BYTES),
                start: Position::start(Rules::Modern).with_rules(rules),
            }));
        }
    };
    Some(Box::new(std::iter::once(Err(ReadErrorKind::Unsupported.because(refusal)))))
}

/// The names in `WTHOR.<suffix>` or `WTH.<suffix>` beside `games`, in either case. None if there is no such file.
fn names(games: Option<&Path>, suffix: &str, width: usize) -> Vec<String> {
    let contents = games.and_then(|games| {
        let folder = games.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let file = ["WTHOR", "WTH"].into_iter().find_map(|stem| {
            let wanted = format!("{stem}.{suffix}");
            fs::read_dir(folder).ok()?.flatten().find(|file| file.file_name().eq_ignore_ascii_case(&wanted))
        })?;
        let mut contents = Vec::new();
        let most = (HEADER_BYTES + width * (1 << u16::BITS)) as u64;
        File::open(file.path()).ok()?.take(most).read_to_end(&mut contents).ok().map(|_| contents)
    });
    let contents = contents.unwrap_or_default();
    let name = |field: &[u8]| {
        let field = field.split(|&byte| byte == 0).next().unwrap_or_default();
        encoding_rs::WINDOWS_1252.decode_without_bom_handling(field).0.trim().to_owned()
    };
    contents.get(HEADER_BYTES..).unwrap_or_default().chunks_exact(width).map(name).collect()
}

struct Games<R> {
    /// `None` once the file has ended.
    bytes: Option<R>,
    /// How many more games the header promises.
    promised: u32,
    year: u16,
    players: Vec<String>,
    tournaments: Vec<String>,
    start: Position,
}

impl<R: Read> Iterator for Games<R> {
    type Item = Result<Reading<Position>, RecordError>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut game = [0; GAME_BYTES];
        let cause = match io::copy(&mut self.bytes.as_mut()?.take(GAME_BYTES as u64), &mut &mut game[..]) {
            Ok(length) if length == GAME_BYTES as u64 => {
                self.promised = self.promised.saturating_sub(1);
                return Some(self.record(&game).map(Reading::from));
            }
            Ok(0) if self.promised == 0 => return None,
            Ok(_) => format!("the file is cut short; games missing: {}", self.promised.max(1)).into(),
            Err(error) => error.into(),
        };
        self.bytes = None;
        Some(Err(cause))
    }
}

impl<R> Games<R> {
    fn record(&self, game: &[u8; GAME_BYTES]) -> Result<Record, RecordError> {
        let [t0, t1, b0, b1, w0, w1, black_discs, _, ref codes @ ..] = *game;
        let mut record = Record::new(self.start);
        let length = codes.iter().rposition(|&code| code != 0).map_or(0, |last| last + 1);
        for &code in &codes[..length] {
            let square = Square::new((code % 10).wrapping_sub(1), (code / 10).wrapping_sub(1));
            let square =
                square.ok_or_else(|| moves::at_next_move(&record, format!("the byte {code} is not a square")))?;
            moves::play(&mut record, Move::Place(square))?;
        }
        // Without its name, a player's number still tells one from another.
        let name = |names: &[String], index: [u8; 2]| {
            let index = usize::from(u16::from_le_bytes(index));
            names.get(index).cloned().unwrap_or_else(|| format!("#{index}"))
        };
        record.set_tag("Event", name(&self.tournaments, [t0, t1]));
        record.set_tag("Date", self.year.to_string());
        record.set_tag("Black", name(&self.players, [b0, b1]));
        record.set_tag("White", name(&self.players, [w0, w1]));
        if black_discs <= 64 {
            record.set_tag("Result", GameResult::Margin(2 * i32::from(black_discs) - 64).to_string());
        }
        Ok(record)
    }
}
