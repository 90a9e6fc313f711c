//! All that a relay needs, as parcels of a kind byte, a 32-bit length and the contents.
//!
//! It opens with the contest, its map and its ground. Both ends must be of one version.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use downrange_arena::TICKS_PER_S;
use tokio::time::timeout;

use super::{Reader, Writer};
use crate::contest::lock;
use crate::packed_map::pack_ground;
use crate::protocol::{Message, json};
use crate::watch::{Audience, Stage};

pub const VERSION: &str = concat!("feed 1 of downrange ", env!("CARGO_PKG_VERSION"));
const MOST_BYTES: usize = 64 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parcel {
    Version,
    Description,
    Map,
    Ground,
    Keys,
    Frame,
    Offers,
    /// Without its offers.
    Show,
}

impl Parcel {
    const ALL: [Self; 8] = [
        Self::Version,
        Self::Description,
        Self::Map,
        Self::Ground,
        Self::Keys,
        Self::Frame,
        Self::Offers,
        Self::Show,
    ];

    fn pack(self, bytes: &mut Vec<u8>, contents: impl AsRef<[u8]>) {
        bytes.push(self as u8);
        bytes.extend((contents.as_ref().len() as u32).to_le_bytes());
        bytes.extend(contents.as_ref());
    }

    pub async fn read(reader: &mut Reader) -> Result<(Self, Vec<u8>)> {
        let mut head = [0; 5];
        reader.fill(&mut head).await.context("the server has gone")?;
        let [kind, length @ ..] = head;
        let kind = *Self::ALL.get(usize::from(kind)).context("the feed is damaged")?;
        let length = u32::from_le_bytes(length) as usize;
        ensure!(length <= MOST_BYTES, "the feed is damaged");
        let mut contents = vec![0; length];
        reader.fill(&mut contents).await.context("the server has gone")?;
        Ok((kind, contents))
    }
}

/// Until the relay goes, or takes nothing for as long as `limit`.
pub async fn supply(writer: &mut Writer, stage: &Arc<Stage>, limit: Duration) -> io::Result<()> {
    writer.send(&Message::Feed).await?;
    let mut bytes = Vec::new();
    Parcel::Version.pack(&mut bytes, VERSION);
    Parcel::Description.pack(&mut bytes, json(&stage.description));
    Parcel::Map.pack(&mut bytes, stage.map.file().write());
    Parcel::Ground.pack(&mut bytes, pack_ground(&stage.map));

    let (mut audience, mut keys) = (Audience::of(stage), stage.keys.subscribe());
    keys.mark_changed();
    let (mut next_frame_tick, mut offers_second) = (0, None);
    while let Some(showing) = audience.next().await {
        if keys.has_changed().unwrap_or(false) {
            Parcel::Keys.pack(&mut bytes, json(&**keys.borrow_and_update()));
        }
        let frames = lock(&stage.history).between(next_frame_tick, u64::MAX, usize::MAX);
        for frame in frames {
            Parcel::Frame.pack(&mut bytes, frame.to_bytes());
            next_frame_tick = frame.tick + 1;
        }
        let mut show = showing.show.clone();
        let (offers, second) =
            (std::mem::take(&mut show.snapshot.offers), show.snapshot.tick / TICKS_PER_S);
        if offers_second.replace(second) != Some(second) {
            Parcel::Offers.pack(&mut bytes, json(&offers));
        }
        Parcel::Show.pack(&mut bytes, json(&show));
        for part in std::mem::take(&mut bytes).chunks(1 << 18) {
            timeout(limit, writer.send_bytes(part)).await??;
        }
    }
    Ok(())
}
