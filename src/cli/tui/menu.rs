//! The choices for a new game.

use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Rect, Size};
use ratatui::text::{Line, Span};

use super::canvas::{Canvas, Target};
use super::theme::{ACCENT, BORDER, MUTED, TEXT};
use crate::engine::Settings;
use crate::play::BoardGame;
use crate::play::choices::{Choices, DEFAULT_LEVEL, TOP_LEVEL, Wish};
use crate::play::repertoire::NamedStart;
use crate::play::sitting::Plan;

const SIZE: Size = Size::new(58, 12);
const LABEL_WIDTH: u16 = 12;
const WISHES: [Wish; 3] = [Wish::Black, Wish::White, Wish::Lots];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Row {
    Level,
    Colour,
    Rules,
    Opponent,
    Start,
}

const ROWS: [Row; 5] = [Row::Level, Row::Colour, Row::Rules, Row::Opponent, Row::Start];

pub(super) struct Menu<G: BoardGame> {
    row: Row,
    /// For each row, the index of the option that is chosen.
    chosen: [usize; ROWS.len()],
    /// The usual start, then the named ones.
    starts: Vec<NamedStart<G>>,
    /// The opponent from the command line, if it is not simply a level. It comes after the last level.
    custom: Option<Settings>,
    /// The rest of the engine's settings.
    base: Settings,
}

impl<G: BoardGame> Menu<G> {
    /// Opens on the choices of the last game, but at the usual start.
    pub(super) fn new(plan: &Plan<G>) -> Self {
        let Settings { level, clock, threads, hash_mib, book, seed, .. } = plan.settings;
        let base = Settings { clock, threads, hash_mib, book, seed, ..Settings::default() };
        let is_level = level.is_some() && plan.settings == Settings { level, ..base.clone() };
        let rules = plan.start.record.start().rules();
        let chosen = ROWS.map(|row| match row {
            Row::Level => level.filter(|_| is_level).map_or(TOP_LEVEL, |level| level - 1) as usize,
            Row::Colour => WISHES.iter().position(|&wish| wish == plan.colour).unwrap_or(0),
            Row::Rules => G::rule_sets().iter().position(|&(known, _)| known == rules).unwrap_or(0),
            Row::Opponent => usize::from(!plan.computer),
            Row::Start => 0,
        });
        let custom = (!is_level).then(|| plan.settings.clone());
        Self { row: Row::Level, chosen, starts: starts(rules), custom, base }
    }

    pub(super) fn plan(&self) -> Plan<G> {
        let level = self.level();
        let settings = self.custom.clone().filter(|_| level.is_none());
        Plan {
            start: self.starts[self.chosen[Row::Start as usize]].clone(),
            colour: self.choices().colour,
            computer: self.chosen[Row::Opponent as usize] == 0,
            settings: settings.unwrap_or_else(|| Settings { level, ..self.base.clone() }),
        }
    }

    /// What is to be remembered.
    pub(super) fn choices(&self) -> Choices<G> {
        Choices {
            level: self.level().unwrap_or(DEFAULT_LEVEL),
            colour: WISHES[self.chosen[Row::Colour as usize]],
            rules: G::rule_sets()[self.chosen[Row::Rules as usize]].0,
        }
    }

    pub(super) fn press(&mut self, key: KeyCode) {
        let (count, index) = (self.options(self.row).len(), self.chosen[self.row as usize]);
        match key {
            KeyCode::Up | KeyCode::BackTab => self.row = ROWS[(self.row as usize + ROWS.len() - 1) % ROWS.len()],
            KeyCode::Down | KeyCode::Tab => self.row = ROWS[(self.row as usize + 1) % ROWS.len()],
            KeyCode::Left => self.choose(self.row, (index + count - 1) % count),
            KeyCode::Right | KeyCode::Char(' ') => self.choose(self.row, (index + 1) % count),
            KeyCode::Char(digit @ '0'..='9') => self.choose(Row::Level, (usize::from(digit as u8 - b'0') + 9) % 10),
            KeyCode::Char(initial) => {
                let options = self.options(self.row);
                let mut others = (1..=count).map(|step| (index + step) % count);
                let initial = initial.to_ascii_lowercase();
                if let Some(next) = others.find(|&other| options[other].to_lowercase().starts_with(initial)) {
                    self.choose(self.row, next);
                }
            }
            _ => {}
        }
    }

    pub(super) fn choose(&mut self, row: Row, index: usize) {
        (self.row, self.chosen[row as usize]) = (row, index);
        if row == Row::Rules {
            let rules = self.choices().rules;
            (self.starts, self.chosen[Row::Start as usize]) = (starts(rules), 0);
            if G::match_rules(rules).by_lot {
                self.chosen[Row::Colour as usize] = WISHES.len() - 1;
            }
        }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas<'_>) {
        let theme = canvas.theme;
        let inside = canvas.dialog("New game", SIZE);
        let mut lines = inside.rows().skip(usize::from(inside.height > 8));
        for (row, area) in ROWS.into_iter().zip(&mut lines) {
            self.draw_row(row, area, canvas);
        }
        let mut lines = lines.skip(1);
        if let Some(area) = lines.next() {
            canvas.put(Line::styled(self.explanation(), theme.ink(MUTED)).centered(), area);
        }
        if let Some(area) = lines.nth(1) {
            let button = super::layout::centred(area, Size::new(16, 1));
            canvas.put(Line::styled("Play (Enter)", theme.selected()).centered(), button);
            canvas.targets.push((button, Target::Key(KeyCode::Enter)));
        }
    }

    fn draw_row(&self, row: Row, area: Rect, canvas: &mut Canvas<'_>) {
        let (theme, current) = (canvas.theme, row == self.row);
        let pointer = if current { theme.sign("▸", ">") } else { " " };
        let style = if current { theme.bold(ACCENT) } else { theme.ink(TEXT) };
        canvas.put(Span::styled(format!("{pointer} {row:?}"), style), area);
        let (options, chosen) = (self.options(row), self.chosen[row as usize]);
        let count = options.len();
        let shown: Vec<(usize, &str)> = if row == Row::Start && count > 1 {
            let arrows = [theme.sign("◂", "<"), theme.sign("▸", ">")];
            vec![
                ((chosen + count - 1) % count, arrows[0]),
                (chosen, &options[chosen]),
                ((chosen + 1) % count, arrows[1]),
            ]
        } else {
            options.iter().map(String::as_str).enumerate().collect()
        };
        let mut x = area.x + LABEL_WIDTH;
        for (index, text) in shown {
            let style = match (index == chosen, current) {
                (true, true) => theme.selected(),
                (true, false) => theme.selected().fg(theme.colour(BORDER)).bg(theme.colour(TEXT)),
                (false, _) => theme.ink(MUTED),
            };
            let span = Span::styled(format!(" {text} "), style);
            let place = Rect::new(x, area.y, span.width() as u16, 1).intersection(area);
            x += span.width() as u16;
            canvas.put(span, place);
            canvas.targets.push((place, Target::Option(row, index)));
        }
    }

    fn level(&self) -> Option<u32> {
        Some(self.chosen[Row::Level as usize] as u32 + 1).filter(|&level| level <= TOP_LEVEL)
    }

    fn options(&self, row: Row) -> Vec<String> {
        match row {
            Row::Level => (1..=TOP_LEVEL)
                .map(|level| level.to_string())
                .chain(self.custom.iter().map(|_| "custom".into()))
                .collect(),
            Row::Colour => ["Black", "White", "By lot"].map(String::from).into(),
            Row::Rules => G::rule_sets().iter().map(|(rules, _)| rules.to_string()).collect(),
            Row::Opponent => ["Computer", "Second player"].map(String::from).into(),
            Row::Start => {
                let name =
                    |start: &NamedStart<G>| if start.name.is_empty() { "Usual".into() } else { start.name.clone() };
                self.starts.iter().map(name).collect()
            }
        }
    }

    /// A line about the option under the pointer.
    fn explanation(&self) -> String {
        let chosen = self.chosen[self.row as usize];
        match (self.row, self.level()) {
            (Row::Level, None) => "The settings that the program was started with".into(),
            (Row::Level, Some(1..=2)) => "For beginners and children".into(),
            (Row::Level, Some(3..=4)) => "For those who have played a little".into(),
            (Row::Level, Some(5..=6)) => "For practised players".into(),
            (Row::Level, Some(7..=9)) => "For experts".into(),
            (Row::Level, Some(_)) => "Full strength".into(),
            (Row::Colour, _) => format!("{} moves first", G::start(self.choices().rules).to_move()),
            (Row::Rules, _) => G::rule_sets()[chosen].1.into(),
            (Row::Opponent, _) if chosen == 0 => "Play against the computer".into(),
            (Row::Opponent, _) => "Two people take turns at this board".into(),
            (Row::Start, _) if chosen == 0 => "Begin at the beginning".into(),
            (Row::Start, _) if self.starts[chosen].step_through => "A game to step through, and to play on from".into(),
            (Row::Start, _) => format!("Begin after {}", self.starts[chosen].record.transcript()),
        }
    }
}

fn starts<G: BoardGame>(rules: G::Rules) -> Vec<NamedStart<G>> {
    [NamedStart::usual(rules)].into_iter().chain(G::named_starts(rules)).collect()
}
