fn main() -> std::process::ExitCode {
    dryread::internal::main()
}
