//! The commands that copy local data to HDFS or S3. They can be run twice, and take any name that the store does.

use std::collections::BTreeMap;
use std::path::Path;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::places::Here;
use crate::model::glob;
use crate::source::{Disk, Location, paths};

/// `hdfs dfs -put` takes each source for a URI, and its target for a pattern.
const NOT_IN_URI: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'_').remove(b'.').remove(b'~').remove(b'/').remove(b'-').remove(b'=');

type Command = Vec<String>;

fn command(words: &[&str]) -> Command {
    words.iter().map(|word| word.to_string()).collect()
}

fn is_folder(path: &str) -> bool {
    Location::local(Path::new(path)).is_folder()
}

/// Of a pattern only the matches go, never the rest of their folder.
pub fn commands(here: &Here, target: &str) -> Vec<Command> {
    match target.split_once("://").filter(|(scheme, _)| scheme.starts_with("s3")) {
        Some((_, bucket)) => vec![to_s3(here, bucket)],
        None => to_hdfs(here, target),
    }
}

/// A file among those to upload whose name the target refuses.
pub fn refused_name(here: &Here, target: &str) -> Option<String> {
    if target.starts_with("s3") {
        return None;
    }
    let mut disk = Disk::new(Location::local(Path::new(&here.path)), |_| {});
    let mut waiting = here.pattern.as_ref().map_or_else(|| vec![".".to_owned()], |pattern| pattern.matches.clone());
    while let Some(path) = waiting.pop() {
        if path.contains(':') {
            return Some(paths::join(&here.path, &path));
        }
        let entries = disk.list(&path);
        let may_matter = entries.entries.iter().filter(|entry| entry.is_folder() || entry.name().contains(':'));
        waiting.extend(may_matter.map(|entry| entry.path.clone()));
    }
    paths::name(&here.path).contains(':').then(|| here.path.clone())
}

fn to_s3(here: &Here, bucket: &str) -> Command {
    let mut words = command(&["aws", "s3", "cp"]);
    words.extend(is_folder(&here.path).then(|| "--recursive".into()));
    words.extend([here.path.clone(), format!("s3://{bucket}")]);
    let Some(pattern) = &here.pattern else { return words };
    // The filters are absolute, as aws joins a relative one to the folder's name without escaping that.
    words.extend(command(&["--exclude", "/*"]));
    for path in pattern.matches.iter().map(|path| paths::join(&here.path, path)) {
        let literal = path.replace('[', "[[]").replace('*', "[*]").replace('?', "[?]");
        words.push(format!("--include={literal}{}", if is_folder(&path) { "/*" } else { "" }));
    }
    words
}

fn to_hdfs(here: &Here, target: &str) -> Vec<Command> {
    let inside = |folder: &str| format!("{}/", glob::escape(folder));
    let make = |folder: &str| command(&["hdfs", "dfs", "-mkdir", "-p", &inside(folder)]);
    let put = |sources: &[String], target: String| {
        let sources = sources.iter().map(|path| utf8_percent_encode(path, NOT_IN_URI).to_string());
        command(&["hdfs", "dfs", "-put", "-f"]).into_iter().chain(sources).chain([target]).collect::<Command>()
    };
    let whole = std::slice::from_ref(&here.path);
    let above = paths::parent(target);
    match &here.pattern {
        Some(pattern) => {
            let mut by_folder = BTreeMap::<String, Vec<String>>::new();
            for path in &pattern.matches {
                let folder = paths::parent(&format!("{target}/{path}")).into();
                by_folder.entry(folder).or_default().push(paths::join(&here.path, path));
            }
            by_folder.iter().flat_map(|(folder, sources)| [make(folder), put(sources, inside(folder))]).collect()
        }
        None if paths::name(target) == paths::name(&here.path) => vec![make(above), put(whole, inside(above))],
        // A folder that is put onto one that exists would land inside it.
        None if is_folder(&here.path) => {
            let contents = format!("file://{}/*", glob::escape(&here.path));
            vec![make(target), command(&["hdfs", "dfs", "-cp", "-f", &contents, &inside(target)])]
        }
        None => vec![make(above), put(whole, glob::escape(target))],
    }
}
