//! A priority queue for small keys that change little from one item to the next: a stack for each key.

const END: u32 = u32::MAX;

#[derive(Default)]
pub struct Buckets {
    /// For each key, its newest entry.
    tops: Vec<u32>,
    /// An item, and the entry below it.
    entries: Vec<(u32, u32)>,
    /// All items have keys within this range.
    least: usize,
    most: usize,
}

impl Buckets {
    #[inline]
    pub fn push(&mut self, key: u32, item: u32) {
        let key = key as usize;
        if key >= self.tops.len() {
            self.tops.resize(2 * key + 1, END);
        }
        let below = std::mem::replace(&mut self.tops[key], self.entries.len() as u32);
        self.entries.push((item, below));
        (self.least, self.most) = (self.least.min(key), self.most.max(key));
    }

    /// The newest of the items with the least key.
    #[inline]
    pub fn pop(&mut self) -> Option<u32> {
        self.least += self.tops.get(self.least..=self.most)?.iter().position(|&top| top != END)?;
        let (item, below) = self.entries[self.tops[self.least] as usize];
        self.tops[self.least] = below;
        Some(item)
    }

    pub fn clear(&mut self) {
        self.tops.get_mut(self.least..=self.most).unwrap_or_default().fill(END);
        self.entries.clear();
        (self.least, self.most) = (usize::MAX, 0);
    }
}
