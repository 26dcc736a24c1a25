//! Compiles the C and C++ sides, and links Aura and SDL.

use std::env;

fn compiler() -> cc::Build {
    let mut build = cc::Build::new();
    build.include("../../include").define("NDEBUG", None).warnings(true).warnings_into_errors(true);
    // Where a tight loop happens to fall in a cache line would otherwise move the baselines from build to build.
    build.flag("-falign-functions=64").flag("-falign-loops=32");
    build
}

fn main() {
    println!("cargo:rerun-if-changed=native");
    println!("cargo:rerun-if-changed=../../include/aura.h");
    println!("cargo:rerun-if-env-changed=AURA_LIB_DIR");
    let aura = env::var("AURA_LIB_DIR").expect("AURA_LIB_DIR is not set; run `make bench-peers` in the project's root");

    compiler().std("c99").files(["native/aura.c", "native/bare.c", "native/work.c"]).compile("hosts");
    compiler().std("c99").files(["native/allocations.c", "native/rollback.c"]).compile("rollback_host");
    compiler().cpp(true).std("c++17").file("native/entt.cpp").compile("entt_host");
    compiler().cpp(true).std("c++20").file("native/taskflow.cpp").compile("taskflow_host");

    println!("cargo:rustc-link-arg=-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=posix_memalign");
    println!("cargo:rustc-link-search=native={aura}");
    // Static, as the peers are: on some processors any call out of a shared library costs half as much again.
    println!("cargo:rustc-link-lib=static=aura");
    println!("cargo:rerun-if-changed={aura}/libaura.a");
    for folder in pkg_config::probe_library("sdl3").expect("SDL 3 is installed").link_paths {
        println!("cargo:rustc-link-arg=-Wl,-rpath,{}", folder.display());
    }
}
