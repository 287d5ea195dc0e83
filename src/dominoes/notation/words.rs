//! Lists of tiles and of turns.

use crate::dominoes::tile::Tiles;
use crate::dominoes::turn::parse_tile;

/// The parts of `text` between spaces and commas.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty())
}

pub(super) fn read_tiles(text: &str) -> Result<Tiles, String> {
    words(text).try_fold(Tiles::NONE, |tiles, word| match parse_tile(word)? {
        tile if tiles.contains(tile) => {
            Err(format!("{tile} is there twice; the set has each tile once, so correct one"))
        }
        tile => Ok(tiles | tile.into()),
    })
}
