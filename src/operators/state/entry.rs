//! All that is kept for one key, in one allocation until its items outgrow a block.

use super::spill::Spill;
use super::timers::Timer;

/// What Flink writes beside a key and a value: the length and header of each.
const FRAMING_BYTES: usize = 24;

#[derive(Clone, Default)]
pub struct Entry {
    /// The key, the value, and the first block of items.
    pub(super) bytes: Vec<u8>,
    key_end: u32,
    value_end: u32,
    pub(super) spill: Option<Box<Spill>>,
    pub(super) timer: Timer,
}

impl Entry {
    /// With a value of zeros.
    pub fn new(key: &[u8], value_bytes: usize) -> Self {
        let mut bytes = Vec::with_capacity(key.len() + value_bytes);
        crate::data::append_bytes(&mut bytes, key);
        bytes.resize(key.len() + value_bytes, 0);
        Self { key_end: key.len() as u32, value_end: bytes.len() as u32, bytes, ..Self::default() }
    }

    pub fn without_items(&self) -> Self {
        Self { bytes: self.bytes[..self.items_start()].to_vec(), spill: None, ..*self }
    }

    #[inline]
    pub fn key(&self) -> &[u8] {
        &self.bytes[..self.key_end as usize]
    }

    #[inline]
    pub fn value(&self) -> &[u8] {
        &self.bytes[self.key_end as usize..self.value_end as usize]
    }

    pub fn set_value(&mut self, value: &[u8]) {
        replace(&mut self.bytes, self.key_end as usize..self.value_end as usize, value);
        self.value_end = self.key_end + value.len() as u32;
    }

    /// The value, read as an array of numbers.
    #[inline]
    pub fn word(&self, index: usize) -> i64 {
        read_word(&self.bytes[self.key_end as usize..], index)
    }

    #[inline]
    pub fn set_word(&mut self, index: usize, word: i64) {
        write_word(&mut self.bytes[self.key_end as usize..], index, word);
    }

    /// Returns the sum.
    #[inline]
    pub fn add_to_word(&mut self, index: usize, amount: i64) -> i64 {
        let sum = self.word(index).wrapping_add(amount);
        self.set_word(index, sum);
        sum
    }

    #[inline]
    pub(super) fn items_start(&self) -> usize {
        self.value_end as usize
    }

    /// Its size, were it serialized.
    #[inline]
    pub fn size(&self) -> usize {
        FRAMING_BYTES + self.bytes.len() + self.spill.as_ref().map_or(0, |spill| spill.bytes)
    }

    /// Appends its value and items, for `unpack`.
    pub fn pack(&self, out: &mut Vec<u8>) {
        out.extend_from_slice(&self.bytes[self.key_end as usize..]);
        self.spill.iter().flat_map(|spill| spill.blocks()).for_each(|block| out.extend_from_slice(block));
    }

    /// Becomes an entry without a key. With no packed bytes, its value is zeros.
    pub fn unpack(&mut self, packed: &[u8], value_bytes: usize) {
        self.bytes.clear();
        self.bytes.extend_from_slice(packed);
        self.bytes.resize(packed.len().max(value_bytes), 0);
        (self.key_end, self.value_end, self.spill) = (0, value_bytes as u32, None);
    }
}

#[inline]
pub fn read_word(bytes: &[u8], index: usize) -> i64 {
    i64::from_le_bytes(bytes.as_chunks().0[index])
}

#[inline]
pub fn write_word(bytes: &mut [u8], index: usize, word: i64) {
    bytes.as_chunks_mut().0[index] = word.to_le_bytes();
}

/// Grows by half, and not twofold, to keep state compact.
#[inline]
pub(super) fn grow(bytes: &mut Vec<u8>, new_len: usize) {
    if new_len > bytes.capacity() {
        bytes.reserve_exact(new_len.max(bytes.len() + bytes.len() / 2) - bytes.len());
    }
}

pub(super) fn replace(bytes: &mut Vec<u8>, range: std::ops::Range<usize>, with: &[u8]) {
    let (old_len, new_len) = (bytes.len(), bytes.len() - range.len() + with.len());
    grow(bytes, new_len);
    if range.start == old_len {
        return crate::data::append_bytes(bytes, with);
    }
    if new_len != old_len {
        bytes.extend_from_slice(&with[..new_len.saturating_sub(old_len)]);
        bytes.copy_within(range.end..old_len, range.start + with.len());
        bytes.truncate(new_len);
    }
    bytes[range.start..][..with.len()].copy_from_slice(with);
}
