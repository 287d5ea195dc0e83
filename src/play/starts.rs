//! Finding a game's named starts.

use super::board_game::BoardGame;
use crate::play::repertoire::NamedStart;
use crate::text::{joined, quoted};

/// The start called `name`, whatever its case, spaces and punctuation.
pub(crate) fn find<G: BoardGame>(name: &str, rules: G::Rules) -> Result<NamedStart<G>, String> {
    let plain = |name: &str| name.to_lowercase().replace("opening", "").replace(|c: char| !c.is_alphanumeric(), "");
    let found = G::named_starts(rules).into_iter().find(|start| plain(&start.name) == plain(name));
    found.ok_or_else(|| format!("no opening is called {}. {}", quoted(name), list::<G>(rules)))
}

/// A sentence that names them all.
pub(crate) fn list<G: BoardGame>(rules: G::Rules) -> String {
    match joined(G::named_starts(rules).into_iter().map(|start| start.name), ", ") {
        names if names.is_empty() => format!("{} has no named openings.", G::TITLE),
        names => format!("The names are {names}."),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reversi::{Position, Rules};

    #[test]
    fn a_name_is_found_however_it_is_written() {
        for (typed, name) in [("tiger", "Tiger"), ("leaders tiger", "Leader's Tiger"), ("NO CAT opening", "No-Cat")] {
            assert_eq!(find::<Position>(typed, Rules::Modern).unwrap().name, name);
        }
        assert!(find::<Position>("lion", Rules::Modern).unwrap_err().contains("The names are Diagonal, Parallel"));
    }
}
