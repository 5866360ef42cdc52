//! One aggregate call: the form that its accumulator takes, and how values go into it.

use crate::data::compare;
use crate::data::{Cell, DataType, Layout, TypeKind};
use crate::expr::Decimal;
use crate::operators::state::{Entry, read_word, write_sortable};
use crate::operators::{AggregateCall, AggregateFunction as Function};

/// A call's first word counts its values. What follows it depends on the form.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    Count,
    LongSum,
    DoubleSum,
    /// In two words.
    DecimalSum,
    /// The least or the greatest number so far.
    Extreme,
    /// The mean, and the sum of squared differences from it.
    Spread,
    /// The last sort key, and its rank.
    Rank,
    /// Items with the count of each value, the best first.
    Sorted,
    /// Items with the values in their order of arrival.
    List,
}

#[derive(Clone)]
pub(super) struct Call {
    pub spec: AggregateCall,
    pub form: Form,
    pub argument: TypeKind,
    pub takes_nulls: bool,
    pub retracts: bool,
    /// The first of its words.
    pub word: usize,
    prefix: u16,
}

impl Call {
    pub fn new(spec: &AggregateCall, types: &[DataType], retracts: bool, index: usize, word: usize) -> Self {
        let argument = spec.arguments.first().map_or(TypeKind::Null, |&column| types[column].kind.clone());
        let retracts = retracts && !spec.ignores_retractions;
        let form = match (&spec.function, &argument, argument.layout()) {
            (Function::Count | Function::RowNumber, ..) => Form::Count,
            (Function::Sum | Function::Sum0 | Function::Avg, TypeKind::Decimal { .. }, _) => Form::DecimalSum,
            (Function::Sum | Function::Sum0 | Function::Avg, _, Layout::Double) => Form::DoubleSum,
            (Function::Sum | Function::Sum0 | Function::Avg, ..) => Form::LongSum,
            (Function::Min | Function::Max, _, Layout::Long | Layout::Double) if !retracts => Form::Extreme,
            (Function::Min | Function::Max | Function::Collect | Function::JsonMembers { is_object: true }, ..) => {
                Form::Sorted
            }
            (Function::WelfordM2, ..) => Form::Spread,
            (Function::Rank | Function::DenseRank, ..) => Form::Rank,
            _ => Form::List,
        };
        let takes_nulls = matches!(
            spec.function,
            Function::Lag { .. } | Function::SingleValue | Function::ArrayAgg { ignores_nulls: false }
        );
        Self { spec: spec.clone(), form, argument, takes_nulls, retracts, word, prefix: 4 * (index as u16 + 1) }
    }

    pub fn words(&self) -> usize {
        match self.form {
            Form::Count | Form::Sorted | Form::List => 1,
            Form::LongSum | Form::DoubleSum | Form::Extreme => 2,
            Form::DecimalSum | Form::Spread | Form::Rank => 3,
        }
    }

    pub fn values_prefix(&self) -> [u8; 2] {
        self.prefix.to_be_bytes()
    }

    /// A local phase may have to retract what only the global one has seen.
    fn unmatched_prefix(&self) -> [u8; 2] {
        (self.prefix + 1).to_be_bytes()
    }

    pub fn distinct_prefix(&self) -> [u8; 2] {
        (self.prefix + 2).to_be_bytes()
    }

    /// Takes how often the value occurred before a change, and after it.
    pub fn add_if_distinct(&self, entry: &mut Entry, value: Cell, [before, after]: [i64; 2], scratch: &mut Vec<u8>) {
        if (before > 0) != (after > 0) {
            self.add(entry, value, if after > 0 { 1 } else { -1 }, scratch);
        }
    }

    #[inline]
    pub fn add(&self, entry: &mut Entry, value: Cell, amount: i64, scratch: &mut Vec<u8>) {
        let count = entry.add_to_word(self.word, amount);
        match self.form {
            Form::Count => {}
            Form::LongSum => _ = entry.add_to_word(self.word + 1, value.long().wrapping_mul(amount)),
            Form::DoubleSum => self.add_double(entry, value.double() * amount as f64),
            Form::DecimalSum => {
                self.add_decimal(entry, if amount < 0 { value.wide().wrapping_neg() } else { value.wide() })
            }
            Form::Extreme => self.offer(entry, value.long(), count == 1),
            Form::Spread => self.add_to_spread(entry, value, amount, count),
            Form::Rank => self.add_to_rank(entry, value.long(), count),
            Form::Sorted => self.add_sorted(entry, value, amount, scratch),
            Form::List => self.add_to_list(entry, value, amount, count, scratch),
        }
    }

    pub fn merge(&self, entry: &mut Entry, other: &Entry, scratch: &mut Vec<u8>) {
        let (added, next) = (other.word(self.word), self.word + 1);
        match self.form {
            Form::Sorted => {
                for item in other.items_with(&self.values_prefix()) {
                    self.add(entry, Cell(Some(&item.value[8..])), read_word(item.value, 0), scratch);
                }
                return;
            }
            Form::List => {
                for (prefix, amount) in [(self.values_prefix(), 1), (self.unmatched_prefix(), -1)] {
                    for item in other.items_with(&prefix) {
                        self.add(entry, Cell::split(item.value).0, amount, scratch);
                    }
                }
                return;
            }
            Form::LongSum => _ = entry.add_to_word(next, other.word(next)),
            Form::DoubleSum => self.add_double(entry, double(other, next)),
            Form::DecimalSum => self.add_decimal(entry, self.decimal_sum(other)),
            Form::Extreme if added > 0 => self.offer(entry, other.word(next), entry.word(self.word) == 0),
            Form::Spread if added > 0 => self.merge_spread(entry, other),
            _ => {}
        }
        entry.add_to_word(self.word, added);
    }

    #[inline]
    fn add_double(&self, entry: &mut Entry, value: f64) {
        let sum = double(entry, self.word + 1) + value;
        let is_float = matches!(self.argument, TypeKind::Float) && !matches!(self.spec.function, Function::Avg);
        set_double(entry, self.word + 1, if is_float { (sum as f32).into() } else { sum });
    }

    #[inline]
    pub fn decimal_sum(&self, entry: &Entry) -> i128 {
        Cell(Some(&entry.value()[8 * (self.word + 1)..])).wide()
    }

    #[inline]
    fn add_decimal(&self, entry: &mut Entry, value: i128) {
        let sum = self.decimal_sum(entry).saturating_add(value);
        entry.set_word(self.word + 1, sum as i64);
        entry.set_word(self.word + 2, (sum >> 64) as i64);
    }

    #[inline]
    fn offer(&self, entry: &mut Entry, bits: i64, is_first: bool) {
        let best = entry.word(self.word + 1);
        let (low, high) = if matches!(self.spec.function, Function::Max) { (best, bits) } else { (bits, best) };
        let is_better = match self.argument {
            TypeKind::Float | TypeKind::Double => f64::from_bits(low as u64) < f64::from_bits(high as u64),
            _ => low < high,
        };
        if is_first || is_better {
            entry.set_word(self.word + 1, bits);
        }
    }

    /// Welford's method, with Flink's order of operations.
    fn add_to_spread(&self, entry: &mut Entry, value: Cell, amount: i64, count: i64) {
        let value = match self.argument {
            TypeKind::Float | TypeKind::Double => value.double(),
            TypeKind::Decimal { scale, .. } => Decimal { unscaled: value.wide(), scale: scale.into() }.to_double(),
            _ => value.long() as f64,
        };
        let (mut mean, mut squares) = (0.0, 0.0);
        if count > 0 {
            let before = double(entry, self.word + 1);
            mean = before + amount as f64 * ((value - before) / count as f64);
            squares = double(entry, self.word + 2) + amount as f64 * ((value - before) * (value - mean));
        }
        set_double(entry, self.word + 1, mean);
        set_double(entry, self.word + 2, squares);
    }

    fn merge_spread(&self, entry: &mut Entry, other: &Entry) {
        let parts = |of: &Entry| (of.word(self.word) as f64, double(of, self.word + 1), double(of, self.word + 2));
        let ((count, mean, squares), (added, other_mean, other_squares)) = (parts(entry), parts(other));
        let (total, shift) = (count + added, other_mean - mean);
        set_double(entry, self.word + 1, mean + added / total * shift);
        set_double(entry, self.word + 2, squares + other_squares + count * added / total * shift * shift);
    }

    fn add_to_rank(&self, entry: &mut Entry, sort_key: i64, count: i64) {
        if count == 1 || sort_key != entry.word(self.word + 1) {
            let is_dense = matches!(self.spec.function, Function::DenseRank);
            entry.set_word(self.word + 1, sort_key);
            entry.set_word(self.word + 2, if is_dense { entry.word(self.word + 2) + 1 } else { count });
        }
    }

    fn add_sorted(&self, entry: &mut Entry, value: Cell, amount: i64, key: &mut Vec<u8>) {
        let prefix = self.values_prefix();
        key.clear();
        key.extend_from_slice(&prefix);
        write_sortable(key, &self.argument, value, matches!(self.spec.function, Function::Max), true);
        if !self.retracts && !matches!(self.spec.function, Function::Collect | Function::JsonMembers { .. }) {
            let best = entry.items_with(&prefix).next().map(|best| (best.place, compare(key, best.key).is_lt()));
            match best {
                Some((place, true)) => entry.remove(place),
                Some(_) => return,
                None => {}
            }
        }
        entry.add_count(key, amount, value.bytes());
    }

    fn add_to_list(&self, entry: &mut Entry, value: Cell, amount: i64, count: i64, cell: &mut Vec<u8>) {
        let prefix = self.values_prefix();
        cell.clear();
        value.write(cell);
        if amount < 0 {
            let found = entry.items_with(&prefix).find(|item| item.value == &cell[..]).map(|item| item.place);
            return match found {
                Some(place) => entry.remove(place),
                None => entry.add(&self.unmatched_prefix(), &[cell]),
            };
        }
        let is_full = match self.spec.function {
            Function::FirstValue if count > 1 && !self.retracts => return,
            Function::LastValue => count > 1 && !self.retracts,
            Function::Lag { offset, .. } => count as u64 > offset as u64 + 1,
            _ => false,
        };
        if is_full && let Ok(oldest) = entry.find(&prefix) {
            entry.remove(oldest);
        }
        entry.add(&prefix, &[cell]);
    }
}

#[inline]
pub(super) fn double(entry: &Entry, word: usize) -> f64 {
    f64::from_bits(entry.word(word) as u64)
}

#[inline]
fn set_double(entry: &mut Entry, word: usize, value: f64) {
    entry.set_word(word, value.to_bits() as i64);
}
