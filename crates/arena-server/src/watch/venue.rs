//! The HTTP port, with threads of its own so that no crowd can hold up the helicopters.

use std::net::{SocketAddr, TcpListener};
use std::sync::{Arc, Mutex};

use anyhow::Result;
use downrange_http::{Responder, Site, accept, converse};
use tokio::runtime::{Builder, Runtime};

use super::answers::refusal_json;
use super::{Backstage, Front, Stage};
use crate::config::Limits;
use crate::net::{Gate, keep_fresh};

/// Where spectators come, and the page that they are given.
pub struct Venue {
    /// It must not block.
    pub listener: TcpListener,
    pub page: Site,
}

/// A venue that is open, until it is dropped.
pub struct House {
    pub front: Arc<Front>,
    pub address: SocketAddr,
    pub runtime: Runtime,
}

pub fn runtime(name: &str) -> std::io::Result<Runtime> {
    Builder::new_multi_thread().worker_threads(2).thread_name(name).enable_all().build()
}

impl Venue {
    pub(crate) fn open(
        self,
        stage: Option<Arc<Stage>>,
        backstage: Backstage,
        limits: &Limits,
    ) -> Result<House> {
        let (address, runtime) = (self.listener.local_addr()?, runtime("web")?);
        let (page, stage) = (Responder::new(self.page), Mutex::new(stage));
        let front = Arc::new(Front { page, backstage, stage });
        let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(self.listener) });
        runtime.spawn(serve(listener?, front.clone(), Gate::new(limits)));
        Ok(House { front, address, runtime })
    }
}

async fn serve(listener: tokio::net::TcpListener, front: Arc<Front>, gate: Gate) {
    loop {
        let (stream, peer) = accept(&listener).await;
        match gate.enter(peer.ip()) {
            Ok(pass) => {
                keep_fresh(&stream);
                let (front, pass) = (front.clone(), Arc::new(pass));
                tokio::spawn(converse(stream, move |request| {
                    let (front, pass) = (front.clone(), pass.clone());
                    async move { front.answer(request, pass).await }
                }));
            }
            Err(refusal) => {
                let body = refusal_json(&refusal);
                let head = "HTTP/1.1 429 Too Many Requests\r\ncontent-type: application/json";
                let length = body.len();
                Gate::turn_away(
                    stream,
                    &format!("{head}\r\ncontent-length: {length}\r\n\r\n{body}"),
                );
            }
        }
    }
}
