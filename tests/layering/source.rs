//! The source as modules, and which of them uses which. It reads text, and leans on rustfmt's layout.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// A path from the crate's root, such as `["search", "map", "grid"]`.
pub type ModulePath = Vec<String>;

pub fn module_path(text: &str) -> ModulePath {
    text.split("::").map(str::to_owned).collect()
}

pub fn read(path: &str) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap()
}

/// The text of each module but the tests.
pub struct Source(pub BTreeMap<ModulePath, String>);

impl Source {
    pub fn new() -> Self {
        let mut source = Self(BTreeMap::new());
        source.collect(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[]);
        source
    }

    fn collect(&mut self, folder: &Path, parent: &[String]) {
        for entry in folder.read_dir().unwrap() {
            let path = entry.unwrap().path();
            let module = match path.file_stem().unwrap().to_str().unwrap() {
                "tests" | "main" => continue,
                "mod" | "lib" => parent.to_vec(),
                stem => [parent, &[stem.to_owned()]].concat(),
            };
            if path.is_dir() {
                self.collect(&path, &module);
            } else if path.extension().is_some_and(|extension| extension == "rs") {
                self.0.insert(module, std::fs::read_to_string(path).unwrap());
            }
        }
    }

    /// The text of a module and of all inside it.
    pub fn text(&self, outer: &str) -> String {
        let outer = module_path(outer);
        assert!(self.0.contains_key(&outer), "there is no module {outer:?}");
        let inside = self.0.iter().filter(|(module, _)| module.starts_with(&outer));
        inside.map(|(_, text)| text.as_str()).collect()
    }

    /// Each pair of a module and one that defines something that it names.
    pub fn uses(&self) -> BTreeSet<(ModulePath, ModulePath)> {
        let mut uses = BTreeSet::new();
        for module in self.0.keys() {
            for path in self.paths(module, &code(&self.0[module])) {
                uses.insert((module.clone(), self.home(&path)));
            }
        }
        uses
    }

    /// The paths in some code of a module that start with `crate`, `super` or `self`, from the root.
    fn paths(&self, module: &[String], code: &str) -> Vec<ModulePath> {
        let mut paths = Vec::new();
        for start in ["crate::", "super::", "self::"] {
            for (at, _) in code.match_indices(start) {
                if !code[..at].ends_with(':') {
                    paths.extend(expanded(&mut &code[at..]).iter().map(|x| absolute(module, x)));
                }
            }
        }
        paths
    }

    /// The module that defines what a path names, past any `use` that only passes it on.
    fn home(&self, path: &[String]) -> ModulePath {
        let length = (0..=path.len()).rfind(|&n| self.0.contains_key(&path[..n])).unwrap();
        let (module, item) = (&path[..length], path.get(length));
        for (at, _) in code(&self.0[module]).match_indices("use ") {
            for import in expanded(&mut &code(&self.0[module])[at + "use ".len()..]) {
                let import = absolute(module, &import);
                let is_ours = self.0.contains_key(&import[..import.len().saturating_sub(1)]);
                if is_ours && import.last() == item && import != path[..=length] {
                    return self.home(&import);
                }
            }
        }
        module.to_vec()
    }
}

/// The text without comments and blank lines.
pub fn code(text: &str) -> String {
    let is_code = |line: &&str| !line.is_empty() && !line.trim_start().starts_with("//");
    text.lines().filter(is_code).map(|line| format!("{line}\n")).collect()
}

/// The name at the start of the text, which may be empty.
pub fn word(text: &str) -> &str {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap()
}

/// Takes `a::{b, c::d}` off the front of the text, and gives `a::b` and `a::c::d`.
fn expanded(text: &mut &str) -> Vec<ModulePath> {
    *text = text.trim_start();
    if let Some(rest) = text.strip_prefix('{') {
        *text = rest;
        let mut paths = Vec::new();
        loop {
            paths.extend(expanded(text));
            // This passes over an `as`, too.
            let end = text.find([',', '}']).unwrap();
            let is_last = text[end..].starts_with('}');
            *text = &text[end + 1..];
            if is_last {
                return paths;
            }
        }
    }
    let name = word(text).to_owned();
    *text = &text[name.len()..];
    match text.strip_prefix("::") {
        _ if name.is_empty() => Vec::new(),
        Some(rest) => {
            *text = rest;
            let tails = expanded(text);
            let tails = if tails.is_empty() { vec![Vec::new()] } else { tails };
            tails.into_iter().map(|tail| [vec![name.clone()], tail].concat()).collect()
        }
        None => vec![vec![name]],
    }
}

fn absolute(module: &[String], path: &[String]) -> ModulePath {
    let mut absolute = module.to_vec();
    for part in path {
        match part.as_str() {
            "crate" => absolute.clear(),
            "super" => drop(absolute.pop()),
            "self" => {}
            _ => absolute.push(part.clone()),
        }
    }
    absolute
}
