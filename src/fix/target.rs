//! Where a fix may be written: not over anything, and not among the originals.
#![expect(clippy::disallowed_methods, reason = "it finds the place of a file that dryread writes")]

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::Refusal;
use crate::model::words;
use crate::report::Report;

pub fn failed(target: &Path, error: impl std::fmt::Display) -> Refusal {
    Refusal::Failed(say!(fix_cannot_write, target = target.display(), error))
}

/// The same, with an error of the system in the user's language.
pub fn failed_by(target: &Path, error: &(dyn std::error::Error + 'static)) -> Refusal {
    failed(target, error.downcast_ref().map_or_else(|| error.to_string(), words::system_error))
}

/// The real folder in which `target` would stand.
pub fn folder_for(report: &Report, target: &Path) -> Result<PathBuf, Refusal> {
    if target.to_string_lossy().contains("://") {
        return Err(failed(target, say!(fix_target_not_local)));
    } else if target.symlink_metadata().is_ok() {
        return Err(Refusal::Failed(say!(fix_target_exists, target = target.display())));
    }
    let folder = crate::recipe::folder_of(target).canonicalize().map_err(|error| failed_by(target, &error))?;
    let trees = [Some(&report.data), report.data.fit.earlier.as_deref()].into_iter().flatten().map(|data| &data.tree);
    let mut read = trees.flat_map(|tree| {
        let folders = tree.nodes.iter().map(|node| &node.entry).filter(|entry| entry.is_folder());
        folders.map(|entry| entry.location().path).chain(tree.root_location.clone())
    });
    if read.any(|source| source.canonicalize().is_ok_and(|source| folder.starts_with(source))) {
        return Err(Refusal::Failed(say!(fix_target_inside, target = target.display())));
    }
    Ok(folder)
}

/// Writes a new file, all of it or nothing.
pub fn write_file(report: &Report, target: &Path, text: &str) -> Result<(), Refusal> {
    write_new(report, target, |file| file.write_all(text.as_bytes()).map_err(|error| failed_by(target, &error)))
}

pub fn write_new<T>(
    report: &Report,
    target: &Path,
    fill: impl FnOnce(&mut File) -> Result<T, Refusal>,
) -> Result<T, Refusal> {
    let mut file = temporary_file(&folder_for(report, target)?).map_err(|error| failed_by(target, &error))?;
    let filled = fill(file.as_file_mut())?;
    file.persist_noclobber(target).map_err(|error| failed_by(target, &error.error))?;
    Ok(filled)
}

/// `path` if nothing is there, else the same with the least number that is free: `rows_2.csv`.
pub fn free_name(path: &Path) -> PathBuf {
    let numbered = |number: u32| {
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("_{number}"));
        name.extend(path.extension().into_iter().flat_map(|ending| [".".as_ref(), ending]));
        path.with_file_name(name)
    };
    let mut names = [path.to_owned()].into_iter().chain((2..1_000).map(numbered));
    names.find(|name| name.symlink_metadata().is_err()).unwrap_or(path.to_owned())
}

/// Replaces one of dryread's own files, such as a recipe, all or nothing.
pub fn replace_file(target: &Path, text: &str) -> Result<(), Refusal> {
    let write = || -> io::Result<()> {
        let target = target.canonicalize()?;
        let mut file = temporary_file(target.parent().unwrap_or(&target))?;
        file.write_all(text.as_bytes())?;
        Ok(file.persist(&target).map(drop)?)
    };
    write().map_err(|error| failed_by(target, &error))
}

/// It has the user's usual permissions, which the crate's own would not have.
fn temporary_file(folder: &Path) -> io::Result<tempfile::NamedTempFile> {
    tempfile::Builder::new().prefix(".dryread-").make_in(folder, |path| File::create_new(path))
}
