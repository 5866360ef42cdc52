//! The blocks of items that follow an entry's own. None is empty. They lie on shelves, so that adding one among a
//! million moves only a few, and a checkpoint shares those that do not change after it.

use crate::data::Cell;
use std::rc::Rc;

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
    /// The start of its first key, which spares a search most trips to the blocks themselves.
    head: Head,
    bytes: Rc<Vec<u8>>,
}

/// A key's first bytes, filled up with zeros. Where two keys' heads differ, they sort as the keys do.
#[derive(Clone, Copy)]
pub(super) struct Head(pub [u8; 16]);

impl Head {
    #[inline]
    pub fn of(key: &[u8]) -> Self {
        Self(std::array::from_fn(|at| key.get(at).copied().unwrap_or(0)))
    }

    /// The first place at which they differ, or 16.
    #[inline]
    pub fn shared_with(self, other: [u8; 16]) -> usize {
        (u128::from_le_bytes(self.0) ^ u128::from_le_bytes(other)).trailing_zeros() as usize / 8
    }
}

fn first_key(block: &[u8]) -> &[u8] {
    Cell::split(block).0.bytes()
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
        self.shelves.iter().flatten().map(|block| &block.bytes[..])
    }

    #[inline]
    pub fn get(&self, id: BlockId) -> &[u8] {
        let (shelf, place) = locate(id);
        &self.shelves[shelf][place].bytes
    }

    /// Call `settle` after a change to its length or its first key.
    pub fn get_mut(&mut self, id: BlockId) -> &mut Vec<u8> {
        let (shelf, place) = locate(id);
        Rc::make_mut(&mut self.shelves[shelf][place].bytes)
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

    /// The last block whose first key a search for `sought` passes.
    #[inline]
    pub fn search(&self, sought: Head, passes: &dyn Fn(&[u8]) -> bool) -> BlockId {
        let is_passed = |block: &Block| match sought.shared_with(block.head.0) {
            at @ ..16 => block.head.0[at] < sought.0[at],
            _ => passes(first_key(&block.bytes)),
        };
        let shelf = self.shelves.get(1..).map_or(0, |later| later.partition_point(|shelf| is_passed(&shelf[0])));
        self.shelves.get(shelf).map_or(0, |blocks| shelf * SHELF_BLOCKS + blocks.partition_point(is_passed))
    }

    pub fn insert_after(&mut self, id: BlockId, bytes: Vec<u8>) {
        self.bytes += bytes.len();
        let (block, (shelf, place)) =
            (Block { head: Head::of(first_key(&bytes)), bytes: Rc::new(bytes) }, locate(id + 1));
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

    /// Takes note that a block has changed from `from` on, and was `old_len` bytes long.
    pub fn settle(&mut self, id: BlockId, from: usize, old_len: usize) {
        let (shelf, place) = locate(id);
        let block = &mut self.shelves[shelf][place];
        self.bytes = self.bytes + block.bytes.len() - old_len;
        if block.bytes.is_empty() {
            self.shelves[shelf].remove(place);
            if self.shelves[shelf].is_empty() {
                self.shelves.remove(shelf);
            }
        } else if from == 0 {
            block.head = Head::of(first_key(&block.bytes));
        }
    }

    pub fn remove_before(&mut self, id: BlockId) {
        let (shelf, place) = locate(id);
        let size = |blocks: &[Block]| blocks.iter().map(|block| block.bytes.len()).sum::<usize>();
        self.bytes -=
            size(&self.shelves[shelf][..place]) + self.shelves[..shelf].iter().map(|it| size(it)).sum::<usize>();
        self.shelves[shelf].drain(..place);
        self.shelves.drain(..shelf);
    }
}
