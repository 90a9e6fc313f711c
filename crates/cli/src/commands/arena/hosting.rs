//! What the arena's serving commands share: the page, the HTTP port, and the wait for Ctrl-C.

use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use downrange_arena_server::{GAME_PORT, HTTP_PORT, Venue, from_here};
use downrange_http::Site;
use serde_json::json;

use crate::arguments::count;
use crate::site::launch::Launch;
use crate::threads::interrupted;
use crate::{console, site};

const POLL: Duration = Duration::from_millis(20);
/// Served beside the page, for contestants who have no copy of the repository.
pub const STARTER: &str = "arena_bot.py";
const STARTER_TEXT: &str = include_str!("../../../../../examples/arena_bot.py");

#[derive(Args)]
pub struct Hosting {
    /// The page's port; 0 takes any [default: 7600, or the next that is free]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = port)]
    pub http_port: Option<u16>,
    /// Print where it listens as one line of JSON
    #[arg(long)]
    pub json: bool,
    /// Take the page from this folder, such as web/dist, and not from the binary
    #[arg(long, value_name = "DIR", hide = true)]
    page: Option<PathBuf>,
}

impl Hosting {
    /// Bots and video need no page, so a build without one serves the reason in its place.
    pub fn page(&self) -> Result<Site> {
        let mut page = match &self.page {
            Some(folder) => site::from_folder(folder)?,
            None => site::embedded().unwrap_or_else(|why| {
                console::tell(&format!("warning: {why}"));
                let text = "<!doctype html><p>This copy of downrange was built without its page.";
                Site::from([("index.html".to_owned(), text.into())])
            }),
        };
        Launch::of_arena().add_to(&mut page)?;
        page.insert(STARTER.to_owned(), STARTER_TEXT.into());
        Ok(page)
    }

    pub fn venue(&self, address: IpAddr) -> Result<Venue> {
        allow_many_sockets();
        Ok(Venue { listener: HTTP_PORT.listen(address, self.http_port)?, page: self.page()? })
    }

    /// `view` follows the `#` of the page's address.
    pub fn announce(&self, what: &str, address: SocketAddr, view: &str) -> Result<()> {
        let url = url(address);
        if self.json {
            return console::show(&json!({ "url": url, "http_port": address.port() }).to_string());
        }
        console::show(&format!("{what} is at {url}#{view}"))?;
        console::tell("Press Ctrl-C to stop.");
        Ok(())
    }
}

pub fn url(address: SocketAddr) -> String {
    format!("http://{}/", from_here(address))
}

pub fn port(typed: &str) -> Result<u16, String> {
    count::<0, 65_535>(typed).map(|port| port as u16)
}

/// `HOST:PORT`, from that, a host alone or a port alone.
pub fn server(typed: &str) -> Result<String, String> {
    let (typed, usual) = (typed.trim(), GAME_PORT.usual);
    if let Ok(address) = typed.parse::<IpAddr>() {
        return Ok(SocketAddr::new(address, usual).to_string());
    }
    match typed.rsplit_once(':') {
        _ if typed.is_empty() || typed.contains('/') => {
            Err(format!("must be HOST:PORT, such as 127.0.0.1:{usual}, and not a page's address"))
        }
        None if typed.parse::<u64>().is_ok() => Ok(format!("127.0.0.1:{}", port(typed)?)),
        None => Ok(format!("{typed}:{usual}")),
        Some((host, number)) => Ok(format!("{host}:{}", port(number)?)),
    }
}

/// Calls `poll` again and again, until Ctrl-C or until it gives false.
pub fn keep_going(mut poll: impl FnMut() -> Result<bool>) -> Result<()> {
    while poll()? && !interrupted() {
        std::thread::sleep(POLL);
    }
    Ok(())
}

/// Some systems start a program with room for only 256.
pub fn allow_many_sockets() {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        // The most that macOS gives.
        const WANTED: u64 = 10_240;
        let limit = getrlimit(Resource::Nofile);
        if limit.current.is_some_and(|current| current < WANTED) {
            let current = Some(limit.maximum.map_or(WANTED, |most| most.min(WANTED)));
            _ = setrlimit(Resource::Nofile, Rlimit { current, ..limit });
        }
    }
}
