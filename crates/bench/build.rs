//! Hands the compiler's version and flags to the manifest.

use std::env;
use std::process::Command;

fn main() {
    let variable = |name| env::var(name).unwrap_or_default();
    let version = Command::new(variable("RUSTC")).arg("--version").output();
    let version = version.map(|output| output.stdout).unwrap_or_default();
    let (version, flags) = (
        String::from_utf8_lossy(&version),
        variable("CARGO_ENCODED_RUSTFLAGS"),
    );
    println!("cargo::rustc-env=BUILD_RUSTC={}", version.trim());
    println!(
        "cargo::rustc-env=BUILD_FLAGS={}",
        flags.replace('\x1f', " ")
    );
    println!("cargo::rustc-env=BUILD_PROFILE={}", variable("PROFILE"));
    println!("cargo::rustc-env=BUILD_TARGET={}", variable("TARGET"));
    // Cargo reruns this by itself when the compiler or its flags change.
    println!("cargo::rerun-if-changed=build.rs");
}
