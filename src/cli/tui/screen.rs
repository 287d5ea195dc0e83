//! The whole window: heading, board, panel, messages and keys.

use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Rect, Size};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Wrap};

use super::app::{App, Hint, Mode};
use super::canvas::{Canvas, Target};
use super::layout::Layout;
use super::panel::{self, BAR_HEIGHT, CARD_HEIGHT, take_rows};
use super::theme::{ACCENT, BACKGROUND, BAD, MUTED, Paint, RAISED, TEXT};
use crate::game::Colour;
use crate::play::entry::words;
use crate::play::session::Turn;
use crate::play::sitting::{Notice, Tally};
use crate::review::Reviewable;
use crate::text::{joined, printable};

const HELP: [(&str, &str); 13] = [
    ("Enter, click", "Play the square; or just type its name"),
    ("arrows, Tab", "Move the cursor; Tab goes to legal squares"),
    ("u, r", "Undo, redo"),
    ("i", "A hint, with its reason"),
    ("s", "Scores on the squares, and the bar"),
    ("m, Space", "Make the computer move now"),
    ("R", "Resign"),
    ("n", "New game: level, colour, rules, opening"),
    ("p", "Rematch, when the game is over"),
    ("v", "Review the game"),
    ("y, w", "Copy the transcript; save to a file"),
    (":", "Type a move or a command in full"),
    ("q", "Quit; reverses --resume takes the game up"),
];

impl<G: Reviewable> App<G> {
    /// Returns where things are, unless the window is too small for them.
    pub(super) fn draw(&self, canvas: &mut Canvas<'_>) -> Option<Layout> {
        let (window, theme) = (canvas.buffer.area, canvas.theme);
        canvas.buffer.set_style(window, theme.on(TEXT, BACKGROUND));
        let Some(layout) = Layout::of::<G>(window, self.sitting.session().is_turned()) else {
            let plea = "The window is too small. Enlarge it, or press q and run reverses --resume --plain.";
            canvas.put(Paragraph::new(plea).wrap(Wrap { trim: true }), window);
            return None;
        };
        self.draw_heading(layout.heading, canvas);
        if let Mode::Review(browser) = &self.mode {
            browser.scene().draw(&layout, theme, canvas.sprites, canvas.buffer);
            browser.draw_panel(layout.panel, canvas);
            draw_messages(&browser.comments(), layout.messages, canvas);
        } else {
            self.scene().draw(&layout, theme, canvas.sprites, canvas.buffer);
            self.draw_panel(layout.panel, canvas);
            draw_messages(&self.paragraphs(layout.messages, canvas), layout.messages, canvas);
        }
        match &self.mode {
            Mode::Menu(menu) => menu.draw(canvas),
            Mode::Help => draw_help(canvas),
            _ => {}
        }
        self.draw_keys(layout.keys, canvas);
        Some(layout)
    }

    fn draw_heading(&self, area: Rect, canvas: &mut Canvas<'_>) {
        let (theme, session) = (canvas.theme, self.sitting.session());
        let name = session.history.opening().map(|name| format!("{name} opening")).or(session.event.clone());
        let facts = [format!("{} rules", session.position().rules())].into_iter().chain(name);
        let title = Span::styled(format!(" {} ", G::TITLE), theme.selected());
        canvas.buffer.set_style(area, theme.on(MUTED, RAISED));
        canvas.put(Line::from_iter([title, format!(" {}", theme.dotted(facts)).into()]), area);
        let tally @ Tally { wins: [first, second], draws } = self.sitting.tally();
        let note = if self.sitting.store.is_failing() {
            Span::styled(" not saved ", theme.bold(BAD))
        } else if tally == Tally::default() {
            return;
        } else {
            let [one, other] = [session.seats.first, !session.seats.first].map(|colour| session.seats.name(colour));
            let drawn = if draws == 0 { String::new() } else { format!(", {draws} drawn") };
            format!(" {one} {first}, {} {second}{drawn} ", other.to_lowercase()).into()
        };
        canvas.put(Line::from(note).right_aligned(), area);
    }

    fn draw_panel(&self, mut area: Rect, canvas: &mut Canvas<'_>) {
        let session = self.sitting.session();
        for colour in [Colour::Black, Colour::White] {
            panel::draw_card(session, colour, take_rows(&mut area, CARD_HEIGHT), canvas);
        }
        if self.shows_scores && area.height >= BAR_HEIGHT {
            panel::draw_bar::<G>(self.lead, take_rows(&mut area, BAR_HEIGHT), canvas);
        }
        if area.height > 2 {
            panel::draw_moves(&session.history, session.history.ply(), |_| "", area, canvas);
        }
    }

    /// What to say under the board, the most pressing first.
    fn paragraphs(&self, area: Rect, canvas: &Canvas<'_>) -> Vec<(Paint, String)> {
        let session = self.sitting.session();
        match &self.mode {
            Mode::Resign => return vec![(ACCENT, "Resign this game?".into())],
            Mode::Menu(_) => return Vec::new(),
            Mode::Command(line) => {
                let hidden = line.chars().count().saturating_sub(usize::from(area.width) - 4);
                let end: String = printable(line).chars().skip(hidden).collect();
                return vec![(ACCENT, format!(": {end}{}", canvas.theme.sign("▏", "_")))];
            }
            _ => {}
        }
        let (mut paragraphs, mut news) = (Vec::new(), Vec::new());
        for message in &self.messages {
            match message {
                Notice::News(text) => news.push(text),
                Notice::Caution(text) | Notice::Warning(text) => paragraphs.push((BAD, text.clone())),
            }
        }
        // While one side passes again and again, only the latest moves are news.
        let latest = if session.turn() == Turn::Over { 1 } else { 4 };
        let news = joined(&news[news.len().saturating_sub(latest)..], " ");
        match session.verdict() {
            Some(verdict) => paragraphs.extend([(ACCENT, format!("{news} {verdict}")), (MUTED, session.transcript())]),
            None => paragraphs.extend([(TEXT, news), self.prompt()]),
        }
        paragraphs
    }

    fn prompt(&self) -> (Paint, String) {
        let (session, position) = (self.sitting.session(), self.position());
        match (session.turn(), position.instruction()) {
            (Turn::Paused, _) => (MUTED, "Press r for the next move, or m to let the computer choose one.".into()),
            (Turn::Human, _) if !self.typed.is_empty() => (ACCENT, format!("Square: {}_", self.typed)),
            (Turn::Human, _) if !self.entry.picked().is_empty() => (ACCENT, self.entry.question(position)),
            (Turn::Human, _) if self.hint == Hint::Awaited => (MUTED, "Looking for a good move...".into()),
            (Turn::Human, Some(instruction)) => (ACCENT, instruction),
            (Turn::Human, None) if session.history.has_moves_ahead() => {
                (MUTED, "Press r for the next move, or play on from here.".into())
            }
            (Turn::Human, None) if session.history.ply() < 2 => (MUTED, self.invitation()),
            _ => (MUTED, String::new()),
        }
    }

    /// The keys that matter now, the least needed last but for help and quit.
    fn keys(&self) -> Vec<(KeyCode, String)> {
        let letters = |keys: &[(char, &str)]| -> Vec<_> {
            keys.iter().map(|&(key, label)| (KeyCode::Char(key), label.to_owned())).collect()
        };
        let named = |keys: &[(KeyCode, &str)]| keys.iter().map(|&(key, label)| (key, label.to_owned())).collect();
        let (enter, escape, quit) = (KeyCode::Enter, KeyCode::Esc, (KeyCode::Char('q'), "quit"));
        let mut keys = match (&self.mode, self.sitting.session().turn()) {
            (Mode::Menu(_), _) => {
                return named(&[
                    (KeyCode::Down, "row"),
                    (KeyCode::Right, "change"),
                    (enter, "play"),
                    (escape, "back"),
                    quit,
                ]);
            }
            (Mode::Review(_), _) => {
                let steps = [(KeyCode::Left, "earlier"), (KeyCode::Right, "later"), (KeyCode::Tab, "next mistake")];
                return named(&[&steps[..], &[(escape, "back"), quit]].concat());
            }
            (Mode::Help, _) => return named(&[(escape, "back"), quit]),
            (Mode::Resign, _) => return letters(&[('y', "resign"), ('n', "play on")]),
            (Mode::Command(_), _) => return named(&[(enter, "do it"), (escape, "cancel")]),
            (_, Turn::Over) => {
                letters(&[('p', "rematch"), ('v', "review"), ('y', "copy"), ('n', "new"), ('u', "undo")])
            }
            (_, Turn::Computer) => letters(&[('m', "move now"), ('u', "undo"), ('s', "scores"), ('n', "new")]),
            (_, Turn::Paused) => {
                letters(&[('r', "redo"), ('u', "undo"), ('m', "play on"), ('v', "review"), ('n', "new")])
            }
            (_, Turn::Human) => {
                let word = words(self.position()).first().map(|&word| self.position().spell_move(word));
                let usual =
                    [('u', "undo"), ('r', "redo"), ('i', "hint"), ('s', "scores"), ('n', "new"), ('R', "resign")];
                let rare = [('v', "review"), ('w', "save"), ('y', "copy")];
                let first = word.map_or((enter, "play".into()), |word| (KeyCode::Char('!'), word));
                [vec![first], letters(&usual), letters(&rare)].concat()
            }
        };
        keys.extend(letters(&[('?', "help"), ('q', "quit")]));
        keys
    }

    fn draw_keys(&self, area: Rect, canvas: &mut Canvas<'_>) {
        let theme = canvas.theme;
        let button = |(key, label): (KeyCode, String)| {
            let name = match key {
                KeyCode::Left => theme.sign("←", "Left").into(),
                KeyCode::Right => theme.sign("→", "Right").into(),
                KeyCode::Down => theme.sign("↓", "Down").into(),
                KeyCode::Enter => "Enter".into(),
                key => key.to_string(),
            };
            (key, Line::from_iter([Span::styled(format!(" {name} "), theme.bold(ACCENT)), format!("{label} ").into()]))
        };
        let mut buttons: Vec<(KeyCode, Line<'_>)> = self.keys().into_iter().map(button).collect();
        while buttons.len() > 2 && buttons.iter().map(|(_, line)| line.width()).sum::<usize>() > area.width.into() {
            buttons.remove(buttons.len() - 3);
        }
        canvas.buffer.set_style(area, theme.on(TEXT, RAISED));
        let mut x = area.x;
        for (key, line) in buttons {
            let place = Rect::new(x, area.y, line.width() as u16, 1);
            x = place.right();
            canvas.put(line, place);
            canvas.targets.push((place, Target::Key(key)));
        }
    }
}

fn draw_messages(paragraphs: &[(Paint, String)], area: Rect, canvas: &mut Canvas<'_>) {
    let said = paragraphs.iter().filter(|(_, text)| !text.is_empty());
    let lines: Vec<Line<'_>> = said.map(|(paint, text)| Line::styled(text.trim(), canvas.theme.ink(*paint))).collect();
    canvas.put(Paragraph::new(lines).wrap(Wrap { trim: true }), area);
}

fn draw_help(canvas: &mut Canvas<'_>) {
    let theme = canvas.theme;
    let inside = canvas.dialog("Keys", Size::new(62, HELP.len() as u16 + 2));
    for ((keys, meaning), area) in HELP.into_iter().zip(inside.rows()) {
        canvas.put(Line::from_iter([Span::styled(format!("{keys:>12}  "), theme.bold(ACCENT)), meaning.into()]), area);
    }
}
