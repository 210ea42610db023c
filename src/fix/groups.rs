//! The files that one call of Spark's can read together, and the shortest way to name them.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use super::Refusal;
use crate::dataset::MeantFile;
use crate::meant::{Form, JsonShape, Placement};
use crate::model::{Glob, Problem, glob, words};
use crate::report::Report;
use crate::source::{Codec, paths};
use crate::spark;

pub struct Group<'a> {
    pub files: Vec<&'a MeantFile>,
    pub placement: &'a Placement,
    /// Relative to the root.
    pub patterns: Vec<String>,
}

/// The folder that holds all the files, and their groups.
pub fn of(report: &Report) -> Result<(&Path, Vec<Group<'_>>), Refusal> {
    let files = &report.data.meant.files;
    let out_of_reach: Vec<String> = files
        .iter()
        .filter_map(|file| Some(format!("{} ({})", report.data.name_of(file.item), obstacle(report, file)?)))
        .collect();
    if !out_of_reach.is_empty() {
        let names = words::some_of(out_of_reach.iter(), 8);
        return Err(Refusal::Unfit(format!("no script can have Spark read {names}. Use --copy instead")));
    }
    let location = |file: &MeantFile| &*report.data.items[file.item].input.entry.location.path;
    let above_first = files.first().into_iter().flat_map(|file| location(file).ancestors().skip(1));
    let mut candidates = report.data.tree.root_location.as_deref().into_iter().chain(above_first);
    let root =
        candidates.find(|folder| files.iter().all(|file| location(file).starts_with(folder))).unwrap_or(Path::new("/"));
    let relative = |path: &Path| Some(paths::normalise(&path.strip_prefix(root).ok()?.to_string_lossy()));

    let (mut groups, mut index) = (Vec::<Group>::new(), HashMap::new());
    for (file, placement) in files.iter().zip(&report.data.meant.alignment.placements) {
        let (facts, layout) = (file.facts.as_deref(), &file.layout);
        let (kinds, is_one_document) = (facts.map(|facts| &facts.kinds), layout.form == Form::Json(JsonShape::Spread));
        let charset = report.data.encodings.of_item(file.item).map(|file| file.java_name());
        let key = (&layout.form, &layout.dialect, &layout.header, charset, kinds, is_one_document, placement);
        let group = *index.entry(key).or_insert_with(|| {
            groups.push(Group { files: Vec::new(), placement, patterns: Vec::new() });
            groups.len() - 1
        });
        groups[group].files.push(file);
    }
    // A pattern that matches a folder would have Spark read all of it.
    let visible = report
        .data
        .tree
        .nodes
        .iter()
        .filter(|node| node.entry.is_folder() || !spark::is_hidden_name(node.entry.name()));
    let everything: Vec<String> = visible.filter_map(|node| relative(&node.entry.location.path)).collect();
    for group in &mut groups {
        let own: BTreeSet<String> = group.files.iter().filter_map(|file| relative(location(file))).collect();
        let pattern =
            pattern_for(&own, &everything).filter(|_| report.data.tree.root_location.as_deref() == Some(root));
        group.patterns =
            pattern.map_or_else(|| own.iter().map(|path| glob::escape(path)).collect(), |pattern| vec![pattern]);
    }
    Ok((root, groups))
}

/// What keeps Spark from reading a file as meant, whatever options it is given.
fn obstacle(report: &Report, file: &MeantFile) -> Option<&'static str> {
    let (input, facts) = (&report.data.items[file.item].input, file.facts.as_ref()?);
    let (name, is_local) = (input.entry.name(), spark::is_on_local_disk(&report.data.call));
    let by_ending = Codec::of_suffix(name.rsplit('.').next().unwrap_or_default());
    let has_charset = report
        .data
        .encodings
        .of_item(file.item)
        .is_none_or(|file| crate::text::Charset::named(file.java_name()).is_some());
    let faults = [
        report.data.spark.file_fault(&input.entry).map(|fault| &fault.problem),
        report
            .data
            .spark
            .error()
            .filter(|error| error.file.as_ref() == Some(&input.entry.path))
            .map(|error| &*error.problem),
    ];
    let fails_for = |test: fn(&Problem) -> bool| faults.iter().flatten().any(|problem| test(problem.cause()));
    let is_one_document = matches!(file.layout.form, Form::Json(JsonShape::Spread | JsonShape::Wrapped(_)));
    let is_wide_json =
        matches!(file.layout.form, Form::Json(_)) && crate::meant::encoding::is_wide(file.layout.encoding);
    Some(match () {
        () if input.member.is_some() => "it is in an archive",
        () if spark::is_hidden_name(name) => "its name hides it",
        () if is_local && name.contains(':') => "its name has a colon",
        () if fails_for(Problem::is_stale_checksum) => "its checksum is stale",
        () if input.codec != by_ending || fails_for(Problem::is_missing_codec) => "Spark does not unpack it",
        () if fails_for(|cause| matches!(cause, Problem::Refusal(why) if why.is_about_storage_of_column())) => {
            "Spark cannot read its types"
        }
        () if !has_charset => "Java lacks its encoding",
        () if (is_one_document || is_wide_json) && facts.has_several_documents => {
            "it holds several JSON documents that Spark cannot cut apart"
        }
        () if facts.profiles.iter().any(|profile| profile.has_date_words) => "its dates have words in them",
        () => return None,
    })
}

/// One pattern that matches `own` and nothing else: at each depth, what the names start and end with.
fn pattern_for(own: &BTreeSet<String>, everything: &[String]) -> Option<String> {
    let parts: Vec<Vec<&str>> = own.iter().map(|path| path.split('/').collect()).collect();
    let depth =
        parts.first().filter(|first| parts.len() > 1 && parts.iter().all(|other| other.len() == first.len()))?.len();
    let generalise = |level: usize| {
        let (first, names) = (parts[0][level], || parts.iter().map(|path| path[level]));
        let cuts = || (0..=first.len()).filter(|&cut| first.is_char_boundary(cut));
        let head = &first[..cuts().rfind(|&cut| names().all(|name| name.starts_with(&first[..cut]))).unwrap_or(0)];
        let tail = &first[cuts()
            .find(|&cut| cut >= head.len() && names().all(|name| name[head.len()..].ends_with(&first[cut..])))
            .unwrap_or(first.len())..];
        if names().all(|name| name == first) {
            glob::escape(first)
        } else {
            format!("{}*{}", glob::escape(head), glob::escape(tail))
        }
    };
    let patterns: Vec<String> = (0..depth).map(generalise).collect();
    let globs: Vec<Glob> = patterns.iter().map(|pattern| Glob::new(pattern).ok()).collect::<Option<_>>()?;
    let matches = |path: &&String| {
        path.split('/').count() == depth && path.split('/').zip(&globs).all(|(name, glob)| glob.matches(name))
    };
    everything.iter().all(|path| !path.contains(':')).then_some(())?;
    everything.iter().filter(matches).all(|path| own.contains(path)).then(|| patterns.join("/"))
}
