fn main() -> std::process::ExitCode {
    downrange::run(std::env::args_os()).into()
}
