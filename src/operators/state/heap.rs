//! A binary heap that, unlike the standard one, leaves equal ranks in the order that Java's and Flink's do. That order
//! shows in the changelog of whatever reads a window's results, and in which of several matches comes out.

/// The lowest rank comes first.
pub trait Ranked {
    fn rank(&self) -> i64;
}

pub struct Heap<T>(pub Vec<T>);

impl<T> Default for Heap<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Ranked> Heap<T> {
    #[inline]
    pub fn lowest_rank(&self) -> Option<i64> {
        self.0.first().map(T::rank)
    }

    pub fn push(&mut self, item: T) {
        let (mut at, rank) = (self.0.len(), item.rank());
        self.0.push(item);
        while at > 0 && rank < self.0[(at - 1) / 2].rank() {
            self.0.swap(at, (at - 1) / 2);
            at = (at - 1) / 2;
        }
    }

    /// It must not be empty.
    pub fn pop(&mut self) -> T {
        let first = self.0.swap_remove(0);
        self.sink(0);
        first
    }

    /// Adds those that are kept to a new heap, one by one.
    pub fn refill(&mut self, is_kept: &dyn Fn(&T) -> bool) {
        std::mem::take(&mut self.0).into_iter().filter(is_kept).for_each(|item| self.push(item));
    }

    /// As Java's `removeAll`, which mends the heap in place.
    pub fn drop_below(&mut self, rank: i64) {
        self.0.retain(|item| item.rank() >= rank);
        (0..self.0.len() / 2).rev().for_each(|at| self.sink(at));
    }

    fn sink(&mut self, mut at: usize) {
        let heap = &mut self.0;
        while let Some(left) = heap.get(2 * at + 1) {
            let child = 2 * at + 1 + usize::from(heap.get(2 * at + 2).is_some_and(|right| right.rank() < left.rank()));
            if heap[child].rank() >= heap[at].rank() {
                break;
            }
            heap.swap(at, child);
            at = child;
        }
    }
}
