//! Following a stage at one's own pace.

use std::sync::Arc;
use std::time::Duration;

use downrange_arena::TICKS_PER_S;
use futures_util::stream::{self, StreamExt};
use hyper::body::Bytes;
use tokio::sync::watch;
use tokio::time::{Instant, sleep_until, timeout};

use super::answers::{Answer, stream_answer};
use super::{Showing, Stage};

/// Just under a tick, so that no tick of a game in real time is skipped.
const SHORTEST_GAP: Duration = Duration::from_millis(90);
/// Repeating a show proves that the connection is alive, and finds out if it is not.
const LONGEST_GAP: Duration = Duration::from_secs(1);

pub struct Audience {
    shows: watch::Receiver<Option<Arc<Showing>>>,
    ready: Instant,
}

impl Audience {
    pub fn of(stage: &Stage) -> Self {
        let mut shows = stage.shows.subscribe();
        shows.mark_changed();
        Self { shows, ready: Instant::now() }
    }

    /// The newest show, and never one that has gone by. `None` once the stage is closed.
    pub async fn next(&mut self) -> Option<Arc<Showing>> {
        sleep_until(self.ready).await;
        if let Ok(Err(_gone)) = timeout(LONGEST_GAP, self.shows.changed()).await {
            return None;
        }
        self.ready = Instant::now() + SHORTEST_GAP;
        self.shows.borrow_and_update().clone()
    }
}

/// Server-sent events.
pub fn live(stage: &Stage) -> Answer {
    let opening = format!("retry: 1000\nevent: contest\ndata: {}\n\n", stage.describe());
    let shows = stream::unfold((Audience::of(stage), None), async |(mut audience, told)| {
        let showing = audience.next().await?;
        let event = |name: &'static str, data| [name.into(), data, Bytes::from("\n\n")];
        let (mut parts, second) = (Vec::new(), Some(showing.tick() / TICKS_PER_S));
        if second != told {
            parts.extend(event("event: offers\ndata: ", showing.offers_json()));
        }
        parts.extend(event("event: snapshot\ndata: ", showing.snapshot_json()));
        Some((Bytes::from(parts.concat()), (audience, second)))
    });
    stream_answer(stream::iter([opening.into()]).chain(shows), "text/event-stream")
}
