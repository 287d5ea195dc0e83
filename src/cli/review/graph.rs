//! The lead after each move, as a chart of characters.

use anstyle::{AnsiColor, Style};

use crate::cli::analyze::report::DIM;
use crate::review::{Review, Reviewable};

/// Rows on each side of the axis.
const ROWS: usize = 4;
/// A longer game has several moves to a column.
const MOST_COLUMNS: usize = 68;
const LABEL_WIDTH: usize = 9;
pub(super) const BAD: Style = AnsiColor::Red.on_default().bold();

/// Black's lead rises from the axis and White's hangs from it. Mistakes are marked on the axis.
pub(super) fn draw<G: Reviewable>(review: &Review<G>, unicode: bool) -> String {
    let per_column = review.moves.len().div_ceil(MOST_COLUMNS);
    let columns: Vec<_> = review.moves.chunks(per_column).collect();
    let leads: Vec<f64> = columns.iter().filter_map(|moves| Some(moves.last()?.black_lead().to_f64())).collect();
    let reach = leads.iter().fold(G::CLEAR_LEAD, |most, lead| most.max(lead.abs())).ceil();
    let (rising, hanging, wall, axis) =
        if unicode { (" ▁▂▃▄▅▆▇█", " ▔▀▀█", '│', '─') } else { (" .:#", " ':#", '|', '-') };

    let row = |height: usize, side: &str, sign: f64, glyphs: &str| {
        let glyphs: Vec<char> = glyphs.chars().collect();
        let glyph = |lead: &f64| {
            let filled = (sign * lead / reach * ROWS as f64 - height as f64).clamp(0.0, 1.0);
            glyphs[(filled * (glyphs.len() - 1) as f64).round() as usize]
        };
        let label = if height + 1 == ROWS { format!("{side} +{reach}") } else { String::new() };
        format!("{label:>LABEL_WIDTH$} {wall}{}", leads.iter().map(glyph).collect::<String>()).trim_end().to_owned()
    };
    let marks = columns.iter().map(|moves| match moves.iter().any(|judged| judged.is_mistake()) {
        true => format!("{BAD}?{BAD:#}"),
        false => axis.to_string(),
    });
    let mut lines: Vec<String> = (0..ROWS).rev().map(|height| row(height, "Black", 1.0, rising)).collect();
    lines.push(format!("{:>LABEL_WIDTH$} {wall}{}", 0, marks.collect::<String>()));
    lines.extend((0..ROWS).map(|height| row(height, "White", -1.0, hanging)));
    let numbers: String = (1..=columns.len() / 10).map(|tens| format!("{:>10}", tens * 10 * per_column)).collect();
    lines.push(format!("{DIM}{:>LABEL_WIDTH$}  {numbers}{DIM:#}", "move"));
    lines.join("\n")
}
