//! Flink keeps maps in `java.util.HashMap`s, whose order shows in its output.

use crate::data::text::Date;
use crate::data::{Column, TypeKind, Value, Values, binary_hash};
use std::ops::Range;
use std::rc::Rc;

/// Puts the entries of one map after another in order, and keeps its memory between them.
#[derive(Default)]
pub struct EntryOrder {
    by_hash: Vec<u64>,
    last_of: Vec<u32>,
    firsts: Vec<u64>,
}

impl EntryOrder {
    /// The entries that remain after putting those in `rows` into a map, in the order in which it lists them.
    pub fn of(&mut self, keys: &Column, rows: Range<u32>, hash: &dyn Fn(usize) -> u32) -> impl Iterator<Item = u32> {
        let Self { by_hash, last_of, firsts } = self;
        let packed = |high: u32, row: u32| u64::from(high) << 32 | u64::from(row);
        by_hash.extend(rows.clone().map(|row| packed(hash(row as usize), row)));
        by_hash.sort_unstable();

        // A repeated key keeps the place of its first entry and the value of its last.
        last_of.clear();
        last_of.extend(rows.clone());
        for entry in by_hash.drain(..) {
            let key = |entry: u64| keys.value(entry as u32 as usize);
            let mut same_hash = firsts.iter().rev().take_while(|&first| first >> 32 == entry >> 32);
            match same_hash.find(|&&first| key(first) == key(entry)) {
                Some(&first) => last_of[(first as u32 - rows.start) as usize] = entry as u32,
                None => firsts.push(entry),
            }
        }

        let buckets = (firsts.len() as u32 * 4).div_ceil(3).next_power_of_two().max(16);
        for entry in &mut *firsts {
            let hash = (*entry >> 32) as u32;
            *entry = packed((hash ^ (hash >> 16)) % buckets, *entry as u32);
        }
        firsts.sort_unstable();
        firsts.drain(..).map(move |first| last_of[(first as u32 - rows.start) as usize])
    }
}

/// A column of maps as Flink's runtime builds them, from entries in the order of their arrival.
pub fn maps(offsets: &[u32], key_type: &TypeKind, keys: &Column, values: &Column) -> Values {
    let hash = |row| match &keys.values {
        Values::Text(texts) => binary_hash(texts.get(row).as_bytes()),
        _ => java_hash(key_type, &keys.value(row)),
    };
    let (mut entry_order, mut order, mut kept_offsets) = (EntryOrder::default(), Vec::new(), vec![0]);
    for bounds in offsets.windows(2) {
        order.extend(entry_order.of(keys, bounds[0]..bounds[1], &hash));
        kept_offsets.push(order.len() as u32);
    }
    let entries = Values::Row(vec![Rc::new(keys.take(&order)), Rc::new(values.take(&order))]);
    Values::List { offsets: kept_offsets, items: Rc::new(entries.into()) }
}

/// The `hashCode` of the Java object that users see for a value. Nested and binary keys all get 0.
pub fn java_hash(kind: &TypeKind, value: &Value) -> u32 {
    let folded = |bits: u64| (bits ^ (bits >> 32)) as u32;
    let polynomial = |hash: u32, next: u32| hash.wrapping_mul(31).wrapping_add(next);
    match (value, kind) {
        (Value::Text(text), _) => text.encode_utf16().map(u32::from).fold(0, polynomial),
        (Value::Bool(true), _) => 1231,
        (Value::Bool(false), _) => 1237,
        (Value::Long(value), TypeKind::TinyInt | TypeKind::SmallInt | TypeKind::Int) => *value as u32,
        (Value::Long(days), TypeKind::Date) => {
            let Date { year, month, day } = Date::from_days(*days);
            (year as u32 & !0x7ff) ^ (year as u32) << 11 ^ (month << 6 | day)
        }
        (Value::Long(unscaled), TypeKind::Decimal { scale, .. }) => {
            let size = unscaled.unsigned_abs();
            polynomial(
                polynomial((size >> 32) as u32, size as u32).wrapping_mul(unscaled.signum() as u32),
                (*scale).into(),
            )
        }
        (Value::Long(value), _) => folded(*value as u64),
        (Value::Wide(value), _) => folded(*value as u64),
        (Value::Double(value), TypeKind::Float) => (*value as f32).to_bits(),
        (Value::Double(value), _) => folded(value.to_bits()),
        _ => 0,
    }
}
