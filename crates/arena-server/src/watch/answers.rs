//! Bodies and refusals as HTTP responses.

use std::convert::Infallible;

use downrange_http::response;
use futures_util::{Stream, StreamExt};
use http_body_util::combinators::UnsyncBoxBody;
use http_body_util::{BodyExt, Full, StreamBody};
use hyper::body::{Bytes, Frame};
use hyper::{Response, StatusCode};

use crate::protocol::{Code, Refusal};

pub type Answer = Response<UnsyncBoxBody<Bytes, Infallible>>;

pub const JSON: &str = "application/json";

pub fn answer(body: impl Into<Bytes>, media_type: &'static str) -> Answer {
    response(Full::new(body.into()).boxed_unsync(), media_type)
}

pub fn json_answer(value: &serde_json::Value) -> Answer {
    answer(value.to_string(), JSON)
}

/// A part is made only when the reader has room for it.
pub fn stream_answer(
    parts: impl Stream<Item = Bytes> + Send + 'static,
    media_type: &'static str,
) -> Answer {
    let body = StreamBody::new(parts.map(|part| Ok(Frame::data(part))));
    response(body.boxed_unsync(), media_type)
}

pub fn refusal_json(Refusal { code, message, .. }: &Refusal) -> String {
    serde_json::json!({ "code": code, "message": message }).to_string()
}

pub fn refusal_answer(refusal: Refusal) -> Answer {
    let mut answer = answer(refusal_json(&refusal), JSON);
    *answer.status_mut() = match refusal.code {
        Code::WrongToken => StatusCode::UNAUTHORIZED,
        Code::NotYours | Code::NotAllowed => StatusCode::FORBIDDEN,
        Code::NotFound => StatusCode::NOT_FOUND,
        Code::TooManyConnections => StatusCode::TOO_MANY_REQUESTS,
        Code::Unavailable => StatusCode::SERVICE_UNAVAILABLE,
        _ => StatusCode::BAD_REQUEST,
    };
    answer
}
