//! Limits on connections.

use std::collections::HashMap;
use std::io::{Read, Write};
use std::net::IpAddr;
use std::sync::{Arc, Mutex};

use socket2::SockRef;
use tokio::net::TcpStream;

use crate::config::Limits;
use crate::contest::lock;
use crate::protocol::{Code, Refusal};

const SEND_BUFFER_BYTES: usize = 64 << 10;

pub struct Gate {
    most: usize,
    most_per_address: usize,
    inside: Arc<Mutex<HashMap<IpAddr, usize>>>,
}

/// Counts as one connection until it is dropped.
pub struct Pass {
    address: IpAddr,
    inside: Arc<Mutex<HashMap<IpAddr, usize>>>,
}

impl Gate {
    pub fn new(limits: &Limits) -> Self {
        let (most, most_per_address) = (limits.connections, limits.connections_per_address);
        Self { most, most_per_address, inside: Arc::default() }
    }

    pub fn enter(&self, address: IpAddr) -> Result<Pass, Refusal> {
        let mut inside = lock(&self.inside);
        if inside.get(&address).is_some_and(|&count| count >= self.most_per_address) {
            let most = self.most_per_address;
            let problem = format_args!("your address has {most} connections open; close some");
            return Err(Code::TooManyConnections.because(problem));
        }
        // The organiser, at the server itself, must get in however many others have.
        if inside.values().sum::<usize>() >= self.most && !address.is_loopback() {
            return Err(Code::TooManyConnections.because("the server is full; try again shortly"));
        }
        *inside.entry(address).or_default() += 1;
        Ok(Pass { address, inside: self.inside.clone() })
    }

    /// Says `words` without waiting, and hangs up.
    pub fn turn_away(stream: TcpStream, words: &str) {
        if let Ok(mut stream) = stream.into_std() {
            // Closing with unread bytes would reset the connection, and might lose the words.
            _ = stream.read(&mut [0; 4096]);
            _ = stream.write(words.as_bytes());
        }
    }
}

impl Drop for Pass {
    fn drop(&mut self) {
        let mut inside = lock(&self.inside);
        match inside.get_mut(&self.address) {
            Some(count) if *count > 1 => *count -= 1,
            _ => _ = inside.remove(&self.address),
        }
    }
}

/// Stops the system from queueing megabytes of stale news for a slow reader.
pub fn keep_fresh(stream: &TcpStream) {
    _ = SockRef::from(stream).set_send_buffer_size(SEND_BUFFER_BYTES);
}
