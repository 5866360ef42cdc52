//! A join without a bound in time, which keeps every row of both sides.
//!
//! A key has an entry for each side, with the rows as its items. An item's key is what tells its row from the
//! others, if the side has updates. Its value is a count of the row's matches if the join needs one, its end under
//! a TTL, and its cells unless they are the key.

use super::pairing::{self, Pairing};
use crate::data::{Batch, Nanos, RowKind};
use crate::error::Result;
use crate::expr::Zone;
use crate::operators::state::{
    Bundle, Clock, Entry, Item, Logic, Row, Slot, Step, Store, Upcoming, read_word, write_word,
};
use crate::operators::{Blueprint, Emit, Join, JoinKind, KeyedInput};

const COST: Nanos = 1500;

pub fn join(join: &Join, emit: Emit, zone: &Zone) -> Result<Blueprint> {
    let inputs = join.inputs.clone();
    let logic = move |pairing: Pairing| -> Box<dyn Logic> {
        let is_filter = matches!(pairing.kind, JoinKind::Semi | JoinKind::Anti);
        let sides = [0, 1].map(|side| Side::new(&inputs[side], pairing.is_outer(side) || (is_filter && side == 0)));
        let max_rows = emit.mini_batch.filter(|_| !is_filter);
        let bundles = [0, 1].map(|side| Bundle::prepending(inputs[side].key_types()));
        let (cells, identity) = (Vec::new(), Vec::new());
        Box::new(RegularJoin {
            pairing,
            sides,
            is_filter,
            bundles,
            max_rows,
            bundled_rows: 0,
            foreseen_rows: 0,
            cells,
            identity,
        })
    };
    pairing::running(pairing::keyed("Join", COST, join), join, zone, Box::new(logic))
}

struct Side {
    key: Vec<usize>,
    unique_key: Option<Vec<usize>>,
    is_keyed_by_row: bool,
    counts_matches: bool,
    ttl_ms: i64,
}

impl Side {
    fn new(input: &KeyedInput, counts_matches: bool) -> Self {
        let (unique_key, ttl_ms) = (input.unique_key.clone(), input.ttl_ms);
        Self {
            key: input.key.clone(),
            is_keyed_by_row: input.updates && unique_key.is_none(),
            unique_key,
            counts_matches,
            ttl_ms,
        }
    }

    #[inline]
    fn cells<'a>(&self, item: Item<'a>) -> &'a [u8] {
        let words = usize::from(self.counts_matches) + usize::from(self.ttl_ms > 0);
        if self.is_keyed_by_row { item.key } else { &item.value[8 * words..] }
    }

    #[inline]
    fn live_items<'a>(&self, entry: &'a Entry, now_ms: i64) -> impl Iterator<Item = Item<'a>> {
        entry.items().filter(move |&item| self.expiry(item) > now_ms)
    }

    #[inline]
    fn expiry(&self, item: Item) -> i64 {
        if self.ttl_ms > 0 { read_word(item.value, self.counts_matches.into()) } else { i64::MAX }
    }
}

/// A row on its way through the join.
struct Change<'a> {
    side: usize,
    kind: RowKind,
    identity: &'a [u8],
    cells: &'a [u8],
    /// Whether it is half of an update that a mini-batch holds whole, and so pads and unpads nothing.
    is_paired: bool,
}

struct RegularJoin {
    pairing: Pairing,
    sides: [Side; 2],
    is_filter: bool,
    /// Each item has a row's identity as its key, and its kind and cells as its value.
    bundles: [Bundle; 2],
    max_rows: Option<usize>,
    bundled_rows: usize,
    /// How many of the next rows have had their candidates checked.
    foreseen_rows: usize,
    cells: Vec<u8>,
    identity: Vec<u8>,
}

impl Logic for RegularJoin {
    fn on_row(&mut self, row: &Row, key: &mut Vec<u8>, step: &mut Step) -> Result<()> {
        if self.max_rows.is_none() && self.pairing.checks_each_row() {
            self.foreseen_rows =
                if self.foreseen_rows == 0 { self.foresee(row, step)? } else { self.foreseen_rows } - 1;
        }
        let (mut cells, mut unique) = (std::mem::take(&mut self.cells), std::mem::take(&mut self.identity));
        let side = &self.sides[row.port];
        cells.clear();
        unique.clear();
        row.write(&mut cells);
        side.unique_key.iter().for_each(|columns| row.write_columns(&mut unique, columns));
        let identity = if side.is_keyed_by_row { &cells } else { &unique };
        let change = Change { side: row.port, kind: row.kind, identity, cells: &cells, is_paired: false };
        match self.max_rows {
            None => self.apply(key, &change, step)?,
            Some(max_rows) => {
                self.hold(key, &change, step.out.origin);
                if self.bundled_rows >= max_rows {
                    self.flush(step)?;
                }
            }
        }
        (self.cells, self.identity) = (cells, unique);
        Ok(())
    }

    fn flush(&mut self, step: &mut Step) -> Result<()> {
        self.bundled_rows = 0;
        for side in if self.pairing.kind == JoinKind::Right { [0, 1] } else { [1, 0] } {
            for (entry, origin) in self.bundles[side].drain() {
                step.out.origin = origin;
                let (mut key, mut items, mut follows_pair) = (entry.key().to_vec(), entry.items().peekable(), false);
                while let Some(item) = items.next() {
                    let kind = kind_of(item);
                    let is_replaced = |next: &Item| next.key == item.key && !kind_of(*next).retracts();
                    let begins_pair = kind.retracts() && items.peek().is_some_and(is_replaced);
                    let is_paired = std::mem::replace(&mut follows_pair, begins_pair) || begins_pair;
                    let change = Change { side, kind, identity: item.key, cells: &item.value[1..], is_paired };
                    self.apply(&mut key, &change, step)?;
                    step.out.check_size("Join")?;
                }
            }
        }
        Ok(())
    }

    /// A row that has expired is never matched, so rows are cleared away a few at a time.
    fn on_expiry(&mut self, slot: Slot, step: &mut Step) {
        let entry = step.store.get(slot);
        let side = &self.sides[entry.key().last().copied().map_or(0, usize::from)];
        let (mut kept, mut next) = (entry.without_items(), i64::MAX);
        for item in side.live_items(entry, step.now_ms) {
            kept.insert(kept.end(), item.key, &[item.value]);
            next = next.min(side.expiry(item));
        }
        *step.store.edit(slot) = kept;
        if !step.store.remove_if_bare(slot) {
            step.store.set_timer(slot, Clock::Expiry, next.max(step.now_ms + side.ttl_ms / 8));
        }
    }

    fn held_bytes(&self) -> usize {
        self.bundles[0].entries.bytes() + self.bundles[1].entries.bytes()
    }

    fn warm(&self, keys: &mut Upcoming, store: &Store) {
        keys.warm(store, &[0]);
        keys.warm(store, &[1]);
    }

    fn after_batch(&mut self, output: Batch, now_ms: i64) -> Result<Batch> {
        self.pairing.check_output(output, now_ms)
    }
}

fn kind_of(bundled: Item) -> RowKind {
    RowKind::ALL[usize::from(bundled.value[0])]
}

impl RegularJoin {
    /// Checks the candidates of a few rows from `first` on, and says of how many. A batch's rows are all of one side,
    /// so they add none to the other.
    fn foresee(&mut self, first: &Row, step: &Step) -> Result<usize> {
        let (side, other, mut key) = (first.port, &self.sides[1 - first.port], Vec::new());
        let (mut count, mut has_room) = (0, true);
        while has_room && first.index + count < first.batch_len.min((first.index + 1).next_multiple_of(Upcoming::ROWS))
        {
            let row = Row { index: first.index + count, ..*first };
            count += 1;
            key.clear();
            row.write_columns(&mut key, &self.sides[side].key);
            let can_match = self.pairing.begin(&key);
            key.push(1 - side as u8);
            let Some(others) = can_match.then(|| step.store.find(&key)).flatten() else { continue };
            self.cells.clear();
            row.write(&mut self.cells);
            for item in other.live_items(step.store.get(others), step.now_ms) {
                has_room = self.pairing.expect(side, &self.cells, other.cells(item));
            }
        }
        self.pairing.foresee(step.now_ms).map(|()| count)
    }

    /// Within a mini-batch, changes to the same row fold into each other.
    fn hold(&mut self, key: &[u8], change: &Change, origin: Nanos) {
        let (side, bundle) = (&self.sides[change.side], &mut self.bundles[change.side]);
        let (slot, _) = bundle.entries.open(key, 0);
        bundle.count_row(origin);
        self.bundled_rows += 1;
        let (entry, retracts) = (&mut *bundle.entries.edit(slot), change.kind.retracts());
        let last = entry.previous(entry.after(change.identity)).filter(|last| last.key == change.identity);
        if let Some((place, last_retracts)) = last.map(|last| (last.place, kind_of(last).retracts())) {
            let (replaces, cancels) = match side.unique_key {
                Some(_) => (retracts || !last_retracts, retracts && !last_retracts),
                None => (retracts != last_retracts, retracts != last_retracts),
            };
            if replaces {
                entry.remove(place);
            }
            if cancels {
                return;
            }
        }
        entry.add(change.identity, &[&[change.kind as u8], change.cells]);
    }

    fn apply(&mut self, key: &mut Vec<u8>, change: &Change, step: &mut Step) -> Result<()> {
        let (side, other_side) = (change.side, 1 - change.side);
        let can_match = self.pairing.begin(key);
        key.push(other_side as u8);
        if let Some(others) = can_match.then(|| step.store.find(key)).flatten() {
            let other = &self.sides[other_side];
            for item in other.live_items(step.store.get(others), step.now_ms) {
                self.pairing.offer(side, change.cells, other.cells(item), item.place);
            }
            self.pairing.check(step.now_ms)?;
            self.emit_matches(others, change, step);
        }
        let (matches, retracts) = (self.pairing.places.len(), change.kind.retracts());
        if self.is_filter && side == 0 && (matches > 0) == (self.pairing.kind == JoinKind::Semi) {
            step.out.row(change.kind, &[change.cells]);
        } else if matches == 0 && self.pairing.is_outer(side) {
            let kind = if retracts { RowKind::Delete } else { RowKind::Insert };
            self.pairing.emit_padded(&mut step.out, kind, side, change.cells);
        }
        key.pop();
        key.push(side as u8);
        self.record(key, change, matches, step);
        key.pop();
        Ok(())
    }

    fn emit_matches(&self, others: Slot, change: &Change, step: &mut Step) {
        let Self { pairing, is_filter, .. } = self;
        let (side, other_side, retracts) = (change.side, 1 - change.side, change.kind.retracts());
        let other = &self.sides[other_side];
        let kind = match retracts {
            true if pairing.is_outer(side) => RowKind::Delete,
            false if pairing.is_outer(side) || pairing.is_outer(other_side) => RowKind::Insert,
            _ => change.kind,
        };
        for &place in &pairing.places {
            let item = step.store.get(others).item(place);
            let (cells, out) = (other.cells(item), &mut step.out);
            if !other.counts_matches {
                if !is_filter {
                    pairing.emit(out, kind, side, change.cells, cells);
                }
                continue;
            }
            let before = read_word(item.value, 0);
            let flips = before == i64::from(retracts) && !change.is_paired;
            let unmatched_kind = if retracts { RowKind::Insert } else { RowKind::Delete };
            if *is_filter && flips {
                out.row(if pairing.kind == JoinKind::Semi { change.kind } else { unmatched_kind }, &[cells]);
            } else if !is_filter {
                if flips && !retracts {
                    pairing.emit_padded(out, unmatched_kind, other_side, cells);
                }
                pairing.emit(out, kind, side, change.cells, cells);
                if flips && retracts {
                    pairing.emit_padded(out, unmatched_kind, other_side, cells);
                }
            }
            let entry = &mut step.store.edit(others);
            let value = entry.item_value_mut(place);
            write_word(value, 0, if retracts { before - 1 } else { before + 1 });
            if other.ttl_ms > 0 {
                write_word(value, 1, step.now_ms.saturating_add(other.ttl_ms));
            }
        }
    }

    fn record(&self, key: &[u8], change: &Change, matches: usize, step: &mut Step) {
        let (side, retracts) = (&self.sides[change.side], change.kind.retracts());
        let (slot, expiry) = (step.store.open(key, 0).0, step.now_ms.saturating_add(side.ttl_ms));
        {
            let entry = &mut *step.store.edit(slot);
            if (retracts || side.unique_key.is_some())
                && let Ok(place) = entry.find(change.identity)
            {
                entry.remove(place);
            }
            if !retracts {
                let place = if change.identity.is_empty() { entry.end() } else { entry.after(change.identity) };
                let (matches, expiry) = ((matches as i64).to_le_bytes(), expiry.to_le_bytes());
                let value = [
                    (side.counts_matches, &matches[..]),
                    (side.ttl_ms > 0, &expiry),
                    (!side.is_keyed_by_row, change.cells),
                ];
                entry.insert(place, change.identity, &value.map(|(is_kept, part)| if is_kept { part } else { &[] }));
            }
        }
        if !step.store.remove_if_bare(slot) && side.ttl_ms > 0 {
            step.store.set_timer_by(slot, Clock::Expiry, expiry);
        }
    }
}
