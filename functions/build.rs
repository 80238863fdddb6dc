fn main() {
    // A position-independent function is over 1 MB larger, and relocates itself at each cold start.
    if std::env::var("PROFILE").is_ok_and(|it| it == "release")
        && std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|it| it == "linux")
    {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
