//! `cargo xtask dist`: the binary with its documents, as one archive, and the Python wheel.

use std::fs::{self, File};
use std::path::PathBuf;

use anyhow::{Context, Result};
use downrange_page_build::{programs, web};
use flate2::Compression;
use flate2::write::GzEncoder;

use crate::binary::Binary;
use crate::setup::wheel::Wheel;
use crate::workspace;

/// The archive's name without its ending, and the one folder in it.
pub fn name() -> Result<String> {
    let host = programs::read(workspace::rustc().args(["--print", "host-tuple"]))?;
    Ok(format!("downrange-{}-{host}", env!("CARGO_PKG_VERSION")))
}

pub fn pack() -> Result<PathBuf> {
    let (root, name) = (workspace::root(), name()?);
    let mut contents = vec![("README.md".to_owned(), root.join("README.md"))];
    for folder in ["docs", "examples"] {
        let is_litter = |path: &str| path.starts_with('.') || path.contains("__pycache__");
        for file in web::files_under(&root.join(folder), &is_litter)? {
            contents.push((format!("{folder}/{file}"), root.join(folder).join(file)));
        }
    }
    let program = format!("downrange{}", std::env::consts::EXE_SUFFIX);
    contents.push((program, Binary::build_with_page()?.0));

    fs::create_dir_all(root.join("dist"))?;
    let path = root.join("dist").join(format!("{name}.tar.gz"));
    let unfinished = path.with_extension("part");
    let mut archive =
        tar::Builder::new(GzEncoder::new(File::create(&unfinished)?, Compression::best()));
    // Without owners or dates, the same files always make the same archive.
    archive.mode(tar::HeaderMode::Deterministic);
    for (inside, source) in contents {
        archive
            .append_path_with_name(&source, format!("{name}/{inside}"))
            .with_context(|| format!("cannot pack {}", source.display()))?;
    }
    archive.into_inner()?.finish()?;
    fs::rename(unfinished, &path)?;
    Ok(path)
}

pub fn wheel() -> Result<PathBuf> {
    let (Wheel(built), folder) = (Wheel::build_with_page()?, workspace::root().join("dist"));
    let path = folder.join(built.file_name().context("the wheel has no name")?);
    fs::create_dir_all(folder)?;
    fs::copy(built, &path)?;
    Ok(path)
}
