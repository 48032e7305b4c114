//! The port that serves `/metrics` and `/health`.

use std::{
    io::{self, Write},
    net::TcpStream,
};

use super::program::{Serving, Site, assert_has};

fn answer_to(server: &Serving, request: &str) -> String {
    let mut stream = TcpStream::connect(server.metrics).unwrap();
    stream.write_all(request.as_bytes()).unwrap();
    io::read_to_string(stream).unwrap()
}

#[test]
fn each_method_and_a_malformed_request_get_their_own_answer() {
    let site = Site::new();
    let server = site.serve(&[]);
    let head = answer_to(&server, "HEAD /health HTTP/1.1\r\nHost: localhost\r\n\r\n");
    assert!(head.starts_with("HTTP/1.1 200") && head.ends_with("\r\n\r\n"), "{head}");
    assert_has(&answer_to(&server, "GET /health?probe=1 HTTP/1.0\r\n\r\n"), "200 OK");
    assert_has(&answer_to(&server, "POST /metrics HTTP/1.1\r\n\r\n"), "405");
    assert_has(&answer_to(&server, "good morrow\r\n\r\n"), "400");
    assert_has(&server.get("/metrics"), "liegeward_store_wal_bytes");
}

#[test]
fn idle_connections_keep_nobody_waiting() {
    let site = Site::new();
    let server = site.serve(&[]);
    let idle: Vec<_> = (0..96).map(|_| TcpStream::connect(server.metrics).unwrap()).collect();
    assert_has(&server.get("/health"), "200 OK");

    // The answer did not wait for them to time out: the newest is still open.
    let mut newest = idle.last().unwrap();
    newest.write_all(b"GET /health HTTP/1.1\r\n\r\n").unwrap();
    assert_has(&io::read_to_string(newest).unwrap(), "200 OK");
}

#[test]
#[cfg(unix)]
fn the_cpu_time_of_a_checkpoint_is_told_apart_from_its_hold() {
    let site = Site::new();
    let server = site.serve(&[]);
    site.succeeds(&["backup", "copy.db"], "");
    assert_has(&server.get("/metrics"), "liegeward_longest_cut_cpu_seconds");
}
