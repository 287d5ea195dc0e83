//! All that decides a tournament's games, and which game has which index.

use std::fmt::{self, Display};
use std::str::FromStr;

use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};

use super::entrant::Entrant;
use super::openings::Openings;
use super::stats::Sprt;
use crate::engine::settings::Eval;
use crate::game::Game;
use crate::text::{grouped, quoted};

const MAX_PLAYERS: usize = 100;
const MAX_GAMES: u64 = 1_000_000_000;
const MAX_SHARDS: u64 = 10_000;

/// A tournament's settings, as the journal's header holds them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Plan {
    /// Of this program, since another may play other moves.
    pub(super) version: String,
    pub(crate) game: String,
    pub(crate) rules: String,
    pub(super) players: Vec<ListedPlayer>,
    /// For each pairing.
    pub(crate) games: u64,
    pub(crate) gauntlet: bool,
    pub(crate) seed: u64,
    pub(super) openings: u64,
    pub(super) openings_digest: String,
    pub(crate) sprt: Option<Sprt>,
    pub(crate) shard: Shard,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct ListedPlayer {
    pub(super) name: String,
    pub(super) spec: String,
    /// Of the file that `eval` names, which may change under the same name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    weights_digest: Option<String>,
}

/// One game of a plan. Games come in pairs, which share an opening and swap colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Fixture {
    pub(super) index: u64,
    /// The same for both games of a pair, and for no others.
    pub(super) pair: u64,
    pub(super) pairing: usize,
    pub(super) opening: usize,
    /// Whether the pairing's second player has black.
    pub(super) swapped: bool,
}

impl Plan {
    /// A round robin of one pair of games, for the caller to adjust.
    pub(crate) fn new<G: Game>(entrants: &[Entrant], openings: &Openings<G>) -> Self {
        let entry = |entrant: &Entrant| ListedPlayer {
            name: entrant.name.clone(),
            spec: entrant.to_string(),
            weights_digest: match &entrant.settings().eval {
                Some(Eval::File(path)) if path.is_file() => digest_of(path).ok(),
                _ => None,
            },
        };
        Self {
            version: env!("CARGO_PKG_VERSION").into(),
            game: G::NAME.into(),
            rules: openings.rules().to_string(),
            players: entrants.iter().map(entry).collect(),
            games: 2,
            gauntlet: false,
            seed: 0,
            openings: openings.len() as u64,
            openings_digest: openings.digest(),
            sprt: None,
            shard: Shard::WHOLE,
        }
    }

    /// Refuses a plan that can't be played. Everything else here relies on it.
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
        match self.sprt {
            Some(_) if self.players.len() != 2 => Err("--sprt compares two players; give --player twice".into()),
            Some(_) if self.shard != Shard::WHOLE => Err(
                "a shard can't know when to stop; play the shards without --sprt, and give it to `reverses standings`"
                    .into(),
            ),
            Some(sprt) => sprt.check(),
            None => Ok(()),
        }
    }

    /// Who meets whom, by their places in `players`.
    pub(super) fn pairings(&self) -> Vec<[usize; 2]> {
        let count = self.players.len();
        let firsts = 0..if self.gauntlet { 1 } else { count };
        firsts.flat_map(|first| (first + 1..count).map(move |second| [first, second])).collect()
    }

    fn pairing_count(&self) -> u64 {
        let count = self.players.len() as u64;
        if self.gauntlet { count - 1 } else { count * (count - 1) / 2 }
    }

    /// In all shards together.
    pub(super) fn total_games(&self) -> u64 {
        self.games * self.pairing_count()
    }

    /// The pairings take turns, so a tournament that stops early is still fair. If `games`
    /// is odd, their unpaired games come last.
    pub(super) fn fixture(&self, index: u64) -> Fixture {
        let pairings = self.pairing_count();
        let paired = self.games / 2 * 2 * pairings;
        let (pair, swapped) = if index < paired { (index / 2, index % 2 == 1) } else { (index - paired / 2, false) };
        let opening = (pair / pairings % self.openings) as usize;
        Fixture { index, pair, pairing: (pair % pairings) as usize, opening, swapped }
    }

    /// The games of this plan's shard, in order.
    pub(super) fn fixtures(&self) -> impl Iterator<Item = Fixture> + Send + '_ {
        (0..self.total_games()).map(|index| self.fixture(index)).filter(|fixture| self.shard.holds(fixture))
    }

    /// How many games `shard` has.
    pub(crate) fn games_in(&self, shard: Shard) -> u64 {
        let among_first = |pairs: u64| (pairs + shard.count - shard.number) / shard.count;
        let with_first_game = among_first(self.games.div_ceil(2) * self.pairing_count());
        with_first_game + among_first(self.games / 2 * self.pairing_count())
    }

    /// Seeds for Black and White that depend on nothing but the tournament's seed and the game.
    pub(super) fn seeds(&self, fixture: Fixture) -> [u64; 2] {
        let mut random = ChaCha8Rng::seed_from_u64(self.seed);
        random.set_stream(fixture.index + 1);
        [random.next_u64(), random.next_u64()]
    }

    /// Each setting that differs, the shard aside: its name, its value here and its value in `other`.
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
            ("--rules", self.rules.clone()),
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
        self.players.iter().zip(1..).map(|(ListedPlayer { name, spec, weights_digest }, number)| {
            let weights = weights_digest.as_ref().map(|digest| format!(" (weights with digest {digest})"));
            (format!("player {number}"), format!("name={name},{spec}{}", weights.unwrap_or_default()))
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

impl Fixture {
    /// Black and White, given the pairing's first and second.
    pub(super) fn by_colour<T>(self, [first, second]: [T; 2]) -> [T; 2] {
        if self.swapped { [second, first] } else { [first, second] }
    }
}

/// One of several equal parts of a tournament. It holds whole pairs of games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Shard {
    /// From 1.
    pub(crate) number: u64,
    pub(crate) count: u64,
}

impl Shard {
    pub(crate) const WHOLE: Self = Self { number: 1, count: 1 };

    pub(super) fn holds(self, fixture: &Fixture) -> bool {
        fixture.pair % self.count + 1 == self.number
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.split_once('/').map(|(number, count)| (number.trim().parse(), count.trim().parse())) {
            Some((Ok(number @ 1..), Ok(count @ ..=MAX_SHARDS))) if number <= count => Ok(Self { number, count }),
            _ => Err(format!("{} is no shard; write I/N, with I from 1 to N and N up to {MAX_SHARDS}", quoted(text))),
        }
    }
}

impl TryFrom<String> for Shard {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

impl Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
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
    fn shards_share_out_every_game_once_and_keep_pairs_whole() {
        for (players, gauntlet) in [(2, false), (3, false), (4, true), (5, false)] {
            for (games, count) in (1..8).flat_map(|games| (1..6).map(move |count| (games, count))) {
                let whole = Plan { gauntlet, ..plan(players, games) };
                let mut indices = Vec::new();
                let mut played = vec![[0; 2]; whole.pairings().len()];
                for number in 1..=count {
                    let part = Plan { shard: Shard { number, count }, ..whole.clone() };
                    assert_eq!(part.fixtures().count() as u64, part.games_in(part.shard));
                    for fixture in part.fixtures() {
                        if fixture.swapped {
                            let index = *indices.last().unwrap();
                            assert_eq!(whole.fixture(index), Fixture { index, swapped: false, ..fixture });
                        }
                        indices.push(fixture.index);
                        played[fixture.pairing][usize::from(fixture.swapped)] += 1;
                    }
                }
                indices.sort_unstable();
                assert!(indices.into_iter().eq(0..whole.total_games()));
                assert!(played.iter().all(|&colours| colours == [games.div_ceil(2), games / 2]));
            }
        }
    }

    #[test]
    fn a_gauntlet_pairs_only_the_first_player() {
        assert_eq!(Plan { gauntlet: true, ..plan(4, 2) }.pairings(), [[0, 1], [0, 2], [0, 3]]);
    }

    #[test]
    fn only_real_shards_are_read() {
        assert_eq!("2/3".parse(), Ok(Shard { number: 2, count: 3 }));
        for text in ["0/3", "4/3", "1/0", "1", "-1/2", "1/10001"] {
            assert!(text.parse::<Shard>().is_err(), "{text}");
        }
    }
}
