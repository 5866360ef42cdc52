//! A set of indexes, in rising order. A `BTreeSet` would cost a docs page kilobytes.

use std::ops::Deref;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct IdSet(Vec<usize>);

impl IdSet {
    pub fn contains(&self, id: &usize) -> bool {
        self.0.binary_search(id).is_ok()
    }

    pub fn insert(&mut self, id: usize) {
        if let Err(place) = self.0.binary_search(&id) {
            self.0.insert(place, id);
        }
    }

    pub fn remove(&mut self, id: &usize) {
        if let Ok(place) = self.0.binary_search(id) {
            self.0.remove(place);
        }
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn extend(&mut self, ids: impl IntoIterator<Item = usize>) {
        ids.into_iter().for_each(|id| self.insert(id));
    }

    pub fn into_vec(self) -> Vec<usize> {
        self.0
    }
}

impl Deref for IdSet {
    type Target = [usize];

    fn deref(&self) -> &[usize] {
        &self.0
    }
}
