// Builds dist/lexlint.vsix: the bundled client with the lexlint wheel beside it.
// Given a path and a platform, it leaves out the wheel: clients/windows/build.py adds a whole Python.
import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";

const outdir = "dist/extension";
const [packagePath = "dist/lexlint.vsix", target] = process.argv.slice(2);

function licences(bundledFiles: string[]): string {
  const packages = new Set(bundledFiles.flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []));
  const texts = [...packages].sort().map((folder) => {
    const licence = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
    if (!licence) throw new Error(`${folder} has no licence file.`);
    return `${folder.split("node_modules/").at(-1)}\n\n${readFileSync(`${folder}/${licence}`, "utf8")}`;
  });
  return texts.join("\n\n");
}

rmSync(outdir, { recursive: true, force: true });
if (!target) execFileSync(process.env.PYTHON || "python3", ["-m", "build", "--wheel", "--outdir", outdir], { stdio: "inherit" });

const options = { outdir, bundle: true, minify: true, target: "es2022" };
const { metafile } = await build({
  ...options,
  entryPoints: ["clients/vscode/src/extension.ts"],
  platform: "node",
  external: ["vscode"],
  metafile: true,
});
await build({ ...options, entryPoints: ["clients/vscode/src/webview/examples.ts"] });
writeFileSync(`${outdir}/third-party-licences.txt`, licences(Object.keys(metafile.inputs)));

await createVSIX({
  packagePath,
  target,
  readmePath: "clients/vscode/README.md",
  dependencies: false,
  allowMissingRepository: true,
});
