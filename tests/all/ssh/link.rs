//! russh's client, for the tests and the benchmarks.

use std::{net::SocketAddr, sync::Arc};

use russh::{
    Channel, Error,
    client::{self, Config, Handle, KeyboardInteractiveAuthResponse as Response, Msg},
    keys::{PrivateKey, PrivateKeyWithHashAlg, PublicKeyOrCertificate},
};

/// Small, so that a client which stops reading soon holds its server's output back.
const WINDOW_BYTES: u32 = 1 << 16;

/// The server is one that the caller has just started.
pub struct TrustsAnyHost;

impl client::Handler for TrustsAnyHost {
    type Error = Error;

    async fn check_server_key(&mut self, _: &PublicKeyOrCertificate) -> Result<bool, Error> {
        Ok(true)
    }
}

pub struct Link(pub Handle<TrustsAnyHost>);

impl Link {
    pub async fn connect(address: SocketAddr) -> Result<Link, Error> {
        let mut config = Config::default();
        (config.window_size, config.nodelay) = (WINDOW_BYTES, true);
        Ok(Link(client::connect(Arc::new(config), address, TrustsAnyHost).await?))
    }

    /// Answers as many of the server's questions as it asks. Returns whether it is in, and all that it was shown.
    pub async fn converse(&mut self, user: &str, answers: &[&str]) -> Result<(bool, String), Error> {
        let (mut answers, mut shown) = (answers.iter().cycle(), String::new());
        let mut response = self.0.authenticate_keyboard_interactive_start(user, None::<String>).await?;
        while let Response::InfoRequest { instructions, prompts, .. } = response {
            shown += &instructions;
            shown.extend(prompts.iter().map(|question| format!("\n{}", question.prompt)));
            let given = answers.by_ref().take(prompts.len()).map(ToString::to_string).collect();
            response = self.0.authenticate_keyboard_interactive_respond(given).await?;
        }
        Ok((matches!(response, Response::Success), shown))
    }

    pub async fn offer_key(&mut self, user: &str, key: &PrivateKey) -> Result<bool, Error> {
        let key = PrivateKeyWithHashAlg::new(Arc::new(key.clone()), None);
        Ok(self.0.authenticate_publickey(user, key).await?.success())
    }

    pub async fn open_terminal(&self, kind: &str, columns: u32, rows: u32) -> Result<Channel<Msg>, Error> {
        let channel = self.0.channel_open_session().await?;
        channel.request_pty(false, kind, columns, rows, 0, 0, &[]).await?;
        channel.request_shell(false).await?;
        Ok(channel)
    }
}
