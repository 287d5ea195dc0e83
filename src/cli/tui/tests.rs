//! The full screen without a terminal: every size, any keys, and each game.

use std::time::{Duration, Instant};

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use ratatui::crossterm::event::KeyModifiers;

use super::*;
use crate::cli::look::Colours;
use crate::draughts::{self, English, Polish};
use crate::game::Record;
use crate::play::choices::Wish;
use crate::play::repertoire::NamedStart;
use crate::play::sitting::Plan;
use crate::play::store::Store;
use crate::play::view::cell_named;

type Reversi = crate::reversi::Position;

const GRAPHIC: Look = Look { colours: Colours::True, unicode: true };
const LETTERS: Look = Look { colours: Colours::None, unicode: false };

/// A window that is drawn after each event, as the real one is.
struct Desk<G: Reviewable> {
    window: Window<G>,
    buffer: Buffer,
    _home: tempfile::TempDir,
}

impl<G: Reviewable> Desk<G> {
    fn new(start: G, computer: bool, look: Look) -> Self {
        let home = tempfile::tempdir().unwrap();
        let settings = "depth=1,threads=1,hash=1,seed=1".parse().unwrap();
        let adviser = Adviser::new(&settings).unwrap();
        let plan = Plan { start: NamedStart::unnamed(Record::new(start)), colour: Wish::Black, computer, settings };
        let sitting = Sitting::new(plan, Store::new(Some(home.path().into()), None)).unwrap();
        let window = Window::new(App::new(sitting, adviser, None), look);
        let mut desk = Self { window, buffer: Buffer::default(), _home: home };
        desk.resize(80, 24);
        desk
    }

    fn resize(&mut self, width: u16, height: u16) {
        self.buffer = Buffer::empty(Rect::new(0, 0, width, height));
        self.handle(Event::Resize(width, height));
    }

    fn handle(&mut self, event: Event) {
        self.window.handle(event);
        self.window.app.tick();
        self.buffer.reset();
        self.window.draw(&mut self.buffer);
    }

    fn keys(&mut self, keys: &str) {
        let code = |key| if key == '\n' { KeyCode::Enter } else { KeyCode::Char(key) };
        keys.chars().for_each(|key| self.handle(Event::Key(code(key).into())));
    }

    fn click(&mut self, Position { x: column, y: row }: Position) {
        let kind = MouseEventKind::Down(MouseButton::Left);
        self.handle(Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE }));
    }

    fn click_square(&mut self, name: &str) {
        self.click(self.window.layout.unwrap().area_of(cell_named::<G>(name).unwrap()).as_position());
    }

    fn text(&self) -> String {
        let line = |row: Rect| row.positions().map(|place| self.buffer[place].symbol()).collect::<String>() + "\n";
        self.buffer.area.rows().map(line).collect()
    }

    fn expect(&mut self, text: &str) {
        let began = Instant::now();
        while !self.text().contains(text) {
            assert!(began.elapsed() < Duration::from_secs(60), "{text} is not in\n{}", self.text());
            std::thread::sleep(Duration::from_millis(10));
            self.handle(Event::FocusGained);
        }
    }

    fn transcript(&self) -> String {
        self.window.app.sitting.session().history.record().transcript()
    }
}

fn position<G: Reviewable>(text: &str, rules: &str) -> G {
    G::parse(text, rules.parse().unwrap()).unwrap()
}

/// Presses, clicks and resizes at random. Nothing may panic, and ASCII stays ASCII.
fn rummage<G: Reviewable>(rules: &str) {
    let mut random = ChaCha8Rng::seed_from_u64(1887);
    let special =
        [KeyCode::Tab, KeyCode::Enter, KeyCode::Tab, KeyCode::Enter, KeyCode::Esc, KeyCode::Left, KeyCode::Down];
    for look in [GRAPHIC, LETTERS] {
        let mut desk = Desk::new(G::start(rules.parse().unwrap()), false, look);
        for _ in 0..600 {
            let area = desk.buffer.area;
            match random.random_range(0..10) {
                0 => desk.resize(random.random_range(0..200), random.random_range(0..70)),
                1 => {
                    desk.click(Position::new(random.random_range(0..=area.width), random.random_range(0..=area.height)))
                }
                2 | 3 => {
                    desk.keys(&b"urmpnyR?!d3 12".choose(&mut random).map(|&key| char::from(key)).unwrap().to_string())
                }
                _ => desk.handle(Event::Key((*special.choose(&mut random).unwrap()).into())),
            }
            // A click may have opened the command line, on which anything could be saved anywhere.
            if matches!(desk.window.app.mode, Mode::Command(_)) {
                desk.handle(Event::Key(KeyCode::Esc.into()));
            }
            assert!(look.unicode || desk.text().is_ascii(), "{}", desk.text());
        }
    }
}

#[test]
fn no_keys_clicks_or_sizes_upset_any_game() {
    rummage::<Reversi>("1887");
    rummage::<draughts::Position<English>>("huffing");
    rummage::<draughts::Position<Polish>>("modern");
}

#[test]
fn every_board_fits_80_by_24_with_tall_squares_and_clicks_find_their_cells() {
    fn check<G: Reviewable>() {
        for turned in [false, true] {
            let layout = Layout::of::<G>(Rect::new(0, 0, 80, 24), turned).unwrap();
            assert_eq!(layout.square.height, 2);
            for cell in crate::play::view::cells::<G>() {
                assert!(layout.area_of(cell).positions().all(|place| layout.cell_at(place) == Some(cell)));
            }
        }
    }
    check::<Reversi>();
    check::<draughts::Position<English>>();
    check::<draughts::Position<Polish>>();
}

#[test]
fn scores_and_hints_appear_only_when_asked_for() {
    let mut desk = Desk::new(format!("{:X<56}{}", "", "XXXXXO-- X").parse::<Reversi>().unwrap(), true, LETTERS);
    assert!(!desk.text().contains("+64"));
    desk.keys("i");
    desk.expect("Hint: g8 (+64); it wins the game.");
    desk.expect(">+<");
    desk.keys("s");
    desk.expect("Score: Black +64 proven");
    assert_eq!(desk.text().matches("+64").count(), 2, "on the square and over the bar");
}

#[test]
fn pasted_text_waits_on_the_command_line() {
    let mut desk = Desk::new(Reversi::start(Default::default()), false, GRAPHIC);
    desk.handle(Event::Paste("f5\n".into()));
    assert_eq!(desk.transcript(), "");
    desk.keys("\n");
    desk.handle(Event::Paste("q\x1b[2J".into()));
    assert_eq!((desk.transcript().as_str(), desk.window.app.exit), ("f5", None));
    assert!(!desk.text().contains('\x1b'));
}

#[test]
fn resigning_must_be_confirmed_and_can_be_undone() {
    let mut desk = Desk::new(Reversi::start(Default::default()), false, GRAPHIC);
    desk.keys("f5Rn");
    desk.expect("to move");
    desk.keys("Ry");
    desk.expect("White resigns: Black wins.");
    desk.keys("y");
    assert_eq!(desk.window.app.clipboard.as_deref(), Some("f5"));
    desk.keys("ud6");
    assert_eq!(desk.transcript(), "f5d6");
}

#[test]
fn the_review_finds_the_mistake_and_leaves_the_game_as_it_was() {
    let start = "--OX-OO---OOOO-X-OOOO-OX-OOOOOXXXOOXXOXX-OOOOOOXXOXX-O-XO--XXXXX X".parse::<Reversi>().unwrap();
    let mut desk = Desk::new(start, false, GRAPHIC);
    desk.keys("e1v");
    desk.expect("Black's e1 cost 12 discs. Best was g7");
    desk.expect("e1?");
    desk.keys("uv");
    assert_eq!(desk.transcript(), "e1");
}

#[test]
fn the_menu_starts_a_named_opening() {
    let mut desk = Desk::new(Reversi::start(Default::default()), false, GRAPHIC);
    desk.keys("n");
    desk.handle(Event::Key(KeyCode::Up.into()));
    desk.keys("ttt\n");
    desk.expect("Tiger opening");
    assert_eq!(desk.transcript(), "f5d6c3d3c4");
}

#[test]
fn a_double_jump_is_entered_step_by_step() {
    let start = position::<draughts::Position<English>>("B:W18,27,29:B14", "modern");
    let mut desk = Desk::new(start, true, GRAPHIC);
    desk.click_square("14");
    desk.keys("23");
    desk.expect("14, 23, and then 32?");
    desk.click_square("32");
    desk.expect("takes 2 and crowns");
}

#[test]
fn a_number_that_begins_another_waits_for_more() {
    let start = position::<draughts::Position<English>>("B:W32:B1,11", "modern");
    for (keys, played) in [("1-5", "1-5"), ("1 6", "1-6"), ("1116", "11-16"), ("11-15", "11-15")] {
        let mut desk = Desk::new(start.clone(), false, GRAPHIC);
        desk.keys(keys);
        assert_eq!(desk.transcript(), played);
    }
}

#[test]
fn a_move_that_is_a_word_gets_a_key() {
    let mut desk = Desk::new(position::<draughts::Position<English>>("B:W18,30:B9,15", "huffing"), false, LETTERS);
    desk.keys("9-13");
    desk.expect("! insist");
    desk.keys("!");
    desk.expect("White insists");
}
