//! `sudoku-kit-glue MODULE.wasm FOLDER NAME` writes `NAME_bg.wasm` and its glue, `NAME.js`, into the folder.
//!
//! This is the one job of `wasm-bindgen-cli` that we need. That package also holds a test runner
//! and a web server, and takes several times as long to compile.

use anyhow::bail;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> anyhow::Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder, name] = arguments.as_slice() else {
        bail!("usage: sudoku-kit-glue MODULE.wasm FOLDER NAME");
    };
    Bindgen::new()
        .input_path(module)
        .out_name(&name.to_string_lossy())
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)
}
