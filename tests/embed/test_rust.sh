# The declarations for Rust, the safe wrapper and its example.
# shellcheck source=tests/support/ffi.sh
source "$(dirname "$0")/../support/ffi.sh"
command -v cargo >/dev/null || skip "needs Rust's cargo"
export TILTH_FFI=$ffi CARGO_TARGET_DIR=$scratch/target RUSTFLAGS="-D warnings"
core=$root/core/include mods=$root/lua_bindings/include
headers=("$core/tilth/tilth.h" "$mods/tilth/mods.h")

# The limit only ends a hang, which a panic that unwinds through C can cause.
crate() {
    timeout $((5 * ${TILTH_PATIENCE:-60})) \
        cargo "$@" --offline --locked --manifest-path "$root/demo/embed/rust/Cargo.toml" >out 2>err
}
compile() { rustc --edition 2021 --extern tilth=target/debug/libtilth.rlib -L "$TILTH_LIBRARIES" "$@" >out 2>err; }
stop_at_failure=1 expect "it builds" crate build --lib --examples

target/debug/examples/town >played 2>err <<'END'
build residential 4 4
build commercial 7 4
build commercial 7 4
build é 0 0
run 200
save town.tilth
peek 50
run 400
status
load town.tilth
run 400
draw town.pam
END
expect "the example ends cleanly" test $? = 0
hash=$("$bin/tilth" run --mod city --scenario city:half_earth --ticks 600 \
    --act 'city:build {"type": "residential", "x": 4, "y": 4}' \
    --act 'city:build {"type": "commercial", "x": 7, "y": 4}' | sed -n 's/^Tick 600, hash //p')
expect "it has the hash of tilth run, after a savepoint and again after a load" \
    test "$(grep -cx "tick 600: 4 residents, hash $hash" played)" = 2
expect "a refusal has its reason" grep -q "^refused: only wild land" played
expect "text passes both ways as UTF-8" grep -q '"é"' played
expect "it asks a view" grep -q '"label":"Residents"' played
expect "its hook runs in each tick" grep -qx "1050 ticks were run" played
colors() { tail -c $((320 * 320 * 4)) town.pam | od -An -v -tx4 -w4 | sort -u | wc -l; }
expect "it draws sprites, with more colors than there are tiles" test "$(colors)" -gt 100

PYTHONPATH=$root/demo/embed/ffi python3 -B "$root/tests/embed/rust_layouts.py" "${headers[@]}"
cc -std=c11 -I "$core" -I "$mods" layouts.c -o layouts_c && ./layouts_c >in_c
compile layouts.rs && LD_LIBRARY_PATH=$TILTH_LIBRARIES ./layouts >in_rust 2>functions
expect "constants and struct layouts are those of C" diff in_c in_rust
expect "for every struct" diff <(grep -o '^tilth_\w*' in_rust) \
    <(sed -n 's/^typedef struct \(\w*\) {$/\1/p' "${headers[@]}")
expect "every function is declared, and links" diff <(cut -d ' ' -f 1 functions) \
    <(grep -h ^TILTH_API "${headers[@]}" | grep -oE 'tilth_\w+\(' | tr -d '(')

MALLOC_PERTURB_=77 expect "errors, text, panics and drops cross safely" crate test --test safety

# rejects ERROR CODE, where the code has a `game`.
rejects() {
    echo "pub fn misuse(mut game: tilth::Game) { $2 }" >misuse.rs
    ! compile --crate-type lib --emit metadata misuse.rs && grep -qF "error[$1]" err
}
expect "pixels cannot outlive the next drawing" rejects E0499 \
    'let view = tilth::View::new(8, 8, 8); let old = game.draw(&view); game.draw(&view); drop(old);'
expect "a world cannot outlive its game" rejects E0505 \
    'let world = game.world(); drop(game); world.tick();'
expect "a hook cannot keep its world" rejects E0521 \
    'let mut kept = Vec::new(); game.on_tick(move |world| Ok(kept.push(world)));'
expect "or borrow what may go before the game" rejects E0373 \
    'let mut count = 0; game.on_tick(|_| Ok(count += 1));'
expect "a released savepoint cannot be used" rejects E0382 \
    'let point = game.savepoint().unwrap(); game.release(point); game.restore(&point);'
expect "two threads cannot share a world" rejects E0277 \
    'let world = game.world(); std::thread::scope(|scope| drop(scope.spawn(|| world.tick())));'
finish
