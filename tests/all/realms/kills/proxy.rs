//! Stands between one realm and its database, so that a test can cut the connections.

use std::{
    io,
    net::{Shutdown, TcpListener, TcpStream},
    sync::{Arc, Mutex},
    thread,
};

/// The realm's end, and the database's.
type Pair = (TcpStream, TcpStream);

pub struct Proxy {
    pub port: u16,
    pairs: Arc<Mutex<Vec<Pair>>>,
    /// The database's ends of connections that it has not been told are cut.
    forgotten: Vec<TcpStream>,
}

impl Proxy {
    pub fn to(database_port: u16) -> Proxy {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let proxy = Proxy { port: listener.local_addr().unwrap().port(), pairs: Arc::default(), forgotten: Vec::new() };
        let pairs = proxy.pairs.clone();
        thread::spawn(move || {
            for realm in listener.incoming().flatten() {
                if let Ok(database) = TcpStream::connect(("127.0.0.1", database_port)) {
                    pairs.lock().unwrap().push((realm.try_clone().unwrap(), database.try_clone().unwrap()));
                    carry(&realm, &database, &pairs);
                    carry(&database, &realm, &pairs);
                }
            }
        });
        proxy
    }

    /// If it is silent, only the realm notices.
    pub fn cut(&mut self, is_silent: bool) {
        self.forgotten.clear();
        let pairs = std::mem::take(&mut *self.pairs.lock().unwrap());
        for (realm, database) in pairs {
            realm.shutdown(Shutdown::Both).ok();
            if is_silent {
                self.forgotten.push(database);
            } else {
                database.shutdown(Shutdown::Both).ok();
            }
        }
    }
}

/// When one end closes, so does the other, unless the pair has been cut meanwhile.
fn carry(from: &TcpStream, to: &TcpStream, pairs: &Arc<Mutex<Vec<Pair>>>) {
    let (mut from, mut to, pairs) = (from.try_clone().unwrap(), to.try_clone().unwrap(), pairs.clone());
    to.set_nodelay(true).ok();
    let own_ends = [from.local_addr().ok(), to.local_addr().ok()];
    thread::spawn(move || {
        io::copy(&mut from, &mut to).ok();
        let mut pairs = pairs.lock().unwrap();
        for (realm, database) in pairs.extract_if(.., |(_, database)| own_ends.contains(&database.local_addr().ok())) {
            realm.shutdown(Shutdown::Both).ok();
            database.shutdown(Shutdown::Both).ok();
        }
    });
}
