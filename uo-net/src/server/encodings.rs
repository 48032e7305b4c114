//! Encodes an event once for each dialect in its audience.

use liegeward_core::protocol::Event;

use crate::show::{self, Packets};
use crate::wire::Dialect;

/// A step fits in this. A copy of fixed length is twice as quick as a call that must look at the length, and a crowd
/// makes half a million a second.
const SHORT: usize = 24;

/// The event at hand, in each dialect that has been met so far.
#[derive(Default)]
pub struct Encodings(Vec<Encoding>);

struct Encoding {
    /// Padded to `SHORT` bytes.
    packets: Packets,
    /// Without the padding. `None` until the event at hand has been encoded.
    length: Option<usize>,
}

impl Encodings {
    pub fn begin_event(&mut self) {
        for encoding in &mut self.0 {
            encoding.length = None;
        }
    }

    #[inline]
    pub fn append(&mut self, event: &Event, out: &mut Packets) {
        let (padded, length) = self.of(event, out.dialect);
        let end = out.bytes.len() + length;
        match <&[u8; SHORT]>::try_from(padded) {
            Ok(short) => out.bytes.extend_from_slice(short),
            Err(_) => out.bytes.extend_from_slice(padded),
        }
        out.bytes.truncate(end);
    }

    fn of(&mut self, event: &Event, dialect: Dialect) -> (&[u8], usize) {
        let known = self.0.iter().position(|encoding| encoding.packets.dialect == dialect);
        let at = known.unwrap_or_else(|| {
            self.0.push(Encoding { packets: Packets { dialect, bytes: Vec::new() }, length: None });
            self.0.len() - 1
        });
        let Encoding { packets, length } = &mut self.0[at];
        let length = *length.get_or_insert_with(|| encode_padded(event, packets));
        (&packets.bytes, length)
    }
}

/// Returns the length without the padding.
fn encode_padded(event: &Event, packets: &mut Packets) -> usize {
    packets.bytes.clear();
    show::event(event, packets);
    let length = packets.bytes.len();
    packets.bytes.resize(length.max(SHORT), 0);
    length
}
