//! Builds the page inside `OUT_DIR`, and writes the table of its files for the binary to embed.
//!
//! | `DOWNRANGE_PAGE` | The page |
//! |---|---|
//! | unset | is built in release builds; if that fails, `downrange play` says why |
//! | `require` | is built in release builds, which fail without it |
//! | `skip` | is left out |
//! | a folder | is taken from there, in any build; a relative path starts at the workspace |

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use downrange_page_build::toolchain::{TARGET, Toolchain};
use downrange_page_build::web::{self, Node};
use downrange_page_build::{engine, programs};

const SWITCH: &str = "DOWNRANGE_PAGE";

fn main() {
    if let Err(error) = embed_page() {
        println!("cargo::error={}", one_line(&error));
        // Cargo shows what the nested tools printed only if the script itself fails.
        std::process::exit(1);
    }
}

fn one_line(error: &anyhow::Error) -> String {
    format!("{error:#}").replace('\n', " ")
}

fn embed_page() -> Result<()> {
    println!("cargo::rerun-if-env-changed={SWITCH}");
    let out = PathBuf::from(env::var_os("OUT_DIR").context("OUT_DIR is unset")?);
    let package = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").context("not run by Cargo")?);
    let workspace = package.ancestors().nth(2).context("the package is outside its workspace")?;
    let release = env::var_os("PROFILE").is_some_and(|profile| profile == "release");
    let clippy = env::var_os("CLIPPY_ARGS").is_some();

    let page = match env::var(SWITCH).unwrap_or_default().as_str() {
        "skip" => Err(format!("{SWITCH}=skip left it out")),
        "" | "require" if clippy || !release => Err("it needs a release build".to_owned()),
        "" => build(workspace, &out).map_err(|error| {
            let why = one_line(&error);
            println!("cargo::warning=building without the page of `downrange play`: {why}");
            why
        }),
        "require" => Ok(build(workspace, &out).with_context(|| {
            format!("cannot build the page ({SWITCH}=skip does without `downrange play`)")
        })?),
        folder => Ok(prebuilt(&workspace.join(folder))?),
    };
    let table = match page {
        Ok(folder) => table_of(&folder)?,
        Err(why) => format!("Err({why:?})"),
    };
    Ok(fs::write(out.join("page.rs"), table)?)
}

fn prebuilt(folder: &Path) -> Result<PathBuf> {
    watch(folder);
    ensure!(
        folder.join("index.html").is_file(),
        "{SWITCH} must be `skip`, `require` or the folder of a built page, and {} has no index.html",
        folder.display()
    );
    Ok(folder.to_owned())
}

fn build(workspace: &Path, out: &Path) -> Result<PathBuf> {
    let (web, copy) = (workspace.join("web"), out.join("web"));
    let sources = web::sources(&web)?;
    watch_sources(workspace, &sources)?;

    let node = Node::find();
    let toolchain = toolchain(workspace, out, node.is_ok());
    let (node, toolchain) = match (node, toolchain) {
        (Err(first), Err(second)) => anyhow::bail!("{first:#}; and {second:#}"),
        (node, toolchain) => (node?, toolchain?),
    };
    let modules = engine::compile(&toolchain, workspace, &out.join("engine"))?;
    web::mirror(&web, &sources, &copy)?;
    engine::bind(&modules, &copy)?;
    node.install_packages(&copy)?;
    programs::run(&mut node.script(&copy, "build"))?;
    Ok(copy.join("dist"))
}

/// Never from rustup, since a build script must not change the user's toolchain.
fn toolchain(workspace: &Path, out: &Path, worth_installing: bool) -> Result<Toolchain> {
    let own = out.join("rust-wasm");
    let found = Toolchain::installed()
        .or_else(|| Toolchain::in_conda_folder(&Toolchain::conda_folder(workspace)))
        .or_else(|| Toolchain::in_conda_folder(&own));
    let need = format!("it needs Rust's WebAssembly target (`rustup target add {TARGET}`)");
    match found {
        Some(toolchain) => Ok(toolchain),
        None if worth_installing && programs::find("micromamba").is_some() => {
            Toolchain::install_with_conda(&own).context(need)
        }
        None => anyhow::bail!(need),
    }
}

fn watch_sources(workspace: &Path, web_sources: &[String]) -> Result<()> {
    // File by file, since the folders also hold tests and generated bindings. A new module matters
    // only once an old one names it; a new public file matters at once.
    let web = workspace.join("web");
    let mut paths: Vec<PathBuf> = web_sources.iter().map(|source| web.join(source)).collect();
    paths.push(web.join("public"));
    paths.extend(["Cargo.toml", "Cargo.lock", "examples"].map(|name| workspace.join(name)));
    let crates = workspace.join("crates");
    let is_unused = |path: &str| {
        matches!(path, "cli" | "python") || path.ends_with("/tests") || path.ends_with("/examples")
    };
    paths.extend(web::files_under(&crates, &is_unused)?.iter().map(|file| crates.join(file)));
    // Cargo takes a missing path for a changed one, every time.
    paths.iter().filter(|path| path.exists()).for_each(|path| watch(path));
    Ok(())
}

fn watch(path: &Path) {
    println!("cargo::rerun-if-changed={}", path.display());
}

fn table_of(folder: &Path) -> Result<String> {
    let rows: Vec<String> = web::files_under(folder, &|_| false)?
        .iter()
        .map(|name| format!("({name:?}, include_bytes!({:?})),\n", folder.join(name)))
        .collect();
    Ok(format!("Ok(&[\n{}])", rows.concat()))
}
