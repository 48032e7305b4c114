//! Entities by id. Unlike a hash map it never pauses to grow, and it lists them in the order of their ids.

const PAGE: usize = 256;

struct Page<T> {
    slots: [Option<Box<T>>; PAGE],
    used: usize,
}

pub struct EntityTable<T> {
    first: u32,
    pages: Vec<Option<Box<Page<T>>>>,
    len: usize,
}

impl<T> EntityTable<T> {
    pub fn starting_at(first: u32) -> EntityTable<T> {
        EntityTable { first, pages: Vec::new(), len: 0 }
    }

    /// An id below the first wraps round to a page that never exists.
    fn locate(&self, id: u32) -> (usize, usize) {
        let index = id.wrapping_sub(self.first) as usize;
        (index / PAGE, index % PAGE)
    }

    pub fn get(&self, id: u32) -> Option<&T> {
        let (page, slot) = self.locate(id);
        self.pages.get(page)?.as_ref()?.slots[slot].as_deref()
    }

    pub fn get_mut(&mut self, id: u32) -> Option<&mut T> {
        let (page, slot) = self.locate(id);
        self.pages.get_mut(page)?.as_mut()?.slots[slot].as_deref_mut()
    }

    /// The first id from `next` on that nothing has, going round to the start at `end`.
    pub fn free_id(&self, next: u32, end: u32) -> Option<u32> {
        let next = next.clamp(self.first, end);
        (next..end).chain(self.first..next).find(|&id| self.get(id).is_none())
    }

    pub fn insert(&mut self, id: u32, value: T) {
        let (page, slot) = self.locate(id);
        if self.pages.len() <= page {
            self.pages.resize_with(page + 1, || None);
        }
        let page = self.pages[page].get_or_insert_with(|| Box::new(Page { slots: [const { None }; PAGE], used: 0 }));
        if page.slots[slot].replace(Box::new(value)).is_none() {
            page.used += 1;
            self.len += 1;
        }
    }

    pub fn remove(&mut self, id: u32) -> Option<T> {
        let (number, slot) = self.locate(id);
        let page = self.pages.get_mut(number)?.as_mut()?;
        let value = page.slots[slot].take()?;
        page.used -= 1;
        if page.used == 0 {
            self.pages[number] = None;
        }
        self.len -= 1;
        Some(*value)
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.pages.iter().flatten().flat_map(|page| page.slots.iter().flatten().map(Box::as_ref))
    }
}
