//! The part of `play` that all games share: save files, engine settings, and the choice of plain mode or full screen.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::process::ExitCode;

use super::flags::Args;
use super::plain::{self, TextView};
use crate::cli::capabilities::{Capabilities, has_full_screen};
use crate::cli::diagnostics::{UsageError, usage};
use crate::cli::input::Input;
use crate::cli::tui::{self, Context, TableView};
use crate::engine::Settings;
use crate::game::Record;
use crate::output::{Autosave, Mode, read_file};
use crate::play::choices::{ColourChoice, DEFAULT_LEVEL};
use crate::play::folders::Folders;
use crate::play::game_match::{Match, Notice};
use crate::play::session::{Options, Session, Turn};
use crate::play::store::Store;
use crate::playable::Playable;
use crate::text::printable;

pub(super) struct Launcher<'a> {
    pub(super) args: &'a Args,
    pub(super) context: Context,
    on_terminal: bool,
}

impl<'a> Launcher<'a> {
    pub(super) fn new(args: &'a Args, folders: Option<Folders>) -> Self {
        let on_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
        let choices_file = folders.as_ref().map(|folders| folders.choices.clone());
        // Without a terminal, use the documented defaults and ignore the remembered menu choices.
        Self { args, context: tui::Context::new(folders, choices_file.filter(|_| on_terminal)), on_terminal }
    }

    /// Where a game that begins from `input` is saved.
    pub(super) fn store(&self, input: Option<&Input>) -> anyhow::Result<Store> {
        let Some(file) = &self.args.save else { return Ok(self.context.store(None)) };
        let claimed = self.args.force.claim(file, Mode::Autosave, input.is_some_and(|input| input.reads(file)));
        // An unwritable file does not prevent the game. The failed save gives a warning later.
        claimed.map(drop).or_else(|error| if error.is::<UsageError>() { Err(error) } else { Ok(()) })?;
        Ok(self.context.store(Some(Autosave::replacing(file.clone(), read_file(file).unwrap_or_default()))))
    }

    /// The flags' settings, at `level` unless they name a strength.
    pub(super) fn settings(&self, level: u32) -> anyhow::Result<Settings> {
        Ok(with_play_defaults(self.args.engine.settings()?, level))
    }

    /// `others`, plus the options that the flags switch on.
    pub(super) fn options(&self, others: Options) -> Options {
        Options { lose_on_time: others.lose_on_time || self.args.lose_on_time, coach: others.coach || self.args.coach }
    }

    /// The remembered menu choices, or a warning if `load` can't read them.
    pub(super) fn choices<C>(
        &self,
        load: impl FnOnce(&Path) -> anyhow::Result<Option<C>>,
    ) -> Result<Option<C>, String> {
        let Some(path) = &self.context.choices_file else { return Ok(None) };
        load(path).map_err(|error| format!("Can't read {}: {error:#}. Mend or delete it.", path.display()))
    }

    /// Resumes the game that `read` parses from `input`, which is the file at `path`.
    pub(super) fn resume<T: Playable>(
        &self,
        input: Input,
        path: &Path,
        read: impl FnOnce(Input) -> anyhow::Result<Record<T>>,
    ) -> anyhow::Result<Match<T>> {
        let args = self.args;
        let mut store = match args.save.as_ref().filter(|file| input.reads(file) && !args.force.force) {
            // `--save` names the resumed file. It is updated in place if it holds only this game; otherwise the game is
            // saved beside it.
            Some(file) => self.context.store(Some(Autosave::new(file.clone()))),
            None => self.store(Some(&input))?,
        };
        let session = Session::from_record(&read(input)?);
        let mut session = session.map_err(|error| usage(format!("{}: {error}", path.display())))?;
        let is_continued = store.resume(path, &|name| session.text_for(name));
        // A saved game may name a file by a relative path. If no such file exists, look beside the saved game.
        for named in session.settings.files_mut().filter(|named| !named.exists()) {
            *named = path.with_file_name("").join(&named);
        }
        session.settings = with_play_defaults(override_saved(session.settings, args.engine.settings()?), DEFAULT_LEVEL);
        if let Some(seat) = args.colour.and_then(ColourChoice::seat) {
            (session.seating.user, session.seating.computer) = (seat, true);
        }
        session.options = self.options(session.options);
        session.seating.computer &= !args.two_players;
        let mut game = Match::resume(session, store).map_err(usage)?;
        if !is_continued && path.is_file() {
            let news =
                format!("{} stays as it is, with any notes in it; only the moves go on from here.", path.display());
            game.tell(Notice::News(printable(&news)));
        }
        Ok(game)
    }

    /// Plays until the user quits. Opens the menu first if no flags were given and no choices are remembered.
    /// `chosen` says whether there are any, or why they can't be read.
    pub(super) fn play<Text, Screen>(
        &self,
        mut game: Match<Text::Table>,
        chosen: Result<bool, String>,
    ) -> anyhow::Result<ExitCode>
    where
        Text: TextView,
        Screen: TableView<Table = Text::Table>,
    {
        if let Err(warning) = &chosen {
            game.tell(Notice::Warning(printable(warning)));
        }
        if self.args.lose_on_time && game.session().settings.clock.is_none() {
            return Err(usage("--lose-on-time needs a clock; add --clock 10m, say"));
        }
        // A script can't be asked whether the computer should depart from the recorded moves of `--from`, so it moves
        // at once.
        if !self.on_terminal && self.args.from.is_some() && game.session().turn() == Turn::Paused {
            game.move_now();
        }
        let capabilities = Capabilities::of_stdout().in_ascii(self.args.ascii);
        if self.args.plain || !has_full_screen() {
            return plain::run(Text::new(&game.session().settings, capabilities).map_err(usage)?, game);
        }
        let mut pane = tui::PlayPane::<Screen>::new(game, self.context.clone()).map_err(usage)?;
        if *self.args == Args::default() && chosen != Ok(true) {
            pane.open_menu();
        }
        tui::run(Box::new(pane), capabilities)
    }
}

fn sets_strength(settings: &Settings) -> bool {
    settings.level.is_some() || settings.has_move_limit()
}

/// `settings` with the defaults of `play` filled in.
fn with_play_defaults(mut settings: Settings, level: u32) -> Settings {
    let level = if sets_strength(&settings) { settings.level } else { Some(level) };
    // Make the paths absolute, so that a saved game finds its files from any folder.
    for path in settings.files_mut() {
        *path = std::path::absolute(&path).unwrap_or_else(|_| path.clone());
    }
    Settings { level, ..settings }.with_book_by_default()
}

/// Applies the flags over a saved game's settings. A flag that sets the strength discards all of them but the clock.
fn override_saved(saved: Settings, flags: Settings) -> Settings {
    let kept = if sets_strength(&flags) { Settings { clock: saved.clock, ..Settings::default() } } else { saved };
    flags.over(kept)
}
