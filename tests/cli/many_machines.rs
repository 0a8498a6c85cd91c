//! The manual's recipes for GNU parallel.

use crate::run::{BINARY, Sandbox, project, table};

#[test]
#[ignore = "needs GNU parallel"]
fn the_recipes_give_what_one_run_gives() {
    let manual = std::fs::read_to_string(project("docs/usage.md")).unwrap();
    let section = manual.split("\n## ").find(|it| it.starts_with("Many machines")).unwrap();
    let recipes: String = section.split("```").filter_map(|it| it.strip_prefix("sh\n")).collect();
    let sandbox = Sandbox::new();
    let setup = format!(
        "set -e -o pipefail; cp -R '{}' data; mkdir bin; chmod +x numplace; mv numplace bin\n\
         export PATH=\"$PWD/bin:$PATH\" PARALLEL_HOME=\"$PWD/bin\"\n",
        project("data").display()
    );
    sandbox.write("numplace", format!("#!/bin/sh\nexec $NUMPLACE_TEST_RUNNER '{BINARY}' \"$@\"\n"));
    sandbox.shell(&(setup + &recipes)).exits(0);

    for (joined, input) in [("stream.csv", "data/minimal.txt"), ("folder.csv", "data/puzzles")] {
        let solutions = table(&sandbox.read(joined)).into_iter().map(|row| row["solution"].clone());
        let whole = sandbox.run(&format!("-f csv {input}")).column("solution");
        assert_eq!(solutions.collect::<Vec<_>>(), whole);
    }
    for (joined, flags) in [("made.txt", "-f line"), ("made.csv", "-f csv --solutions")] {
        let whole = sandbox.run(&format!("generate --seed 7 -n 1000 {flags}")).exits(0);
        assert_eq!(sandbox.read(joined), whole.stdout);
    }
}
