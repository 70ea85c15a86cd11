//! Running the binary, and reading what it writes.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use rug::{Integer, Rational};
use serde_json::Value;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_ineko");

/// A file of the repository.
pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// What a finished process left.
#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    pub fn of(command: &mut Command, input: &[u8]) -> Self {
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut pipe = child.stdin.take().unwrap();
        let output = std::thread::scope(|scope| {
            scope.spawn(move || pipe.write_all(input));
            child.wait_with_output().unwrap()
        });
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(!err.contains("panicked"), "{command:?}: {err}");
        Self {
            status: output.status.code().unwrap_or_else(|| panic!("{command:?} was killed: {err}")),
            out,
            err,
        }
    }

    #[track_caller]
    pub fn expect(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{}{}", self.out, self.err);
        self
    }

    /// Asserts that the output has these words, however its lines are wrapped.
    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        let text =
            format!("{} {}", self.out, self.err).split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(text.contains(words), "no {words:?} in:\n{}{}", self.out, self.err);
        self
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }
}

pub fn ineko(arguments: &[&str]) -> Run {
    Run::of(Command::new(BINARY).args(arguments), b"")
}

/// The certificate of a command that succeeds.
#[track_caller]
pub fn certificate(arguments: &[&str]) -> Value {
    ineko(&[arguments, &["--json"]].concat()).expect(0).json()
}

/// `ineko check` on a certificate.
pub fn check(certificate: &impl ToString) -> Run {
    Run::of(Command::new(BINARY).args(["check", "-"]), certificate.to_string().as_bytes())
}

/// An empty folder to work in.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), content).unwrap();
    }

    /// The names of what is in the folder, in order.
    pub fn names(&self) -> Vec<String> {
        let mut names: Vec<_> = self
            .path("")
            .read_dir()
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn run(&self, program: &str, arguments: &[&str]) -> Run {
        Run::of(Command::new(program).args(arguments).current_dir(self.0.path()), b"")
    }

    pub fn ineko(&self, arguments: &[&str]) -> Run {
        self.run(BINARY, arguments)
    }
}

/// The exact value of a decimal, read without the code under test.
pub fn exact(text: &str) -> Rational {
    let (mantissa, power) = text.split_once('e').unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let power = power.parse::<i32>().unwrap() - fraction.len() as i32;
    let scale = Integer::from(Integer::u_pow_u(10, power.unsigned_abs()));
    let digits = Rational::from(format!("{whole}{fraction}").parse::<Integer>().unwrap());
    if power < 0 { digits / scale } else { digits * scale }
}

/// The ends of a JSON bracket.
pub fn ends(bracket: &Value) -> [Rational; 2] {
    ["lo", "hi"]
        .map(|end| exact(bracket[end].as_str().unwrap_or_else(|| panic!("no bracket: {bracket}"))))
}

/// The rows of `tests/cases/points.csv`.
pub fn points() -> Vec<std::collections::HashMap<String, String>> {
    table("points.csv")
}

/// The rows of a table in `tests/cases`, each a map from column to cell.
pub fn table(name: &str) -> Vec<std::collections::HashMap<String, String>> {
    csv::Reader::from_path(project("tests/cases").join(name))
        .unwrap()
        .deserialize()
        .map(Result::unwrap)
        .collect()
}
