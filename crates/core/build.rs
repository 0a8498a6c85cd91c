//! Tells the engine whether it is built without optimisation, as in a dependant's debug build.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var("OPT_LEVEL").is_ok_and(|level| level == "0") {
        println!("cargo::rustc-env=NUMPLACE_UNOPTIMISED=1");
    }
}
