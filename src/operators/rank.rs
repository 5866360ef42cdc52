//! Top-N, ORDER BY with LIMIT, and LIMIT.
//!
//! A partition's rows are its entry's items, best first. The entry's value counts them and, if rows past the last
//! rank are thrown away, holds the sort key that a row must beat.

use super::state::{Emitter, Entry, Items, Keyed, Logic, Order, Place, Row, Step};
use super::{Blueprint, Emit, Rank, RankStrategy};
use crate::data::RowKind::{self, Delete, Insert, UpdateAfter, UpdateBefore};
use crate::data::compare;
use crate::data::{Cell, DataType, Nanos, TypeKind, write_long_cell};
use crate::error::Result;
use std::iter::Zip;
use std::ops::RangeInclusive;

const COST: Nanos = 900;

pub fn rank(rank: &Rank, strategy: RankStrategy, emit: Emit) -> Result<Blueprint> {
    let name = if rank.order.is_empty() { "Limit" } else { "Rank" };
    let keyed = Keyed::new(name, COST, &rank.input, ranked_types(rank)).keeping_timestamps(Emit::default());
    let logic = TopN {
        order: Order::new(&rank.order, &rank.input.types),
        rank: rank.clone(),
        strategy,
        update_before: emit.update_before,
        by_rank: rank.emits_rank || rank.first > 1,
        sort_key: Vec::new(),
        cells: Vec::new(),
        bar: Vec::new(),
    };
    keyed.running(Box::new(move |_| Ok(Box::new(logic.clone()))))
}

pub(super) fn ranked_types(rank: &Rank) -> Vec<DataType> {
    let mut types = rank.input.types.clone();
    types.extend(rank.emits_rank.then_some(TypeKind::BigInt.not_null()));
    types
}

#[derive(Clone)]
struct TopN {
    rank: Rank,
    order: Order,
    strategy: RankStrategy,
    update_before: bool,
    /// Whether a change is told as updates of each rank, and not as rows that enter and leave.
    by_rank: bool,
    sort_key: Vec<u8>,
    cells: Vec<u8>,
    bar: Vec<u8>,
}

impl Logic for TopN {
    fn on_row(&mut self, row: &Row, key: &mut Vec<u8>, step: &mut Step) -> Result<()> {
        let (slot, _) = step.store.open(key, 8);
        self.sort_key.clear();
        self.order.write(&mut self.sort_key, row);
        let entry = step.store.get(slot);
        let is_full = entry.word(0) as u64 >= self.rank.last;
        let is_beaten = is_full && compare(&self.sort_key, &entry.value()[8..]).is_ge();
        let is_top_one = self.rank.last == 1;
        let updated = match self.strategy {
            RankStrategy::UpdateFast if !is_top_one => self.find_by_unique_key(entry, row),
            _ => None,
        };
        if (is_beaten && updated.is_none() && self.strategy != RankStrategy::Retract) || self.rank.last == 0 {
            return Ok(());
        }
        self.cells.clear();
        row.write(&mut self.cells);
        {
            let (entry, out) = (&mut *step.store.edit(slot), &mut step.out);
            match (self.strategy, updated) {
                (RankStrategy::Retract, _) if row.kind.retracts() => self.retract(entry, out),
                (RankStrategy::Retract, _) => self.insert(entry, out),
                // Without an order a row never leaves, so it need not be kept.
                _ if self.rank.order.is_empty() => self.emit(out, Insert, &self.cells, entry.add_to_word(0, 1) as u64),
                (_, Some((place, rank))) => self.update(entry, place, rank, out),
                _ if is_full && is_top_one => self.update(entry, Place::default(), 1, out),
                _ => self.insert(entry, out),
            }
            if self.strategy != RankStrategy::Retract {
                self.trim(entry);
            }
        }
        if step.store.get(slot).word(0) == 0 {
            step.store.remove(slot);
        } else {
            step.keep_for(slot, self.rank.input.ttl_ms);
        }
        Ok(())
    }
}

impl TopN {
    fn emit(&self, out: &mut Emitter, kind: RowKind, row: &[u8], rank: u64) {
        if (self.rank.first..=self.rank.last).contains(&rank) && (kind != UpdateBefore || self.update_before) {
            // The rank is ignored unless the output has a column for it.
            write_long_cell(out.row(kind, &[row]), rank as i64);
        }
    }

    fn emit_update(&self, out: &mut Emitter, before: &[u8], after: &[u8], rank: u64) {
        self.emit(out, UpdateBefore, before, rank);
        self.emit(out, UpdateAfter, after, rank);
    }

    /// The rows up to the one after the last rank, with their ranks.
    fn leaders<'a>(&self, entry: &'a Entry) -> Zip<Items<'a>, RangeInclusive<u64>> {
        entry.items().zip(1..=self.rank.last.saturating_add(1))
    }

    fn find_by_unique_key(&self, entry: &Entry, row: &Row) -> Option<(Place, u64)> {
        let columns = self.rank.input.unique_key.as_ref()?;
        let is_same = |other: &[u8]| columns.iter().all(|&column| Cell::nth(other, column).0 == row.cell(column).0);
        self.leaders(entry).find(|(item, _)| is_same(item.value)).map(|(item, rank)| (item.place, rank))
    }

    fn insert(&self, entry: &mut Entry, out: &mut Emitter) {
        let (count, last) = (entry.word(0) as u64, self.rank.last);
        if self.by_rank {
            let mut moving = &self.cells[..];
            for (item, rank) in self.leaders(entry).skip_while(|(item, _)| compare(item.key, &self.sort_key).is_le()) {
                self.emit_update(out, item.value, moving, rank);
                moving = item.value;
            }
            self.emit(out, Insert, moving, count + 1);
        } else if count < last {
            self.emit(out, Insert, &self.cells, last);
        } else if let Some(worst) = if count == last { entry.last() } else { entry.items().nth(last as usize - 1) }
            && compare(&self.sort_key, worst.key).is_lt()
        {
            self.emit(out, Delete, worst.value, last);
            self.emit(out, Insert, &self.cells, last);
        }
        entry.add(&self.sort_key, &[&self.cells]);
        entry.add_to_word(0, 1);
    }

    fn retract(&self, entry: &mut Entry, out: &mut Emitter) {
        let mut ties = entry.items_at(entry.before(&self.sort_key)).take_while(|item| item.key == self.sort_key);
        let Some(place) = ties.find(|item| item.value == self.cells).map(|item| item.place) else { return };
        let mut following = self.leaders(entry).skip_while(|(item, _)| item.place != place);
        if let Some((_, mut rank)) = following.next().filter(|&(_, rank)| rank <= self.rank.last) {
            let mut leaving = &self.cells[..];
            if !self.by_rank {
                self.emit(out, Delete, leaving, rank);
            }
            for (item, _) in following {
                if self.by_rank {
                    self.emit_update(out, leaving, item.value, rank);
                } else if rank == self.rank.last {
                    self.emit(out, Insert, item.value, rank);
                }
                (leaving, rank) = (item.value, rank + 1);
            }
            if self.by_rank {
                self.emit(out, Delete, leaving, rank);
            }
        }
        entry.remove(place);
        entry.add_to_word(0, -1);
    }

    /// Replaces the row at a place, which has the given rank.
    fn update(&self, entry: &mut Entry, place: Place, old_rank: u64, out: &mut Emitter) {
        let old = entry.item(place);
        let direction = compare(&self.sort_key, old.key);
        if !self.by_rank || direction.is_eq() {
            self.emit_update(out, old.value, &self.cells, old_rank);
        } else if direction.is_lt() {
            let (mut moving, mut to_retract) = (&self.cells[..], Some(old.value));
            for (item, rank) in self.leaders(entry).take(old_rank as usize) {
                if compare(item.key, &self.sort_key).is_gt() {
                    if rank < old_rank {
                        self.emit(out, UpdateBefore, item.value, rank);
                    }
                    to_retract.take().inspect(|old| self.emit(out, UpdateBefore, old, old_rank));
                    self.emit(out, UpdateAfter, moving, rank);
                    moving = item.value;
                }
            }
        } else {
            // A row moves down only if state upstream has expired.
            self.emit(out, UpdateBefore, old.value, old_rank);
            let mut new_rank = old_rank;
            for (item, rank) in self.leaders(entry).skip(old_rank as usize) {
                if compare(item.key, &self.sort_key).is_le() {
                    self.emit(out, UpdateBefore, item.value, rank);
                    self.emit(out, UpdateAfter, item.value, new_rank);
                    new_rank = rank;
                }
            }
            self.emit(out, UpdateAfter, &self.cells, new_rank);
        }
        if direction.is_eq() {
            return entry.replace(place, &self.cells);
        }
        entry.remove(place);
        entry.add(&self.sort_key, &[&self.cells]);
    }

    fn trim(&mut self, entry: &mut Entry) {
        let last = self.rank.last;
        if entry.word(0) as u64 > last
            && let Some(worst) = entry.last()
        {
            entry.remove(worst.place);
        }
        if entry.word(0) as u64 >= last {
            self.bar.clear();
            self.bar.extend_from_slice(&last.to_le_bytes());
            self.bar.extend_from_slice(entry.last().map_or(&[], |worst| worst.key));
            entry.set_value(&self.bar);
        }
    }
}
