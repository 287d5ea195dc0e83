//! Checking tables position by position. It uses the plain move generator and nothing of `retrograde`'s reasoning: if
//! every distance is one more than that after the best move, then by induction every value is true.

use std::sync::atomic::AtomicBool;

use rayon::prelude::*;

use super::material::Material;
use super::store::Store;
use super::table::Table;
use super::value::TableValue;
use crate::cpu::KernelChoice;
use crate::draughts::variant::Variant;

/// Builds the tables of up to `pieces` pieces in memory, with distances. `report` receives each material, its number of
/// positions, and how many of them are wrong.
pub(crate) fn audit<V: Variant>(pieces: u32, mut report: impl FnMut(Material, u64, u64)) {
    let mut store = Store::<V>::new(None);
    store.distances_up_to = pieces;
    store
        .complete(pieces, &AtomicBool::new(false), |_, _| {}, |saved| saved)
        .expect("nothing is saved, and nothing stops it");
    for material in Store::<V>::materials(pieces) {
        let (positions, wrong) = count_wrong(&store, material);
        report(material, positions, wrong);
    }
}

/// The positions of `material`, and those whose value does not follow from their moves or is lost in the compact form.
fn count_wrong<V: Variant>(store: &Store<V>, material: Material) -> (u64, u64) {
    let table = store.loaded.get(material).expect("it was built");
    let entries = (0..material.entries::<V>()).map(|index| table.get(index).expect("it is in memory").0);
    let (compact, kernel) = (Table::of_results::<V>(material, entries.collect()), KernelChoice::chosen());
    let placements: Vec<_> = material.men_placements::<V>().collect();
    let of_slice = |&men| {
        kernel.enable(
            #[inline(always)]
            || {
                let (mut positions, mut wrong) = (0, 0);
                for board in material.boards_with::<V>(men) {
                    let (value, index) = (store.loaded.best_move_value(&board), material.index(&board));
                    let result = |value: Option<TableValue>| value.map(|value| value.sort_key().signum());
                    let is_kept = board.capturers() != 0 || result(compact.get(index)) == result(value);
                    positions += 1;
                    wrong += u64::from(value.is_none() || table.get(index) != value || !is_kept);
                }
                (positions, wrong)
            },
        )
    };
    placements.par_iter().map(of_slice).reduce(|| (0, 0), |one, other| (one.0 + other.0, one.1 + other.1))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draughts::{English, Polish};

    fn audited<V: Variant>() -> (u64, u64) {
        let mut all = (0, 0);
        audit::<V>(3, |_, positions, wrong| all = (all.0 + positions, all.1 + wrong));
        all
    }

    #[test]
    fn every_value_is_that_of_the_best_move() {
        assert_eq!(audited::<English>(), (3_488 + 196_032, 0));
        assert_eq!(audited::<Polish>(), (8_845 + 806_300, 0));
    }

    #[test]
    fn a_table_of_nothing_but_draws_is_found_out() {
        let (store, kings) = (Store::<English>::new(None), Material::all_with(2)[0]);
        store.loaded.put(kings, Table::of_distances(vec![TableValue::DRAW.0; kings.entries::<English>()]));
        let (positions, wrong) = count_wrong(&store, kings);
        // A king jumps over each of the 18 inner squares from four sides, and wins.
        assert_eq!((positions, wrong), (992, 18 * 4));
    }
}
