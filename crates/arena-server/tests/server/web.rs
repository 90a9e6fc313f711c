//! Just enough of a web client. It speaks HTTP/1.0, so that streams come without chunks.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};

use serde_json::Value;

use crate::rig::connect;

pub struct Reply {
    pub status: u16,
    head: Vec<String>,
    stream: BufReader<TcpStream>,
}

pub fn get(address: SocketAddr, path: &str) -> Reply {
    ask(address, &format!("GET /{path} HTTP/1.0\r\n\r\n"))
}

pub fn ask(address: SocketAddr, request: &str) -> Reply {
    let mut stream = connect(address);
    stream.write_all(request.as_bytes()).unwrap();
    let mut reply = Reply { status: 0, head: Vec::new(), stream: BufReader::new(stream) };
    reply.head = reply.paragraph();
    reply.status = reply.head[0].split(' ').nth(1).unwrap().parse().unwrap();
    reply
}

fn value<'a>(lines: &'a [String], name: &str) -> Option<&'a str> {
    let mut pairs = lines.iter().filter_map(|line| line.split_once(": "));
    pairs.find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value)
}

impl Reply {
    pub fn header(&self, name: &str) -> Option<&str> {
        value(&self.head, name)
    }

    pub fn bytes(mut self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.stream.read_to_end(&mut bytes).unwrap();
        bytes
    }

    pub fn json(self) -> Value {
        serde_json::from_slice(&self.bytes()).unwrap()
    }

    /// The next lines up to an empty one. None at the end.
    fn paragraph(&mut self) -> Vec<String> {
        let lines = (&mut self.stream).lines().map(Result::unwrap).skip_while(String::is_empty);
        lines.take_while(|line| !line.is_empty()).collect()
    }

    /// The next server-sent event of that name.
    pub fn event(&mut self, name: &str) -> Value {
        loop {
            let lines = self.paragraph();
            assert!(!lines.is_empty(), "the stream has ended");
            if value(&lines, "event") == Some(name) {
                return serde_json::from_str(value(&lines, "data").unwrap()).unwrap();
            }
        }
    }

    /// The next JPEG of a video, with its tick.
    pub fn frame(&mut self) -> Option<(u64, Vec<u8>)> {
        let lines = self.paragraph();
        let mut jpeg = vec![0; value(&lines, "content-length")?.parse().unwrap()];
        assert_eq!(lines[0], "--frame");
        self.stream.read_exact(&mut jpeg).unwrap();
        assert!(jpeg.starts_with(&[0xff, 0xd8]) && jpeg.ends_with(&[0xff, 0xd9]));
        Some((value(&lines, "x-tick")?.parse().unwrap(), jpeg))
    }
}
