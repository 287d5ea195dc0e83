//! The program's colours, for the full screen and for boards in plain text.

use crate::game::Colour;

/// A colour as `0xRRGGBB`, and the nearest that looks right among xterm's 256.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct PaletteColour(pub(super) u32, pub(super) u8);

pub(super) const BACKGROUND: PaletteColour = PaletteColour(0x1d2127, 235);
pub(super) const RAISED: PaletteColour = PaletteColour(0x2a3038, 237);
pub(super) const BORDER: PaletteColour = PaletteColour(0x48515e, 240);
pub(super) const TEXT: PaletteColour = PaletteColour(0xdfe3e8, 253);
pub(super) const MUTED: PaletteColour = PaletteColour(0x8d97a5, 246);
pub(super) const ACCENT: PaletteColour = PaletteColour(0xf2c55c, 221);
pub(super) const GOOD: PaletteColour = PaletteColour(0x7fd6a0, 115);
pub(super) const BAD: PaletteColour = PaletteColour(0xff8f7d, 210);

pub(super) const FRAME: PaletteColour = PaletteColour(0x3d2c1e, 237);
pub(super) const FRAME_TEXT: PaletteColour = PaletteColour(0xc9ad85, 180);
/// The two greens of the cloth, which alternate to show the squares.
pub(super) const CLOTH: [PaletteColour; 2] = [PaletteColour(0x24804f, 28), PaletteColour(0x1f7447, 22)];
/// The light and dark squares of a draughts board.
pub(super) const WOOD: [PaletteColour; 2] = [PaletteColour(0xcfae80, 180), PaletteColour(0x7f5435, 95)];
pub(super) const BLACK: PaletteColour = PaletteColour(0x0b0c0e, 16);
pub(super) const WHITE: PaletteColour = PaletteColour(0xf5f3ec, 231);
pub(super) const LEGAL: PaletteColour = PaletteColour(0x8fdcab, 121);
pub(super) const LAST_MOVE: PaletteColour = PaletteColour(0xc79a2e, 178);
pub(super) const CHANGED: PaletteColour = PaletteColour(0x6f9140, 100);
pub(super) const CURSOR: PaletteColour = PaletteColour(0x4f9fd8, 74);
pub(super) const PICKED: PaletteColour = PaletteColour(0x2f6ea3, 25);
pub(super) const PREVIEW: PaletteColour = PaletteColour(0x3a9a9c, 30);
pub(super) const HINT: PaletteColour = PaletteColour(0xb062b8, 133);
pub(super) const CROWN: PaletteColour = PaletteColour(0xd9a21b, 172);

/// Domino tiles, in two shades so that neighbours can be told apart.
pub(super) const IVORY: [PaletteColour; 2] = [PaletteColour(0xfaf6ea, 231), PaletteColour(0xe3dbc3, 253)];
pub(super) const LATEST_TILE: PaletteColour = PaletteColour(0xf7dd94, 222);
pub(super) const CHOSEN_TILE: PaletteColour = PaletteColour(0xa9d8fa, 153);
/// A tile that can't be played.
pub(super) const DULL_TILE: PaletteColour = PaletteColour(0x8e8c85, 245);

pub(super) fn paint_of(colour: Colour) -> PaletteColour {
    if colour == Colour::Black { BLACK } else { WHITE }
}
