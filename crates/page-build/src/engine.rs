//! The engine as a WebAssembly module with JavaScript bindings.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use wasm_bindgen_cli_support::Bindgen;

use crate::programs;
use crate::toolchain::{TARGET, Toolchain};

/// Where the web project imports the engine from.
pub fn bindings_folder(web: &Path) -> PathBuf {
    web.join("src").join("engine").join("generated")
}

/// Compiles `crates/wasm` in the target folder `scratch`, and returns the module's path.
pub fn compile(toolchain: &Toolchain, workspace: &Path, scratch: &Path) -> Result<PathBuf> {
    programs::run(
        toolchain
            .cargo()
            .current_dir(workspace)
            // This form outranks every other source of flags, so SIMD cannot be dropped silently.
            .env("CARGO_ENCODED_RUSTFLAGS", "-Ctarget-feature=+simd128")
            .args(["build", "--locked", "--package", "downrange-wasm", "--profile", "wasm"])
            .args(["--target", TARGET, "--target-dir"])
            .arg(scratch),
    )?;
    Ok(scratch.join(TARGET).join("wasm").join("downrange_wasm.wasm"))
}

/// Writes `engine.js`, `engine.d.ts` and `engine_bg.wasm` into the web project.
pub fn bind(module: &Path, web: &Path) -> Result<()> {
    Bindgen::new()
        .input_path(module)
        .out_name("engine")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(false)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(bindings_folder(web))
        .context("cannot generate the engine's JavaScript bindings")
}
