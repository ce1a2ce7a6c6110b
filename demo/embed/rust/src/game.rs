use crate::callbacks::{run_hook, run_log, Closure};
use crate::drawer::Drawer;
use crate::{error, sys, text, Error, Picture, Result, View, World};
use std::os::raw::c_char;
use std::sync::atomic::{AtomicU64, Ordering};
use std::{mem, ptr, slice};

/// A world with mods. After a call fails, the world is as it was before the call.
pub struct Game {
    // Fields are dropped in this order, and each must go before those below it.
    drawer: Drawer,
    mods: OwnedMods,
    world: OwnedWorld,
    closures: Vec<Closure>,
    serial: u64,
}

static GAMES_MADE: AtomicU64 = AtomicU64::new(0);

/// A state to return to, in the game that made it. It holds memory until it is released, or ended
/// by a start, a load or a return to an earlier one. Using one that has ended, or that another
/// game made, is an error.
#[must_use = "a savepoint holds memory until it is released"]
#[derive(Debug)]
pub struct Savepoint {
    id: sys::tilth_savepoint,
    game: u64,
}

struct OwnedWorld(World);
struct OwnedMods(*mut sys::tilth_mods);

impl Drop for OwnedWorld {
    fn drop(&mut self) {
        unsafe { sys::tilth_world_destroy(self.0.raw) }
    }
}

impl Drop for OwnedMods {
    fn drop(&mut self) {
        unsafe { sys::tilth_mods_destroy(self.0) }
    }
}

/// `tilth_mods_act` or `tilth_mods_view`.
type JsonCall = unsafe extern "C" fn(
    *mut sys::tilth_mods,
    *const c_char,
    *const c_char,
    *mut *const c_char,
) -> sys::tilth_status;

impl Game {
    /// `log` gets what mods print, and warnings, with one of the `TILTH_LOG_` levels.
    pub fn new<F: FnMut(i32, &str) + 'static>(log: F) -> Result<Game> {
        let log = Closure::new(log);
        let mut options: sys::tilth_world_options = unsafe { mem::zeroed() };
        let size = mem::size_of_val(&options);
        unsafe { sys::tilth_world_options_init(&mut options, size) };
        options.log = Some(run_log::<F>);
        options.user = log.user();

        let mut raw = ptr::null_mut();
        let status = unsafe { sys::tilth_world_create(&options, &mut raw) };
        error::check(status, || unsafe {
            text::from_c(sys::tilth_status_text(status))
        })?;
        let mut game = Game {
            drawer: Drawer(ptr::null_mut()),
            mods: OwnedMods(ptr::null_mut()),
            world: OwnedWorld(World { raw }),
            closures: vec![log],
            serial: GAMES_MADE.fetch_add(1, Ordering::Relaxed),
        };
        let status = unsafe { sys::tilth_mods_create(raw, ptr::null(), &mut game.mods.0) };
        game.check(status)?;
        Ok(game)
    }

    pub fn world(&self) -> &World {
        &self.world.0
    }

    /// Asks for the mod in a folder, or a bundled one by name, from the next start or load on.
    pub fn add_mod(&mut self, folder: &str) -> Result<()> {
        let folder = text::to_c(folder)?;
        self.check(unsafe { sys::tilth_mods_add(self.mods.0, folder.as_ptr()) })
    }

    /// Begins a new game, with `None` from the mods' first scenario.
    pub fn start(&mut self, scenario: Option<&str>, seed: u64) -> Result<()> {
        let scenario = scenario.map(text::to_c).transpose()?;
        let pointer = text::pointer_or_null(&scenario);
        self.check(unsafe { sys::tilth_mods_start(self.mods.0, pointer, seed) })
    }

    pub fn step(&mut self) -> Result<()> {
        self.check(unsafe { sys::tilth_mods_step(self.mods.0) })
    }

    /// Runs an action. The arguments are a JSON object, and the result is JSON.
    pub fn act(&mut self, action: &str, arguments: &str) -> Result<String> {
        self.call_with_json(sys::tilth_mods_act, action, arguments)
    }

    /// Asks a read-only view, such as `tilth:status`, in the same way.
    pub fn view(&mut self, view: &str, arguments: &str) -> Result<String> {
        self.call_with_json(sys::tilth_mods_view, view, arguments)
    }

    /// Calls `hook` last in each tick. If it fails or panics, the tick is undone, and
    /// [`step`](Game::step) gives a fault with its message.
    pub fn on_tick<F: FnMut(&World) -> Result<()> + 'static>(&mut self, hook: F) -> Result<()> {
        let hook = Closure::new(hook);
        let (world, moment) = (self.world().raw, sys::TILTH_HOOK_TICK);
        self.check(unsafe {
            sys::tilth_hook_add(world, moment, Some(run_hook::<F>), hook.user())
        })?;
        self.closures.push(hook);
        Ok(())
    }

    /// A digest of the whole state.
    pub fn hash(&mut self) -> Result<u64> {
        let mut hash = 0;
        self.check(unsafe { sys::tilth_world_hash(self.world().raw, &mut hash) })?;
        Ok(hash)
    }

    pub fn save(&mut self) -> Result<Vec<u8>> {
        let (mut bytes, mut size) = (ptr::null(), 0);
        self.check(unsafe { sys::tilth_world_save(self.world().raw, &mut bytes, &mut size) })?;
        Ok(unsafe { slice::from_raw_parts(bytes.cast::<u8>(), size) }.to_vec())
    }

    pub fn load(&mut self, save: &[u8]) -> Result<()> {
        self.check(unsafe { sys::tilth_mods_load(self.mods.0, save.as_ptr().cast(), save.len()) })
    }

    pub fn savepoint(&mut self) -> Result<Savepoint> {
        let mut id = 0;
        self.check(unsafe { sys::tilth_savepoint_create(self.world().raw, &mut id) })?;
        Ok(Savepoint {
            id,
            game: self.serial,
        })
    }

    fn id_of(&self, savepoint: &Savepoint) -> Result<sys::tilth_savepoint> {
        if savepoint.game == self.serial {
            return Ok(savepoint.id);
        }
        Err(Error {
            status: sys::TILTH_ERROR_ARGUMENT,
            message: "the savepoint is another game's".into(),
        })
    }

    /// Undoes all since the savepoint, which stays. Later ones end.
    pub fn restore(&mut self, savepoint: &Savepoint) -> Result<()> {
        let id = self.id_of(savepoint)?;
        self.check(unsafe { sys::tilth_savepoint_restore(self.world().raw, id) })
    }

    pub fn release(&mut self, savepoint: Savepoint) -> Result<()> {
        let id = self.id_of(&savepoint)?;
        self.check(unsafe { sys::tilth_savepoint_release(self.world().raw, id) })
    }

    /// Draws a map as the demo does.
    pub fn draw(&mut self, view: &View) -> Result<Picture<'_>> {
        if self.drawer.0.is_null() {
            let status = unsafe { sys::tilth_drawer_create(self.mods.0, &mut self.drawer.0) };
            self.check(status)?;
        }
        self.drawer.draw(view)
    }

    fn call_with_json(&mut self, call: JsonCall, name: &str, arguments: &str) -> Result<String> {
        let (name, arguments) = (text::to_c(name)?, text::to_c(arguments)?);
        let mut result = ptr::null();
        self.check(unsafe { call(self.mods.0, name.as_ptr(), arguments.as_ptr(), &mut result) })?;
        Ok(unsafe { text::from_c(result) })
    }

    fn check(&self, status: sys::tilth_status) -> Result<()> {
        self.world().check(status)
    }
}
