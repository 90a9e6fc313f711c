//! A Rust toolchain that can compile for WebAssembly.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use crate::programs;

pub const TARGET: &str = "wasm32-unknown-unknown";

/// conda-forge's compiler and standard libraries must all have one version.
const CONDA_VERSION: &str = "1.96.0";

/// Written last, so that an interrupted installation is not taken for a toolchain.
const CONDA_STAMP: &str = "downrange-toolchain";

pub struct Toolchain {
    cargo: PathBuf,
    rustc: PathBuf,
}

impl Toolchain {
    /// The user's own toolchain, if it has the target.
    pub fn installed() -> Option<Self> {
        let program = |variable, name: &str| env::var_os(variable).unwrap_or(name.into()).into();
        let own = Self { cargo: program("CARGO", "cargo"), rustc: program("RUSTC", "rustc") };
        let libraries = programs::read(Command::new(&own.rustc).args([
            "--print",
            "target-libdir",
            "--target",
            TARGET,
        ]));
        Path::new(&libraries.ok()?).is_dir().then_some(own)
    }

    /// Adds the target to the user's own toolchain.
    pub fn install_with_rustup() -> Result<Self> {
        let rustup = programs::find("rustup").context("rustup is not installed")?;
        programs::run(Command::new(rustup).args(["target", "add", TARGET]))?;
        Self::installed().context("this Rust is not the one that rustup manages")
    }

    /// Where the xtask keeps its toolchain from conda-forge.
    pub fn conda_folder(workspace: &Path) -> PathBuf {
        workspace.join("target").join("tools").join("rust-wasm")
    }

    /// A toolchain that [`Self::install_with_conda`] left in `folder`.
    pub fn in_conda_folder(folder: &Path) -> Option<Self> {
        let version = fs::read_to_string(folder.join(CONDA_STAMP)).ok()?;
        let programs = folder.join(if cfg!(windows) { "Library/bin" } else { "bin" });
        (version == CONDA_VERSION)
            .then(|| Self { cargo: programs.join("cargo"), rustc: programs.join("rustc") })
    }

    /// Installs a whole second toolchain from conda-forge into `folder`.
    pub fn install_with_conda(folder: &Path) -> Result<Self> {
        let micromamba = programs::find("micromamba").context("micromamba is not installed")?;
        let rustc = env::var_os("RUSTC").unwrap_or("rustc".into());
        let host = programs::read(Command::new(rustc).args(["--print", "host-tuple"]))?;
        if folder.exists() {
            fs::remove_dir_all(folder)?;
        }
        let packages = ["rust".into(), format!("rust-std-{host}"), format!("rust-std-{TARGET}")];
        programs::run(
            Command::new(micromamba)
                // The dependencies are a C toolchain, which whoever has Rust already has.
                .args(["create", "--yes", "--quiet", "--no-deps", "--channel", "conda-forge"])
                .arg("--prefix")
                .arg(folder)
                .args(packages.map(|name| format!("{name}={CONDA_VERSION}"))),
        )?;
        ensure!(folder.is_dir(), "micromamba did not make {}", folder.display());
        fs::write(folder.join(CONDA_STAMP), CONDA_VERSION)?;
        Self::in_conda_folder(folder).context("cannot read the new toolchain")
    }

    /// This toolchain's Cargo, free of the settings of any build that it is nested in.
    pub fn cargo(&self) -> Command {
        let mut command = Command::new(&self.cargo);
        command.env("RUSTC", &self.rustc);
        for outer in ["RUSTFLAGS", "CARGO_ENCODED_RUSTFLAGS", "RUSTC_WORKSPACE_WRAPPER"] {
            command.env_remove(outer);
        }
        command
    }
}
