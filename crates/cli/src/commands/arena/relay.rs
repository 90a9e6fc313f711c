use std::net::IpAddr;

use anyhow::Result;
use clap::Args;
use downrange_arena_server::{Limits, Relay};
use downrange_lab::InputError;

use super::hosting::{self, Hosting};
use crate::arguments::count;
use crate::console;

#[derive(Args)]
#[command(
    after_help = "It keeps nothing and reconnects by itself, so either end may restart at any time.

Example:
  downrange arena relay --server 192.168.1.20:7400 --token RELAY_TOKEN --address 0.0.0.0"
)]
pub struct Arguments {
    /// The server's port for bots
    #[arg(long, value_name = "HOST:PORT", default_value = "127.0.0.1:7400", value_parser = hosting::server)]
    server: String,
    /// The contest's relay token
    #[arg(long)]
    token: String,
    /// Where to listen: 0.0.0.0 lets other computers in
    #[arg(long, value_name = "IP", default_value = "127.0.0.1")]
    address: IpAddr,
    /// The most connections, from all addresses or from one [default: 1000, and 100 from one]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = count::<10, 100_000>)]
    connections: Option<u64>,
    #[command(flatten)]
    hosting: Hosting,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let mut limits = Limits::default();
        if let Some(most) = self.connections {
            (limits.connections, limits.connections_per_address) = (most as usize, most as usize);
        }
        let relay =
            Relay::start(self.server, self.token, &limits, self.hosting.venue(self.address)?)?;
        self.hosting.announce("The relay", relay.http_address(), "arena")?;
        hosting::keep_going(|| {
            relay.lines().for_each(|line| console::tell(&line));
            relay.refusal().map_or(Ok(true), |why| Err(InputError::new(why.message).into()))
        })
    }
}
