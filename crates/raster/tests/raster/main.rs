//! One binary, because linking is most of the time that these take to build.

mod ground;
mod sights;
mod things;
