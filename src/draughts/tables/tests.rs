//! The tables against known totals, against the rules, and against damage.

use std::fs;
use std::path::Path;
use std::sync::atomic::AtomicBool;

use super::material::Material;
use super::store::{Condition, Store};
use super::totals::Totals;
use super::{Probe, table};
use crate::draughts::board::Board;
use crate::draughts::tests::position;
use crate::draughts::tree::DraughtsTree;
use crate::draughts::{English, Move, Polish, Position, Variant};
use crate::engine::Searchable;
use crate::game::{Colour, Game, Score};
use crate::search::tree::Selectivity;
use crate::search::{Iteration, Job, deepen};

fn built<V: Variant>(pieces: u32, folder: Option<&Path>) -> Store<V> {
    built_with_distances_up_to(pieces, pieces, folder)
}

fn built_with_distances_up_to<V: Variant>(most: u32, pieces: u32, folder: Option<&Path>) -> Store<V> {
    let mut store = Store::new(folder);
    store.distances_up_to = most;
    store.complete(pieces, &AtomicBool::new(false), |_, _| {}, |saved| saved).unwrap();
    store
}

fn all_with<V: Variant>(store: &Store<V>, pieces: u32) -> [u64; 5] {
    let of = |material| store.loaded.get(material).unwrap().totals::<V>(material).unwrap();
    let all = Material::all_with(pieces).into_iter().map(of).fold(Totals::NONE, Totals::and);
    [all.positions, all.won, all.drawn, all.lost, all.longest_win.unwrap_or(0).into()]
}

#[test]
fn the_totals_are_those_that_other_solvers_count() {
    let (english, polish) = (built::<English>(3, None), built::<Polish>(3, None));
    assert_eq!(all_with(&english, 2), [3_488, 716, 2_370, 402, 13]);
    assert_eq!(all_with(&english, 3), [196_032, 100_250, 8_477, 87_305, 61]);
    assert_eq!(all_with(&polish, 2)[..4], [8_845, 3_205, 3_678, 1_962]);
    assert_eq!(all_with(&polish, 3)[..4], [806_300, 265_795, 394_163, 146_342]);
}

#[test]
fn a_win_that_the_move_rule_would_cut_short_is_not_called_proven() {
    let store = built::<English>(3, None);
    let best = |fen| {
        let line = Probe { loaded: &store.loaded, pieces: 3 }.rank_moves(&position(fen)).unwrap().remove(0);
        (line.value().text::<Position<English>>(), line.exact)
    };
    assert_eq!(best("W:WK29,K4:BK32"), ("win in 16".into(), true));
    assert_eq!(best("W:WK29,K4:BK32:H70"), ("likely win in 16".into(), false));
}

/// Every board of `material` with Black to move.
fn boards<V: Variant>(material: Material) -> impl Iterator<Item = Board<V>> {
    material.men_placements::<V>().flat_map(move |men| material.boards_with(men))
}

fn result<V: Variant>(store: &Store<V>, board: &Board<V>) -> i32 {
    store.loaded.probe(board).unwrap().sort_key().signum()
}

fn results_are_those_of_the_distances<V: Variant>() {
    let folder = tempfile::tempdir().unwrap();
    built_with_distances_up_to::<V>(2, 3, Some(folder.path()));
    let (whole, compact) = (built::<V>(3, None), Store::<V>::new(Some(folder.path())));
    compact.open_all();
    for material in Material::all_with(3) {
        assert!(!compact.loaded.get(material).unwrap().has_distances());
        assert!(boards(material).all(|board| result(&compact, &board) == result(&whole, &board)), "{material}");
    }
}

#[test]
fn a_table_without_distances_has_every_result() {
    results_are_those_of_the_distances::<English>();
    results_are_those_of_the_distances::<Polish>();
    assert_eq!(all_with(&built_with_distances_up_to::<English>(2, 3, None), 3), [196_032, 100_250, 8_477, 87_305, 0]);
}

#[test]
fn distances_replace_results_when_they_are_asked_for_and_are_kept_when_not() {
    let folder = tempfile::tempdir().unwrap();
    let longest = |most| all_with(&built_with_distances_up_to::<English>(most, 3, Some(folder.path())), 3)[4];
    assert_eq!([2, 3, 2].map(longest), [0, 61, 61]);
}

/// The best move of a search with `store`, and its score in words.
fn searched(store: &Store<English>, position: &Position<English>, depth: i32) -> (Move<English>, String) {
    let (tables, state) =
        (Probe { loaded: &store.loaded, pieces: 3 }, Position::new_state(&Default::default(), 1).unwrap());
    let (tree, root) = DraughtsTree::new(position, &state, Some(tables), false);
    let table = &mut crate::search::table::Table::new(1).unwrap();
    let job = Job::plain(table);
    let found = deepen(&tree, &root, (1..=depth).map(|depth| Iteration::new(depth, Selectivity(0), Score(16))), job);
    (found.lines[0].moves[0], found.value().text::<Position<English>>())
}

#[test]
fn a_win_without_a_distance_is_likely_and_the_search_brings_it_home() {
    let (compact, whole) = (built_with_distances_up_to::<English>(2, 3, None), built::<English>(3, None));
    let mut position = position::<English>("W:WK29,K4:BK32");
    assert!(Probe { loaded: &compact.loaded, pieces: 3 }.rank_moves(&position).is_none());
    assert_eq!(searched(&compact, &position, 4).1, "likely win");
    while position.outcome().is_none() {
        let next = match position.to_move() {
            Colour::White => searched(&compact, &position, 24).0,
            Colour::Black => Probe { loaded: &whole.loaded, pieces: 3 }.rank_moves(&position).unwrap()[0].moves[0],
        };
        position = position.after(next);
    }
    assert_eq!(position.outcome().unwrap().winner, Some(Colour::White));
}

#[test]
fn a_damaged_table_gives_no_wrong_value_and_is_built_again() {
    [2, 3].into_iter().for_each(damage_is_found_and_mended);
}

fn damage_is_found_and_mended(distances_up_to: u32) {
    let folder = tempfile::tempdir().unwrap();
    let built = || built_with_distances_up_to::<English>(distances_up_to, 3, Some(folder.path()));
    let sound = built();
    let material = Material::all_with(3)[0];
    let path = table::path::<English>(material, folder.path());
    let whole = fs::read(&path).unwrap();
    let flipped = |at: usize| [&whole[..at], &[whole[at] ^ 1], &whole[at + 1..]].concat();
    let flips = [15, 40, 42, 44, 52, whole.len() - 1].map(flipped);
    for damaged in flips.into_iter().chain([whole[..whole.len() / 2].to_vec(), Vec::new()]) {
        fs::write(&path, damaged).unwrap();
        let store = Store::<English>::new(Some(folder.path()));
        assert!(matches!(store.inspect(material), Condition::Damaged));
        store.open_all();
        let entry = |store: &Store<English>, index| store.loaded.get(material)?.get(index);
        let indices = 0..material.entries::<English>();
        assert!(indices.clone().any(|index| entry(&store, index).is_none()));
        assert!(indices.clone().all(|index| entry(&store, index).is_none_or(|got| Some(got) == entry(&sound, index))));
        drop(store);
        built();
        assert!(fs::read(&path).unwrap() == whole);
    }
}

#[test]
fn files_that_are_overwritten_while_they_are_open_give_no_wrong_value() {
    let folder = tempfile::tempdir().unwrap();
    let (sound, material) = (built::<English>(3, Some(folder.path())), Material::all_with(3)[0]);
    let path = table::path::<English>(material, folder.path());
    let whole = fs::read(&path).unwrap();
    let entries = |store: &Store<English>| -> Vec<_> {
        (0..material.entries::<English>()).map(|index| store.loaded.get(material).unwrap().get(index)).collect()
    };
    let known = entries(&sound);
    for overwritten in [Vec::new(), vec![1; whole.len()], whole.clone()] {
        fs::write(&path, &whole).unwrap();
        let store = Store::<English>::new(Some(folder.path()));
        store.open_all();
        fs::write(&path, &overwritten).unwrap();
        assert!(entries(&store) == if overwritten == whole { known.clone() } else { vec![None; known.len()] });
        assert!(entries(&sound) == known);
    }
}

#[test]
fn a_table_of_format_1_still_opens() {
    let folder = tempfile::tempdir().unwrap();
    let kings = Material::all_with(2)[0];
    let fixture = include_bytes!("../../../tests/fixtures/table-1.table");
    fs::write(table::path::<English>(kings, folder.path()), fixture).unwrap();
    let Condition::Sound(totals) = Store::<English>::new(Some(folder.path())).inspect(kings) else { panic!() };
    assert_eq!(totals, Totals { positions: 992, won: 230, drawn: 654, lost: 108, longest_win: Some(11) });
}

#[test]
fn a_table_of_format_2_still_opens() {
    let (folder, kings) = (tempfile::tempdir().unwrap(), Material::all_with(2)[0]);
    let fixture = include_bytes!("../../../tests/fixtures/table-2.table");
    fs::write(table::path::<English>(kings, folder.path()), fixture).unwrap();
    let (stored, whole) = (Store::<English>::new(Some(folder.path())), built::<English>(2, None));
    let Condition::Sound(totals) = stored.inspect(kings) else { panic!() };
    assert_eq!(totals, Totals { positions: 992, won: 230, drawn: 654, lost: 108, longest_win: None });
    stored.open_all();
    assert!(boards(kings).all(|board| result(&stored, &board) == result(&whole, &board)));
}

#[test]
fn tables_built_ahead_go_to_the_folder_and_are_then_opened() {
    let folder = tempfile::tempdir().unwrap();
    let store = built::<English>(2, Some(folder.path()));
    assert_eq!(store.open_all(), 2);
    store.complete_folder(3).unwrap();
    let ending = position::<English>("W:WK29,K30:BK1").state.board;
    assert_eq!(store.loaded.probe(&ending), None);
    assert_eq!(store.open_all(), 3);
    assert_eq!(store.loaded.probe(&ending), built::<English>(3, None).loaded.probe(&ending));
}
