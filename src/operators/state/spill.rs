//! The blocks of items that follow an entry's own. None is empty. They lie on shelves, so that adding one among a
//! million moves only a few, and a checkpoint shares those that do not change after it.

use crate::data::Cell;
use std::ops::Range;
use std::rc::Rc;

/// A block is split when it outgrows this.
pub(super) const BLOCK_BYTES: usize = 512;
/// A shelf is split when it has this many.
const SHELF_BLOCKS: usize = if cfg!(test) { 4 } else { 128 };

/// 0 is the entry's own block. Any other is 1, plus its shelf times `SHELF_BLOCKS`, plus its place on that.
pub type BlockId = usize;

#[derive(Clone, Default)]
pub(super) struct Spill {
    shelves: Vec<Vec<Block>>,
    pub bytes: usize,
}

#[derive(Clone)]
struct Block {
    /// Of its first key, as numbers that sort. It spares a search most trips to the blocks themselves.
    head: [u64; 2],
    /// Its bytes, and then room for more.
    room: Rc<[u8]>,
    len: usize,
}

impl Block {
    fn new(parts: &[&[u8]], capacity: usize) -> Self {
        let mut block = Self { head: [0; 2], room: std::iter::repeat_n(0, capacity).collect(), len: 0 };
        let room = Rc::make_mut(&mut block.room);
        for part in parts {
            room[block.len..][..part.len()].copy_from_slice(part);
            block.len += part.len();
        }
        block.note_head();
        block
    }

    #[inline]
    fn bytes(&self) -> &[u8] {
        &self.room[..self.len]
    }

    fn first_key(&self) -> &[u8] {
        Cell::split(self.bytes()).0.bytes()
    }

    fn note_head(&mut self) {
        self.head = head(self.first_key()).map(u64::swap_bytes);
    }

    fn replace(&mut self, range: Range<usize>, with: &[u8]) {
        let new_len = self.len - range.len() + with.len();
        if new_len > self.room.len() {
            let parts = [&self.room[..range.start], with, &self.room[range.end..self.len]];
            *self = Self::new(&parts, new_len.max(BLOCK_BYTES.min(new_len + new_len / 3)));
            return;
        }
        let room = Rc::make_mut(&mut self.room);
        room.copy_within(range.end..self.len, range.start + with.len());
        room[range.start..][..with.len()].copy_from_slice(with);
        self.len = new_len;
        if range.start == 0 {
            self.note_head();
        }
    }
}

/// A key's first 16 bytes, filled up with zeros, in little-endian words.
#[inline]
pub(super) fn head(key: &[u8]) -> [u64; 2] {
    let (Some(first), Some(last)) = (key.first_chunk(), key[..key.len().min(16)].last_chunk()) else {
        return [key.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)), 0];
    };
    let overlap_bits = 8 * 16usize.saturating_sub(key.len()) as u32;
    [u64::from_le_bytes(*first), u64::from_le_bytes(*last).unbounded_shr(overlap_bits)]
}

#[inline]
fn locate(id: BlockId) -> (usize, usize) {
    ((id - 1) / SHELF_BLOCKS, (id - 1) % SHELF_BLOCKS)
}

impl Spill {
    pub fn is_empty(&self) -> bool {
        self.shelves.is_empty()
    }

    pub fn blocks(&self) -> impl Iterator<Item = &[u8]> {
        self.shelves.iter().flatten().map(Block::bytes)
    }

    #[inline]
    pub fn get(&self, id: BlockId) -> &[u8] {
        let (shelf, place) = locate(id);
        self.shelves[shelf][place].bytes()
    }

    /// Its keys must stay as they are.
    pub fn get_mut(&mut self, id: BlockId) -> &mut [u8] {
        let (shelf, place) = locate(id);
        Rc::make_mut(&mut self.shelves[shelf][place].room)
    }

    /// The last block on the first so many shelves.
    #[inline]
    fn last_on(&self, shelves: usize) -> BlockId {
        shelves.checked_sub(1).map_or(0, |shelf| shelf * SHELF_BLOCKS + self.shelves[shelf].len())
    }

    #[inline]
    pub fn last(&self) -> BlockId {
        self.last_on(self.shelves.len())
    }

    #[inline]
    pub fn after(&self, id: BlockId) -> Option<BlockId> {
        let (shelf, place) = locate(id + 1);
        if place < self.shelves.get(shelf)?.len() {
            return Some(id + 1);
        }
        (shelf + 1 < self.shelves.len()).then_some((shelf + 1) * SHELF_BLOCKS + 1)
    }

    pub fn before(&self, id: BlockId) -> BlockId {
        match locate(id) {
            (shelf, 0) => self.last_on(shelf),
            _ => id - 1,
        }
    }

    /// The last block whose first key is passed by the search for a key with this head.
    #[inline]
    pub fn search(&self, head: [u64; 2], passes: &dyn Fn(&[u8]) -> bool) -> BlockId {
        let [high, low] = head.map(u64::swap_bytes);
        let is_passed = |block: &Block| match block.head {
            [a, b] if (a ^ high) | (b ^ low) == 0 => passes(block.first_key()),
            [a, b] => (a < high) | ((a == high) & (b < low)),
        };
        let shelf = self.shelves.get(1..).map_or(0, |later| later.partition_point(|shelf| is_passed(&shelf[0])));
        self.shelves.get(shelf).map_or(0, |blocks| shelf * SHELF_BLOCKS + blocks.partition_point(is_passed))
    }

    pub fn insert_after(&mut self, id: BlockId, bytes: &[u8], capacity: usize) {
        self.bytes += bytes.len();
        let (block, (shelf, place)) = (Block::new(&[bytes], capacity.max(bytes.len())), locate(id + 1));
        let Some(blocks) = self.shelves.get_mut(shelf) else {
            self.shelves = vec![vec![block]];
            return;
        };
        blocks.insert(place, block);
        if blocks.len() == SHELF_BLOCKS {
            let upper = blocks.split_off(SHELF_BLOCKS / 2);
            blocks.shrink_to_fit();
            self.shelves.insert(shelf + 1, upper);
        }
    }

    pub fn replace(&mut self, id: BlockId, range: Range<usize>, with: &[u8]) {
        let (shelf, place) = locate(id);
        self.bytes = self.bytes + with.len() - range.len();
        self.shelves[shelf][place].replace(range, with);
        if self.shelves[shelf][place].len == 0 {
            self.shelves[shelf].remove(place);
            if self.shelves[shelf].is_empty() {
                self.shelves.remove(shelf);
            }
        }
    }

    /// Gives up a block's room for more.
    pub fn shrink(&mut self, id: BlockId) {
        let (shelf, place) = locate(id);
        let block = &mut self.shelves[shelf][place];
        if block.room.len() > block.len + block.len / 8 {
            *block = Block::new(&[block.bytes()], block.len);
        }
    }

    pub fn remove_before(&mut self, id: BlockId) {
        let (shelf, place) = locate(id);
        let size = |blocks: &[Block]| blocks.iter().map(|block| block.len).sum::<usize>();
        self.bytes -=
            size(&self.shelves[shelf][..place]) + self.shelves[..shelf].iter().map(|it| size(it)).sum::<usize>();
        self.shelves[shelf].drain(..place);
        self.shelves.drain(..shelf);
    }
}
