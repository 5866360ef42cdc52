//! The order of values where they lie in their columns. NULL comes first, and NaN last.

use crate::data::{Column, Values};
use std::cmp::Ordering;

/// For two columns of one type.
pub fn order(left: &Column, a: usize, right: &Column, b: usize) -> Ordering {
    let (a_is_null, b_is_null) = (left.is_null(a), right.is_null(b));
    if a_is_null || b_is_null {
        return b_is_null.cmp(&a_is_null);
    }
    match (&left.values, &right.values) {
        (Values::Long(left), Values::Long(right)) => left[a].cmp(&right[b]),
        (Values::Wide(left), Values::Wide(right)) => left[a].cmp(&right[b]),
        (Values::Double(left), Values::Double(right)) => {
            left[a].partial_cmp(&right[b]).unwrap_or_else(|| left[a].is_nan().cmp(&right[b].is_nan()))
        }
        (Values::List { offsets: from, items: left }, Values::List { offsets: to, items: right }) => {
            order_of_lists(left, &mut (from[a]..from[a + 1]), right, &mut (to[b]..to[b + 1]))
        }
        (Values::Row(left), Values::Row(right)) => {
            let mut orders = left.iter().zip(right).map(|(left, right)| order(left, a, right, b));
            orders.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
        }
        _ => crate::data::compare(left.cell(a).bytes(), right.cell(b).bytes()),
    }
}

type Places<'a> = &'a mut dyn Iterator<Item = u32>;

pub fn order_of_lists(left: &Column, a: Places, right: &Column, b: Places) -> Ordering {
    loop {
        match (a.next(), b.next()) {
            (Some(a), Some(b)) => match order(left, a as usize, right, b as usize) {
                Ordering::Equal => {}
                decided => return decided,
            },
            (a, b) => return a.is_some().cmp(&b.is_some()),
        }
    }
}

/// As Java's `==`, by which NaN equals nothing.
pub fn is_equal(left: &Column, a: usize, right: &Column, b: usize) -> bool {
    let is_nan = || !left.is_null(a) && matches!(&left.values, Values::Double(values) if values[a].is_nan());
    order(left, a, right, b).is_eq() && !is_nan()
}

#[inline(never)]
fn sort_by(places: &mut [u32], order: &dyn Fn(usize, usize) -> Ordering) {
    places.sort_unstable_by(|&a, &b| order(a as usize, b as usize).then(a.cmp(&b)));
}

pub fn sort(values: &Column, places: &mut [u32]) {
    sort_by(places, &|a, b| order(values, a, values, b));
}

/// Among places that are sorted.
pub fn is_among(values: &Column, places: &[u32], sought: &Column, at: usize) -> bool {
    places.binary_search_by(|&place| order(values, place as usize, sought, at)).is_ok()
}

#[derive(Clone, Copy, PartialEq)]
pub enum Keep {
    First,
    Last,
}

/// Leaves one place of each value, where the first of them stood.
pub fn deduplicate(values: &Column, places: &mut Vec<u32>, keep: Keep) {
    const DROPPED: u32 = u32::MAX;
    let compare = |places: &[u32], a: usize, b: usize| order(values, places[a] as usize, values, places[b] as usize);
    let mut by_value: Vec<u32> = (0..places.len() as u32).collect();
    sort_by(&mut by_value, &|a, b| compare(places, a, b));
    let mut first = by_value.first().map_or(0, |&index| index as usize);
    for index in by_value.into_iter().skip(1).map(|index| index as usize) {
        if compare(places, first, index).is_ne() {
            first = index;
            continue;
        }
        let repeated = std::mem::replace(&mut places[index], DROPPED);
        if keep == Keep::Last {
            places[first] = repeated;
        }
    }
    places.retain(|&place| place != DROPPED);
}
