//! The `reverses` program.

fn main() -> std::process::ExitCode {
    reverses::run_command_line()
}
