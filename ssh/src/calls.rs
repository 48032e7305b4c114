//! What a connection asks of its attendant on the world's thread. Refusals come back worded, since a shard's wording
//! is known only there.

use liegeward_core::text::Line;
use liegeward_tui::link::{ConsoleEnd, Style};
use russh::keys::PublicKey;
use tokio::sync::{mpsc, oneshot};

pub type Reply<T> = oneshot::Sender<T>;

/// `user` is the name that the client gave: `ACCOUNT` or `ACCOUNT/CHARACTER`.
pub enum Call {
    HasKey {
        user: String,
        key: PublicKey,
        reply: Reply<bool>,
    },
    /// The client has signed with the key.
    LogInByKey {
        user: String,
        key: PublicKey,
        reply: Reply<bool>,
    },
    LogInByPassword {
        user: String,
        password: String,
        reply: Reply<bool>,
    },
    /// Begins a dialogue, or with answers goes on with it.
    Converse {
        user: String,
        answers: Option<Vec<String>>,
        reply: Reply<Dialogue>,
    },
    Enter {
        style: Style,
        columns: Option<u16>,
        reply: Reply<Result<Entered, Vec<Line>>>,
    },
}

/// A step of logging in by questions and answers.
pub enum Dialogue {
    /// The answers are typed unseen. With no questions it only tells something.
    Ask {
        text: Vec<Line>,
        questions: Vec<String>,
    },
    Accepted,
    Refused,
}

pub struct Entered {
    pub end: ConsoleEnd,
    /// It may be plainer than the one that was asked for.
    pub style: Style,
}

#[derive(Clone)]
pub struct Caller(pub mpsc::Sender<Call>);

impl Caller {
    pub async fn call<T>(&self, call: impl FnOnce(Reply<T>) -> Call) -> Result<T, russh::Error> {
        let (reply, answer) = oneshot::channel();
        self.0.send(call(reply)).await.map_err(|_| russh::Error::Disconnect)?;
        answer.await.map_err(|_| russh::Error::Disconnect)
    }

    /// Waits until the attendant has given the connection up.
    pub async fn hung_up(&self) {
        self.0.closed().await;
    }
}
