//! The limit on one team's video streams.

use std::sync::{Arc, Mutex, Weak};
use std::time::{Duration, Instant};

use crate::contest::lock;
use crate::protocol::{Code, Refusal};

/// A viewer that takes no frame for this long gives up its place. The system may need a quarter of
/// an hour to notice that a laptop has left the network.
const STALL: Duration = Duration::from_secs(10);

pub struct Streams {
    most: usize,
    /// Each viewer, and when it last took a frame.
    viewers: Mutex<Vec<(Weak<()>, Instant)>>,
}

impl Streams {
    pub fn new(most: usize) -> Self {
        Self { most, viewers: Mutex::default() }
    }

    /// Gives `viewer` a place, or lets it keep its own, until it is dropped or stalls.
    pub fn renew(&self, viewer: &Arc<()>, now: Instant) -> Result<(), Refusal> {
        let (mut viewers, viewer) = (lock(&self.viewers), Arc::downgrade(viewer));
        viewers.retain(|(other, since)| {
            other.strong_count() > 0 && now < *since + STALL && !other.ptr_eq(&viewer)
        });
        if viewers.len() >= self.most {
            let problem = format_args!("a team may have {} video streams", self.most);
            return Err(Code::TooManyConnections.because(problem));
        }
        viewers.push((viewer, now));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stalled_viewer_loses_its_place_to_a_new_one() {
        let (streams, [first, second]) = (Streams::new(1), [(); 2].map(Arc::new));
        let start = Instant::now();
        let admits = |viewer, time_s| streams.renew(viewer, start + Duration::from_secs(time_s));
        assert!(admits(&first, 0).is_ok() && admits(&first, 8).is_ok());
        assert!(admits(&second, 16).is_err());
        assert!(admits(&second, 19).is_ok() && admits(&first, 20).is_err());
    }
}
