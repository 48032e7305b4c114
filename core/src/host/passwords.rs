//! Passwords, kept only as Argon2 hashes.

use argon2::{
    Algorithm, Argon2, Block, Params, PasswordHash, PasswordHasher, PasswordVerifier, Version,
    password_hash::{self, Decimal, Ident, Output, Salt, SaltString},
};
use rand::distr::{Alphanumeric, SampleString};

use super::LoginError;
use crate::content::settings::server::ServerSettings;

pub(super) const MAX_BYTES: usize = 256;
/// The most that a UO client's login screen takes.
const INVENTED_LETTERS: usize = 16;
/// Over 32 MiB, of which only the part in use is touched. glibc keeps a smaller buffer when it is freed and seldom finds
/// a use for it again, so that a few hundred logins would leave a gigabyte behind.
const RESERVED_BLOCKS: usize = 33 * 1024;

pub(super) fn check(password: &str) -> Result<(), LoginError> {
    if !(1..=MAX_BYTES).contains(&password.len()) {
        return Err(LoginError::BadPassword);
    }
    // Every byte that did not decode has become this, so other passwords would equal it.
    if password.contains(char::REPLACEMENT_CHARACTER) {
        return Err(LoginError::UndecodedPassword);
    }
    Ok(())
}

pub fn check_new_password(password: &str, settings: &ServerSettings) -> Result<(), LoginError> {
    check(password)?;
    let least = settings.min_password_length.0;
    if password.chars().count() < least as usize {
        return Err(LoginError::ShortPassword { least });
    }
    Ok(())
}

/// A client sends `?` for each letter that its encoding lacks, so other passwords would equal one that has it.
pub(super) fn check_new_from_a_client(password: &str, settings: &ServerSettings) -> Result<(), LoginError> {
    if password.contains('?') {
        return Err(LoginError::QuestionMarkInPassword);
    }
    check_new_password(password, settings)
}

/// Slow by design: not for the world's thread.
pub fn hash_password(password: &str, memory_kib: u32) -> Result<String, LoginError> {
    check(password)?;
    let hash = || {
        let params = Params::new(memory_kib, Params::DEFAULT_T_COST, Params::DEFAULT_P_COST, None)?;
        let salt = SaltString::encode_b64(&rand::random::<[u8; 16]>())?;
        Hasher.hash_password_customized(password.as_bytes(), None, None, params, &salt).map(|hash| hash.to_string())
    };
    hash().map_err(|_| LoginError::BadPassword)
}

/// As slow as `hash_password`.
pub(super) fn verify(password: &str, hash: &str) -> Result<(), LoginError> {
    let verified = PasswordHash::new(hash).and_then(|hash| Hasher.verify_password(password.as_bytes(), &hash));
    verified.map_err(|_| LoginError::Wrong)
}

/// Argon2id, in memory that goes back to the system after each hash.
struct Hasher;

impl PasswordHasher for Hasher {
    type Params = Params;

    fn hash_password_customized<'a>(
        &self,
        password: &[u8],
        _: Option<Ident<'a>>,
        _: Option<Decimal>,
        params: Params,
        salt: impl Into<Salt<'a>>,
    ) -> password_hash::Result<PasswordHash<'a>> {
        let (salt, mut salt_bytes) = (salt.into(), [0; Salt::MAX_LENGTH]);
        let mut memory = Vec::with_capacity(params.block_count().max(RESERVED_BLOCKS));
        memory.resize(params.block_count(), Block::default());
        let hash = Output::init_with(Params::DEFAULT_OUTPUT_LEN, |out| {
            let salt = salt.decode_b64(&mut salt_bytes)?;
            Ok(Argon2::from(&params).hash_password_into_with_memory(password, salt, out, memory)?)
        })?;
        let (algorithm, version) = (Algorithm::default().ident(), Some(Version::default().into()));
        Ok(PasswordHash { algorithm, version, params: params.try_into()?, salt: Some(salt), hash: Some(hash) })
    }
}

pub(super) fn invent() -> String {
    Alphanumeric.sample_string(&mut rand::rng(), INVENTED_LETTERS)
}

#[test]
fn a_hash_is_plain_argon2id_which_the_library_alone_reads_and_writes() {
    let ours = hash_password("sesame", 8).unwrap();
    assert!(Argon2::default().verify_password(b"sesame", &PasswordHash::new(&ours).unwrap()).is_ok());
    let (cheap, salt) = (Params::new(8, 2, 1, None).unwrap(), SaltString::encode_b64(&[7; 16]).unwrap());
    let theirs = Argon2::from(cheap).hash_password(b"sesame", &salt).unwrap().to_string();
    assert_eq!((verify("sesame", &theirs), verify("barley", &theirs)), (Ok(()), Err(LoginError::Wrong)));
}
