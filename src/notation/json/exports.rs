//! Converts the JSON that Othello Quest and Egaroucid export to our own schema.

use serde_json::{Map, Value, json};

use crate::notation::losses::Losses;

type Object = Map<String, Value>;

/// Replaces their fields with ours. Data that has no field in our schema is added to `unread`.
pub(super) fn adapt(object: &mut Object, unread: &mut Losses) {
    if object.get("position").is_some_and(|position| position["moves"].is_array()) {
        adapt_quest(object, unread);
    } else if object.values().any(|entry| entry.get("board_player").is_some()) {
        adapt_egaroucid(object, unread);
    }
    // Othello Quest lists Black first.
    let players = object.get("players").cloned().unwrap_or_default();
    for (index, (field, rating)) in [("black", "BlackElo"), ("white", "WhiteElo")].into_iter().enumerate() {
        if let Some(name) = players[index].get("name") {
            object.remove("players");
            object.entry(field).or_insert(name.clone());
            set_tag(object, rating, players[index]["oldR"].clone());
        }
    }
}

/// The closing entry stays in the move list, since its meaning depends on who is to move.
fn adapt_quest(object: &mut Object, unread: &mut Losses) {
    let position = object.remove("position").unwrap_or_default();
    let played = position["moves"].as_array().cloned().unwrap_or_default();
    if played.iter().any(|entry| entry.get("t").is_some()) {
        unread.add("times");
    }
    // An XOT game's first eight moves are given as a transcript.
    let given: Vec<char> = position["startPos"].as_str().unwrap_or_default().trim().chars().collect();
    let given: Vec<Value> = given.chunks(2).map(|square| String::from_iter(square).into()).collect();
    if !given.is_empty() {
        set_tag(object, "Given", given.len().into());
    }
    object.insert("moves".into(), [given, played].concat().into());
    if let Some(Value::String(moment)) = object.remove("created") {
        let (date, time) = moment.split_once('T').unwrap_or((&moment, ""));
        object.insert("date".into(), date.replace('-', ".").into());
        set_tag(object, "Time", time.into());
    }
}

/// Egaroucid keys each position by its disc count, and gives the move that led to it. Bit 63 and square 63 are a1.
fn adapt_egaroucid(object: &mut Object, unread: &mut Losses) {
    let positions: Vec<Value> = (0..=64).filter_map(|discs: u8| object.remove(&discs.to_string())).collect();
    let Some((first, later)) = positions.split_first() else { return };
    let bits = |key: &str| first[key].as_u64().or(first[key].as_i64().map(i64::cast_unsigned)).unwrap_or_default();
    let [mover, other] = if first["player"] == 1 { ['O', 'X'] } else { ['X', 'O'] };
    let cell = |bit: u32| match (bits("board_player") >> bit & 1, bits("board_opponent") >> bit & 1) {
        (1, _) => mover,
        (_, 1) => other,
        _ => '-',
    };
    object.insert("start".into(), (0..64).rev().map(cell).chain([' ', mover]).collect::<String>().into());
    let square = |entry: &Value| match entry["policy"].as_u64().and_then(|bit| 63_u64.checked_sub(bit)) {
        Some(index) => format!("{}{}", char::from(b'a' + (index % 8) as u8), index / 8 + 1).into(),
        None => entry["policy"].clone(),
    };
    object.insert("moves".into(), later.iter().map(square).collect());
    if positions.iter().any(|entry| entry["value"].as_i64().is_some_and(|value| value != 0)) {
        unread.add("scores");
    }
    for (theirs, ours) in [("black_player", "black"), ("white_player", "white")] {
        object.remove(theirs).into_iter().for_each(|name| drop(object.insert(ours.into(), name)));
    }
    // An unfinished game has -1 for each count.
    let counts = ["black_discs", "white_discs"].map(|key| object.remove(key)?.as_u64());
    if let [Some(black), Some(white)] = counts {
        object.insert("result".into(), format!("{black}-{white}").into());
    }
    let memo = object.remove("memo").unwrap_or_default();
    set_tag(object, "Notes", memo);
}

/// Parses Othello Quest's closing entry, such as `LOSE:RESIGN`. Returns whether the side to move has won (`None` for a
/// draw), and the value for a `Termination` tag.
pub(super) fn quest_ending(moves: &Value) -> Option<(Option<bool>, Option<String>)> {
    let ending = moves.as_array()?.last()?.get("s")?.as_str()?;
    let (outcome, way) = ending.split_once(':').unwrap_or((ending, ""));
    let has_won =
        [("WIN", Some(true)), ("LOSE", Some(false)), ("DRAW", None)].iter().find(|(word, _)| *word == outcome)?.1;
    let way = match way {
        "RESIGN" => "resigned".into(),
        "TIMEUP" => "time".into(),
        other => other.to_lowercase(),
    };
    Some((has_won, Some(way).filter(|way| !way.is_empty())))
}

fn set_tag(object: &mut Object, name: &str, value: Value) {
    if !value.is_null()
        && value != ""
        && let Value::Object(tags) = object.entry("tags").or_insert(json!({}))
    {
        tags.insert(name.into(), value);
    }
}
