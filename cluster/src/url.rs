//! `cluster.url`. No error here repeats any part of it, since any part may be a mistyped password.

use std::{
    fmt,
    path::{Path, PathBuf},
};

use liegeward_core::rules::cluster::{DatabaseError, DatabaseResult};
use percent_encoding::percent_decode_str;
use tokio_postgres::{
    Config,
    config::{Host, SslMode},
};
use tokio_postgres_rustls::MakeRustlsConnect;
use tokio_rustls::rustls::{
    self, ClientConfig, RootCertStore,
    pki_types::{CertificateDer, pem::PemObject},
};

const FORM: &str = "it must read postgres://USER:PASSWORD@HOST:PORT/DATABASE, with any @ or ? in the password \
                    written as %40 or %3F";
const USUAL_PORT: u16 = 5432;

/// Not `Debug`, so that the password cannot be logged. It displays as its host and port.
#[derive(Clone)]
pub struct DatabaseUrl {
    pub(crate) config: Config,
    pub(crate) tls: MakeRustlsConnect,
}

impl DatabaseUrl {
    /// A relative `sslrootcert` starts in `folder`. With no password in the URL, `PGPASSWORD` is used.
    pub fn parse(url: &str, folder: &Path) -> DatabaseResult<DatabaseUrl> {
        let (base, query) = url.trim().split_once('?').unwrap_or((url.trim(), ""));
        let is_url = base.starts_with("postgres://") || base.starts_with("postgresql://");
        if !is_url || base.matches('@').count() > 1 || query.contains('@') {
            return Err(wrong(FORM));
        }
        let (mut wants_tls, mut authority, mut others) = (false, None, Vec::new());
        for parameter in query.split('&').filter(|parameter| !parameter.is_empty()) {
            match parameter.split_once('=') {
                Some(("sslmode", "require" | "verify-ca" | "verify-full")) => wants_tls = true,
                Some(("sslmode", "disable")) => wants_tls = false,
                Some(("sslmode", _)) => return Err(wrong("its sslmode must be disable, require or verify-full")),
                Some(("sslrootcert", "system")) => authority = None,
                Some(("sslrootcert", file)) => {
                    authority = Some(folder.join(&*percent_decode_str(file).decode_utf8_lossy()));
                }
                _ => others.push(parameter),
            }
        }
        base.parse::<Config>().map_err(|_| wrong(FORM))?;
        let whole = format!("{base}?{}", others.join("&")).parse::<Config>();
        let mut config = whole.map_err(|_| wrong("a parameter after its ? is unknown, or has a wrong value"))?;
        if config.get_hosts().is_empty() {
            return Err(wrong(FORM));
        }
        if config.get_password().is_none()
            && let Ok(password) = std::env::var("PGPASSWORD")
        {
            config.password(password);
        }
        config.ssl_mode(if wants_tls { SslMode::Require } else { SslMode::Disable });
        let roots = if wants_tls { trusted_roots(authority)? } else { RootCertStore::empty() };
        Ok(DatabaseUrl { config, tls: tls_client(roots)? })
    }
}

impl fmt::Display for DatabaseUrl {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let port = self.config.get_ports().first().copied().unwrap_or(USUAL_PORT);
        match self.config.get_hosts().first() {
            Some(Host::Tcp(host)) => write!(out, "PostgreSQL at {host}:{port}"),
            _ => write!(out, "PostgreSQL on this machine"),
        }
    }
}

fn wrong(cause: &str) -> DatabaseError {
    DatabaseError(format!("cluster.url is wrong: {cause}"))
}

/// Those in the file, or else the system's.
fn trusted_roots(file: Option<PathBuf>) -> DatabaseResult<RootCertStore> {
    let certificates = match &file {
        Some(file) => CertificateDer::pem_file_iter(file)
            .and_then(Iterator::collect::<Result<Vec<_>, _>>)
            .map_err(|cause| wrong(&format!("cannot read its sslrootcert {}: {cause}", file.display())))?,
        None => rustls_native_certs::load_native_certs().certs,
    };
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(certificates);
    if roots.is_empty() {
        return Err(wrong("it asks for TLS, but there is no certificate to trust; name a PEM file as sslrootcert"));
    }
    Ok(roots)
}

fn tls_client(roots: RootCertStore) -> DatabaseResult<MakeRustlsConnect> {
    #[allow(deprecated, reason = "ring lacks post-quantum key exchange, but it is the provider that we build with")]
    let provider = rustls::crypto::ring::default_provider();
    let builder = ClientConfig::builder_with_provider(provider.into()).with_safe_default_protocol_versions();
    let builder = builder.map_err(|cause| DatabaseError(cause.to_string()))?;
    Ok(MakeRustlsConnect::new(builder.with_root_certificates(roots).with_no_client_auth()))
}
