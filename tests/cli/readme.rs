//! The README's examples, run as they are written.

#[test]
fn the_examples_print_what_the_readme_shows() {
    trycmd::TestCases::new()
        .register_bin("reverses", std::path::Path::new(env!("CARGO_BIN_EXE_reverses")))
        .case("README.md")
        .run();
}
