//! A tournament's settings and schedule: which game has which index.

use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};

use super::entrant::Entrant;
use super::openings::Openings;
use super::shard::Shard;
use super::stats::Sprt;
use crate::engine::settings::Eval;
use crate::game::Game;
use crate::text::{grouped, joined};

const MAX_PLAYERS: usize = 100;
const MAX_GAMES: u64 = 1_000_000_000;
const MAX_SEATS: usize = 16;

/// A tournament's settings, as the journal's header holds them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Plan {
    /// The version of this program, since another version may play other moves.
    pub(super) version: String,
    pub(crate) game: String,
    pub(crate) rules: String,
    /// Only for a dealt game.
    #[serde(flatten)]
    pub(crate) table: Option<TablePlan>,
    pub(super) players: Vec<ListedPlayer>,
    /// The number of games in each pairing.
    pub(crate) games: u64,
    pub(crate) gauntlet: bool,
    pub(crate) seed: u64,
    pub(super) openings: u64,
    pub(super) openings_digest: String,
    pub(crate) sprt: Option<Sprt>,
    pub(crate) shard: Shard,
}

/// The seats, sides and target score of a dealt game. The sides take the seats in turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct TablePlan {
    pub(crate) seats: usize,
    pub(crate) sides: usize,
    pub(crate) target: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct ListedPlayer {
    pub(super) name: String,
    pub(super) spec: String,
    /// A checksum of the file that `eval` names, since the file may change under the same name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    weights_digest: Option<String>,
    /// The same for `book`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    book_digest: Option<String>,
}

/// One game of a plan. Games come in rounds, which share an opening or a deal. In a round
/// the pairing's first player takes each side in turn, and the second all the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ScheduledGame {
    pub(super) index: u64,
    /// The round's number, unique across all pairings.
    pub(super) round: u64,
    pub(super) pairing: usize,
    pub(super) opening: usize,
    /// The side of the pairing's first player.
    pub(super) side: usize,
}

impl Plan {
    /// A round robin of one pair of games, for the caller to adjust.
    pub(crate) fn new<G: Game>(entrants: &[Entrant], openings: &Openings<G>) -> Self {
        let plan = Self::among(entrants, G::NAME, openings.rules().to_string());
        Self { openings: openings.len() as u64, openings_digest: openings.digest(), ..plan }
    }

    /// As `new`, with a fresh deal for every round.
    pub(super) fn dealt(entrants: &[Entrant], game: &str, rules: String, table: TablePlan) -> Self {
        Self { table: Some(table), ..Self::among(entrants, game, rules) }
    }

    fn among(entrants: &[Entrant], game: &str, rules: String) -> Self {
        let entry = |entrant: &Entrant| ListedPlayer {
            name: entrant.name.clone(),
            spec: entrant.to_string(),
            weights_digest: match &entrant.settings().eval {
                Some(Eval::File(path)) if path.is_file() => digest_of(path).ok(),
                _ => None,
            },
            book_digest: entrant.settings().book_file().and_then(|path| digest_of(path).ok()),
        };
        Self {
            version: env!("CARGO_PKG_VERSION").into(),
            game: game.into(),
            rules,
            table: None,
            players: entrants.iter().map(entry).collect(),
            games: 2,
            gauntlet: false,
            seed: 0,
            openings: MAX_GAMES,
            openings_digest: String::new(),
            sprt: None,
            shard: Shard::WHOLE,
        }
    }

    /// Refuses a plan that can't be played. The other methods assume that this check has passed.
    pub(crate) fn check(&self) -> Result<(), String> {
        if !(2..=MAX_PLAYERS).contains(&self.players.len()) {
            return Err(format!("a tournament takes 2 to {MAX_PLAYERS} players; give --player once for each"));
        }
        if !(1..=MAX_GAMES).contains(&self.games.saturating_mul(self.pairing_count())) {
            return Err(format!("a tournament has 1 to {} games in all; change --games", grouped(MAX_GAMES)));
        }
        if self.openings == 0 {
            return Err("there are no openings".into());
        }
        if !(2 <= self.sides() && self.sides() <= self.seats() && self.seats() <= MAX_SEATS) {
            return Err(format!("{} seats can't hold {} sides", self.seats(), self.sides()));
        }
        if self.sides() > 2 && self.players.len() > 2 {
            return Err("where each plays for himself, one player meets a table of another; give --player twice".into());
        }
        match self.sprt {
            Some(_) if self.sides() > 2 => {
                Err(format!("--sprt is for two sides, and this game has {}; give --games instead", self.sides()))
            }
            Some(_) if self.players.len() != 2 => Err("--sprt compares two players; give --player twice".into()),
            Some(_) if self.shard != Shard::WHOLE => Err(
                "a shard can't know when to stop; play the shards without --sprt, and give it to `reverses standings`"
                    .into(),
            ),
            Some(sprt) => sprt.check(),
            None => Ok(()),
        }
    }

    fn seats(&self) -> usize {
        self.table.map_or(2, |table| table.seats)
    }

    /// The number of sides, which is also the number of games in a round.
    pub(crate) fn sides(&self) -> usize {
        self.table.map_or(2, |table| table.sides)
    }

    /// The player in each seat, given the pairing's first and second.
    pub(super) fn seating(&self, scheduled_game: ScheduledGame, [first, second]: [usize; 2]) -> Vec<usize> {
        (0..self.seats()).map(|seat| if seat % self.sides() == scheduled_game.side { first } else { second }).collect()
    }

    /// The pairings, as indices into `players`.
    pub(super) fn pairings(&self) -> Vec<[usize; 2]> {
        let count = self.players.len();
        let firsts = 0..if self.gauntlet { 1 } else { count };
        firsts.flat_map(|first| (first + 1..count).map(move |second| [first, second])).collect()
    }

    fn pairing_count(&self) -> u64 {
        let count = self.players.len() as u64;
        if self.gauntlet { count - 1 } else { count * (count - 1) / 2 }
    }

    /// The number of games in all shards together.
    pub(super) fn total_games(&self) -> u64 {
        self.games * self.pairing_count()
    }

    /// The game with this index. The pairings take turns, so a tournament that stops early is still fair. If `games` is
    /// not a multiple of the number of sides, the incomplete rounds come last.
    pub(super) fn scheduled_game(&self, index: u64) -> ScheduledGame {
        let (pairings, sides) = (self.pairing_count(), self.sides() as u64);
        let (whole_rounds, left_over) = (self.games / sides * pairings, self.games % sides);
        let (round, side) = match index.checked_sub(whole_rounds * sides) {
            Some(late) if left_over > 0 => (whole_rounds + late / left_over, late % left_over),
            _ => (index / sides, index % sides),
        };
        let opening = (round / pairings % self.openings) as usize;
        ScheduledGame { index, round, pairing: (round % pairings) as usize, opening, side: side as usize }
    }

    /// The games of this plan's shard, in order.
    pub(super) fn schedule(&self) -> impl Iterator<Item = ScheduledGame> + Send + '_ {
        (0..self.total_games())
            .map(|index| self.scheduled_game(index))
            .filter(|scheduled_game| self.shard.holds(scheduled_game.round))
    }

    /// How many games `shard` has.
    pub(crate) fn games_in(&self, shard: Shard) -> u64 {
        let sides = self.sides() as u64;
        let rounds_with = |side: u64| (self.games + sides - 1 - side) / sides * self.pairing_count();
        (0..sides).map(|side| (rounds_with(side) + shard.count - shard.number) / shard.count).sum()
    }

    /// How many openings or deals there are to play from.
    pub(super) fn starts(&self) -> u64 {
        self.table.map_or(self.openings, |table| self.games.div_ceil(table.sides as u64))
    }

    /// A seed for each seat in turn, which depends on nothing but the tournament's seed and the game.
    pub(super) fn seeds(&self, scheduled_game: ScheduledGame) -> impl Iterator<Item = u64> {
        let mut random = ChaCha8Rng::seed_from_u64(self.seed);
        random.set_stream(scheduled_game.index + 1);
        std::iter::repeat_with(move || random.next_u64())
    }

    /// Each setting that differs, except the shard: its name, its value here and its value in `other`.
    pub(super) fn differences(&self, other: &Self) -> Vec<(String, String, String)> {
        let (mut ours, mut theirs) = (self.settings(), other.settings());
        if self.players.len() == other.players.len() {
            ours.extend(self.player_settings());
            theirs.extend(other.player_settings());
        }
        let both = ours.into_iter().zip(theirs);
        both.filter(|(ours, theirs)| ours != theirs).map(|((name, ours), (_, theirs))| (name, ours, theirs)).collect()
    }

    fn settings(&self) -> Vec<(String, String)> {
        let settings = [
            ("the version of reverses", self.version.clone()),
            ("--game", self.game.clone()),
            (if self.table.is_some() { "--seats and --target" } else { "--rules" }, self.rules.clone()),
            ("the number of players", self.players.len().to_string()),
            ("--games", self.games.to_string()),
            ("--gauntlet", if self.gauntlet { "on" } else { "off" }.into()),
            ("--seed", self.seed.to_string()),
            ("--openings", format!("a set of {} (digest {})", self.openings, self.openings_digest)),
            ("--sprt", self.sprt.map_or("off".into(), |sprt| sprt.to_string())),
        ];
        settings.map(|(name, value)| (name.into(), value)).into()
    }

    fn player_settings(&self) -> impl Iterator<Item = (String, String)> {
        self.players.iter().zip(1..).map(|(ListedPlayer { name, spec, weights_digest, book_digest }, number)| {
            let weights = weights_digest.as_ref().map(|digest| format!(" (weights with digest {digest})"));
            let book = book_digest.as_ref().map(|digest| format!(" (book with digest {digest})"));
            (format!("player {number}"), format!("name={name},{spec}{}", joined(weights.into_iter().chain(book), "")))
        })
    }
}

fn digest_of(path: &std::path::Path) -> std::io::Result<String> {
    use std::io::BufRead;
    let mut file = std::io::BufReader::new(std::fs::File::open(path)?);
    let mut hasher = crc32fast::Hasher::new();
    while let block @ [_, ..] = file.fill_buf()? {
        hasher.update(block);
        let length = block.len();
        file.consume(length);
    }
    Ok(format!("{:08x}", hasher.finalize()))
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;
    use crate::engine::Settings;
    use crate::reversi::{Position, Rules};

    /// Players called 0, 1 and so on, with four openings.
    pub(in crate::tournament) fn plan(players: usize, games: u64) -> Plan {
        let specs: Vec<String> = (0..players).map(|number| format!("name={number}")).collect();
        let entrants = Entrant::parse_all(&specs, &Settings::default(), &[]).unwrap();
        Plan { games, ..Plan::new(&entrants, &Openings::<Position>::embedded(Rules::Modern, "d3\nc4\nf5\ne6")) }
    }

    #[test]
    fn shards_share_out_every_game_once_and_keep_rounds_whole() {
        for (players, gauntlet, sides) in
            [(2, false, 2), (3, false, 2), (4, true, 2), (5, false, 2), (2, false, 3), (2, false, 8)]
        {
            for (games, count) in (1..20).flat_map(|games| (1..6).map(move |count| (games, count))) {
                let table = Some(TablePlan { seats: sides, sides, target: 0 });
                let whole = Plan { gauntlet, table, ..plan(players, games) };
                let mut indices = Vec::new();
                let mut played = vec![vec![0; sides]; whole.pairings().len()];
                for number in 1..=count {
                    let part = Plan { shard: Shard { number, count }, ..whole.clone() };
                    assert_eq!(part.schedule().count() as u64, part.games_in(part.shard));
                    for scheduled_game in part.schedule() {
                        if let Some(side) = scheduled_game.side.checked_sub(1) {
                            let index = *indices.last().unwrap();
                            assert_eq!(whole.scheduled_game(index), ScheduledGame { index, side, ..scheduled_game });
                        }
                        indices.push(scheduled_game.index);
                        played[scheduled_game.pairing][scheduled_game.side] += 1;
                    }
                }
                indices.sort_unstable();
                assert!(indices.into_iter().eq(0..whole.total_games()));
                let fair: Vec<_> = (0..sides).map(|side| (side..games as usize).step_by(sides).count()).collect();
                assert!(played.iter().all(|by_side| *by_side == fair));
            }
        }
    }

    #[test]
    fn a_gauntlet_pairs_only_the_first_player() {
        assert_eq!(Plan { gauntlet: true, ..plan(4, 2) }.pairings(), [[0, 1], [0, 2], [0, 3]]);
    }
}
