use crate::reverses;

#[test]
fn the_count_stands_alone_on_the_last_line() {
    reverses().args(["perft", "7"]).assert().success().stdout("55092\n");
    reverses().args(["perft", "7", "--rules", "1887"]).assert().success().stdout("1536\n");
    reverses().args(["perft", "0"]).assert().success().stdout("1\n");
}

#[test]
fn an_unknown_kernel_is_refused() {
    let refusal = predicates::str::contains("REVERSES_CPU is \"z80\"");
    reverses().args(["perft", "1"]).env("REVERSES_CPU", "z80").assert().code(2).stderr(refusal);
}
