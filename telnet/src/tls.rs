//! The certificate and key of the TLS port.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
};

use tokio_rustls::{
    TlsAcceptor,
    rustls::{
        self, ServerConfig,
        pki_types::{
            CertificateDer, PrivateKeyDer,
            pem::{self, PemObject},
        },
    },
};

/// Its clones share one certificate.
#[derive(Clone)]
pub struct Tls(Arc<Mutex<TlsAcceptor>>);

#[derive(Debug, thiserror::Error)]
pub enum TlsError {
    #[error("cannot read a PEM certificate from {0} (telnet.tls_certificate): {1}")]
    Certificate(PathBuf, pem::Error),
    #[error("cannot read a PEM private key from {0} (telnet.tls_key): {1}")]
    Key(PathBuf, pem::Error),
    #[error("the TLS certificate and key cannot be used together: {0}")]
    Unusable(#[from] rustls::Error),
}

impl Tls {
    pub fn load(certificate: &Path, key: &Path) -> Result<Tls, TlsError> {
        let chain = CertificateDer::pem_file_iter(certificate)
            .and_then(Iterator::collect::<Result<Vec<_>, _>>)
            .and_then(|chain| if chain.is_empty() { Err(pem::Error::NoItemsFound) } else { Ok(chain) })
            .map_err(|error| TlsError::Certificate(certificate.into(), error))?;
        let key = PrivateKeyDer::from_pem_file(key).map_err(|error| TlsError::Key(key.into(), error))?;
        #[allow(deprecated, reason = "ring lacks post-quantum key exchange, but it is the provider that we build with")]
        let provider = rustls::crypto::ring::default_provider();
        let config = ServerConfig::builder_with_provider(provider.into()).with_safe_default_protocol_versions()?;
        let config = Arc::new(config.with_no_client_auth().with_single_cert(chain, key)?);
        Ok(Tls(Arc::new(Mutex::new(config.into()))))
    }

    /// New connections get the renewed certificate. Those that are open go on as they were.
    pub fn renew(&self, renewed: &Tls) {
        let acceptor = renewed.acceptor();
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = acceptor;
    }

    pub(crate) fn acceptor(&self) -> TlsAcceptor {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}
