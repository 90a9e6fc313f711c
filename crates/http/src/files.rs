//! The answer to one request. Paths are only ever keys of a table, so none can reach the disk.

use std::collections::HashMap;
use std::io::Read;
use std::sync::OnceLock;

use flate2::Compression;
use flate2::read::GzEncoder;
use http_body_util::Full;
use hyper::body::Bytes;
use hyper::header::{self, HeaderValue};
use hyper::{Method, Request, Response, StatusCode};
use percent_encoding::percent_decode_str;

use crate::Site;

/// Past this, compressing would hold up other requests for longer than it saves.
const MAX_GZIP_BYTES: usize = 8 << 20;
const PLAIN_TEXT: &str = "text/plain; charset=utf-8";

pub struct Responder(HashMap<String, File>);

struct File {
    bytes: Bytes,
    /// Made when first asked for; `None` if it is not worth having.
    gzip: OnceLock<Option<Bytes>>,
}

impl Responder {
    pub fn new(site: Site) -> Self {
        let file = |(address, bytes)| (address, File { bytes, gzip: OnceLock::new() });
        Self(site.into_iter().map(file).collect())
    }

    pub fn answer<Body>(&self, request: &Request<Body>) -> Response<Full<Bytes>> {
        if ![Method::GET, Method::HEAD].contains(request.method()) {
            let mut refusal = refusal(StatusCode::METHOD_NOT_ALLOWED);
            refusal.headers_mut().insert(header::ALLOW, HeaderValue::from_static("GET, HEAD"));
            return refusal;
        }
        let path = percent_decode_str(request.uri().path()).decode_utf8_lossy();
        let address = if path == "/" { "index.html" } else { path.trim_start_matches('/') };
        let Some(file) = self.0.get(address) else { return refusal(StatusCode::NOT_FOUND) };

        let gzip = accepts_gzip(request).then(|| file.gzip.get_or_init(|| compress(&file.bytes)));
        let Some(Some(gzip)) = gzip else {
            return response(Full::new(file.bytes.clone()), media_type(address));
        };
        let mut response = response(Full::new(gzip.clone()), media_type(address));
        response.headers_mut().insert(header::CONTENT_ENCODING, HeaderValue::from_static("gzip"));
        response
    }
}

pub fn response<Body>(body: Body, media_type: &'static str) -> Response<Body> {
    let mut response = Response::new(body);
    let headers = [
        (header::CONTENT_TYPE, media_type),
        // The next `play` on this port may serve another flight, or another version.
        (header::CACHE_CONTROL, "no-cache"),
        (header::VARY, "accept-encoding"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    response
        .headers_mut()
        .extend(headers.map(|(name, text)| (name, HeaderValue::from_static(text))));
    response
}

fn refusal(status: StatusCode) -> Response<Full<Bytes>> {
    let mut refusal = response(format!("{status}\n").into(), PLAIN_TEXT);
    *refusal.status_mut() = status;
    refusal
}

fn accepts_gzip<Body>(request: &Request<Body>) -> bool {
    let lists = request.headers().get_all(header::ACCEPT_ENCODING);
    lists.iter().filter_map(|list| list.to_str().ok()).flat_map(|list| list.split(',')).any(
        |item| {
            let (coding, weight) = item.split_once(';').unwrap_or((item, ""));
            let weight = weight.trim().strip_prefix("q=").and_then(|weight| weight.parse().ok());
            coding.trim().eq_ignore_ascii_case("gzip") && weight != Some(0.0)
        },
    )
}

fn compress(bytes: &[u8]) -> Option<Bytes> {
    if bytes.len() > MAX_GZIP_BYTES {
        return None;
    }
    let mut packed = Vec::new();
    GzEncoder::new(bytes, Compression::default()).read_to_end(&mut packed).ok()?;
    (packed.len() < bytes.len()).then(|| packed.into())
}

fn media_type(address: &str) -> &'static str {
    match address.rsplit_once('.').map_or("", |(_, ending)| ending) {
        "html" => "text/html; charset=utf-8",
        "js" | "mjs" => "text/javascript; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "txt" | "md" | "py" | "toml" => PLAIN_TEXT,
        "json" | "map" => "application/json",
        "webmanifest" => "application/manifest+json",
        "wasm" => "application/wasm",
        "svg" => "image/svg+xml",
        "png" => "image/png",
        "jpg" | "jpeg" => "image/jpeg",
        "webp" => "image/webp",
        "ico" => "image/x-icon",
        "woff2" => "font/woff2",
        _ => "application/octet-stream",
    }
}
