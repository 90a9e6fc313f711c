//! Elevation grids on disk, each with the label or image that goes with it.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use downrange_lab::{Files, InputError};
use downrange_terrain::{
    Companion, ElevationGrid, MAX_FILE_BYTES, NamedBytes, ReadOptions, companion, read_elevation,
};

use crate::files::read_bytes;

pub struct GridFile {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

/// The file that was named, and its companion if one lies beside it.
pub struct GridFiles {
    pub named: GridFile,
    pub companion: Option<GridFile>,
}

impl GridFile {
    fn read(path: PathBuf) -> Result<Self, InputError> {
        Ok(Self { bytes: read_bytes(&path, MAX_FILE_BYTES as u64)?, path })
    }

    /// Without folders.
    pub fn name(&self) -> &str {
        self.path.file_name().and_then(|name| name.to_str()).unwrap_or_default()
    }

    fn contents(&self) -> NamedBytes<'_> {
        NamedBytes { name: self.name(), bytes: &self.bytes }
    }
}

impl GridFiles {
    pub fn read(path: &Path) -> Result<Self, InputError> {
        let named = GridFile::read(path.to_owned())?;
        let found = companion(named.contents()).and_then(|wanted| find_beside(path, &wanted));
        Ok(Self { named, companion: found.map(GridFile::read).transpose()? })
    }

    pub fn decode(&self, options: &ReadOptions) -> Result<ElevationGrid, InputError> {
        let companion = self.companion.as_ref().map(GridFile::contents);
        read_elevation(self.named.contents(), companion, options)
            .map_err(|error| InputError::new(error.cause).from_source(self.named.path.display()))
    }
}

/// Labels name their images in capitals, and archives serve them in small letters.
fn find_beside(path: &Path, wanted: &Companion) -> Option<PathBuf> {
    let exact = path.with_file_name(&wanted.name);
    if exact.is_file() {
        return Some(exact);
    }
    let names =
        fs::read_dir(path.with_file_name(".")).ok()?.flatten().map(|entry| entry.file_name());
    let name = names.filter(|name| wanted.matches(&name.to_string_lossy())).min()?;
    Some(path.with_file_name(name))
}

/// The files that the scenario or recording at `path` names: beside it, or in the current folder.
pub fn files_beside(path: &str) -> Arc<dyn Files> {
    Arc::new(Beside(Path::new(path).parent().unwrap_or(Path::new("")).to_owned()))
}

struct Beside(PathBuf);

impl Files for Beside {
    fn read(&self, name: &str) -> Result<Vec<u8>, String> {
        let find = |path: PathBuf| {
            let wanted = Companion { name: path.file_name()?.to_str()?.to_owned(), required: true };
            find_beside(&path, &wanted)
        };
        let found = [self.0.join(name), name.into()].into_iter().find_map(find);
        let path =
            found.ok_or("there is no such file beside the scenario or in the current folder")?;
        read_bytes(&path, MAX_FILE_BYTES as u64).map_err(|error| error.message)
    }
}
