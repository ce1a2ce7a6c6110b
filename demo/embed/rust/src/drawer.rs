use crate::{error, sys, text, Result};
use std::{mem, slice};

/// The part of a map to draw.
#[derive(Clone, Copy, Debug)]
pub struct View<'a> {
    pub map: u32,
    /// The point at the picture's top left corner, in tiles.
    pub corner: (f64, f64),
    /// In pixels, as is the height.
    pub width: i32,
    pub height: i32,
    /// Pixels a tile. Below 7, tiles are flat colors.
    pub zoom: i32,
    pub overlay: Option<&'a str>,
    /// The clock of animations.
    pub seconds: f64,
    /// The share of the time to the next tick that has passed.
    pub between: f64,
}

impl View<'_> {
    /// The northwest corner of the first map.
    pub fn new(width: i32, height: i32, zoom: i32) -> Self {
        View {
            map: 1,
            corner: (0.0, 0.0),
            width,
            height,
            zoom,
            overlay: None,
            seconds: 0.0,
            between: 0.0,
        }
    }
}

/// It borrows the game, whose next drawing would overwrite the pixels.
pub struct Picture<'a> {
    /// Red, green, blue and alpha, row after row.
    pub pixels: &'a [u8],
    pub width: usize,
    pub height: usize,
}

/// Destroys the drawer when dropped. It is null until the first drawing.
pub(crate) struct Drawer(pub *mut sys::tilth_drawer);

impl Drawer {
    pub fn draw(&mut self, view: &View) -> Result<Picture<'_>> {
        let overlay = view.overlay.map(text::to_c).transpose()?;
        let mut raw: sys::tilth_view = unsafe { mem::zeroed() };
        unsafe { sys::tilth_view_init(&mut raw, mem::size_of::<sys::tilth_view>()) };
        (raw.map, (raw.x, raw.y)) = (view.map, view.corner);
        (raw.width, raw.height, raw.zoom) = (view.width, view.height, view.zoom);
        (raw.seconds, raw.between) = (view.seconds, view.between);
        raw.overlay = text::pointer_or_null(&overlay);
        self.check(unsafe { sys::tilth_drawer_look(self.0, &raw) })?;

        let mut picture: sys::tilth_picture = unsafe { mem::zeroed() };
        let size = mem::size_of_val(&picture);
        self.check(unsafe { sys::tilth_drawer_pixels(self.0, &raw, &mut picture, size) })?;
        let (width, height) = (picture.width as usize, picture.height as usize);
        Ok(Picture {
            // Tilth refuses an empty view, so the pointer is never null.
            pixels: unsafe { slice::from_raw_parts(picture.pixels, 4 * width * height) },
            width,
            height,
        })
    }

    fn check(&self, status: sys::tilth_status) -> Result<()> {
        error::check(status, || unsafe {
            text::from_c(sys::tilth_drawer_error(self.0))
        })
    }
}

impl Drop for Drawer {
    fn drop(&mut self) {
        unsafe { sys::tilth_drawer_destroy(self.0) }
    }
}
