//! The key by which clients know the server again.

use russh::keys::{
    Algorithm, HashAlg, PrivateKey,
    ssh_key::{self, LineEnding},
};

#[derive(Debug, thiserror::Error)]
pub enum HostKeyError {
    #[error("it is not a private key in OpenSSH's format ({0})")]
    Unreadable(#[from] ssh_key::Error),
    #[error("it must be an Ed25519 key with no passphrase")]
    Unusable,
}

#[derive(Clone)]
pub struct HostKey(pub(crate) PrivateKey);

impl HostKey {
    pub fn generate() -> Result<HostKey, HostKeyError> {
        Ok(HostKey(PrivateKey::random(&mut rand::rng(), Algorithm::Ed25519)?))
    }

    /// As `ssh-keygen -t ed25519` writes it.
    pub fn from_openssh(text: &str) -> Result<HostKey, HostKeyError> {
        let key = PrivateKey::from_openssh(text.trim_start_matches('\u{FEFF}').trim())?;
        if key.algorithm() != Algorithm::Ed25519 || key.is_encrypted() {
            return Err(HostKeyError::Unusable);
        }
        Ok(HostKey(key))
    }

    pub fn to_openssh(&self) -> Result<String, HostKeyError> {
        Ok(self.0.to_openssh(LineEnding::LF)?.to_string())
    }

    /// As a client shows it on its first visit.
    pub fn fingerprint(&self) -> String {
        self.0.fingerprint(HashAlg::Sha256).to_string()
    }
}
