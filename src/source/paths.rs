//! Paths as text with `/` between their parts, the form in which Spark and every report show them.

use crate::model::secrets;

const READABLE_SCHEMES: [&str; 3] = ["s3a", "s3", "hdfs"];

/// The `scheme://authority` of a normalised path on S3 or HDFS.
pub fn remote_root(path: &str) -> Option<&str> {
    let split = |scheme: &'static str| Some((scheme, path.strip_prefix(scheme)?.strip_prefix("://")?));
    let (scheme, rest) = READABLE_SCHEMES.into_iter().find_map(split)?;
    Some(&path[..scheme.len() + "://".len() + rest.find('/').unwrap_or(rest.len())])
}

/// Of a normalised path.
pub fn is_on_s3(path: &str) -> bool {
    remote_root(path).is_some_and(|root| !root.starts_with("hdfs:"))
}

/// The normalised form of a path on S3 or HDFS, without any login that was typed into it.
pub fn remote(typed: &str) -> Option<String> {
    let (scheme, rest) = typed.split_once(':').filter(|(_, rest)| rest.starts_with('/'))?;
    let scheme = READABLE_SCHEMES.into_iter().find(|known| known.eq_ignore_ascii_case(scheme))?;
    let rest = rest.strip_prefix("//").unwrap_or(rest);
    let first = rest.split('/').next().unwrap_or_default();
    // A secret key can hold a slash, and a bucket's name cannot hold a colon.
    let has_login = first.contains('@') || (scheme != "hdfs" && first.contains(':'));
    let rest = match rest.split_once('@') {
        Some((_, place)) if has_login => format!("{}@{place}", secrets::HIDDEN),
        _ => rest.into(),
    };
    let (authority, inside) = rest.split_once('/').unwrap_or((&rest, ""));
    let inside: String = parts(inside.split('/'), true).iter().flat_map(|part| ["/", part]).collect();
    Some(format!("{scheme}://{authority}{inside}"))
}

/// Drops `.`, doubled and trailing slashes, and resolves `..` without asking the disk. Empty becomes `.`.
pub fn normalise(path: &str) -> String {
    remote(path).unwrap_or_else(|| if cfg!(windows) { normalise_windows(path) } else { normalise_unix(path) })
}

fn normalise_unix(path: &str) -> String {
    let rooted = path.starts_with('/');
    match (rooted, parts(path.split('/'), rooted).join("/")) {
        (true, joined) => format!("/{joined}"),
        (false, joined) if joined.is_empty() => ".".into(),
        (false, joined) => joined,
    }
}

/// Keeps a drive as `D:/` and a share as `//server/share`.
fn normalise_windows(path: &str) -> String {
    let path = path.replace('\\', "/");
    let path = match path.strip_prefix("//?/") {
        Some(long) => long.strip_prefix("UNC/").map_or(long.into(), |share| format!("//{share}")),
        None => path,
    };
    match path.as_bytes() {
        [b'/', b'/', first, ..] if *first != b'/' => format!("/{}", normalise_unix(&path)),
        [drive, b':', b'/', ..] if drive.is_ascii_alphabetic() => [&path[..2], &normalise_unix(&path[2..])].concat(),
        _ => normalise_unix(&path),
    }
}

fn parts<'a>(typed: impl Iterator<Item = &'a str>, rooted: bool) -> Vec<&'a str> {
    let mut parts: Vec<&str> = Vec::new();
    for part in typed {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => drop(parts.pop()),
            ".." if rooted => {}
            _ => parts.push(part),
        }
    }
    parts
}

/// Where a normalised path starts: a store, a share, a drive, `/` or `.`.
pub fn root(path: &str) -> &str {
    match path.as_bytes() {
        _ if let Some(root) = remote_root(path) => root,
        [b'/', b'/', ..] => path.match_indices('/').nth(3).map_or(path, |(at, _)| &path[..at]),
        [b'/', ..] => "/",
        [_, b':', b'/', ..] if cfg!(windows) => &path[..3],
        _ => ".",
    }
}

/// `/` or `D:/`, but not `hdfs://`.
fn ends_with_separator(folder: &str) -> bool {
    folder.ends_with('/') && !folder.ends_with("://")
}

pub fn join(folder: &str, name: &str) -> String {
    match folder {
        "." => name.into(),
        _ if ends_with_separator(folder) => [folder, name].concat(),
        _ => [folder, name].join("/"),
    }
}

pub fn name(path: &str) -> &str {
    &path[path.bytes().rposition(|byte| byte == b'/').map_or(0, |slash| slash + 1)..]
}

pub fn parent(path: &str) -> &str {
    match path[..path.len() - name(path).len()].strip_suffix('/') {
        Some("") => "/",
        Some(drive) if cfg!(windows) && drive.len() == 2 && drive.ends_with(':') => &path[..3],
        Some(parent) if remote_root(path) != Some(path) => parent,
        _ => ".",
    }
}

/// `path` as seen from `folder`, if it lies inside.
pub fn below<'a>(folder: &str, path: &'a str) -> Option<&'a str> {
    match folder {
        "." => (root(path) == ".").then_some(path),
        _ if ends_with_separator(folder) => path.strip_prefix(folder),
        _ => path.strip_prefix(folder)?.strip_prefix('/'),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_remote_path_keeps_its_root_and_loses_its_login() {
        for (typed, normal, root) in [
            ("S3A://sales/a//b/../c/", "s3a://sales/a/c", "s3a://sales"),
            ("s3://sales/../..", "s3://sales", "s3://sales"),
            ("hdfs:/data", "hdfs:///data", "hdfs://"),
            ("hdfs://name:8020/a@b", "hdfs://name:8020/a@b", "hdfs://name:8020"),
            ("s3a://KEY:SE/CRET@sales/a", "s3a://REDACTED@sales/a", "s3a://REDACTED@sales"),
        ] {
            assert_eq!((normalise(typed).as_str(), remote_root(normal)), (normal, Some(root)));
        }
        assert_eq!((join("hdfs://", "data").as_str(), parent("hdfs:///data")), ("hdfs:///data", "hdfs://"));
        assert_eq!((remote("gs://sales/a"), remote("s3a:b.csv")), (None, None));
    }

    #[test]
    fn a_windows_path_keeps_its_drive_or_share() {
        for (typed, normal) in [
            (r"D:\", "D:/"),
            (r"D:\a\..\..\b\", "D:/b"),
            (r"\\server\share\x", "//server/share/x"),
            (r"\\?\C:\long", "C:/long"),
            (r"\\?\UNC\server\share", "//server/share"),
            (r".\data\", "data"),
        ] {
            assert_eq!(normalise_windows(typed), normal);
        }
    }
}
