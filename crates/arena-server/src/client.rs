//! The client's end of a connection.

use std::time::Duration;

use anyhow::{Context, Result, bail};
use serde::Serialize;
use tokio::net::TcpStream;
use tokio::time::timeout;

use crate::net::Link;
use crate::protocol::{Login, Message, Order, Role, Sight, Status, VERSION};

/// A welcome lists every pad and light.
const MOST_LINE_BYTES: usize = 4 << 20;
/// Silence for this long earns a ping, and twice as long means that the server has gone.
pub(crate) const SILENCE: Duration = Duration::from_secs(5);

pub(crate) struct Client {
    pub link: Link,
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "login")]
struct Greeting<'a> {
    protocol: u32,
    #[serde(flatten)]
    login: &'a Login,
}

impl Client {
    /// With the server's answer. A refusal is an error that holds a `Refusal`.
    pub async fn log_in(
        server: &str,
        role: Role,
        token: &str,
        seat: Option<usize>,
    ) -> Result<(Self, Message)> {
        let login = &Login { token: token.to_owned(), role: Some(role), seat, ..Login::default() };
        let failure = || format!("cannot reach a server at {server}");
        let stream = timeout(SILENCE, TcpStream::connect(server)).await;
        let stream = stream.with_context(failure)?.with_context(failure)?;
        stream.set_nodelay(true)?;
        let mut client = Self { link: Link::over_tcp(stream, MOST_LINE_BYTES) };
        client.link.writer.send(&Greeting { protocol: VERSION, login }).await?;
        loop {
            match client.receive().await? {
                Message::Hello { .. } => {}
                Message::Error(refusal) => return Err(refusal.into()),
                answer => return Ok((client, answer)),
            }
        }
    }

    /// Deals with pings itself. A fatal refusal is an error.
    pub async fn receive(&mut self) -> Result<Message> {
        let mut pinged = false;
        loop {
            let Ok(line) = timeout(SILENCE, self.link.reader.line()).await else {
                if std::mem::replace(&mut pinged, true) {
                    bail!("the server has gone silent");
                }
                self.link.writer.send(&Message::Ping).await?;
                continue;
            };
            pinged = false;
            match read(&line?.context("the server closed the connection")?)? {
                Message::Ping => self.link.writer.send(&Message::Pong).await?,
                Message::Pong => {}
                Message::Error(refusal) if refusal.fatal => return Err(refusal.into()),
                message => return Ok(message),
            }
        }
    }
}

fn read(line: &[u8]) -> Result<Message> {
    // Several times faster than going through the tag.
    let message = match line.starts_with(br#"{"type":"observation""#) {
        true => serde_json::from_slice(line)
            .map(|game| Message::Observation(Box::new(Sight { game, server_late_ms: None }))),
        false => serde_json::from_slice(line),
    };
    message.context("the answer is not the arena's protocol; is that the game's port?")
}

/// Gives one of the organiser's orders. The answer is the status before it, and after.
pub fn give_order(server: &str, token: &str, order: &Order) -> Result<[Status; 2]> {
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let (mut client, answer) = Client::log_in(server, Role::Organiser, token, None).await?;
        client.link.writer.send(order).await?;
        match (answer, client.receive().await?) {
            (Message::Status(before), Message::Status(after)) => Ok([before, after]),
            (_, Message::Error(refusal)) => Err(refusal.into()),
            _ => bail!("the server did not answer the order"),
        }
    })
}
