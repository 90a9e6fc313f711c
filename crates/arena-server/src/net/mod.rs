//! Connections that speak the protocol.

pub mod feed;
mod gate;
mod link;
mod listener;
mod pilot;
mod session;

use std::sync::Arc;

use downrange_http::accept;
use tokio::net::TcpListener;

pub use gate::{Gate, Pass, keep_fresh};
pub use link::{Link, Reader, Writer};
pub use session::attend;

use crate::contest::Contest;

/// Runs for as long as its runtime does.
pub async fn serve(listener: TcpListener, contest: Arc<Contest>) {
    let gate = Gate::new(&contest.limits);
    loop {
        let (stream, peer) = accept(&listener).await;
        match gate.enter(peer.ip()) {
            Ok(pass) => {
                keep_fresh(&stream);
                let link = Link::over_tcp(stream, contest.limits.line_bytes);
                tokio::spawn(attend(link, contest.clone(), Arc::new(pass)));
            }
            Err(refusal) => {
                let line = crate::protocol::json(&crate::protocol::Message::Error(refusal));
                Gate::turn_away(stream, &(line + "\n"));
            }
        }
    }
}
