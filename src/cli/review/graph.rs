//! The lead after each move, as a chart of characters.

use anstyle::{AnsiColor, Style};

use crate::cli::analyze::report::DIM;
use crate::game::Colour;
use crate::play::numbering::sides;
use crate::playable::BoardGame;
use crate::review::Review;

/// Rows on each side of the axis.
const ROWS: usize = 4;
/// The widest graph. In a longer game, each column stands for several moves.
const MAX_COLUMNS: usize = 68;
const LABEL_WIDTH: usize = 9;
pub(super) const BAD: Style = AnsiColor::Red.on_default().bold();

/// Draws the first player's lead above the axis and the second player's below. Mistakes are marked on the axis.
pub(super) fn draw<G: BoardGame>(review: &Review<G>, unicode: bool) -> String {
    let [first, second] = sides::<G>();
    let per_column = review.moves.len().div_ceil(MAX_COLUMNS);
    let columns: Vec<_> = review.moves.chunks(per_column).collect();
    let leads: Vec<f64> =
        columns.iter().filter_map(|moves| Some(moves.last()?.value_for(first).score.to_f64())).collect();
    let max_lead = leads.iter().fold(G::CLEAR_LEAD, |most, lead| most.max(lead.abs())).ceil();
    let (rising, hanging, wall, axis) =
        if unicode { (" ▁▂▃▄▅▆▇█", " ▔▀▀█", '│', '─') } else { (" .:#", " ':#", '|', '-') };

    let row = |height: usize, side: Colour, sign: f64, glyphs: &str| {
        let glyphs: Vec<char> = glyphs.chars().collect();
        let glyph = |lead: &f64| {
            let filled = (sign * lead / max_lead * ROWS as f64 - height as f64).clamp(0.0, 1.0);
            glyphs[(filled * (glyphs.len() - 1) as f64).round() as usize]
        };
        let label = if height + 1 == ROWS { format!("{side} +{max_lead}") } else { String::new() };
        format!("{label:>LABEL_WIDTH$} {wall}{}", leads.iter().map(glyph).collect::<String>()).trim_end().to_owned()
    };
    let marks = columns.iter().map(|moves| match moves.iter().any(|judged| judged.is_mistake()) {
        true => format!("{BAD}?{BAD:#}"),
        false => axis.to_string(),
    });
    let mut lines: Vec<String> = (0..ROWS).rev().map(|height| row(height, first, 1.0, rising)).collect();
    lines.push(format!("{:>LABEL_WIDTH$} {wall}{}", 0, marks.collect::<String>()));
    lines.extend((0..ROWS).map(|height| row(height, second, -1.0, hanging)));
    let numbers: String = columns
        .iter()
        .skip(9)
        .step_by(10)
        .map(|moves| format!("{:>10}", moves[moves.len() - 1].label().number))
        .collect();
    lines.push(format!("{DIM}{:>LABEL_WIDTH$}  {numbers}{DIM:#}", "move"));
    lines.join("\n")
}
