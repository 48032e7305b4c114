//! On a busy server a player's records leave the processor's cache between two steps, and waiting for them field by
//! field takes longer than the rules do.

const CACHE_LINE: usize = 64;
/// The processor follows a longer read by itself.
const MOST_BYTES: usize = 1024;

/// Starts to fetch a record from memory, and does not wait for it.
pub fn prefetch<T: ?Sized>(record: &T) {
    let start = std::ptr::from_ref(record).cast::<u8>();
    for offset in (0..size_of_val(record).min(MOST_BYTES) + CACHE_LINE).step_by(CACHE_LINE) {
        branches::prefetch_read_data::<u8, 0>(start.wrapping_add(offset));
    }
}
