//! Types the messages, and puts the icon into the Windows programs.
#![expect(clippy::disallowed_methods, reason = "the build reads and writes the project's own files")]

mod messages;

use std::path::PathBuf;
use std::{env, fs, io};

const MESSAGES: &str = "assets/messages";
const ICON: &str = "packaging/windows/dryread.ico";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed={MESSAGES}");
    println!("cargo::rerun-if-changed={ICON}");
    match messages::generate(&languages()?) {
        Ok(code) => fs::write(PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default()).join("messages.rs"), code)?,
        Err(faults) => faults.iter().for_each(|fault| println!("cargo::error={fault}")),
    }
    #[cfg(windows)]
    if env::var_os("CARGO_CFG_WINDOWS").is_some() {
        let compiled = winresource::WindowsResource::new().set_icon(ICON).compile();
        compiled.unwrap_or_else(|error| println!("cargo::warning=the programs get no icon: {error}"));
    }
    Ok(())
}

/// Each language's code and Fluent text. English comes first.
fn languages() -> io::Result<Vec<(String, String)>> {
    let mut languages = Vec::new();
    for entry in fs::read_dir(MESSAGES)? {
        let entry = entry?;
        if let Some(code) = entry.file_name().to_string_lossy().strip_suffix(".ftl") {
            languages.push((code.to_owned(), fs::read_to_string(entry.path())?));
        }
    }
    languages.sort_by_key(|(code, _)| (code != "en", code.clone()));
    Ok(languages)
}
