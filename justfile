# Every quick test, or those whose names hold FILTER
test *filter:
    cargo test -- {{filter}}

# The layout, Clippy, the API's documentation, and the library without its features
lint:
    cargo fmt --all --check
    cargo clippy --all-targets -- -D warnings
    cargo clippy --no-default-features -- -D warnings
    RUSTDOCFLAGS='-D warnings' cargo doc --no-deps --lib

# The speed of every shipped game, or of those named
bench *variants:
    cargo bench --bench catalogue -- {{variants}}

# Build the playground, and serve it on this machine
playground *flags:
    npm --prefix web start -- {{flags}}

# Rewrite the snapshots that have changed, and show the changes to be read
snapshots *filter:
    # Cargo does not notice a new file in variants/, and the other tests read the index.
    touch src/lang/catalogue.rs
    INSTA_UPDATE=always cargo test --lib -- lang::tests::index::the_index
    INSTA_UPDATE=always cargo test --tests --no-fail-fast -- {{filter}}
    git diff -- '*.snap'
    git ls-files --others --exclude-standard -- '*.snap'

# Try every built-in game, and some small boards, for so many seconds each, and rewrite the tables of docs/atlas.md
atlas seconds="1":
    #!/bin/sh
    set -eu
    cargo build --release
    solve() { echo; echo '```text'; target/release/sow solve "$@" --rounds 1 --time {{seconds}} --threads 1; echo '```'; }
    page=$(
        sed '/^## Classroom sizes/q' docs/atlas.md
        solve adi oware --set width=2..5 --set seeds=2..4
        printf '\n## The catalogue\n'
        solve --catalogue
    )
    printf '%s\n' "$page" > docs/atlas.md
