//! Writes `include/sudoku_kit.h` from the sources, and names the shared library.

fn main() {
    println!("cargo::rerun-if-changed=src");
    println!("cargo::rerun-if-changed=cbindgen.toml");
    // A program would otherwise record the path that it was linked with, and break when that moves.
    match std::env::var("CARGO_CFG_TARGET_OS").as_deref() {
        Ok("windows") => {}
        Ok("macos") => {
            println!("cargo::rustc-cdylib-link-arg=-Wl,-install_name,@rpath/libsudoku_kit.dylib")
        }
        _ => println!("cargo::rustc-cdylib-link-arg=-Wl,-soname,libsudoku_kit.so"),
    }
    let config = cbindgen::Config::from_file("cbindgen.toml").expect("the settings are readable");
    let builder = cbindgen::Builder::new().with_config(config);
    let header = builder.with_src("src/lib.rs").generate();
    (header.expect("the sources parse")).write_to_file("include/sudoku_kit.h");
}
