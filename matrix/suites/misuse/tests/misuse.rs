//! Each case is compiled, and must fail as its `.stderr` says. `TRYBUILD=overwrite` rewrites those.

#[test]
fn misuse_does_not_compile() {
    trybuild::TestCases::new().compile_fail("tests/cases/*.rs");
}
