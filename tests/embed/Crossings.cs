// Handles that are freed in every order, callbacks that nobody holds, and exceptions.
using System;
using System.Runtime.InteropServices;
using Tilth;
using static Tilth.Native;

static class Crossings {
    static void Check(bool holds, string what) {
        if (!holds)
            throw new Exception(what);
    }

    static void Main() {
        for (int order = 0; order < 40; order++) {
            tilth_world world, stage, unused;
            tilth_world_create(IntPtr.Zero, out world);
            Check(tilth_stage_create(world, 1, out stage) == TILTH_OK, "a stage is made");
            Check(tilth_stage_commit(stage) == TILTH_OK, "it is committed");
            tilth_stage_create(world, 1, out unused);
            var all = new SafeHandle[] {world, stage, unused, stage};
            for (int i = 0; i < order % 5; i++)
                all[(order / 5 + i) % 4].Dispose();
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }
        tilth_world played;
        tilth_mods mods;
        int ticks = 0;
        tilth_world_create(IntPtr.Zero, out played);
        tilth_mods_create(played, IntPtr.Zero, out mods);
        tilth_hook_add(played, TILTH_HOOK_TICK,
                       (world, user) => ++ticks == 3 ? throw new Exception("no luck") : TILTH_OK,
                       IntPtr.Zero);
        tilth_mods_add(mods, "life");
        tilth_mods_start(mods, null, 1);
        for (int step = 1; step <= 4; step++) {
            GC.Collect();
            GC.WaitForPendingFinalizers();
            Check(tilth_mods_step(mods) == (step == 3 ? TILTH_ERROR_FAULT : TILTH_OK), "a step");
            Check(step != 3 || Marshal.PtrToStringAnsi(tilth_world_error(played)).Contains("no luck"),
                  "the exception is the tick's failure");
        }
        played.Dispose();
        mods.Dispose();
    }
}
