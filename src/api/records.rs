//! Reading, building and writing games.

use std::io::Read;

use crate::draughts::{self, Variant};
use crate::game::{Game, MoveError, Record};
use crate::notation::{self, Format, Notation, ReadError, Reader, Source, WriteError, WriteErrorKind, tags};
use crate::reversi::Position;
use crate::text::quoted;

/// Reads Reversi games one by one, in any format and encoding that the program reads.
///
/// A position is a game without moves. A bad record gives an error, and the reading goes on.
///
/// ```
/// use reverses::{Format, read_games};
///
/// let email = "Here is the game:\n> 1. F5 D6 2. C3\n";
/// let game = read_games(email.as_bytes()).next().unwrap()?;
/// assert_eq!(game.transcript(), "f5d6c3");
/// assert!(game.to_text(Format::Sgf)?.ends_with(";B[f5];W[d6];B[c3])\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn read_games<'a>(bytes: impl Read + 'a) -> impl Iterator<Item = Result<Record<Position>, ReadError>> + 'a {
    read(bytes)
}

/// Reads games of one kind of draughts, as [`read_games`] reads Reversi.
///
/// ```
/// use reverses::draughts::Polish;
/// use reverses::{Format, read_draughts};
///
/// let pdn = "[White \"Ann\"]\n1. 32-28 19-23 2. 28x19 14x23 *";
/// let game = read_draughts(Polish, pdn.as_bytes()).next().unwrap()?;
/// assert_eq!(game.tag("White"), Some("Ann"));
/// assert_eq!(game.to_text(Format::Transcript)?, "32-28 19-23 28x19 14x23\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn read_draughts<'a, V: Variant>(
    _variant: V,
    bytes: impl Read + 'a,
) -> impl Iterator<Item = Result<Record<draughts::Position<V>>, ReadError>> + 'a {
    read(bytes)
}

fn read<'a, G: Notation>(bytes: impl Read + 'a) -> impl Iterator<Item = Result<Record<G>, ReadError>> + 'a {
    Reader::<G>::new(Source::new(bytes, None), None).map(|entry| entry.map(|entry| entry.record))
}

impl<G: Game> Record<G> {
    /// Adds a move, after the forced pass if that was left out. A move that is refused changes nothing.
    ///
    /// ```
    /// use reverses::{Format, Position, Record, Rules};
    ///
    /// let mut game = Record::new(Position::start(Rules::Modern));
    /// game.set_tag("Black", "Ann");
    /// game.play("f5".parse()?)?;
    /// assert!(game.play("a1".parse()?).is_err());
    /// game.play("d6".parse()?)?;
    ///
    /// assert_eq!(game.transcript(), "f5d6");
    /// assert!(game.tags().eq([("Black", "Ann")]));
    /// assert!(game.to_text(Format::Pgn)?.contains("[Black \"Ann\"]"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn play(&mut self, wanted: G::Move) -> Result<(), MoveError> {
        self.push_text(&self.last().format_move(wanted))
    }

    /// Every tag with its value, in the order read or set.
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.tags.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }
}

#[expect(private_bounds, reason = "only the crate's own games can be written")]
impl<G: Notation> Record<G> {
    /// The game in `format`, with a newline at its end, or the reason why the format can't hold it.
    pub fn to_text(&self, format: Format) -> Result<String, WriteError> {
        if let Some((name, _)) = self.tags().find(|(name, _)| !tags::is_name(name)) {
            let mend = "begin with a letter, and go on with letters, digits or _";
            return Err(WriteErrorKind::BadTagName.because(format!("{} can't name a tag; {mend}", quoted(name))));
        }
        let mut text = String::new();
        notation::write(self, format, &mut text).map(|()| text)
    }
}
