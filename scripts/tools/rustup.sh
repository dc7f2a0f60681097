# This machine's rustup and Rust, laid out as rustup installs them in a home. Needs Rust, installed by rustup.
sysroot=$(rustc --print sysroot)
toolchain="home/.rustup/toolchains/$(basename "$sysroot")"
mkdir -p "$toolchain" home/.cargo/bin
cp -R "$sysroot/bin" "$sysroot/lib" "$toolchain"
printf 'version = "12"\ndefault_toolchain = "%s"\n' "$(basename "$sysroot")" > home/.rustup/settings.toml
cp -L "$(command -v rustup)" home/.cargo/bin/
for proxy in cargo rustc rustdoc; do ln -s rustup "home/.cargo/bin/$proxy"; done
