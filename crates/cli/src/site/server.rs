//! A web server for one user, on this computer only.

use std::convert::Infallible;
use std::io::ErrorKind;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::TcpStream;

use super::Site;
use super::response::Responder;
use crate::threads::interrupted;

pub const DEFAULT_PORT: u16 = 8642;
const PORTS_TRIED: u16 = 100;
const INTERRUPT_POLL: Duration = Duration::from_millis(50);

/// Listens on `port`, or else on the first free one from the default up.
pub fn listen(port: Option<u16>) -> Result<TcpListener> {
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let Some(port) = port else {
        let usual = (DEFAULT_PORT..DEFAULT_PORT + PORTS_TRIED).find_map(|port| bind(port).ok());
        return usual.map_or_else(|| bind(0), Ok).context("cannot listen on any port");
    };
    match bind(port) {
        Err(error) if error.kind() == ErrorKind::AddrInUse => {
            bail!("port {port} is in use; choose another, or leave out --port to take a free one")
        }
        result => result.with_context(|| format!("cannot listen on port {port}")),
    }
}

/// Serves until Ctrl-C.
pub fn serve(listener: TcpListener, site: Site) -> Result<()> {
    let responder = Arc::new(Responder::new(site));
    listener.set_nonblocking(true)?;
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)?;
        while !interrupted() {
            match tokio::time::timeout(INTERRUPT_POLL, listener.accept()).await {
                Ok(Ok((stream, _))) => _ = tokio::spawn(converse(stream, responder.clone())),
                // Such as too many open files, which passes as idle connections time out.
                Ok(Err(_)) => tokio::time::sleep(INTERRUPT_POLL).await,
                Err(_nobody_came) => {}
            }
        }
        Ok(())
    })
}

async fn converse(stream: TcpStream, responder: Arc<Responder>) {
    _ = stream.set_nodelay(true);
    let service =
        service_fn(|request| std::future::ready(Ok::<_, Infallible>(responder.answer(&request))));
    // The timer drops clients that never finish asking. One that fails harms only itself.
    _ = http1::Builder::new()
        .timer(TokioTimer::new())
        .half_close(true)
        .serve_connection(TokioIo::new(stream), service)
        .await;
}
