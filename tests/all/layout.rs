//! No file of `src/` imports, by however many steps, from a file that imports from it.
//!
//! A path counts as an import from the file that defines its item, whatever re-exports lie
//! between. Test code does not count, nor does a file that only declares and re-exports.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use proc_macro2::{TokenStream, TokenTree};
use syn::visit::{self, Visit};
use syn::{Attribute, ImplItem, Item, UseTree};

/// The segments of a path, such as `["super", "grid", "Cell"]`.
type Segments = Vec<String>;

/// For each file, the files that it imports from.
type Imports = BTreeMap<PathBuf, BTreeSet<PathBuf>>;

/// What one file says.
#[derive(Default)]
struct Module {
    file: PathBuf,
    children: Vec<String>,
    has_code: bool,
    defined: BTreeSet<String>,
    /// The path behind each name that a `use` brings in.
    used: BTreeMap<String, Segments>,
    globs: Vec<Segments>,
    paths: Vec<Segments>,
}

impl Module {
    fn read(file: &Path) -> Self {
        let syntax = syn::parse_file(&fs::read_to_string(file).unwrap()).unwrap();
        let mut module = Self { file: file.to_owned(), ..Self::default() };
        for item in &syntax.items {
            let (attributes, name) = attributes_and_name(item);
            match item {
                _ if is_for_tests(attributes) => {}
                Item::Use(_) => {}
                Item::Mod(child) => {
                    assert!(child.content.is_none(), "{file:?}: give {} a file", child.ident);
                    module.children.push(child.ident.to_string());
                }
                _ => {
                    module.has_code = true;
                    module.defined.extend(name.map(ToString::to_string));
                }
            }
        }
        module.visit_file(&syntax);
        module
    }

    fn add_use(&mut self, mut path: Segments, tree: &UseTree) {
        let (item, name) = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.add_use(path, &step.tree);
            }
            UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.add_use(path.clone(), tree));
            }
            UseTree::Glob(_) => {
                self.paths.push(path.clone());
                return self.globs.push(path);
            }
            UseTree::Name(name) => (&name.ident, None),
            UseTree::Rename(rename) => (&rename.ident, Some(rename.rename.to_string())),
        };
        if item != "self" {
            path.push(item.to_string());
        }
        self.used.insert(name.unwrap_or_else(|| path[path.len() - 1].clone()), path.clone());
        self.paths.push(path);
    }

    /// Finds the paths among a macro's tokens, which have no syntax tree.
    fn add_tokens(&mut self, tokens: TokenStream) {
        let mut path = Segments::new();
        let mut colons = 0;
        for token in tokens {
            if matches!(&token, TokenTree::Punct(mark) if mark.as_char() == ':') {
                colons += 1;
                continue;
            }
            if colons != 2 {
                self.add_path(std::mem::take(&mut path));
            }
            colons = 0;
            match token {
                TokenTree::Ident(name) => path.push(name.to_string()),
                TokenTree::Group(group) => self.add_tokens(group.stream()),
                _ => {}
            }
        }
        self.add_path(path);
    }

    /// A lone name is local, or has been counted at its `use`.
    fn add_path(&mut self, path: Segments) {
        if path.len() > 1 {
            self.paths.push(path);
        }
    }
}

impl Visit<'_> for Module {
    fn visit_item(&mut self, item: &Item) {
        match item {
            _ if is_for_tests(attributes_and_name(item).0) => {}
            Item::Use(item) => self.add_use(Segments::new(), &item.tree),
            _ => visit::visit_item(self, item),
        }
    }

    fn visit_impl_item(&mut self, item: &ImplItem) {
        if !matches!(item, ImplItem::Fn(method) if is_for_tests(&method.attrs)) {
            visit::visit_impl_item(self, item);
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.add_path(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.visit_path(&call.path);
        self.add_tokens(call.tokens.clone());
    }

    /// `pub(in crate::search)` imports nothing.
    fn visit_visibility(&mut self, _: &syn::Visibility) {}
}

fn attributes_and_name(item: &Item) -> (&[Attribute], Option<&syn::Ident>) {
    match item {
        Item::Const(item) => (&item.attrs, Some(&item.ident)),
        Item::Enum(item) => (&item.attrs, Some(&item.ident)),
        Item::Fn(item) => (&item.attrs, Some(&item.sig.ident)),
        Item::Impl(item) => (&item.attrs, None),
        Item::Macro(item) => (&item.attrs, item.ident.as_ref()),
        Item::Mod(item) => (&item.attrs, None),
        Item::Static(item) => (&item.attrs, Some(&item.ident)),
        Item::Struct(item) => (&item.attrs, Some(&item.ident)),
        Item::Trait(item) => (&item.attrs, Some(&item.ident)),
        Item::Type(item) => (&item.attrs, Some(&item.ident)),
        Item::Use(item) => (&item.attrs, None),
        _ => (&[], None),
    }
}

fn is_for_tests(attributes: &[Attribute]) -> bool {
    let conditions = attributes.iter().filter(|attribute| attribute.path().is_ident("cfg"));
    let mut names = conditions.filter_map(|condition| condition.parse_args::<syn::Ident>().ok());
    names.any(|name| name == "test" || name == "doctest")
}

/// What a path leads to. A module is given by its path from the crate's root.
enum Target {
    Module(Segments),
    ItemOf(Segments),
    /// An item of another crate, by way of a `use`.
    Foreign,
}

/// The modules of a crate, by their paths from its root.
#[derive(Default)]
struct Crate(BTreeMap<Segments, Module>);

impl Crate {
    fn read(root: &Path) -> Self {
        let mut all = Self::default();
        all.add(Segments::new(), root, root.parent().unwrap());
        all
    }

    fn add(&mut self, path: Segments, file: &Path, folder: &Path) {
        let module = Module::read(file);
        for child in &module.children {
            let folder = folder.join(child);
            let flat = folder.with_extension("rs");
            let file = if flat.exists() { flat } else { folder.join("mod.rs") };
            self.add([&path[..], std::slice::from_ref(child)].concat(), &file, &folder);
        }
        self.0.insert(path, module);
    }

    /// Follows `path` from the module `from`. A name that the crate lacks leads to `None`.
    fn resolve(&self, from: &[String], path: &[String]) -> Option<Target> {
        let mut at = from.to_vec();
        for (index, name) in path.iter().enumerate() {
            match name.as_str() {
                "crate" => at.clear(),
                "super" => drop(at.pop()),
                "self" => {}
                _ => match self.look_up(&at, name, index + 1 == path.len())? {
                    Target::Module(module) => at = module,
                    item => return Some(item),
                },
            }
        }
        Some(Target::Module(at))
    }

    /// A module and a function may share a name, but only the function can end a path.
    fn look_up(&self, at: &[String], name: &str, ends_path: bool) -> Option<Target> {
        let module = &self.0[at];
        let is_child = module.children.iter().any(|child| child == name);
        let child = is_child.then(|| Target::Module([at, &[name.to_owned()]].concat()));
        if is_child && !ends_path {
            return child;
        }
        if module.defined.contains(name) {
            return Some(Target::ItemOf(at.to_vec()));
        }
        match module.used.get(name) {
            // As in `use anyhow::anyhow`, which would otherwise lead to itself.
            Some(path) if path[0] == name && !is_child => Some(Target::Foreign),
            Some(path) => self.resolve(at, path).or(Some(Target::Foreign)),
            None => child.or_else(|| self.look_up_in_globs(at, name, ends_path)),
        }
    }

    fn look_up_in_globs(&self, at: &[String], name: &str, ends_path: bool) -> Option<Target> {
        let module = &self.0[at];
        let mut own = module.globs.iter().filter(|glob| is_own(module, glob));
        own.find_map(|glob| match self.resolve(at, glob)? {
            Target::Module(source) => self.look_up(&source, name, ends_path),
            Target::ItemOf(_) | Target::Foreign => None,
        })
    }

    fn imports(&self) -> Imports {
        let mut imports = Imports::new();
        for (at, module) in self.0.iter().filter(|(_, module)| module.has_code) {
            let sources = imports.entry(module.file.clone()).or_default();
            for path in &module.paths {
                match self.resolve(at, path) {
                    Some(Target::Module(source) | Target::ItemOf(source)) => {
                        sources.insert(self.0[&source].file.clone());
                    }
                    Some(Target::Foreign) => {}
                    None => assert!(!is_own(module, path), "{:?}: lost {path:?}", module.file),
                }
            }
            sources.remove(&module.file);
        }
        imports
    }
}

/// Whether `path` is sure to stay in the crate of `module`.
fn is_own(module: &Module, path: &[String]) -> bool {
    module.children.contains(&path[0]) || ["crate", "super", "self"].contains(&path[0].as_str())
}

/// A way through `imports` that ends where it starts.
fn find_circle(mut imports: Imports) -> Option<Vec<PathBuf>> {
    // A file that imports from none of the remaining files is on no circle.
    loop {
        let remaining: BTreeSet<_> = imports.keys().cloned().collect();
        imports.retain(|_, sources| !sources.is_disjoint(&remaining));
        if imports.len() == remaining.len() {
            break;
        }
    }
    // Each that is left leads to another, so any walk comes round.
    let mut walk = vec![imports.keys().next()?.clone()];
    loop {
        let sources = &imports[&walk[walk.len() - 1]];
        let next = sources.iter().find(|&source| imports.contains_key(source)).unwrap();
        let start = walk.iter().position(|file| file == next);
        walk.push(next.clone());
        if let Some(start) = start {
            return Some(walk.split_off(start));
        }
    }
}

#[test]
fn no_files_import_in_a_circle() {
    for root in ["src/lib.rs", "src/bin/jottle/main.rs"] {
        let imports = Crate::read(Path::new(root)).imports();
        if let Some(circle) = find_circle(imports) {
            let files: Vec<_> = circle.iter().map(|file| file.display().to_string()).collect();
            panic!("these import in a circle: {}", files.join(" -> "));
        }
    }
}

#[test]
fn a_circle_is_found_however_it_is_written() {
    for (way_back, is_circle) in [
        ("", false),
        ("use super::a::A;", true),
        ("use crate::{Renamed as Again};", true),
        ("use crate::a::*;", true),
        ("fn f() -> Vec<crate::Renamed> {}", true),
        ("fn f() { assert!(crate::Renamed::is_sound()) }", true),
        ("#[cfg(test)] mod tests { use crate::Renamed; }", false),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let file = |name: &str| folder.path().join(name);
        fs::write(file("lib.rs"), "mod a; mod b; pub use a::A as Renamed; pub use b::*;").unwrap();
        fs::write(file("a.rs"), "pub struct A(crate::B);").unwrap();
        fs::write(file("b.rs"), format!("pub struct B; {way_back}")).unwrap();
        let circle = is_circle.then(|| vec![file("a.rs"), file("b.rs"), file("a.rs")]);
        assert_eq!(find_circle(Crate::read(&file("lib.rs")).imports()), circle, "{way_back}");
    }
}
