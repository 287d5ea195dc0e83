//! Dominoes on the full screen.

use super::*;
use crate::cli::tui::DominoView;
use crate::dominoes::notation::{Item, PartialRules, Reader};
use crate::dominoes::rules::{Rules, Variant};
use crate::notation::Lines;
use crate::play::dominoes as choices;
use crate::play::session::Session;

impl Window {
    fn of_dominoes(
        game: impl FnOnce(Store) -> Match<crate::dominoes::contest::Match>,
        capabilities: Capabilities,
    ) -> Self {
        let home = tempfile::tempdir().unwrap();
        let pane =
            PlayPane::<DominoView>::new(game(Store::new(Some(home.path().into()), None)), Context::new(None, None));
        let mut window =
            Self { shell: Shell::new(Box::new(pane.unwrap()), capabilities), buffer: Buffer::default(), _home: home };
        window.resize(80, 24);
        window
    }

    /// With the user in the seat that is to play at the end of `record`.
    fn resuming(game: &str, record: &str) -> Self {
        let text = format!("[Game \"{game}\"]\n[Target \"30\"]\n{record}");
        let Some(Ok(Item::Match(record))) = Reader::new(Lines::of_text(&text), PartialRules::default()).next() else {
            panic!()
        };
        let mut session = Session::from_record(&record).unwrap();
        session.settings = "policy=greedy,threads=1".parse().unwrap();
        Self::of_dominoes(|store| Match::resume(session, store).unwrap(), LETTERS)
    }

    fn click_on(&mut self, text: &str) {
        let screen = self.text();
        let (row, column) =
            screen.lines().zip(0..).find_map(|(line, row)| Some((row, line.find(text)?))).expect(&screen);
        self.click(Position::new(column as u16 + 1, row));
    }
}

#[test]
fn no_keys_clicks_or_sizes_upset_any_domino_game() {
    let mut random = ChaCha8Rng::seed_from_u64(1869);
    for (variant, capabilities) in Variant::ALL.into_iter().zip([GRAPHIC, LETTERS].into_iter().cycle()) {
        let rules =
            Rules::new(variant, variant.seat_choices().iter().max().map(|&seats| seats.into()), Some(5)).unwrap();
        let plan = choices::new_game(rules, "policy=random,threads=1,seed=1".parse().unwrap());
        let mut window = Window::of_dominoes(|store| Match::new(plan, store).unwrap(), capabilities);
        for _ in 0..200 {
            let area = window.buffer.area;
            match random.random_range(0..12) {
                0 => window.resize(random.random_range(60..150), random.random_range(18..48)),
                1 => window
                    .click(Position::new(random.random_range(0..area.width), random.random_range(0..area.height - 1))),
                2 => window.handle(Event::Key(KeyCode::Left.into())),
                3 | 4 => window.keys(&char::from(*b"urp0123456l?".choose(&mut random).unwrap()).to_string()),
                _ => window.keys(if random.random() { "\n" } else { "m" }),
            }
            assert!(capabilities.unicode || window.text().is_ascii(), "{}", window.text());
        }
    }
}

const THREES: &str = "deal 6-6 3-2 6-4 5-5 5-4 5-1 0-0 / 6-3 6-2 1-0 2-0 2-1 3-1 1-1\n6-6 6-3 3-2 2-6";

#[test]
fn a_tile_with_two_ways_asks_which() {
    let mut window = Window::resuming("all-threes", THREES);
    window.expect("Count 18");
    window.click_on("[5|5]");
    window.expect("5-5 does not fit; you can play on sixes.");
    window.click_on("[6|4]");
    window.expect("6-4 on the sixes");
    window.click_on("6-4* on the double");
    window.expect("Seat 1 plays 6-4*.");
    window.expect("Seat 2 passes on sixes and fours.");
}

#[test]
fn the_hands_are_shown_only_at_the_end_and_then_stand() {
    let mut window = Window::resuming("tidley-wink", "deal 5-5 5-4 2-2 / 4-2 4-1 6-3\n5-5+5-4 4-2");
    assert!(!window.text().contains("[6|3]"));
    window.keys("22");
    assert!(
        ["[6|3][4|1]", "Tidley-Wink!", "Press Enter for the next hand"].iter().all(|text| window.text().contains(text))
    );
    window.keys("\nu");
    window.expect("so its plays stand");
    window.expect("hand 2");
}

#[test]
fn the_first_menu_leads_to_a_domino_game() {
    let mut window = Window::new(Reversi::start(Default::default()), true, LETTERS);
    window.keys("n");
    window.handle(Event::Key(KeyCode::Up.into()));
    window.keys("w\n");
    window.expect("Whist Dominoes  4 seats, to 100");
}
