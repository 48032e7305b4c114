//! Linux's io_uring, for writes that never wait.

use std::{io, os::fd::AsRawFd};

use io_uring::{IoUring, opcode, types::Fd};
use rustix::net::SendFlags;

use super::{BatchSender, SocketWrite};

/// Its queues are empty between calls.
pub struct Ring(IoUring);

impl Ring {
    /// The flag needs Linux 5.18. It makes a failed write leave the later ones alone.
    pub fn open() -> Option<Ring> {
        IoUring::builder().setup_submit_all().build(BatchSender::MOST_WRITES as u32).ok().map(Ring)
    }

    /// Adds the results of the writes that the kernel took. A ring that keeps some back is not used again.
    pub fn send(mut self, writes: &[SocketWrite], results: &mut Vec<io::Result<usize>>) -> Option<Ring> {
        let queued = self.queue(writes);
        let taken = self.0.submit().ok()?;
        // A write that may not wait ends within the call, but the bytes' safety must not rest on that.
        while self.0.completion().len() < taken {
            std::thread::yield_now();
        }
        results.resize_with(taken, || Ok(0));
        for done in self.0.completion() {
            let written = usize::try_from(done.result()).map_err(|_| io::Error::from_raw_os_error(-done.result()));
            results[done.user_data() as usize] = written;
        }
        (taken == queued).then_some(self)
    }

    #[expect(unsafe_code, reason = "the kernel is lent each write's bytes")]
    fn queue(&mut self, writes: &[SocketWrite]) -> usize {
        let mut queue = self.0.submission();
        for (number, SocketWrite { socket, bytes }) in (0..).zip(writes) {
            let length = u32::try_from(bytes.len()).unwrap_or(u32::MAX);
            let write = opcode::Send::new(Fd(socket.as_raw_fd()), bytes.as_ptr(), length);
            let write = write.flags(SendFlags::DONTWAIT.bits() as i32).build().user_data(number);
            // SAFETY: `send` borrows the bytes until each write that the kernel took has ended, and drops a ring that
            // still holds any other.
            if unsafe { queue.push(&write) }.is_err() {
                break;
            }
        }
        queue.len()
    }
}
