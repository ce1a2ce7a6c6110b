//! What the wrapper promises at run time. tests/embed/test_rust.sh runs these with freed memory
//! overwritten, and checks what must not compile.

use std::cell::{Cell, RefCell};
use std::panic::{catch_unwind, panic_any, AssertUnwindSafe};
use std::rc::Rc;
use tilth::{sys, Error, Game, Result, View};

const HOME: &str = r#"{"type": "residential", "x": 4, "y": 4}"#;

fn town_with_log(log: impl FnMut(i32, &str) + 'static) -> Game {
    let mut game = Game::new(log).unwrap();
    game.add_mod("city").unwrap();
    game.start(Some("city:half_earth"), 1).unwrap();
    game.act("city:build", HOME).unwrap();
    game
}

fn town() -> Game {
    town_with_log(|_, _| {})
}

#[test]
fn an_error_has_the_librarys_status_and_sentence() {
    let mut game = town();
    let refusal = game.act("city:build", HOME).unwrap_err();
    assert!(refusal.is_refusal() && refusal.message.starts_with("only wild land"));
    let outside = game.world().get(1, 99, 0, "city:heat").unwrap_err();
    assert!(!outside.is_refusal() && outside.message.contains("99, 0"));
    assert_eq!(
        game.load(b"junk").unwrap_err().status,
        sys::TILTH_ERROR_FORMAT
    );
    assert!(game.load(&[]).is_err());
    let empty = game.draw(&View::new(0, 0, 8)).err().unwrap();
    assert!(empty.message.contains("pixels"), "{empty}");
}

#[test]
fn calls_before_a_start_fail() {
    let mut game = Game::new(|_, _| {}).unwrap();
    assert!(game.step().is_err());
    assert!(game.act("city:build", HOME).is_err());
    assert!(game.draw(&View::new(8, 8, 8)).is_err());
}

#[test]
fn text_with_a_nul_is_refused() {
    let mut game = town();
    let mut view = View::new(8, 8, 8);
    view.overlay = Some("city:heat\0");
    for error in [
        game.add_mod("city\0").err(),
        game.start(Some("city:valley\0"), 1).err(),
        game.act("city:build\0", HOME).err(),
        game.view("tilth:status", "{}\0").err(),
        game.world().sum(1, "city:heat\0").err(),
        game.draw(&view).err(),
    ] {
        let error = error.unwrap();
        assert!(error.status == sys::TILTH_ERROR_ARGUMENT && error.message.contains("NUL"));
    }
}

#[test]
fn a_hook_reads_the_world_after_the_game_has_moved() {
    let seen = Rc::new(Cell::new((0, 0.0)));
    let (mut game, shared) = (town(), Rc::clone(&seen));
    game.on_tick(move |world| {
        shared.set((world.tick()?, world.get(1, 4, 4, "city:heat")?));
        Ok(())
    })
    .unwrap();
    let mut moved = Box::new(game);
    moved.step().unwrap();
    let heat = moved.world().get(1, 4, 4, "city:heat").unwrap();
    assert!(heat > 0.0);
    assert_eq!(seen.get(), (1, heat));
}

/// The first tick must fail with the message and be undone, and the next must run.
fn assert_fails_one_tick(fail: fn() -> Result<()>, message: &str) {
    let (mut game, mut first) = (town(), Some(fail));
    game.on_tick(move |_| first.take().map_or(Ok(()), |fail| fail()))
        .unwrap();
    let before = game.hash().unwrap();
    let error = game.step().unwrap_err();
    assert_eq!(error.status, sys::TILTH_ERROR_FAULT);
    assert!(error.message.contains(message), "{error}");
    assert_eq!(game.hash().unwrap(), before);
    game.step().unwrap();
}

#[test]
fn an_error_or_a_panic_in_a_hook_fails_the_tick() {
    assert_fails_one_tick(|| Err(Error::fault("not today")), "not today");
    assert_fails_one_tick(|| panic!("plain"), "panicked: plain");
    assert_fails_one_tick(|| panic_any(String::from("a\0b")), "panicked: a\\0b");
}

#[test]
fn a_panic_whose_payload_panics_stays_out_of_c() {
    struct PanicsWhenDropped;
    impl Drop for PanicsWhenDropped {
        fn drop(&mut self) {
            panic_any(PanicsWhenDropped);
        }
    }
    assert_fails_one_tick(|| panic_any(PanicsWhenDropped), "panicked");
}

#[test]
fn a_panic_in_the_log_stays_out_of_c() {
    let logged = Rc::new(RefCell::new(String::new()));
    let shared = Rc::clone(&logged);
    let mut game = town_with_log(move |_, message| {
        shared.replace(message.into());
        panic!("in the log");
    });
    let code = r#"{"code": "print('é') return 7"}"#;
    assert_eq!(game.act("tilth:console", code).unwrap(), r#""7""#);
    assert!(logged.borrow().contains('é'));
}

#[test]
fn a_savepoint_that_has_ended_is_an_error() {
    let mut game = town();
    let (hash, first) = (game.hash().unwrap(), game.savepoint().unwrap());
    game.step().unwrap();
    let second = game.savepoint().unwrap();
    game.restore(&first).unwrap();
    assert_eq!(game.hash().unwrap(), hash);
    assert!(game.restore(&second).is_err());
    game.release(first).unwrap();
}

#[test]
fn a_savepoint_of_another_game_is_an_error() {
    let (mut one, mut other) = (town(), town());
    let (own, foreign) = (one.savepoint().unwrap(), other.savepoint().unwrap());
    assert!(one.restore(&foreign).is_err());
    assert!(one.release(foreign).is_err());
    one.restore(&own).unwrap();
}

#[test]
fn a_game_frees_its_closures_when_a_panic_drops_it() {
    let shared = Rc::new(Cell::new(0));
    let (in_log, in_hook) = (Rc::clone(&shared), Rc::clone(&shared));
    let mut game = town_with_log(move |level, _| in_log.set(level));
    game.on_tick(move |_| {
        in_hook.set(1);
        Ok(())
    })
    .unwrap();
    assert_eq!(game.draw(&View::new(8, 4, 8)).unwrap().pixels.len(), 128);
    assert_eq!(Rc::strong_count(&shared), 3);
    let unwound = catch_unwind(AssertUnwindSafe(move || {
        let _owned = game;
        panic!("in the host");
    }));
    assert!(unwound.is_err());
    assert_eq!(Rc::strong_count(&shared), 1);
}
