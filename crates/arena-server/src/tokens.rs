//! Secrets, and the hashes that let a relay check them without knowing them.

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// 80 random bits, with no letters that are mistaken for others.
pub fn new_token() -> Result<String> {
    const LETTERS: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).context("the system gives no random numbers")?;
    Ok(bytes.iter().map(|byte| char::from(LETTERS[usize::from(byte % 32)])).collect())
}

pub type Hash = [u8; 32];

/// The teams' tokens, hashed with the contest's id. A team that is kicked has none.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Keys(pub Vec<Option<Hash>>);

impl Keys {
    pub fn team_of(&self, hash: &Hash) -> Option<usize> {
        self.0.iter().position(|key| key.as_ref() == Some(hash))
    }
}

pub fn hash(contest_id: &str, token: &str) -> Hash {
    Sha256::new().chain_update(contest_id).chain_update([0]).chain_update(token).finalize().into()
}

/// Takes as long wherever the two differ.
pub fn same(secret: &str, offered: &str) -> bool {
    let differences = secret.bytes().zip(offered.bytes()).fold(0, |all, (a, b)| all | (a ^ b));
    secret.len() == offered.len() && differences == 0
}
