//! Lists of tiles and of turns.

use crate::dominoes::tile::Tiles;
use crate::dominoes::turn::parse_tile;

/// The parts of `text` between spaces and commas. Tiles in brackets may touch: `[6|4][4|1]`.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || c == ',').flat_map(|mut word| {
        std::iter::from_fn(move || {
            let tile;
            (tile, word) = word.split_at(word.find("][").map_or(word.len(), |end| end + 1));
            Some(tile).filter(|tile| !tile.is_empty())
        })
    })
}

pub(super) fn read_tiles(text: &str) -> Result<Tiles, String> {
    words(text).try_fold(Tiles::NONE, |tiles, word| match parse_tile(word)? {
        tile if tiles.contains(tile) => {
            Err(format!("{tile} is there twice; the set has each tile once, so correct one"))
        }
        tile => Ok(tiles | tile.into()),
    })
}
