//! The commands that put a submit right.

use std::collections::HashSet;

use super::{Flag, Master, Place, Presence, Shipped, Submit, upload};
use crate::model::{python_string, secrets, words};
use crate::source::paths;

/// Where copies and archives are made for shipping, so that no original is renamed.
const STAGING: &str = "to-ship";
/// A command names each match of a pattern, up to this many.
const MOST_MATCHES: usize = 200;

#[derive(Default)]
pub struct Correction {
    /// To be run first, in order.
    pub commands: Vec<String>,
    pub line: String,
    /// What is left for the user to do.
    pub notes: Vec<String>,
    /// Files that cannot be uploaded under their names.
    pub refused_names: Vec<String>,
    uploaded: Vec<String>,
}

impl Correction {
    pub(super) fn of(submit: &Submit, places: &[Place], shipped: &[Shipped], upload_to: Option<&str>) -> Self {
        let mut all = Self::default();
        let mut fixed = submit.clone();
        fixed.lists = Default::default();
        if submit.refusal().is_some() {
            let is_legacy = submit.master_url.as_deref().is_some_and(|url| url.starts_with("yarn-"));
            fixed.deploy_mode = (is_legacy && submit.driver_is_on_cluster()).then(|| "cluster".into());
            fixed.master_url = if is_legacy { Some("yarn".into()) } else { fixed.master_url };
        }
        let needs_care =
            |file: &Shipped| !file.arrives(submit) || file.clashes_with.is_some() || file.is_unusable_wheel(submit);
        let spelled_out: HashSet<_> =
            shipped.iter().filter(|file| needs_care(file)).map(|file| &file.pattern).collect();
        for (index, file) in shipped.iter().enumerate() {
            // A glob can match names that Spark would not take one by one.
            if let Some(pattern) = file.pattern.as_ref().filter(|_| !spelled_out.contains(&file.pattern)) {
                let list = &mut fixed.lists[file.flag as usize];
                if !list.contains(pattern) {
                    list.push(pattern.clone());
                }
            } else if let Some((flag, entry)) = all.ship(index, file, submit) {
                fixed.lists[flag as usize].push(entry);
            }
        }
        let astray: Vec<&Place> = places.iter().filter(|place| place.is_astray()).collect();
        for place in &astray {
            let Some(path) = all.reach(place, submit, upload_to, astray.len() > 1) else { continue };
            fixed
                .application
                .iter_mut()
                .skip(1)
                .filter(|word| **word == place.typed)
                .for_each(|word| word.clone_from(&path));
            all.notes.push(say!(
                correction_read_in_place,
                path = python_string(&path),
                typed = python_string(&place.typed)
            ));
        }
        let moves = submit.moves.iter().map(|folder| format!("cd {}", words::shell_word(&super::at_home(folder))));
        all.commands.splice(0..0, moves);
        if fixed.application.is_empty() && !submit.is_shell() {
            fixed.application.push("JOB.py".into());
        }
        let words = secrets::redacted_words(&fixed.words());
        all.line = Submit::line(&words);
        if words != fixed.words() {
            all.notes.push(say!(correction_credential, hidden = secrets::HIDDEN));
        }
        if all.line.contains('$') {
            all.notes.push(say!(correction_variables).into());
        }
        all.notes.iter_mut().for_each(|note| *note = secrets::redacted(note));
        all
    }

    fn run(&mut self, words: &[impl AsRef<str>]) {
        let command = Submit::line(&words.iter().map(|word| secrets::redacted(word.as_ref())).collect::<Vec<_>>());
        if !self.commands.contains(&command) {
            self.commands.push(command);
        }
    }

    /// The flag and the entry under which a file does arrive.
    fn ship(&mut self, index: usize, file: &Shipped, submit: &Submit) -> Option<(Flag, String)> {
        let source = if file.path.starts_with('-') { format!("./{}", file.path) } else { file.path.clone() };
        let name = name_on_arrival(index, file, submit);
        let staged = format!("{STAGING}/{}", paths::name(&name));
        match &file.presence {
            Presence::Missing => {
                self.notes.push(say!(correction_left_out, path = file.path));
                None
            }
            Presence::Folder if file.arrives(submit) => Some((file.flag, source)),
            Presence::Folder if file.flag == Flag::Jars => Some((file.flag, format!("{source}/*.jar"))),
            Presence::Folder => {
                self.run(&["mkdir", "-p", STAGING]);
                self.run(&["tar", "-czf", &format!("{staged}.tar.gz"), "-C", &source, "."]);
                Some((Flag::Archives, format!("{staged}.tar.gz#{name}")))
            }
            Presence::File(_) if name != file.name() || file.has_unusable_alias(submit) => {
                // An archive is told by its ending, so its copy keeps that.
                let keeps_alias = file.flag == Flag::Archives && file.alias.is_some();
                let staged =
                    if keeps_alias { format!("{STAGING}/{}_{}", index + 1, paths::name(&source)) } else { staged };
                self.run(&["mkdir", "-p", STAGING]);
                self.run(&["cp", &source, &staged]);
                self.notes.extend((name != file.name()).then(|| say!(correction_arrives_as, path = file.path, name)));
                Some((file.flag, if keeps_alias { format!("{staged}#{name}") } else { staged }))
            }
            _ => {
                let alias = file.alias.as_ref().filter(|_| !file.has_unusable_alias(submit));
                Some((file.flag, alias.map_or(source.clone(), |alias| format!("{source}#{alias}"))))
            }
        }
    }

    /// The path by which all machines reach what was meant.
    fn reach(
        &mut self,
        place: &Place,
        submit: &Submit,
        upload_to: Option<&str>,
        is_one_of_several: bool,
    ) -> Option<String> {
        let here = place.here.as_ref()?;
        if submit.master() == Master::Local && upload_to.is_none() {
            return Some(format!("file:///{}", here.under(&here.path).trim_start_matches('/')));
        }
        let own_name = paths::name(&here.path);
        let system = submit.file_system();
        let namesakes = self.uploaded.iter().filter(|name| *name == own_name).count();
        self.uploaded.push(own_name.into());
        let name = if namesakes > 0 { format!("{}_{own_name}", namesakes + 1) } else { own_name.into() };
        let inside = |folder: &str| format!("{}/{name}", folder.strip_suffix('/').unwrap_or(folder));
        let target = match upload_to {
            Some(target) if is_one_of_several || target.ends_with('/') => inside(target),
            Some(target) => target.into(),
            None if !system.starts_with("file:") => {
                inside(&format!("{}/data", system.strip_suffix('/').unwrap_or(system)))
            }
            None if submit.master() == Master::Kubernetes => inside("s3a://BUCKET"),
            None => inside("hdfs://NAMENODE/data"),
        };
        if let Some(path) = upload::refused_name(here, &target) {
            self.notes.push(say!(correction_rename, path));
            self.refused_names.push(path);
            return Some(here.under(&target));
        }
        match here.pattern.as_ref().map(|pattern| pattern.matches.len()).filter(|&count| count > MOST_MATCHES) {
            Some(count) => self.notes.push(say!(correction_upload_many, count, pattern = place.typed, target)),
            None => upload::commands(here, &target).iter().for_each(|words| self.run(words)),
        }
        Some(here.under(&target))
    }
}

/// A name under which a file can be shipped and used. A module's must stay one that Python can import.
fn name_on_arrival(index: usize, file: &Shipped, submit: &Submit) -> String {
    let mut name = file.name().to_owned();
    if file.pattern.is_some() {
        name = name.replace([',', '#', '%', '[', ']', '{', '}', '*', '?'], "_");
    }
    if file.is_unusable_wheel(submit) {
        name = format!("{}.zip", name.trim_end_matches(".whl"));
    }
    if file.clashes_with.is_some() {
        name.insert_str(name.find('.').filter(|&at| at > 0).unwrap_or(name.len()), &format!("_{}", index + 1));
    }
    name
}
