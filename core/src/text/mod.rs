//! The narrator that telnet and the consoles share.
