fn main() -> std::process::ExitCode {
    veritab::run()
}
