//! Ports, connections, and a web server for files alone.

use std::convert::Infallible;
use std::io::ErrorKind;
use std::net::{IpAddr, SocketAddr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use hyper::body::{Body, Incoming};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Request, Response};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::TcpStream;

use crate::{Responder, Site};

const PORTS_TRIED: u16 = 100;
const POLL: Duration = Duration::from_millis(50);
/// Bounds a request's head, and how much of a stream waits for a slow reader.
const BUFFER_BYTES: usize = 32 << 10;

/// A port that the user may choose.
pub struct Port {
    pub usual: u16,
    /// The option that chooses it.
    pub option: &'static str,
}

impl Port {
    /// Listens on `chosen`, or else on the first free port from the usual one up.
    pub fn listen(&self, address: IpAddr, chosen: Option<u16>) -> Result<TcpListener> {
        let bind = |port| TcpListener::bind((address, port));
        let listener = match chosen.map(|port| (port, bind(port))) {
            None => (self.usual..self.usual + PORTS_TRIED)
                .find_map(|port| bind(port).ok())
                .map_or_else(|| bind(0), Ok)
                .with_context(|| format!("cannot listen on any port of {address}"))?,
            Some((port, Err(error))) if error.kind() == ErrorKind::AddrInUse => {
                bail!("port {port} is in use; choose another with {}", self.option)
            }
            Some((port, bound)) => {
                bound.with_context(|| format!("cannot listen on port {port} of {address}"))?
            }
        };
        listener.set_nonblocking(true)?;
        Ok(listener)
    }
}

/// Serves until told to `stop`.
pub fn serve(listener: TcpListener, site: Site, stop: impl Fn() -> bool) -> Result<()> {
    let responder = Arc::new(Responder::new(site));
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)?;
        while !stop() {
            if let Ok((stream, _)) = tokio::time::timeout(POLL, accept(&listener)).await {
                let responder = responder.clone();
                let answer = move |request| std::future::ready(responder.answer(&request));
                tokio::spawn(converse(stream, answer));
            }
        }
        Ok(())
    })
}

/// The next connection, set to send at once.
pub async fn accept(listener: &tokio::net::TcpListener) -> (TcpStream, SocketAddr) {
    loop {
        match listener.accept().await {
            Ok((stream, peer)) => {
                _ = stream.set_nodelay(true);
                return (stream, peer);
            }
            // Such as too many open files, which passes as idle connections time out.
            Err(_) => tokio::time::sleep(POLL).await,
        }
    }
}

/// Answers one connection's requests.
pub async fn converse<Answer, B>(stream: TcpStream, answer: impl Fn(Request<Incoming>) -> Answer)
where
    Answer: Future<Output = Response<B>>,
    B: Body<Error = Infallible> + 'static,
{
    let service = service_fn(move |request| {
        let answer = answer(request);
        async { Ok::<_, Infallible>(answer.await) }
    });
    // The timer drops clients that never finish asking. One that fails harms only itself.
    _ = http1::Builder::new()
        .timer(TokioTimer::new())
        .half_close(true)
        .max_buf_size(BUFFER_BYTES)
        .serve_connection(TokioIo::new(stream), service)
        .with_upgrades()
        .await;
}
