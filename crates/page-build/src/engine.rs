//! The engine as WebAssembly modules with JavaScript bindings.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use wasm_bindgen_cli_support::Bindgen;

use crate::programs;
use crate::toolchain::{TARGET, Toolchain};

/// Each crate's package, and the name of its files in the web project.
const MODULES: [(&str, &str); 2] =
    [("downrange-wasm", "engine"), ("downrange-wasm-workshop", "workshop")];

/// Where the web project imports the engine from.
pub fn bindings_folder(web: &Path) -> PathBuf {
    web.join("src").join("engine").join("generated")
}

/// Compiles the modules in the target folder `scratch`, and returns the folder that holds them.
pub fn compile(toolchain: &Toolchain, workspace: &Path, scratch: &Path) -> Result<PathBuf> {
    programs::run(
        toolchain
            .cargo()
            .current_dir(workspace)
            // This form outranks every other source of flags, so SIMD cannot be dropped silently.
            .env("CARGO_ENCODED_RUSTFLAGS", "-Ctarget-feature=+simd128")
            .args(["build", "--locked", "--profile", "wasm"])
            .args(MODULES.iter().flat_map(|(package, _)| ["--package", package]))
            .args(["--target", TARGET, "--target-dir"])
            .arg(scratch),
    )?;
    Ok(scratch.join(TARGET).join("wasm"))
}

/// Writes `NAME.js`, `NAME.d.ts` and `NAME_bg.wasm` for each module into the web project.
pub fn bind(modules: &Path, web: &Path) -> Result<()> {
    MODULES.iter().try_for_each(|(package, name)| {
        Bindgen::new()
            .input_path(modules.join(package.replace('-', "_")).with_extension("wasm"))
            .out_name(name)
            .web(true)?
            .typescript(true)
            .omit_default_module_path(false)
            .remove_name_section(true)
            .remove_producers_section(true)
            .generate(bindings_folder(web))
            .context("cannot generate the engine's JavaScript bindings")
    })
}
