use anyhow::Result;
use clap::Args;

#[derive(Args)]
pub struct Arguments {}

impl Arguments {
    pub fn run(self) -> Result<()> {
        Ok(())
    }
}
