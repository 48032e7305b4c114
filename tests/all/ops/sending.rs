//! Writing to many sockets at once.

use std::io::{ErrorKind, Read};
use std::net::{Shutdown, TcpListener};

use liegeward_os::{BatchSender, SocketWrite};
use tokio::net::TcpStream;

/// Our end of each, and the client's.
fn connections(count: usize) -> (Vec<TcpStream>, Vec<std::net::TcpStream>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let connect = |_| {
        let client = std::net::TcpStream::connect(listener.local_addr().unwrap()).unwrap();
        let (ours, _) = listener.accept().unwrap();
        ours.set_nonblocking(true).unwrap();
        (TcpStream::from_std(ours).unwrap(), client)
    };
    (0..count).map(connect).unzip()
}

#[tokio::test]
async fn each_socket_gets_its_own_bytes_in_order_however_long_the_batch() {
    let (ours, mut clients) = connections(3);
    let bytes: Vec<u8> = (0..=255).cycle().take(3 * BatchSender::MOST_WRITES).collect();
    let writes: Vec<_> =
        bytes.chunks(1).zip(ours.iter().cycle()).map(|(bytes, socket)| SocketWrite { socket, bytes }).collect();

    let results = BatchSender::open().send(&writes);

    assert_eq!(results.into_iter().map(Result::unwrap).collect::<Vec<_>>(), vec![1; bytes.len()]);
    for (number, client) in clients.iter_mut().enumerate() {
        let mut read = [0; BatchSender::MOST_WRITES];
        client.read_exact(&mut read).unwrap();
        assert!(read.iter().eq(bytes.iter().skip(number).step_by(3)));
    }
}

#[tokio::test]
async fn a_full_or_broken_socket_holds_up_none_of_the_others() {
    let (ours, _clients) = connections(3);
    socket2::SockRef::from(&ours[1]).shutdown(Shutdown::Write).unwrap();
    let (much, mut sender) = (vec![0; 1 << 20], BatchSender::open());
    let writes = [(&ours[0], &much[..]), (&ours[1], b"lost"), (&ours[2], b"a")];
    let writes = writes.map(|(socket, bytes)| SocketWrite { socket, bytes });

    for _ in 0..1000 {
        let [full, broken, sound] = sender.send(&writes).try_into().unwrap();
        assert_eq!((broken.is_err(), sound.unwrap()), (true, 1));
        if let Err(error) = full {
            return assert_eq!(error.kind(), ErrorKind::WouldBlock);
        }
    }
    panic!("a socket that nobody reads took a gigabyte");
}
