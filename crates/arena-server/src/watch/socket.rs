//! The protocol over a WebSocket, for flying from the page.

use std::sync::Arc;

use hyper::body::Incoming;
use hyper::header::{self, HeaderValue};
use hyper::{Request, StatusCode};
use tokio_tungstenite::tungstenite::handshake::derive_accept_key;

use super::answers::{Answer, JSON, answer};
use crate::contest::Contest;
use crate::net::{Link, Pass, attend};
use crate::protocol::{Code, Refusal};

pub fn upgrade(
    request: Request<Incoming>,
    contest: Arc<Contest>,
    pass: Arc<Pass>,
) -> Result<Answer, Refusal> {
    let key = request.headers().get(header::SEC_WEBSOCKET_KEY);
    let proof = key.and_then(|key| derive_accept_key(key.as_bytes()).parse().ok());
    let proof = proof.ok_or_else(|| Code::BadMessage.because("this address is a WebSocket's"))?;
    tokio::spawn(async move {
        if let Ok(connection) = hyper::upgrade::on(request).await {
            let link = Link::over_websocket(connection, contest.limits.line_bytes).await;
            attend(link, contest, pass).await;
        }
    });
    let mut answer = answer("", JSON);
    *answer.status_mut() = StatusCode::SWITCHING_PROTOCOLS;
    answer.headers_mut().extend([
        (header::CONNECTION, HeaderValue::from_static("upgrade")),
        (header::UPGRADE, HeaderValue::from_static("websocket")),
        (header::SEC_WEBSOCKET_ACCEPT, proof),
    ]);
    Ok(answer)
}
