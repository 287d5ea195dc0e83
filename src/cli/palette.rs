//! The program's colours, for the full screen and for boards in plain text.

use crate::game::Colour;

/// A colour as `0xRRGGBB`, and the nearest that looks right among xterm's 256.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Paint(pub(super) u32, pub(super) u8);

pub(super) const BACKGROUND: Paint = Paint(0x1d2127, 235);
pub(super) const RAISED: Paint = Paint(0x2a3038, 237);
pub(super) const BORDER: Paint = Paint(0x48515e, 240);
pub(super) const TEXT: Paint = Paint(0xdfe3e8, 253);
pub(super) const MUTED: Paint = Paint(0x8d97a5, 246);
pub(super) const ACCENT: Paint = Paint(0xf2c55c, 221);
pub(super) const GOOD: Paint = Paint(0x7fd6a0, 115);
pub(super) const BAD: Paint = Paint(0xff8f7d, 210);

pub(super) const FRAME: Paint = Paint(0x3d2c1e, 237);
pub(super) const FRAME_TEXT: Paint = Paint(0xc9ad85, 180);
/// The two greens of the cloth, which alternate to show the squares.
pub(super) const CLOTH: [Paint; 2] = [Paint(0x24804f, 28), Paint(0x1f7447, 22)];
/// The light and dark squares of a draughts board.
pub(super) const WOOD: [Paint; 2] = [Paint(0xcfae80, 180), Paint(0x7f5435, 95)];
pub(super) const BLACK: Paint = Paint(0x0b0c0e, 16);
pub(super) const WHITE: Paint = Paint(0xf5f3ec, 231);
pub(super) const LEGAL: Paint = Paint(0x8fdcab, 121);
pub(super) const LAST_MOVE: Paint = Paint(0xc79a2e, 178);
pub(super) const CHANGED: Paint = Paint(0x6f9140, 100);
pub(super) const CURSOR: Paint = Paint(0x4f9fd8, 74);
pub(super) const PICKED: Paint = Paint(0x2f6ea3, 25);
pub(super) const PREVIEW: Paint = Paint(0x3a9a9c, 30);
pub(super) const HINT: Paint = Paint(0xb062b8, 133);
pub(super) const CROWN: Paint = Paint(0xd9a21b, 172);

/// Domino tiles, in two shades so that neighbours can be told apart.
pub(super) const IVORY: [Paint; 2] = [Paint(0xfaf6ea, 231), Paint(0xe3dbc3, 253)];
pub(super) const LATEST_TILE: Paint = Paint(0xf7dd94, 222);
pub(super) const CHOSEN_TILE: Paint = Paint(0xa9d8fa, 153);
/// A tile that can't be played.
pub(super) const DULL_TILE: Paint = Paint(0x8e8c85, 245);

pub(super) fn paint_of(colour: Colour) -> Paint {
    if colour == Colour::Black { BLACK } else { WHITE }
}
