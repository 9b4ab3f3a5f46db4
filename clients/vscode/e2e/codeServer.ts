// Real VS Code (code-server) on a loopback port, with the packaged extension installed.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, realpathSync, writeFileSync } from "node:fs";
import path from "node:path";

export function findTool(variable: string, name: string): string {
  const onPath = (process.env.PATH ?? "").split(path.delimiter).map((folder) => path.join(folder, name));
  const found = process.env[variable] || onPath.find(existsSync);
  if (!found) throw new Error(`Put ${name} on PATH or name it in $${variable}; install-tools.sh installs it.`);
  return found;
}

export function writeJson(file: string, value: unknown): void {
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, JSON.stringify(value));
}

/** conda-forge's wrapper script joins its arguments into one, so its Node is called directly. */
function launcher(): [string, ...string[]] {
  const wrapper = realpathSync(findTool("CODE_SERVER", "code-server"));
  const entry = path.resolve(wrapper, "../../share/code-server/out/node/entry.js");
  return existsSync(entry) ? [path.resolve(wrapper, "../node"), entry] : [wrapper];
}

export async function startCodeServer(home: string, vsix: string): Promise<{ origin: string; stop(): Promise<void> }> {
  const [program, ...args] = launcher();
  args.push("--user-data-dir", path.join(home, "data"), "--extensions-dir", path.join(home, "extensions"));
  const env = { ...process.env, XDG_CONFIG_HOME: home, XDG_DATA_HOME: home, EXTENSIONS_GALLERY: "{}" };
  execFileSync(program, [...args, "--install-extension", vsix], { env });

  const disabled = ["telemetry", "update-check", "workspace-trust", "getting-started-override", "proxy"];
  args.push("--bind-addr", "127.0.0.1:0", "--auth", "none", ...disabled.map((name) => `--disable-${name}`));
  // Its own process group, so that stopping it also stops the extension host and the language server.
  const child = spawn(program, args, { env, detached: true, stdio: ["ignore", "pipe", "inherit"] });
  const exited = once(child, "exit");
  const origin = await new Promise<string>((resolve, reject) => {
    let output = "";
    child.stdout.on("data", (chunk) => {
      output += chunk;
      const address = /listening on (http:\/\/127\.0\.0\.1:\d+)\//.exec(output)?.[1];
      if (address) resolve(address);
    });
    exited.then(() => reject(new Error(`code-server stopped:\n${output}`)), reject);
  });
  return {
    origin,
    async stop() {
      process.kill(-child.pid!, "SIGKILL");
      await exited;
    },
  };
}
