//! A client's requests, within the limits on rate and silence.

use std::time::Instant;

use tokio::sync::mpsc;
use tokio::time::timeout;

use super::Reader;
use crate::contest::Contest;
use crate::protocol::{Code, Message, Refusal, Request};

/// After a stall in the network, this many seconds' worth of messages may come at once.
const BURST_S: f64 = 4.0;

/// `None` if the client just went.
pub type Ending = Option<Refusal>;

pub struct Listener<'a> {
    reader: &'a mut Reader,
    contest: &'a Contest,
    /// Pings, pongs and slight refusals. A client that reads nothing misses some.
    replies: mpsc::Sender<Message>,
    allowance: f64,
    counted: (Instant, u64),
}

impl<'a> Listener<'a> {
    pub fn new(reader: &'a mut Reader, contest: &'a Contest) -> (Self, mpsc::Receiver<Message>) {
        let (replies, queue) = mpsc::channel(32);
        let allowance = contest.limits.messages_per_s * BURST_S;
        let counted = (Instant::now(), contest.moments.borrow().game.tick());
        (Self { reader, contest, replies, allowance, counted }, queue)
    }

    /// The next request that is not just a sign of life.
    pub async fn request(&mut self) -> Result<Request, Ending> {
        loop {
            let line = self.line().await?;
            self.count()?;
            match Request::read(&line) {
                Ok(Request::SignOfLife) => {}
                Ok(Request::Ping) => self.reply(Message::Pong),
                Ok(request) => return Ok(request),
                Err(refusal) => self.refuse(refusal)?,
            }
        }
    }

    pub fn reply(&self, message: Message) {
        _ = self.replies.try_send(message);
    }

    pub fn refuse(&self, refusal: Refusal) -> Result<(), Ending> {
        if refusal.fatal {
            return Err(Some(refusal));
        }
        self.reply(Message::Error(refusal));
        Ok(())
    }

    /// Pings twice before it gives up.
    async fn line(&mut self) -> Result<Vec<u8>, Ending> {
        let limit = self.contest.limits.timeout;
        for attempt in 0..3 {
            if attempt > 0 {
                self.reply(Message::Ping);
            }
            if let Ok(line) = timeout(limit / 3, self.reader.line()).await {
                return line?.ok_or(None);
            }
        }
        let limit_s = limit.as_secs_f64();
        Err(Some(Code::TimedOut.because(format_args!("nothing came from you for {limit_s} s"))))
    }

    /// In lockstep a second of the game passes sooner, and earns as much.
    fn count(&mut self) -> Result<(), Ending> {
        let (then, then_tick) = self.counted;
        let mut passed_s = then.elapsed().as_secs_f64();
        self.counted.0 = Instant::now();
        if self.contest.is_lockstep() {
            self.counted.1 = self.contest.moments.borrow().game.tick();
            passed_s += (self.counted.1 - then_tick) as f64 * downrange_arena::TICK_S;
        }
        let rate = self.contest.limits.messages_per_s;
        self.allowance = (self.allowance + passed_s * rate).clamp(0.0, rate * BURST_S) - 1.0;
        if self.allowance < 0.0 {
            let problem = format_args!("you may send at most {rate} messages a second");
            return Err(Some(Code::TooFast.because(problem)));
        }
        Ok(())
    }
}
