fn main() -> std::process::ExitCode {
    plctest::cli::main()
}
