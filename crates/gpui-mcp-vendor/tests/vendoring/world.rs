//! A folder with a made-up registry, patches and bridge, in which cargo needs no network.
//! Its versions are ones that crates.io does not have.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;

use anyhow::Result;
use gpui_mcp_vendor::untouched::{Builder, Carried};
use gpui_mcp_vendor::{Catalog, doctor, init, vendor};

pub const WINDOW: &str = "\
pub struct Window {
    frames: u32,
}

impl Window {
    pub fn draw(&mut self) {
        self.layout();
        let node = self.push_node();
        self.paint(node);
        self.frames += 1;
    }
}
";

pub const AUTOMATION: &str = "\
Records each node.

Add: src/automation.rs from automation.rs

--- a/src/window.rs
+++ b/src/window.rs
@@ -6,6 +6,7 @@ impl Window { > fn draw
     pub fn draw(&mut self) {
         self.layout();
         let node = self.push_node();
+        record(node); // gpui-mcp: record-node
         self.paint(node);
         self.frames += 1;
     }
";

const FONTS: &str = "\
--- a/src/text.rs
+++ b/src/text.rs
@@ -1,3 +1,3 @@
 fn fallback(font: Font) -> Font {
-    Font::plain()
+    font // gpui-mcp: keep-weight
 }
";

const RELEASES: &str = r#"# The releases.
release = [
    { crate = "gpui", version = "0.20.2", patches = "gpui-pre/0.30.1" },
    { crate = "gpui-pre", version = "0.30.1", patches = "gpui-pre/0.30.1", platform = "0.30.1" },
    { crate = "gpui-pre", version = "0.30.2", patches = "gpui-pre/0.30.1", platform = "0.30.2" },
    { crate = "gpui-ce", version = "0.20.0", patches = "gpui-pre/0.30.1" },
    { crate = "gpui-ce", version = "0.30.0", patches = "gpui-pre/0.30.1", platform = "0.30.0" },
]
"#;

const RULES: &str = "\
facts.blade = { in = 'src/blade', text = 'struct Blade' }
caps = [{ with = 'blade', dependency = 'libc', version = '>=0.2, <0.2.190' }]
";

pub struct World {
    _temp: tempfile::TempDir,
    pub root: PathBuf,
}

impl World {
    pub fn new() -> World {
        let temp = tempfile::tempdir().unwrap();
        let world = World {
            root: temp.path().join("a folder"),
            _temp: temp,
        };
        world.write(
            ".cargo/config.toml",
            "[source.crates-io]\nreplace-with = 'local'\n[source.local]\ndirectory = 'registry'\n",
        );
        for (name, version) in [
            ("gpui-pre", "0.30.1"),
            ("gpui-pre", "0.30.2"),
            ("gpui-ce", "0.20.0"),
            ("gpui-ce", "0.30.0"),
        ] {
            world.publish(name, version, "", WINDOW);
        }
        world.publish("gpui", "0.20.2", "[features]\nruntime_shaders = []", WINDOW);
        world.write("patches/gpui-pre/0.30.1/automation.patch", AUTOMATION);
        world.write("patches/gpui-pre/0.30.1/font-fallback.patch", FONTS);
        for (kit, gpui) in [("0.70.0", "0.30.1"), ("0.80.0", "0.30.2")] {
            world.publish(
                "gpui-kit",
                kit,
                &format!("gpui-pre = '={gpui}'\ngpui-pre-wgpu = '={gpui}'"),
                "",
            );
            world.publish(
                "gpui-pre-wgpu",
                gpui,
                &format!("gpui-pre = '={gpui}'"),
                WINDOW,
            );
        }
        world.write("registry/gpui-0.20.2/src/blade.rs", "struct Blade;\n");
        world.write("patches/rules.toml", RULES);
        world.publish("libc", "0.2.189", "", "");
        world.write("patches/modules/automation.rs", "pub fn record() {}\n");
        world.write("patches/versions.toml", RELEASES);
        world.package(
            "checkout/crates/gpui-mcp",
            "[package]\nname = 'gpui-mcp'\nversion = '0.1.0'\nedition = '2024'\n\
             [features]\ndefault = ['zed']\nzed = ['dep:gpui']\nhtml = []\n\
             [dependencies]\ngpui = { version = '>=0.2.2', optional = true }\n\
             gpui-pre = { version = '0.30.1', optional = true }\n\
             gpui-ce = { version = '>=0.20, <0.40', optional = true }\n",
            "lib",
        );
        world.package(
            "checkout/crates/gpui-mcp-html",
            "[package]\nname = 'gpui-mcp-html'\nversion = '0.1.0'\nedition = '2024'\n\
             [features]\ndefault = ['zed', 'json', 'ron']\njson = []\nron = []\nbridge = ['dep:gpui-mcp']\n\
             zed = ['dep:gpui', 'gpui-mcp?/zed']\n\
             [dependencies]\ngpui = { version = '>=0.2.2', optional = true }\n\
             gpui-pre = { version = '0.30.1', optional = true }\n\
             gpui-ce = { version = '>=0.20, <0.40', optional = true }\n\
             gpui-mcp = { path = '../gpui-mcp', default-features = false, optional = true }\n",
            "lib",
        );
        world.write(
            "carried/Cargo.toml",
            "[workspace.package]\nversion = '0.1.0'\n[workspace.lints.rust]\n",
        );
        world.package(
            "carried/crates/gpui-mcp-core",
            "[package]\nname = 'gpui-mcp-core'\nversion.workspace = true\nrust-version = '1.88'\n",
            "lib",
        );
        world
    }

    pub fn builder(&self) -> Builder {
        Builder {
            patcher: None,
            catalog: self.catalog(),
            carried: Carried::from_checkout(&self.root.join("carried")).unwrap(),
            cache: self.root.join("cache"),
        }
    }

    pub fn doctor(&self, catalog: &Catalog, dir: &str) -> Vec<doctor::Check> {
        let builder = Builder {
            catalog: catalog.clone(),
            ..self.builder()
        };
        doctor::examine_with(&builder, &self.root.join(dir)).checks
    }

    pub fn publish(&self, name: &str, version: &str, dependencies: &str, window: &str) {
        let dir = format!("registry/{name}-{version}");
        self.package(&dir, &format!("[package]\nname = '{name}'\nversion = '{version}'\n[dependencies]\n{dependencies}\n"), "lib");
        self.write(&format!("{dir}/.cargo-checksum.json"), r#"{"files":{}}"#);
        self.write(&format!("{dir}/LICENSE-APACHE"), "The licence.\n");
        self.write(&format!("{dir}/src/window.rs"), window);
        self.write(
            &format!("{dir}/src/text.rs"),
            "fn fallback(font: Font) -> Font {\n    Font::plain()\n}\n",
        );
    }

    /// `target` is `lib` or `main`.
    pub fn package(&self, dir: &str, manifest: &str, target: &str) {
        self.write(&format!("{dir}/Cargo.toml"), manifest);
        self.write(&format!("{dir}/src/{target}.rs"), "");
    }

    /// The package `app`, with `rest` after its `[dependencies]` line.
    pub fn app(&self, rest: &str) {
        self.package(
            "app",
            &format!("[package]\nname = \"app\"\nedition = \"2024\"\n\n[dependencies]\n{rest}\n"),
            "main",
        );
    }

    pub fn write(&self, path: &str, text: &str) {
        let path = self.root.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.root.join(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
    }

    pub fn replace(&self, path: &str, from: &str, to: &str) {
        let text = self.read(path);
        assert!(text.contains(from), "{path} lacks {from:?}:\n{text}");
        self.write(path, &text.replace(from, to));
    }

    pub fn exists(&self, path: &str) -> bool {
        self.root.join(path).exists()
    }

    pub fn catalog(&self) -> Catalog {
        Catalog::from_dir(&self.root.join("patches")).unwrap()
    }

    /// The arguments for a copy in `out`.
    pub fn copy_of(&self, name: &str, version: &str) -> vendor::Args {
        vendor::Args::new(name, version.parse().unwrap(), self.root.join("out"))
    }

    pub fn vendor(&self, args: &vendor::Args) -> Result<vendor::Written> {
        args.write(&self.catalog(), &self.root)
    }

    /// `init --source ../checkout` in `app`.
    pub fn init(&self) -> Result<init::Report> {
        self.init_with(init::Args::default())
    }

    pub fn init_with(&self, args: init::Args) -> Result<init::Report> {
        let source = args.source.clone().or(Some("../checkout".into()));
        init::Args { source, ..args }.apply(&self.catalog(), &self.root.join("app"), &|_| {})
    }

    pub fn remove(&self) -> Result<init::Report> {
        self.init_with(init::Args {
            remove: true,
            ..Default::default()
        })
    }

    pub fn run(&self, dir: &str, program: &str, args: &[&str]) -> String {
        let output = Command::new(program)
            .args(args)
            .current_dir(self.root.join(dir))
            .output()
            .unwrap();
        assert!(
            output.status.success(),
            "{program} {args:?}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    }

    /// Commits all of `dir`, and returns its URL and the revision.
    pub fn commit(&self, dir: &str) -> (String, String) {
        self.run(dir, "git", &["init", "--quiet", "--initial-branch=main"]);
        self.run(dir, "git", &["add", "."]);
        let identity = [
            "-c",
            "user.name=Test",
            "-c",
            "user.email=test@example.com",
            "-c",
            "commit.gpgsign=false",
        ];
        self.run(
            dir,
            "git",
            &[&identity[..], &["commit", "--quiet", "-m", "Change"]].concat(),
        );
        let path = self
            .root
            .join(dir)
            .to_string_lossy()
            .replace('\\', "/")
            .replace(' ', "%20");
        (
            format!("file:///{}", path.trim_start_matches('/')),
            self.run(dir, "git", &["rev-parse", "HEAD"]),
        )
    }

    /// Each version of `name` in the app's graph, as `0.30.1 copy`, `0.30.1 registry` or `0.30.1 REVISION`.
    /// Fails unless the lockfile is up to date.
    pub fn resolved(&self, name: &str) -> Vec<String> {
        let json = self.run(
            "app",
            env!("CARGO"),
            &[
                "metadata",
                "--format-version=1",
                "--all-features",
                "--locked",
            ],
        );
        let metadata: serde_json::Value = serde_json::from_str(&json).unwrap();
        let packages = metadata["packages"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|package| package["name"] == name);
        let describe = |package: &serde_json::Value| {
            let from = package["source"].as_str().map_or("copy", |source| {
                source.split_once('#').map_or("registry", |git| git.1)
            });
            format!("{} {from}", package["version"].as_str().unwrap())
        };
        packages.map(describe).collect()
    }

    /// Every file and folder under `dir`, with each file's content and modification time.
    pub fn state(&self, dir: &str) -> State {
        fn visit(dir: &Path, root: &Path, state: &mut State) {
            for entry in fs::read_dir(dir).unwrap() {
                let path = entry.unwrap().path();
                let file = path.is_file().then(|| {
                    (
                        String::from_utf8_lossy(&fs::read(&path).unwrap()).into_owned(),
                        path.metadata().unwrap().modified().unwrap(),
                    )
                });
                if file.is_none() {
                    visit(&path, root, state);
                }
                state.insert(path.strip_prefix(root).unwrap().to_owned(), file);
            }
        }
        let mut state = State::new();
        visit(&self.root.join(dir), &self.root.join(dir), &mut state);
        state
    }

    /// As [`World::state`], without the times.
    pub fn content(&self, dir: &str) -> BTreeMap<PathBuf, Option<String>> {
        self.state(dir)
            .into_iter()
            .map(|(path, file)| (path, file.map(|file| file.0)))
            .collect()
    }
}

pub type State = BTreeMap<PathBuf, Option<(String, SystemTime)>>;

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "expected {part:?} in:\n{text}");
}

#[track_caller]
pub fn assert_fails<T: std::fmt::Debug>(result: Result<T>, part: &str) {
    assert_has(&format!("{:#}", result.unwrap_err()), part);
}
