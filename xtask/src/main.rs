use std::path::Path;

use anyhow::Result;
use downrange_page_build::{engine, toolchain::Toolchain};

fn main() -> Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").canonicalize()?;
    let folder = Toolchain::conda_folder(&root);
    let toolchain = match Toolchain::installed().or_else(|| Toolchain::in_conda_folder(&folder)) {
        Some(toolchain) => toolchain,
        None => Toolchain::install_with_conda(&folder)?,
    };
    let module = engine::compile(&toolchain, &root, &root.join("target/engine"))?;
    engine::bind(&module, &root.join("web"))
}
