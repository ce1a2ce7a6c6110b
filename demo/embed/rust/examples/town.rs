//! The city from Rust. With Tilth built in the folder `build`:
//!
//!     TILTH_FFI=$PWD/build/ffi TILTH_LIBRARIES=$PWD/build/lib cargo run --example town \
//!         --manifest-path demo/embed/rust/Cargo.toml --target-dir build/rust
//!
//! It reads a command in each line, such as `build residential 4 4`, `run 600` or `draw town.pam`.

use std::cell::Cell;
use std::error::Error;
use std::rc::Rc;
use std::{fs, io};
use tilth::{Game, View};

const USAGE: &str =
    "The commands are: build TYPE X Y, run TICKS, peek TICKS, status, draw FILE, save FILE, load FILE";

type Outcome = Result<(), Box<dyn Error>>;

fn build(game: &mut Game, kind: &str, x: i32, y: i32) -> Outcome {
    let kind = kind.replace('\\', "\\\\").replace('"', "\\\"");
    let arguments = format!(r#"{{"type": "{kind}", "x": {x}, "y": {y}}}"#);
    match game.act("city:build", &arguments) {
        Ok(_) => println!("built"),
        Err(error) if error.is_refusal() => println!("refused: {error}"),
        Err(error) => return Err(error.into()),
    }
    Ok(())
}

fn run(game: &mut Game, ticks: u32) -> Outcome {
    for _ in 0..ticks {
        game.step()?;
    }
    let (tick, hash) = (game.world().tick()?, game.hash()?);
    let residents = game.world().sum(1, "city:residents")?;
    println!("tick {tick}: {residents} residents, hash {hash:016x}");
    Ok(())
}

/// Shows the future, and comes back.
fn peek(game: &mut Game, ticks: u32) -> Outcome {
    let now = game.savepoint()?;
    let outcome = run(game, ticks);
    game.restore(&now)?;
    game.release(now)?;
    outcome
}

/// Netpbm's PAM format takes the pixels as they are.
fn draw(game: &mut Game, path: &str) -> Outcome {
    let picture = game.draw(&View::new(320, 320, 32))?;
    let header = format!(
        "P7\nWIDTH {}\nHEIGHT {}\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n",
        picture.width, picture.height
    );
    Ok(fs::write(
        path,
        [header.as_bytes(), picture.pixels].concat(),
    )?)
}

fn run_command(game: &mut Game, line: &str) -> Outcome {
    match line.split_whitespace().collect::<Vec<_>>()[..] {
        ["build", kind, x, y] => build(game, kind, x.parse()?, y.parse()?)?,
        ["run", ticks] => run(game, ticks.parse()?)?,
        ["peek", ticks] => peek(game, ticks.parse()?)?,
        ["status"] => println!("{}", game.view("tilth:status", "{}")?),
        ["draw", path] => draw(game, path)?,
        ["save", path] => fs::write(path, game.save()?)?,
        ["load", path] => game.load(&fs::read(path)?)?,
        _ => println!("{USAGE}"),
    }
    Ok(())
}

fn main() -> Outcome {
    let mut game = Game::new(|_level, message| eprintln!("{message}"))?;
    game.add_mod("city")?;
    game.start(Some("city:half_earth"), 1)?;

    // The game keeps its hook, so what the hook shares with the host is counted by an Rc.
    let steps = Rc::new(Cell::new(0));
    let counter = Rc::clone(&steps);
    game.on_tick(move |_world| {
        counter.set(counter.get() + 1);
        Ok(())
    })?;

    for line in io::stdin().lines() {
        if let Err(error) = run_command(&mut game, &line?) {
            println!("no: {error}");
        }
    }
    println!("{} ticks were run", steps.get());
    Ok(())
}
