//! Reading files within a limit, and writing them whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use downrange_flight::input::decode_text;
use downrange_lab::InputError;
use tempfile::TempPath;

pub fn read_bytes(path: &Path, max_bytes: u64) -> Result<Vec<u8>, InputError> {
    let refuse = |problem: String| InputError::new(problem).from_source(path.display());
    let too_large =
        || refuse(format!("the file is larger than the limit of {} MiB", max_bytes >> 20));
    if fs::metadata(path).is_ok_and(|found| found.is_file() && found.len() > max_bytes) {
        return Err(too_large());
    }
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(max_bytes + 1).read_to_end(&mut bytes));
    match read {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            Err(refuse("there is no such file".to_owned()))
        }
        Err(_) if path.is_dir() => Err(refuse("it is a folder, and must be a file".to_owned())),
        Err(error) => Err(refuse(format!("cannot read the file: {error}"))),
        Ok(length) if length as u64 > max_bytes => Err(too_large()),
        Ok(_) => Ok(bytes),
    }
}

pub fn read_text(path: &Path, max_bytes: u64) -> Result<String, InputError> {
    decode_text(&read_bytes(path, max_bytes)?).map_err(|error| error.from_source(path.display()))
}

/// Refuses outputs that would overwrite each other, or a file that the command reads.
pub fn refuse_clashes(inputs: &[&str], outputs: &[&Option<PathBuf>]) -> Result<(), InputError> {
    let mut taken: Vec<PathBuf> =
        inputs.iter().filter_map(|name| fs::canonicalize(name).ok()).collect();
    for path in outputs.iter().copied().flatten().filter(|path| !is_stream(path)) {
        let place = resolved(path);
        if taken.contains(&place) {
            let problem = "the command already reads or writes this file; choose another name";
            return Err(InputError::new(problem).from_source(path.display()));
        }
        taken.push(place);
    }
    Ok(())
}

/// A device or a pipe, such as `/dev/stdout`, which renaming would destroy.
pub fn is_stream(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
}

/// With links followed, so that the file is replaced and not the link.
fn resolved(path: &Path) -> PathBuf {
    fs::canonicalize(path)
        .or_else(|_| std::path::absolute(path))
        .unwrap_or_else(|_| path.to_owned())
}

/// A file on its way. It is opened before the work starts, so that a bad path costs no time, and
/// takes its name only in [`Output::finish`].
pub struct Output {
    path: PathBuf,
    writer: BufWriter<File>,
    temporary: Option<TempPath>,
    /// Whether the user chose the name, and so allowed an old file to be replaced.
    named: bool,
}

impl Output {
    pub fn named(path: &Path) -> Result<Self, InputError> {
        Self::open(path, true).map_err(|error| {
            InputError::new(format!("cannot write the file: {error}")).from_source(path.display())
        })
    }

    pub fn optional(path: &Option<PathBuf>) -> Result<Option<Self>, InputError> {
        path.as_deref().map(Self::named).transpose()
    }

    /// A file whose name gets a number if it is taken.
    pub fn unnamed(path: &Path) -> Result<Self, InputError> {
        Self::named(path).map(|output| Self { named: false, ..output })
    }

    fn open(path: &Path, named: bool) -> io::Result<Self> {
        let place = resolved(path);
        let folder = place.parent().unwrap_or(Path::new("."));
        let (file, temporary) = if is_stream(path) {
            (File::options().write(true).open(path)?, None)
        } else if place.is_dir()
            || path.as_os_str().is_empty()
            || path.to_string_lossy().ends_with('/')
        {
            return Err(io::Error::other("it is a folder"));
        } else if !folder.is_dir() {
            return Err(io::Error::other(format!("there is no folder {}", folder.display())));
        } else {
            let create = |path: &Path| File::options().write(true).create_new(true).open(path);
            let (file, temporary) = tempfile::Builder::new()
                .prefix(".downrange-")
                .make_in(folder, create)?
                .into_parts();
            (file, Some(temporary))
        };
        Ok(Self { path: path.to_owned(), writer: BufWriter::new(file), temporary, named })
    }

    /// Writes `text`, and gives the file its name, which it returns.
    pub fn finish_with(mut self, text: &str) -> Result<PathBuf> {
        let written = self.write_all(text.as_bytes());
        written.with_context(|| format!("cannot write {}", self.path.display()))?;
        self.finish()
    }

    pub fn finish(self) -> Result<PathBuf> {
        let shown = self.path.display().to_string();
        self.persist().with_context(|| format!("cannot write {shown}"))
    }

    fn persist(mut self) -> io::Result<PathBuf> {
        self.flush()?;
        let Some(mut temporary) = self.temporary else { return Ok(self.path) };
        self.writer.into_inner()?.sync_all()?;
        if self.named {
            temporary.persist(resolved(&self.path))?;
            return Ok(self.path);
        }
        for number in 1.. {
            let path = numbered(&self.path, number);
            match temporary.persist_noclobber(&path) {
                Ok(()) => return Ok(path),
                Err(taken) if taken.error.kind() == io::ErrorKind::AlreadyExists => {
                    temporary = taken.path;
                }
                Err(failed) => return Err(failed.error),
            }
        }
        unreachable!("the numbers never run out")
    }
}

/// `a.pilot.toml`, then `a-2.pilot.toml`, and so on.
pub fn numbered(path: &Path, number: u64) -> PathBuf {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    match name.split_once('.') {
        _ if number == 1 => path.to_owned(),
        Some((stem, ending)) => path.with_file_name(format!("{stem}-{number}.{ending}")),
        None => path.with_file_name(format!("{name}-{number}")),
    }
}

impl Output {
    /// A reader that has gone is no error, as for standard output.
    fn forgive<T>(result: io::Result<T>, instead: T) -> io::Result<T> {
        match result {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(instead),
            result => result,
        }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Self::forgive(self.writer.write(bytes), bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Self::forgive(self.writer.flush(), ())
    }
}
