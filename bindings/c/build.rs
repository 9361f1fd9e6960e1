//! Writes `include/sudoku_kit.h` from the sources.

fn main() {
    println!("cargo::rerun-if-changed=src");
    println!("cargo::rerun-if-changed=cbindgen.toml");
    let config = cbindgen::Config::from_file("cbindgen.toml").expect("the settings are readable");
    let builder = cbindgen::Builder::new().with_config(config);
    let header = builder.with_src("src/lib.rs").generate();
    (header.expect("the sources parse")).write_to_file("include/sudoku_kit.h");
}
