use crate::{error, sys, text, Result};
use std::mem;

/// A world to read. It is only ever lent: by [`Game::world`](crate::Game::world), or to a hook.
pub struct World {
    // Valid for as long as this can be reached.
    pub(crate) raw: *mut sys::tilth_world,
}

impl World {
    /// The running tick, or else the last one.
    pub fn tick(&self) -> Result<u64> {
        let mut info: sys::tilth_world_info = unsafe { mem::zeroed() };
        let size = mem::size_of_val(&info);
        self.check(unsafe { sys::tilth_world_get_info(self.raw, &mut info, size) })?;
        Ok(info.tick)
    }

    /// A tile's value of a field, such as `city:heat`. The first map is 1.
    pub fn get(&self, map: u32, x: i32, y: i32, field: &str) -> Result<f64> {
        let (field, mut value) = (self.id(field)?, 0.0);
        self.check(unsafe { sys::tilth_tile_get(self.raw, map, x, y, field, &mut value) })?;
        Ok(value)
    }

    /// The total of a field over a map.
    pub fn sum(&self, map: u32, field: &str) -> Result<f64> {
        let (field, mut sum) = (self.id(field)?, 0.0);
        self.check(unsafe { sys::tilth_map_sum(self.raw, map, field, &mut sum) })?;
        Ok(sum)
    }

    fn id(&self, name: &str) -> Result<sys::tilth_id> {
        let (name, mut id) = (text::to_c(name)?, 0);
        self.check(unsafe { sys::tilth_name_id(self.raw, name.as_ptr(), &mut id) })?;
        Ok(id)
    }

    pub(crate) fn check(&self, status: sys::tilth_status) -> Result<()> {
        error::check(status, || unsafe {
            text::from_c(sys::tilth_world_error(self.raw))
        })
    }
}
