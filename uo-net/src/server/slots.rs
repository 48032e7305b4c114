//! A table whose places are used again, under a new generation each time.

const INDEX_BITS: u32 = 20;
const INDEX_MASK: u32 = (1 << INDEX_BITS) - 1;

/// An index and a generation. What is addressed to a connection that has ended never reaches the next one there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot(u32);

impl Slot {
    fn index(self) -> usize {
        (self.0 & INDEX_MASK) as usize
    }
}

impl From<u32> for Slot {
    fn from(bits: u32) -> Slot {
        Slot(bits)
    }
}

impl From<Slot> for u32 {
    fn from(slot: Slot) -> u32 {
        slot.0
    }
}

pub struct Slots<T> {
    /// Kept apart from the values, which are large and aligned.
    current: Vec<Slot>,
    values: Vec<Option<T>>,
    free: Vec<usize>,
}

impl<T> Default for Slots<T> {
    fn default() -> Slots<T> {
        Slots { current: Vec::new(), values: Vec::new(), free: Vec::new() }
    }
}

impl<T> Slots<T> {
    pub fn insert(&mut self, value: T) -> Slot {
        let index = self.free.pop().unwrap_or_else(|| {
            self.current.push(Slot(self.values.len() as u32));
            self.values.push(None);
            self.values.len() - 1
        });
        self.values[index] = Some(value);
        self.current[index]
    }

    pub fn remove(&mut self, slot: Slot) -> Option<T> {
        self.get_mut(slot)?;
        self.current[slot.index()] = Slot(slot.0.wrapping_add(1 << INDEX_BITS));
        self.free.push(slot.index());
        self.values[slot.index()].take()
    }

    pub fn get_mut(&mut self, slot: Slot) -> Option<&mut T> {
        if self.current.get(slot.index()) == Some(&slot) { self.values[slot.index()].as_mut() } else { None }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_slot_of_one_who_left_does_not_name_the_next_in_that_place() {
        let mut slots = Slots::default();
        let first = slots.insert("first");
        assert_eq!(slots.remove(first), Some("first"));
        let second = slots.insert("second");
        assert_eq!(second.index(), first.index());
        assert_eq!((slots.get_mut(first).copied(), slots.remove(first)), (None, None));
        assert_eq!(slots.get_mut(second), Some(&mut "second"));
    }
}
