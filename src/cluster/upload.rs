//! The commands that copy local data to HDFS or S3.

use std::collections::BTreeMap;
use std::path::Path;

use super::places::Here;
use crate::source::{Location, paths};

/// The words of each. Of a pattern only the matches go, never the rest of their folder.
pub fn commands(here: &Here, target: &str) -> Vec<Vec<String>> {
    let owned = |words: &[&str]| words.iter().map(|word| word.to_string()).collect::<Vec<_>>();
    let matches = here.pattern.as_ref().map(|pattern| &pattern.matches);
    if let Some((_, bucket)) = target.split_once("://").filter(|(scheme, _)| scheme.starts_with("s3")) {
        let mut words = owned(&["aws", "s3", "cp"]);
        words.extend(Location::local(Path::new(&here.path)).is_folder().then(|| "--recursive".into()));
        words.extend([here.path.clone(), format!("s3://{bucket}")]);
        words.extend(matches.map(|_| owned(&["--exclude", "*"])).unwrap_or_default());
        for path in matches.into_iter().flatten() {
            let inside = if Location::local(&Path::new(&here.path).join(path)).is_folder() { "/*" } else { "" };
            let literal = path.replace('[', "[[]").replace('*', "[*]").replace('?', "[?]");
            words.push(format!("--include={literal}{inside}"));
        }
        return vec![words];
    }
    let make = |folder: &str| owned(&["hdfs", "dfs", "-mkdir", "-p", &format!("{folder}/")]);
    let put = |sources: Vec<String>, target: String| [owned(&["hdfs", "dfs", "-put"]), sources, vec![target]].concat();
    let Some(matches) = matches else {
        return vec![make(paths::parent(target)), put(vec![here.path.clone()], target.into())];
    };
    let mut by_folder = BTreeMap::<String, Vec<String>>::new();
    for path in matches {
        let folder = paths::parent(&format!("{target}/{path}")).into();
        by_folder.entry(folder).or_default().push(paths::join(&here.path, path));
    }
    by_folder.into_iter().flat_map(|(folder, sources)| [make(&folder), put(sources, folder + "/")]).collect()
}
