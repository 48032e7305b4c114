//! Passwords, kept only as Argon2 hashes.

use argon2::{Argon2, Params, PasswordHash, PasswordHasher, PasswordVerifier, password_hash::SaltString};
use rand::distr::{Alphanumeric, SampleString};

use super::LoginError;

pub(super) const MAX_BYTES: usize = 256;
/// The most that a UO client's login screen takes.
const INVENTED_LETTERS: usize = 16;

pub(super) fn check(password: &str) -> Result<(), LoginError> {
    if (1..=MAX_BYTES).contains(&password.len()) { Ok(()) } else { Err(LoginError::BadPassword) }
}

/// Slow by design: not for the world's thread.
pub fn hash_password(password: &str, memory_kib: u32) -> Result<String, LoginError> {
    check(password)?;
    let hash = || {
        let params = Params::new(memory_kib, Params::DEFAULT_T_COST, Params::DEFAULT_P_COST, None)?;
        let salt = SaltString::encode_b64(&rand::random::<[u8; 16]>())?;
        Argon2::from(params).hash_password(password.as_bytes(), &salt).map(|hash| hash.to_string())
    };
    hash().map_err(|_| LoginError::BadPassword)
}

/// As slow as `hash_password`.
pub(super) fn verify(password: &str, hash: &str) -> Result<(), LoginError> {
    let verified =
        PasswordHash::new(hash).and_then(|hash| Argon2::default().verify_password(password.as_bytes(), &hash));
    verified.map_err(|_| LoginError::Wrong)
}

pub(super) fn invent() -> String {
    Alphanumeric.sample_string(&mut rand::rng(), INVENTED_LETTERS)
}
