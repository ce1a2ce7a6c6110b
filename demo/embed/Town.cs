// The city from C#, as a component of Unity or Godot would hold it: call Step from FixedUpdate or
// _PhysicsProcess, fill a texture from Draw, and Dispose when the scene ends.
//
// Main reads commands: build TYPE X Y, run TICKS.
using System;
using System.Runtime.InteropServices;
using System.Text;
using Tilth;
using static Tilth.Native;

public sealed class Town : IDisposable {
    public event Action<string> Logged;
    public event Action Ticked;

    // Static delegates are never collected, and IL2CPP can call no others; there, mark their
    // methods [MonoPInvokeCallback]. Each finds its Town through the `user` pointer.
    static readonly tilth_log_fn onLog = OnLog;
    static readonly tilth_hook_fn onTick = OnTick;

    readonly tilth_world world;
    readonly tilth_mods mods;
    tilth_drawer drawer;
    GCHandle self;

    public Town(string scenario) {
        self = GCHandle.Alloc(this, GCHandleType.Weak);
        tilth_world_options options;
        tilth_world_options_init(out options, SizeOf<tilth_world_options>());
        options.log = Marshal.GetFunctionPointerForDelegate(onLog);
        options.user = GCHandle.ToIntPtr(self);
        Must(tilth_world_create(ref options, out world));
        Must(tilth_hook_add(world, TILTH_HOOK_TICK, onTick, options.user));
        Must(tilth_mods_create(world, IntPtr.Zero, out mods));
        Must(tilth_mods_add(mods, "city"));
        Must(tilth_mods_start(mods, scenario, 1));
    }

    public void Dispose() {
        world.Dispose(); // it waits for the mods, which hold it
        mods.Dispose();
        drawer?.Dispose();
        if (self.IsAllocated)
            self.Free();
    }

    public void Step() => Must(tilth_mods_step(mods));

    // Gives null, or why it was refused.
    public string Act(string action, string json) {
        IntPtr result;
        int status = tilth_mods_act(mods, action, json, out result);
        if (status == TILTH_ERROR_REFUSED)
            return Text(tilth_world_error(world));
        Must(status);
        return null;
    }

    public double Sum(string field) {
        uint id;
        double sum;
        Must(tilth_name_id(world, field, out id));
        Must(tilth_map_sum(world, 1, id, out sum));
        return sum;
    }

    // Four bytes a pixel: red, green, blue and alpha.
    public byte[] Draw(int width, int height, int zoom) {
        tilth_view view;
        tilth_picture picture;
        tilth_view_init(out view, SizeOf<tilth_view>());
        view.width = width;
        view.height = height;
        view.zoom = zoom;
        if (drawer == null)
            Must(tilth_drawer_create(mods, out drawer));
        if (tilth_drawer_look(drawer, ref view) != TILTH_OK ||
            tilth_drawer_pixels(drawer, ref view, out picture, SizeOf<tilth_picture>()) != TILTH_OK)
            throw new InvalidOperationException(Text(tilth_drawer_error(drawer)));
        var pixels = new byte[4 * width * height];
        Marshal.Copy(picture.pixels, pixels, 0, pixels.Length);
        return pixels;
    }

    static Town Of(IntPtr user) => (Town)GCHandle.FromIntPtr(user).Target;

    static void OnLog(IntPtr user, int level, IntPtr text, UIntPtr length) {
        try {
            Of(user)?.Logged?.Invoke(Text(text));
        } catch (Exception error) {
            Console.Error.WriteLine(error);
        }
    }

    // No exception may pass through the library, so one becomes the tick's failure.
    static int OnTick(IntPtr ticking, IntPtr user) {
        try {
            Of(user)?.Ticked?.Invoke();
            return TILTH_OK;
        } catch (Exception error) {
            return tilth_world_fail(new tilth_world(ticking), TILTH_ERROR_FAULT, error.Message);
        }
    }

    void Must(int status) {
        if (status != TILTH_OK)
            throw new InvalidOperationException(
                Text(world.IsInvalid ? tilth_status_text(status) : tilth_world_error(world)));
    }

    static UIntPtr SizeOf<T>() => (UIntPtr)Marshal.SizeOf<T>();

    static string Text(IntPtr text) {
        int length = 0;
        while (Marshal.ReadByte(text, length) != 0)
            length++;
        var bytes = new byte[length];
        Marshal.Copy(text, bytes, 0, length);
        return Encoding.UTF8.GetString(bytes);
    }

    static void Main() {
        using (var town = new Town("city:half_earth")) {
            int ticks = 0;
            town.Logged += Console.WriteLine;
            town.Ticked += () => ticks++;
            for (string line; (line = Console.ReadLine()) != null;) {
                string[] words = line.Split(' ');
                int x, y, count;
                GC.Collect(); // as an engine may at any moment
                GC.WaitForPendingFinalizers();
                if (words.Length == 4 && words[0] == "build" && int.TryParse(words[2], out x) &&
                    int.TryParse(words[3], out y)) {
                    string type = words[1].Replace("\\", "\\\\").Replace("\"", "\\\"");
                    string json = $"{{\"type\": \"{type}\", \"x\": {x}, \"y\": {y}}}";
                    Console.WriteLine(town.Act("city:build", json) ?? "built");
                } else if (words.Length == 2 && words[0] == "run" && int.TryParse(words[1], out count)) {
                    while (count-- > 0)
                        town.Step();
                    Console.WriteLine("tick {0}: {1} residents; the corner is {2}", ticks,
                                      town.Sum("city:residents"), BitConverter.ToString(town.Draw(40, 40, 4), 0, 3));
                } else {
                    Console.WriteLine("The commands are: build TYPE X Y, run TICKS");
                }
            }
        }
    }
}
