//! The files that describe a system, and how several become one.

mod assembly;
mod document;
mod horizons;
mod keys;
mod numerals;
mod placement;
mod table;
mod units;

use downrange_input::InputError;
use downrange_math::{Host, OneThread};

pub use assembly::Assembled;
use assembly::Assembly;
use document::Document;
use horizons::Export;
pub use table::COLUMNS;

use crate::{Body, BuiltIn, System};

/// Built-in systems and files, to be joined into one system.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    /// When the run starts. Sources with no date are taken to hold then, and others are moved there.
    pub epoch_s: Option<f64>,
    pub without_relativity: bool,
    pub without_oblateness: bool,
    parts: Vec<Part>,
    exports: Vec<Export>,
    names: Vec<String>,
    notes: Vec<String>,
}

#[derive(Clone, Debug)]
struct Part {
    source: String,
    is_built_in: bool,
    content: Content,
}

#[derive(Clone, Debug)]
enum Content {
    Table(Vec<Body>),
    Document(Document),
}

impl Sources {
    pub fn add_built_in(&mut self, built_in: BuiltIn) -> Result<(), InputError> {
        self.names.push(built_in.name.to_owned());
        self.add_document(built_in.name, Document::read(&built_in.toml())?, true)
    }

    /// Adds CSV, TOML or Horizons exports, whichever the text is. Errors name `source`.
    pub fn add_text(&mut self, source: &str, text: &str) -> Result<(), InputError> {
        let added = self.add_any(source, text.trim_start_matches('\u{feff}'));
        added.map_err(|error| error.from_source(source))
    }

    /// Whether a text looks like one of the three formats.
    pub fn recognises(text: &str) -> bool {
        let opens_body = |line: &str| line.replace(' ', "").to_lowercase().starts_with("[[body]]");
        let is_table = table::Header::find(text).is_some_and(|header| header.has_names());
        Export::is_one(text) || is_table || text.lines().any(opens_body)
    }

    fn add_any(&mut self, source: &str, text: &str) -> Result<(), InputError> {
        let is_toml = |line: &str| line.contains('=') || line.trim_start().starts_with('[');
        let mut name = source.rsplit(['/', '\\']).next().unwrap_or(source).to_owned();
        if Export::is_one(text) {
            self.exports.extend(Export::read_all(source, text)?);
        } else if let Some(header) = table::Header::find(text) {
            let mut notes = Vec::new();
            let content = Content::Table(header.read(text, &mut notes)?);
            self.notes.extend(notes.iter().map(|note| format!("{source}: {note}")));
            self.parts.push(Part { source: source.to_owned(), is_built_in: false, content });
        } else if text.lines().any(is_toml) {
            let document = Document::read(text)?;
            name = document.name.clone().unwrap_or(name);
            self.add_document(source, document, false)?;
        } else if text.trim().is_empty() {
            return Err(InputError::new("the file is empty"));
        } else {
            return Err(InputError::new(format!(
                "this is not a system. It must be TOML with [[body]] tables, a Horizons vector \
                 table, or CSV with the header {}",
                COLUMNS.join(",")
            )));
        }
        self.names.push(name);
        Ok(())
    }

    fn add_document(
        &mut self,
        source: &str,
        document: Document,
        is_built_in: bool,
    ) -> Result<(), InputError> {
        let has =
            |base: &BuiltIn| self.parts.iter().any(|p| p.is_built_in && p.source == base.name);
        if let Some(base) = document.base.filter(|base| !has(base)) {
            self.add_document(base.name, Document::read(&base.toml())?, true)?;
        }
        let content = Content::Document(document);
        self.parts.push(Part { source: source.to_owned(), is_built_in, content });
        Ok(())
    }

    /// One system at one date. Where dates differ this propagates, and the host can call that off.
    pub fn join(&self, host: &dyn Host) -> Result<Assembled, InputError> {
        Assembly::new(self, host).run()
    }
}

impl System {
    /// Reads CSV, TOML or Horizons exports, whichever the text is.
    pub fn read(text: &str) -> Result<Self, InputError> {
        let mut sources = Sources::default();
        sources.add_any("system", text.trim_start_matches('\u{feff}'))?;
        let joined = sources.join(&OneThread).map(|assembled| assembled.system);
        joined.map_err(|mut error| {
            error.source = None;
            error
        })
    }
}
