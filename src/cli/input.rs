//! Reading the POSITION argument.

use super::usage;
use crate::game::{Game, Score};
use crate::record::Record;

/// A position, with what its file says about it.
pub(super) struct Problem<G: Game> {
    pub(super) position: G,
    /// Where it came from, for messages: "hard.obf, line 3".
    pub(super) place: String,
    /// Exact scores that the file states: of a move, or of the position itself.
    pub(super) stated: Vec<(Option<G::Move>, Score)>,
}

/// The positions that `argument` stands for.
pub(super) fn problems<G: Game>(argument: &str, rules: G::Rules) -> anyhow::Result<Vec<Problem<G>>> {
    let text = match argument {
        "-" => std::io::read_to_string(std::io::stdin())?,
        path if std::path::Path::new(path).is_file() => std::fs::read_to_string(path)?,
        text => text.to_owned(),
    };
    let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    lines.map(|(number, line)| problem(line, format!("{argument}, line {number}"), rules)).collect()
}

fn problem<G: Game>(line: &str, place: String, rules: G::Rules) -> anyhow::Result<Problem<G>> {
    let mut fields = line.split(';').map(str::trim);
    let position = match fields.next().unwrap_or_default() {
        "start" => G::start(rules),
        text => match Record::from_transcript(G::start(rules), text) {
            Ok(record) => record.last().clone(),
            Err(_) => G::parse(text, rules).map_err(usage)?,
        },
    };
    let stated = fields.filter_map(|field| {
        let (name, score) = field.split_once(':')?;
        Some((Some(position.parse_move(name).ok()?), Score::whole(score.parse().ok()?)))
    });
    let stated = stated.collect();
    Ok(Problem { position, place, stated })
}
