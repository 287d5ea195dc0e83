//! The tables against known totals, against the rules, and against damage.

use std::fs;
use std::path::Path;
use std::sync::atomic::AtomicBool;

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, IteratorRandom};

use super::material::Material;
use super::store::{Condition, Store, Totals, totals};
use super::value::TableValue;
use super::{Probe, table};
use crate::draughts::bits::Bits;
use crate::draughts::board::Board;
use crate::draughts::square::Square;
use crate::draughts::tests::position;
use crate::draughts::{English, Polish, Position, Variant};
use crate::game::Colour;

fn built<V: Variant>(pieces: u32, folder: Option<&Path>) -> Store<V> {
    let store = Store::new(folder);
    store.complete(pieces, &AtomicBool::new(false), |_, _| {}, |saved| saved).unwrap();
    store
}

fn all_with<V: Variant>(store: &Store<V>, pieces: u32) -> [u64; 5] {
    let of = |material| match store.loaded.get(material) {
        Some(table::Table::InMemory(entries)) => totals::<V>(material, entries),
        _ => panic!("{material} is not in memory"),
    };
    let all = Material::all_with(pieces).into_iter().map(of).fold(Totals::default(), Totals::and);
    [all.positions, all.won, all.drawn, all.lost, all.longest_win.into()]
}

#[test]
fn the_totals_are_those_that_other_solvers_count() {
    let (english, polish) = (built::<English>(3, None), built::<Polish>(3, None));
    assert_eq!(all_with(&english, 2), [3_488, 716, 2_370, 402, 13]);
    assert_eq!(all_with(&english, 3), [196_032, 100_250, 8_477, 87_305, 61]);
    assert_eq!(all_with(&polish, 2)[..4], [8_845, 3_205, 3_678, 1_962]);
    assert_eq!(all_with(&polish, 3)[..4], [806_300, 265_795, 394_163, 146_342]);
}

/// Two pieces against one, with either side to move.
fn random_board<V: Variant>(random: &mut ChaCha8Rng) -> Board<V> {
    let squares: Vec<Bits> = Square::<V>::each(V::BOARD).map(|square| square.bit()).collect();
    let [one, two, three] = squares.sample_array(random).unwrap();
    let [black, white] = *[[one | two, three], [three, one | two]].choose(random).unwrap();
    let crowned = black & V::BACK_ROWS[1] | white & V::BACK_ROWS[0];
    let kings = [0, one, three, one | two, one | three].choose(random).unwrap() | crowned;
    Board::new(black, white, kings, Colour::BOTH.into_iter().choose(random).unwrap())
}

fn values_follow_from_the_moves<V: Variant>() {
    let (store, mut random) = (built::<V>(3, None), ChaCha8Rng::seed_from_u64(1));
    for board in (0..5000).map(|_| random_board::<V>(&mut random)) {
        let mut best = TableValue::LOST;
        board.for_each_step(|step| {
            best = best.or_better(store.loaded.probe(&board.played(step)).unwrap().backed_up());
        });
        assert_eq!(store.loaded.probe(&board), Some(best));
    }
}

#[test]
fn a_value_is_that_of_the_best_move() {
    values_follow_from_the_moves::<English>();
    values_follow_from_the_moves::<Polish>();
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

#[test]
fn a_damaged_table_gives_no_wrong_value_and_is_built_again() {
    let folder = tempfile::tempdir().unwrap();
    let sound = built::<English>(3, None);
    built::<English>(3, Some(folder.path()));
    let material = Material::all_with(3)[0];
    let path = table::path::<English>(material, folder.path());
    let whole = fs::read(&path).unwrap();
    let flipped = |at: usize| [&whole[..at], &[whole[at] ^ 1], &whole[at + 1..]].concat();
    for damaged in [flipped(15), flipped(42), flipped(whole.len() - 1), whole[..whole.len() / 2].to_vec(), Vec::new()] {
        fs::write(&path, damaged).unwrap();
        let store = Store::<English>::new(Some(folder.path()));
        assert!(matches!(store.inspect(material), Condition::Damaged));
        store.open_all();
        let entry = |store: &Store<English>, index| store.loaded.get(material)?.get(index);
        let indices = 0..material.entries::<English>();
        assert!(indices.clone().any(|index| entry(&store, index).is_none()));
        assert!(indices.clone().all(|index| entry(&store, index).is_none_or(|got| Some(got) == entry(&sound, index))));
        drop(store);
        built::<English>(3, Some(folder.path()));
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
    assert_eq!(totals, Totals { positions: 992, won: 230, drawn: 654, lost: 108, longest_win: 11 });
}
