// The files that Emscripten writes.
declare module "#wasm/*" {
  export default function create(options: object): Promise<Record<string, any>>;
}
