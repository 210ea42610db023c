use std::path::Path;

/// Each may import only from those before it.
const LAYERS: [&str; 23] = [
    "catalogue",
    "model",
    "work",
    "source",
    "text",
    "spark",
    "code",
    "cluster",
    "meant",
    "scan",
    "dataset",
    "compare",
    "rules",
    "report",
    "table",
    "wording",
    "recipe",
    "fix",
    "engine",
    "learn",
    "api",
    "cli",
    "app",
];

fn sources(path: &Path) -> String {
    match path.read_dir() {
        Ok(entries) => entries.map(|entry| sources(&entry.unwrap().path())).collect(),
        // Unit tests may build on any layer.
        Err(_) => std::fs::read_to_string(path.with_extension("rs"))
            .unwrap()
            .split("#[cfg(test)]\nmod tests")
            .next()
            .unwrap()
            .into(),
    }
}

/// The modules that `code` names from the crate's root, also in a list such as `crate::{a, b::c}`.
fn imports(code: &str) -> Vec<String> {
    let first_word = |text: &str| text.trim_start().chars().take_while(|c| c.is_alphanumeric() || *c == '_').collect();
    let mut found = Vec::new();
    for rest in code.split("crate::").skip(1) {
        found.push(first_word(rest));
        let mut depth = 0;
        for (at, c) in rest.char_indices() {
            depth += i32::from(c == '{') - i32::from(c == '}');
            match (depth, c) {
                (0, _) => break,
                (1, '{' | ',') => found.push(first_word(&rest[at + 1..])),
                _ => {}
            }
        }
    }
    found.retain(|name: &String| !name.is_empty());
    found
}

#[test]
fn lists_of_imports_are_seen() {
    assert_eq!(imports("use crate::{a, b::{c, d},\n e::f}; crate::g::h(i, j)"), ["a", "b", "e", "g"]);
}

#[test]
fn imports_run_one_way() {
    for (index, layer) in LAYERS.iter().enumerate() {
        let imports = imports(&sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(layer)));
        let apart: &[&str] = if *layer == "meant" { &["spark"] } else { &[] };
        for other in LAYERS[index + 1..].iter().chain(apart) {
            assert!(!imports.iter().any(|name| name == other), "{layer} imports {other}");
        }
    }
}

#[test]
fn the_design_kit_knows_only_plain_values() {
    let code = sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src/app/ui")).replace("crate::app::ui", "");
    assert!(imports(&code).iter().all(|name| name == "model" || name == "catalogue"), "{:?}", imports(&code));
}
