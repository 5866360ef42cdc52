//! Top-N and deduplication within a window: the best rows of each key come out once, as it closes.

use super::grid::Grid;
use crate::data::compare;
use crate::data::{Nanos, RowKind, write_long_cell};
use crate::error::Result;
use crate::operators::rank::ranked_types;
use crate::operators::state::{Keyed, Logic, Order, Row, Slot, Step};
use crate::operators::{Blueprint, KeyedInput, Rank, SortField, Window};
use crate::whole_module::whole_module_only;

const COST: Nanos = 600;

pub fn window_rank(rank: &Rank, window: &Window) -> Result<Blueprint> {
    blueprint("WindowRank", rank.clone(), window, false)
}

pub fn window_deduplicate(input: &KeyedInput, window: &Window, rowtime: usize, keeps_last: bool) -> Result<Blueprint> {
    whole_module_only();
    let order = vec![SortField { column: rowtime, is_descending: keeps_last, nulls_first: false }];
    let rank = Rank { input: input.clone(), order, first: 1, last: 1, emits_rank: false };
    blueprint("WindowDeduplicate", rank, window, keeps_last)
}

fn blueprint(name: &'static str, rank: Rank, window: &Window, later_wins: bool) -> Result<Blueprint> {
    let (grid, order) = (Grid::new(window)?, Order::new(&rank.order, &rank.input.types));
    let keyed = grid.reported_by(Keyed::new(name, COST, &rank.input, ranked_types(&rank)));
    let logic = WindowRank { grid, order, rank, later_wins, sort_key: Vec::new(), cells: Vec::new() };
    keyed.running(Box::new(move |_| Ok(Box::new(logic.clone()))))
}

/// An entry counts its rows, which are its items.
#[derive(Clone)]
struct WindowRank {
    grid: Grid,
    order: Order,
    rank: Rank,
    /// Among rows that tie.
    later_wins: bool,
    sort_key: Vec<u8>,
    cells: Vec<u8>,
}

impl Logic for WindowRank {
    fn on_row(&mut self, row: &Row, key: &mut Vec<u8>, step: &mut Step) -> Result<()> {
        let Some(slot) = self.grid.open_attached(row, key, 8, step) else { return Ok(()) };
        self.sort_key.clear();
        self.order.write(&mut self.sort_key, row);
        let entry = &mut step.store.edit(slot);
        if (entry.word(0) as u64) < self.rank.last {
            entry.add_to_word(0, 1);
        } else {
            let Some(worst) = entry.last() else { return Ok(()) };
            let (order, place) = (compare(&self.sort_key, worst.key), worst.place);
            if order.is_gt() || (order.is_eq() && !self.later_wins) {
                return Ok(());
            }
            entry.remove(place);
        }
        self.cells.clear();
        row.write(&mut self.cells);
        entry.add(&self.sort_key, &[&self.cells]);
        Ok(())
    }

    fn on_timer(&mut self, slot: Slot, _due: i64, step: &mut Step) -> Result<()> {
        for (item, rank) in step.store.remove(slot).items().zip(1..) {
            if rank as u64 >= self.rank.first {
                // The rank is ignored unless the output has a column for it.
                write_long_cell(step.out.row(RowKind::Insert, &[item.value]), rank);
            }
        }
        Ok(())
    }
}
