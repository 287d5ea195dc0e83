//! Lays out and draws the whole domino screen: the players, the table with its tiles, and the list of turns.

use ratatui::layout::{Rect, Size};
use ratatui::text::{Line, Text};

use super::layout::Layout;
use super::line::{self, Placed};
use super::scale::Scale;
use super::scene::{ENDS, Scene};
use super::{hand, seats};
use crate::cli::capabilities::Colours;
use crate::cli::palette::{ACCENT, BAD, CHOSEN_TILE, CLOTH, IVORY, LATEST_TILE, TEXT, WHITE};
use crate::cli::tui::canvas::{Canvas, Target, centred};
use crate::dominoes::layout::Layout as Tiling;
use crate::dominoes::position::Ending;
use crate::dominoes::rules::Variant;
use crate::dominoes::turn::Turn;

/// Draws `scene`, and returns the area for messages. `None` if the window is too small.
pub(super) fn draw(scene: &Scene, canvas: &mut Canvas<'_>) -> Option<Rect> {
    let layout = Layout::of(canvas.buffer.area, canvas.theme.0.unicode)?;
    canvas.buffer.set_style(layout.table, canvas.theme.on(WHITE, CLOTH[1]));
    // Without colour, a border marks the table. Unicode tiles need all the room, so they may cover the border.
    let is_plain = canvas.theme.0.colours == Colours::None;
    let inside = is_plain.then(|| canvas.panel("", false, layout.table));
    let cloth = inside.filter(|_| !canvas.theme.0.unicode).unwrap_or(layout.table);
    if let Some(tiling) = Tiling::of(&scene.known.history) {
        let scales = Scale::choices(canvas.theme.0.unicode);
        // Skip the largest scale in a low window, where the tiles would shrink after the first few turns.
        let scales = &scales[usize::from(cloth.height < 3 * scales[0].tile(true).height - 3)..];
        match line::arrange(&tiling, cloth, scales) {
            Some(placed) => draw_tiles(scene, &tiling, &placed, canvas),
            None => canvas.put(Line::from("Enlarge the window to see the tiles.").centered(), layout.table),
        }
    }
    seats::draw_others(scene, layout.seats, canvas);
    hand::draw(scene, layout.hand, layout.hand_scale, canvas);
    layout.log.into_iter().for_each(|area| draw_log(scene, area, canvas));
    if scene.known.history.rules().variant == Variant::TidleyWink && matches!(scene.showdown, Some((Ending::Out(_), _)))
    {
        let place = centred(Rect { height: 1, ..layout.table }, Size::new(20, 1));
        canvas.put(Line::styled("Tidley-Wink!", canvas.theme.selected()).centered(), place);
    }
    Some(layout.messages)
}

fn draw_tiles(scene: &Scene, tiling: &Tiling, placed: &[Placed], canvas: &mut Canvas<'_>) {
    let latest = placed.iter().map(|tile| tile.laid.turn).max();
    let is_wanted =
        |arm| scene.pointed.iter().any(|turn| matches!(turn, Turn::Lay(play) if tiling.arm_for(*play) == arm));
    for tile in placed {
        // Neighbours differ a little in shade, which shows where one ends if there is no gap.
        let mut paints = [if Some(tile.laid.turn) == latest { LATEST_TILE } else { IVORY[tile.distance % 2] }; 2];
        let ends_here = |&arm: &usize| tile.arm.is_none_or(|own| own == arm) && tiling.arms[arm].len() == tile.distance;
        for arm in (0..tiling.arms.len()).filter(ends_here).filter(|&arm| is_wanted(arm)) {
            for half in (0..2).filter(|&half| tile.open_halves(arm)[half]) {
                paints[half] = CHOSEN_TILE;
                canvas.targets.push((tile.face.half(half), Target::Item((ENDS, arm))));
            }
        }
        tile.face.draw(paints, canvas.theme, canvas.buffer);
    }
}

fn draw_log(scene: &Scene, area: Rect, canvas: &mut Canvas<'_>) {
    let (inside, history, theme) = (canvas.panel("This hand", false, area), &scene.known.history, canvas.theme);
    let count = history.turns().len();
    let lines = history.steps().zip(1..).skip(count.saturating_sub(inside.height.into())).map(|(step, number)| {
        let who = if step.seat() == scene.known.seat { "You".into() } else { format!("Seat {}", step.seat() + 1) };
        let paint = if step.turn == Turn::Go {
            BAD
        } else if number == count {
            ACCENT
        } else {
            TEXT
        };
        Line::styled(format!("{number:2} {who:7} {}", seats::in_brief(step)), theme.ink(paint))
    });
    canvas.put(Text::from_iter(lines), inside);
}
