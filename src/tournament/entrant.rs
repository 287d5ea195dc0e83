//! A player as a SPEC describes it.

use std::fmt::{self, Display};
use std::path::Path;

use super::program::{Program, Protocol};
use crate::engine::Settings;
use crate::engine::settings::{Eval, Terms};
use crate::text::{joined, printable, quoted};

const DEFAULT_HASH_MIB: usize = 16;
const LONGEST_NAME: usize = 100;
/// What `shlex` is shown for a backslash. On Windows that separates folders and escapes nothing, so a noncharacter
/// stands in for it.
const BACKSLASH: &str = if cfg!(windows) { "\u{fdd0}" } else { "\\" };

#[derive(Clone, Debug)]
pub(super) enum Kind {
    Own(Settings),
    Outside(Program),
}

/// One player of a tournament. `Display` writes every setting that affects its play.
#[derive(Clone, Debug)]
pub(crate) struct Entrant {
    pub(super) name: String,
    named: bool,
    pub(super) kind: Kind,
}

impl Entrant {
    /// Parses each SPEC on top of `common`, and gives every player a unique name.
    pub(crate) fn parse_all(specs: &[String], common: &Settings, terms: &[Terms]) -> Result<Vec<Self>, String> {
        let mut entrants: Vec<Self> = Vec::new();
        for (spec, number) in specs.iter().zip(1..) {
            let mut entrant = Self::parse(spec, common, terms).map_err(|cause| format!("player {number}: {cause}"))?;
            while entrants.iter().any(|other| other.name == entrant.name) {
                if entrant.named {
                    return Err(format!("two players are called {}; give each its own name=", quoted(&entrant.name)));
                }
                entrant.name += &format!(" #{number}");
            }
            entrants.push(entrant);
        }
        Ok(entrants)
    }

    fn parse(spec: &str, common: &Settings, terms: &[Terms]) -> Result<Self, String> {
        let (pairs, command) = split_command(spec);
        let (mut name, mut restart, mut folder) = (None, None, None);
        let mut given = Settings::default();
        for pair in pairs.split(',').filter(|pair| !pair.trim().is_empty()) {
            match pair.split_once('=').map(|(key, value)| (key.trim(), value.trim())) {
                Some(("name", value)) => name = Some(checked_name(value)?),
                Some(("restart", value @ ("on" | "off"))) => restart = Some(value == "on"),
                Some(("restart", value)) => return Err(format!("restart can't be {}; give on or off", quoted(value))),
                Some(("dir", "")) => return Err("dir is empty; give the folder that the engine runs in".into()),
                Some(("dir", value)) => folder = Some(value.into()),
                _ => given.set_pair(pair, terms).map_err(|error| error.to_string())?,
            }
        }
        let mut settings = given.clone().over(common.clone());
        // Setting a weight selects the classic evaluation, which is far weaker, so the name and the SPEC must say so.
        if command.is_none() && settings.eval.is_none() && !settings.weights.is_empty() {
            (given.eval, settings.eval) = (Some(Eval::Classic), Some(Eval::Classic));
        }
        if settings.ponder == Some(true) {
            return Err("a player that ponders would take its opponent's core; leave out ponder".into());
        }
        let kind = match command {
            None if restart.is_some() || folder.is_some() => {
                let key = if restart.is_some() { "restart" } else { "dir" };
                return Err(format!("{key} is for outside engines; end with gtp=, nboard= or hub="));
            }
            None => Kind::Own(with_defaults(settings)),
            Some((protocol, _)) if protocol.conveys(&given) != given => return Err(not_conveyed(protocol)),
            Some((protocol, command)) => {
                let program = Program::new(protocol, split_words(command)?, &settings, restart.unwrap_or(false));
                Kind::Outside(Program { folder, ..program })
            }
        };
        Ok(Self { named: name.is_some(), name: name.unwrap_or_else(|| default_name(&kind, &given)), kind })
    }

    /// Applies `limit` to a built-in player that has neither a limit nor a level.
    pub(crate) fn limit_by_default(&mut self, limit: &Settings) {
        if let Kind::Own(settings) = &mut self.kind
            && !settings.has_limit()
            && settings.level.is_none()
        {
            *settings = settings.clone().over(limit.clone());
        }
    }

    /// The settings that the referee holds this player to.
    pub(super) fn settings(&self) -> &Settings {
        match &self.kind {
            Kind::Own(settings) => settings,
            Kind::Outside(program) => &program.limits,
        }
    }

    /// How many cores it is known to use.
    pub(crate) fn threads(&self) -> usize {
        self.settings().threads.unwrap_or(1)
    }
}

/// Splits a SPEC into its key=value pairs and the engine command, which takes the rest of the text.
fn split_command(spec: &str) -> (&str, Option<(Protocol, &str)>) {
    let pair_starts = std::iter::once(0).chain(spec.match_indices(',').map(|(comma, _)| comma + 1));
    for start in pair_starts {
        let Some((key, command)) = spec[start..].split_once('=') else { break };
        if let Some(protocol) = Protocol::ALL.into_iter().find(|known| known.key() == key.trim()) {
            return (&spec[..start], Some((protocol, command)));
        }
    }
    (spec, None)
}

fn split_words(command: &str) -> Result<Vec<String>, String> {
    match shlex::split(&command.replace('\\', BACKSLASH)) {
        None => Err(format!("the command {} has an unclosed quote", quoted(command))),
        Some(words) if words.is_empty() => Err("the command is empty; write it as in gtp=gtp-rhino -m 4".into()),
        Some(words) => Ok(words.iter().map(|word| word.replace(BACKSLASH, "\\")).collect()),
    }
}

/// The command that `split_words` splits into `words`.
fn join_words(words: &[String]) -> String {
    let hidden: Vec<String> = words.iter().map(|word| word.replace('\\', BACKSLASH)).collect();
    let command = shlex::try_join(hidden.iter().map(String::as_str));
    command.map_or_else(|_| words.join(" "), |command| command.replace(BACKSLASH, "\\"))
}

fn not_conveyed(protocol: Protocol) -> String {
    let conveyed = match protocol {
        Protocol::Gtp => "GTP passes on only time and clock",
        Protocol::NBoard => "NBoard passes on only depth, time and clock",
        Protocol::Hub => "Hub passes on only depth, nodes, time and clock",
    };
    format!("{conveyed}; put any other setting in the engine's own command")
}

fn checked_name(name: &str) -> Result<String, String> {
    if (1..=LONGEST_NAME).contains(&name.chars().count()) {
        Ok(name.to_owned())
    } else {
        Err(format!("name can't be {}; give 1 to {LONGEST_NAME} characters", quoted(name)))
    }
}

fn default_name(kind: &Kind, given: &Settings) -> String {
    match kind {
        Kind::Own(_) if *given == Settings::default() => "default".into(),
        Kind::Own(_) => given.to_string(),
        Kind::Outside(Program { words, .. }) => {
            printable(&Path::new(&words[0]).file_stem().unwrap_or(words[0].as_ref()).to_string_lossy())
        }
    }
}

fn with_defaults(mut settings: Settings) -> Settings {
    settings.threads.get_or_insert(1);
    settings.hash_mib.get_or_insert(DEFAULT_HASH_MIB);
    settings
}

impl Display for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Program { protocol, words, folder, restart, stated, .. } = match &self.kind {
            Kind::Own(settings) => return settings.fmt(f),
            Kind::Outside(program) => program,
        };
        let command = join_words(words);
        let restart = if *restart { "restart=on" } else { "" };
        let folder = folder.as_ref().map(|folder| format!("dir={}", folder.display())).unwrap_or_default();
        let parts = [stated.to_string(), restart.into(), folder, format!("{}={command}", protocol.key())];
        f.write_str(&joined(parts.iter().filter(|part| !part.is_empty()), ","))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(specs: &[&str], common: &str) -> Result<Vec<Entrant>, String> {
        Entrant::parse_all(&specs.iter().map(|&spec| spec.into()).collect::<Vec<_>>(), &common.parse().unwrap(), &[])
    }

    #[test]
    fn a_command_takes_the_rest_of_the_spec() {
        let entrants = parse(&["name=gtp=1,clock=5s,gtp='my engine' -w a=1,name=b; $HOME"], "").unwrap();
        let Kind::Outside(program) = &entrants[0].kind else { panic!("{entrants:?}") };
        assert_eq!(entrants[0].name, "gtp=1");
        assert_eq!(program.words, ["my engine", "-w", "a=1,name=b;", "$HOME"]);
    }

    #[test]
    fn a_backslash_is_an_escape_except_on_windows() {
        let cases: &[(&str, &[&str])] = if cfg!(windows) {
            &[
                (r".\edax.exe -book data\b.dat", &[r".\edax.exe", "-book", r"data\b.dat"]),
                (r#""C:\O'Brien\my engine.exe" "C:\data\" x"#, &[r"C:\O'Brien\my engine.exe", r"C:\data\", "x"]),
                (r"'\\server\my share\e.exe' \\?\C:\b", &[r"\\server\my share\e.exe", r"\\?\C:\b"]),
            ]
        } else {
            &[(r#"my\ engine '\n' "\"""#, &["my engine", r"\n", "\""])]
        };
        for &(command, expected) in cases {
            let words = split_words(command).unwrap();
            assert_eq!(words, expected);
            assert_eq!(split_words(&join_words(&words)).unwrap(), expected);
        }
    }

    #[test]
    fn common_settings_reach_those_who_can_take_them() {
        let entrants = parse(&["depth=2", "", "gtp=a", "nboard=/bin/b"], "depth=4,eval=classic").unwrap();
        assert_eq!(
            entrants.iter().map(|entrant| format!("{}: {entrant}", entrant.name)).collect::<Vec<_>>(),
            [
                "depth=2: depth=2,eval=classic,threads=1,hash=16",
                "default: depth=4,eval=classic,threads=1,hash=16",
                "a: gtp=a",
                "b: depth=4,nboard=/bin/b"
            ]
        );
    }

    #[test]
    fn a_weight_says_that_the_evaluation_is_the_classic_one() {
        let entrant =
            &Entrant::parse("corner=6.25", &Settings::default(), &[Terms { owner: "", names: &["corner"] }]).unwrap();
        assert_eq!(entrant.name, "eval=classic,corner=6.25");
        assert_eq!(entrant.to_string(), "eval=classic,threads=1,hash=16,corner=6.25");
    }

    #[test]
    fn twins_are_told_apart() {
        assert_eq!(parse(&["depth=2", "depth=2"], "").unwrap()[1].name, "depth=2 #2");
        assert!(parse(&["name=a", "name=a"], "").unwrap_err().starts_with("two players are called \"a\""));
    }

    #[test]
    fn a_refusal_names_the_player_and_the_mend() {
        for (spec, message) in [
            ("dept=3", "there is no setting called \"dept\""),
            ("depth=3,gtp=a", "GTP passes on only time and clock"),
            ("hash=3,nboard=a", "NBoard passes on only depth, time and clock"),
            ("level=3,hub=a", "Hub passes on only depth, nodes, time and clock"),
            ("gtp=", "the command is empty"),
            ("gtp='a", "the command \"'a\" has an unclosed quote"),
            ("name=", "name can't be \"\""),
            ("ponder=on", "a player that ponders would take"),
            ("dir=a", "dir is for outside engines"),
            ("dir=,gtp=a", "dir is empty"),
            ("restart=on", "restart is for outside engines"),
        ] {
            let error = parse(&["", spec], "").unwrap_err();
            assert!(error.starts_with(&format!("player 2: {message}")), "{error}");
        }
    }
}
