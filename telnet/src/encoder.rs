//! Text and telnet commands into bytes for a client, compressed if that was agreed.

use std::io::Write;

use bytes::BytesMut;
use flate2::{Compression, write::ZlibEncoder};

use crate::{charset::Charset, codes::*};

#[derive(Default)]
pub struct Encoder {
    /// What has been put since the last flush.
    plain: Vec<u8>,
    compressor: Option<ZlibEncoder<Vec<u8>>>,
    ready: BytesMut,
}

impl Encoder {
    pub fn text(&mut self, text: &str, charset: Charset) {
        self.escaped(&charset.encode(text));
    }

    pub fn command(&mut self, command: u8) {
        self.plain.extend([IAC, command]);
    }

    pub fn negotiation(&mut self, verb: u8, option: u8) {
        self.plain.extend([IAC, verb, option]);
    }

    pub fn subnegotiation(&mut self, option: u8, data: &[u8]) {
        self.plain.extend([IAC, SB, option]);
        self.escaped(data);
        self.command(SE);
    }

    fn escaped(&mut self, bytes: &[u8]) {
        if bytes.contains(&IAC) {
            self.plain.extend(bytes.iter().flat_map(|&byte| std::iter::repeat_n(byte, 1 + usize::from(byte == IAC))));
        } else {
            self.plain.extend_from_slice(bytes);
        }
    }

    /// All that follows the marker is one zlib stream.
    pub fn start_compressing(&mut self) {
        self.subnegotiation(MCCP2, &[]);
        self.flush();
        self.compressor = Some(ZlibEncoder::new(Vec::new(), Compression::fast()));
    }

    pub fn stop_compressing(&mut self) {
        self.flush();
        self.ready.extend(self.compressor.take().and_then(|compressor| compressor.finish().ok()).unwrap_or_default());
    }

    /// All that is yet to be written. The caller takes off what it writes.
    pub fn flush(&mut self) -> &mut BytesMut {
        match &mut self.compressor {
            Some(compressor) if !self.plain.is_empty() => {
                // Writing to memory cannot fail.
                let _ = compressor.write_all(&self.plain).and_then(|()| compressor.flush());
                self.ready.extend_from_slice(&std::mem::take(compressor.get_mut()));
            }
            _ => self.ready.extend_from_slice(&self.plain),
        }
        self.plain.clear();
        &mut self.ready
    }
}
