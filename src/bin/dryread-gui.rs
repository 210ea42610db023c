//! The same program with no console window on Windows.
#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    dryread::internal::main()
}
