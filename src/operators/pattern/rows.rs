//! A key's rows in its entry: those that matches may use, by number, and after them those that wait for their time.

use crate::operators::state::{Entry, Item, sortable};
use std::ops::Range;

const NUMBERED: u8 = 0;
pub const WAITING: u8 = 1;

pub fn numbered_key(number: i64) -> [u8; 9] {
    let mut key = [NUMBERED; 9];
    key[1..].copy_from_slice(&sortable(number));
    key
}

/// The cells of the rows with these numbers.
pub fn numbered(entry: &Entry, numbers: Range<i64>) -> impl Iterator<Item = &[u8]> {
    let count = (numbers.end - numbers.start) as usize;
    entry.items_at(entry.before(&numbered_key(numbers.start))).take(count).map(|item| item.value)
}

pub fn first_waiting(entry: &Entry) -> Option<Item<'_>> {
    entry.items_with(&[WAITING]).next()
}
