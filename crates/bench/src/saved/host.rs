//! The build and the machine that made a run, without the names of its host or user.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use serde::{Deserialize, Serialize};

/// Windows takes either between the folders of a path.
const SEPARATORS: [char; 2] = ['/', '\\'];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Build {
    pub version: String,
    /// Unknown for a program that was not built from a git checkout.
    pub commit: Option<String>,
    pub dirty: Option<bool>,
    pub rustc: String,
    pub rustflags: String,
    pub profile: String,
    pub target: String,
}

impl Build {
    pub fn current() -> Build {
        Build {
            version: env!("CARGO_PKG_VERSION").to_owned(),
            commit: None,
            dirty: None,
            rustc: env!("BUILD_RUSTC").to_owned(),
            rustflags: anonymous(env!("BUILD_FLAGS")),
            profile: env!("BUILD_PROFILE").to_owned(),
            target: env!("BUILD_TARGET").to_owned(),
        }
    }

    /// The commit for people: `24b1083c (dirty)`.
    pub fn revision(&self) -> String {
        match (&self.commit, self.dirty) {
            (None, _) => "unknown".to_owned(),
            (Some(commit), Some(true)) => format!("{commit:.8} (dirty)"),
            (Some(commit), _) => format!("{commit:.8}"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Machine {
    pub cpu: String,
    pub cores: usize,
    pub features: Vec<String>,
    pub os: String,
}

impl Machine {
    pub fn current() -> Machine {
        Machine {
            cpu: cpu_name().unwrap_or_else(|| env::consts::ARCH.to_owned()),
            cores: sudoku_pipeline::all_cores(),
            features: cpu_features(),
            os: env::consts::OS.to_owned(),
        }
    }
}

fn cpu_name() -> Option<String> {
    let name = if cfg!(target_os = "macos") {
        let mut sysctl = Command::new("sysctl");
        let output = sysctl.args(["-n", "machdep.cpu.brand_string"]).output();
        String::from_utf8(output.ok()?.stdout).ok()?
    } else {
        let info = fs::read_to_string("/proc/cpuinfo").ok()?;
        let line = info.lines().find(|line| line.starts_with("model name"))?;
        line.split_once(':')?.1.to_owned()
    };
    Some(name.trim().to_owned())
}

fn cpu_features() -> Vec<String> {
    #[cfg(target_arch = "x86_64")]
    let features = {
        macro_rules! detect {
            ($($name:tt)*) => { [$(($name, std::arch::is_x86_feature_detected!($name))),*] };
        }
        detect!("sse4.2" "popcnt" "bmi2" "avx" "avx2" "avx512f" "avx512bw" "avx512vl" "avx512dq"
            "avx512cd" "avx512vbmi" "avx512vbmi2" "avx512vpopcntdq" "gfni")
    };
    #[cfg(not(target_arch = "x86_64"))]
    let features = [("neon", cfg!(target_feature = "neon"))];
    let present = features.into_iter().filter(|&(_, present)| present);
    present.map(|(name, _)| name.to_owned()).collect()
}

/// Writes the home folder as `~`, and a folder named after the user as `$USER`.
pub(crate) fn anonymous(text: &str) -> String {
    hide(text, &home(), &user())
}

/// The path that [`anonymous`] stands for on this machine.
pub(crate) fn personal(path: &str) -> PathBuf {
    let path = path.replace("$USER", &user());
    match path
        .strip_prefix('~')
        .and_then(|it| it.strip_prefix(SEPARATORS))
    {
        Some(rest) => PathBuf::from(home()).join(rest),
        None => path.into(),
    }
}

/// The paths that are saved as this one. JSON is Unicode, so where a name is not UTF-8 it holds
/// U+FFFD, and only the folder's listing has the real name.
pub(crate) fn spellings(path: &Path) -> Vec<PathBuf> {
    let is_lossy = path.to_string_lossy().contains(char::REPLACEMENT_CHARACTER);
    let Some((parent, name)) = path.parent().zip(path.file_name()).filter(|_| is_lossy) else {
        return vec![path.to_owned()];
    };
    let folders = spellings(&Path::new(".").join(parent)).into_iter();
    let entries = folders.flat_map(fs::read_dir).flatten().flatten();
    entries
        .filter(|entry| *entry.file_name().to_string_lossy() == *name)
        .map(|entry| entry.path())
        .collect()
}

fn home() -> String {
    let home = env::home_dir().unwrap_or_default();
    home.to_string_lossy()
        .trim_end_matches(SEPARATORS)
        .to_owned()
}

fn user() -> String {
    let mut names = ["USER", "LOGNAME", "USERNAME"].into_iter();
    (names.find_map(|name| env::var(name).ok())).unwrap_or_default()
}

fn hide(text: &str, home: &str, user: &str) -> String {
    // Windows starts a canonical path with `\\?\`.
    let text = text.replace(r"\\?\", "");
    let starts_a_path = |before: &str| !before.ends_with(|c: char| c.is_alphanumeric() || c == '.');
    let text = replace_folder(&text, home, "~", starts_a_path);
    replace_folder(&text, user, "$USER", |before| before.ends_with(SEPARATORS))
}

/// Replaces `folder` where a separator follows it, and `fits` accepts the text before it.
fn replace_folder(text: &str, folder: &str, with: &str, fits: impl Fn(&str) -> bool) -> String {
    let [uniform, pattern] = [text, folder].map(|it| it.replace(SEPARATORS, "/"));
    let mut replaced = text.to_owned();
    for (at, _) in uniform.rmatch_indices(&(pattern + "/")) {
        if !folder.is_empty() && fits(&text[..at]) {
            replaced.replace_range(at..at + folder.len(), with);
        }
    }
    replaced
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_user_is_hidden_wherever_a_path_names_them() {
        let hidden = |text| hide(text, "/home/ann", "ann");
        assert_eq!(
            hidden("python3 /home/ann/a.py /scratch/ann/b"),
            "python3 ~/a.py /scratch/$USER/b"
        );
        assert_eq!(hidden("/mnt/home/ann/a.txt"), "/mnt/home/$USER/a.txt");
        assert_eq!(hidden("/home/anna/planning"), "/home/anna/planning");
        assert_eq!(hide("/data//a.txt", "", ""), "/data//a.txt");
    }

    #[test]
    fn either_separator_may_stand_anywhere() {
        let hidden = |text| hide(text, r"C:\Users\ann", "ann");
        assert_eq!(hidden(r"py C:\Users\ann\a.py"), r"py ~\a.py");
        assert_eq!(hidden("C:/Users/ann/a.txt"), "~/a.txt");
        assert_eq!(hidden(r"\\?\C:\Users\ann/a.txt"), "~/a.txt");
        assert_eq!(hidden(r"D:\ann/a\ann\b"), r"D:\$USER/a\$USER\b");
    }
}
