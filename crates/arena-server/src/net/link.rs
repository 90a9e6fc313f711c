//! Lines over TCP or a WebSocket. Reading and sending may be cancelled without losing a byte.

use std::io;

use futures_util::stream::{SplitSink, SplitStream};
use futures_util::{SinkExt, StreamExt};
use hyper::upgrade::Upgraded;
use hyper_util::rt::TokioIo;
use serde::Serialize;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;
use tokio::net::tcp::{OwnedReadHalf, OwnedWriteHalf};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};
use tokio_tungstenite::tungstenite::{self, Message as WebMessage};

use crate::protocol::{Code, Message, Refusal, json};

/// How much more a client that is refused may send before it has heard why.
const FAREWELL_BYTES: u64 = 16 << 20;

type WebSocket = WebSocketStream<TokioIo<Upgraded>>;

pub struct Link {
    pub reader: Reader,
    pub writer: Writer,
}

pub enum Reader {
    Tcp { stream: BufReader<OwnedReadHalf>, line: Vec<u8>, most_bytes: usize },
    Web { stream: SplitStream<WebSocket>, most_bytes: usize },
}

pub enum Writer {
    Tcp { stream: OwnedWriteHalf, unsent: Vec<u8> },
    Web(SplitSink<WebSocket, WebMessage>),
}

impl Link {
    pub fn over_tcp(stream: TcpStream, most_bytes: usize) -> Self {
        let (reader, writer) = stream.into_split();
        Self {
            reader: Reader::Tcp { stream: BufReader::new(reader), line: Vec::new(), most_bytes },
            writer: Writer::Tcp { stream: writer, unsent: Vec::new() },
        }
    }

    pub async fn over_websocket(connection: Upgraded, most_bytes: usize) -> Self {
        let config = WebSocketConfig::default()
            .read_buffer_size(most_bytes)
            .max_message_size(Some(most_bytes))
            .max_frame_size(Some(most_bytes));
        let connection = TokioIo::new(connection);
        let socket = WebSocketStream::from_raw_socket(connection, Role::Server, Some(config)).await;
        let (sink, stream) = socket.split();
        Self { reader: Reader::Web { stream, most_bytes }, writer: Writer::Web(sink) }
    }

    /// Ends only when the other side hangs up, so the caller must set a time limit.
    pub async fn refuse(mut self, refusal: Refusal) -> io::Result<()> {
        self.writer.send(&Message::Error(Refusal { fatal: true, ..refusal })).await?;
        match &mut self.writer {
            Writer::Tcp { stream, .. } => stream.shutdown().await?,
            Writer::Web(sink) => sink.close().await.map_err(io::Error::other)?,
        }
        // Closing with unread bytes would reset the connection, and might lose the refusal.
        match &mut self.reader {
            Reader::Tcp { stream, .. } => {
                tokio::io::copy(&mut stream.take(FAREWELL_BYTES), &mut tokio::io::sink()).await?;
            }
            Reader::Web { stream, .. } => while let Some(Ok(_)) = stream.next().await {},
        }
        Ok(())
    }
}

impl Reader {
    /// `None` when the other side has gone.
    pub async fn line(&mut self) -> Result<Option<Vec<u8>>, Refusal> {
        match self {
            Self::Tcp { stream, line, most_bytes } => {
                let room = (*most_bytes + 1).saturating_sub(line.len());
                let read = stream.take(room as u64).read_until(b'\n', line).await;
                if line.len() > *most_bytes && !line.ends_with(b"\n") {
                    return Err(too_long(*most_bytes));
                }
                // A last line may lack its end.
                Ok((read.is_ok() && !line.is_empty()).then(|| std::mem::take(line)))
            }
            Self::Web { stream, most_bytes } => match stream.next().await {
                Some(Ok(WebMessage::Text(text))) => Ok(Some(text.as_bytes().to_vec())),
                Some(Ok(WebMessage::Binary(bytes))) => Ok(Some(bytes.to_vec())),
                Some(Ok(WebMessage::Ping(_) | WebMessage::Pong(_))) => Ok(Some(Vec::new())),
                Some(Err(tungstenite::Error::Capacity(_))) => Err(too_long(*most_bytes)),
                _ => Ok(None),
            },
        }
    }

    /// For the feed, which is not in lines.
    pub async fn fill(&mut self, bytes: &mut [u8]) -> io::Result<()> {
        match self {
            Self::Tcp { stream, .. } => stream.read_exact(bytes).await.map(drop),
            Self::Web { .. } => Err(io::ErrorKind::Unsupported.into()),
        }
    }
}

fn too_long(most_bytes: usize) -> Refusal {
    Code::LineTooLong.because(format_args!("a line may have at most {most_bytes} bytes"))
}

impl Writer {
    pub async fn send(&mut self, message: &impl Serialize) -> io::Result<()> {
        self.send_all(std::slice::from_ref(message)).await
    }

    /// In one packet, where they fit.
    pub async fn send_all(&mut self, messages: &[impl Serialize]) -> io::Result<()> {
        for message in messages {
            match self {
                Self::Tcp { unsent, .. } => {
                    serde_json::to_writer(&mut *unsent, message)?;
                    unsent.push(b'\n');
                }
                Self::Web(sink) => {
                    sink.send(WebMessage::text(json(message))).await.map_err(io::Error::other)?;
                }
            }
        }
        if let Self::Tcp { stream, unsent } = self {
            while !unsent.is_empty() {
                let count = stream.write(unsent).await?;
                unsent.drain(..count);
            }
        }
        Ok(())
    }

    /// For the feed, which is not in lines.
    pub async fn send_bytes(&mut self, bytes: &[u8]) -> io::Result<()> {
        match self {
            Self::Tcp { stream, .. } => stream.write_all(bytes).await,
            Self::Web(_) => Err(io::ErrorKind::Unsupported.into()),
        }
    }
}
