//! Tests of telnet.
