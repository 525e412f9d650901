import { cp, readdir, rm } from "node:fs/promises";
import { env } from "node:process";
import { build } from "esbuild";

await rm("dist", { recursive: true, force: true });
await cp("../snippets", "dist/snippets", { recursive: true });
let wheel = "";
if (env.WHEEL_FOLDER) {
  await cp(env.WHEEL_FOLDER, "dist/server", { recursive: true });
  await cp("../constraints.txt", "dist/constraints.txt");
  wheel = `dist/server/${(await readdir("dist/server"))[0]}`;
}
await build({
  entryPoints: ["src/extension.ts"],
  outfile: "dist/extension.js",
  bundle: true,
  platform: "node",
  target: "node20",
  external: ["vscode"],
  define: {
    CHECKOUT_PROGRAM: JSON.stringify(env.CHECKOUT_PROGRAM ?? ""),
    WHEEL: JSON.stringify(wheel),
  },
});
