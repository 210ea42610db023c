//! Puts the icon into the Windows programs, when they are built on Windows.

fn main() {
    println!("cargo::rerun-if-changed=packaging/windows/dryread.ico");
    #[cfg(windows)]
    if std::env::var_os("CARGO_CFG_WINDOWS").is_some() {
        let compiled = winresource::WindowsResource::new().set_icon("packaging/windows/dryread.ico").compile();
        compiled.unwrap_or_else(|error| println!("cargo::warning=the programs get no icon: {error}"));
    }
}
