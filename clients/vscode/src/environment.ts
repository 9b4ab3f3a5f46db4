// The extension's own Python environment. Nothing here knows VS Code.
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { readdir, readFile, rm, writeFile } from "node:fs/promises";
import path from "node:path";

export type CommandLine = [program: string, ...args: string[]];

/** Runs a program and gives its output, or fails. */
export type Run = (commandLine: CommandLine) => Promise<string>;

export class PythonMissing extends Error {}

// Isolated mode: Python imports nothing from the current folder or from PYTHONPATH.
const ISOLATED = "-I";
const PROBE = `import sys, importlib.util as u
print("old" if sys.version_info < (3, 11) else "ok" if u.find_spec("ensurepip") else "no-venv")`;

export function runner(cwd: string, log: (text: string) => void, signal?: AbortSignal): Run {
  return ([program, ...args]) =>
    new Promise((resolve, reject) => {
      const child = execFile(program, args, { cwd, signal, windowsHide: true }, (error, stdout) =>
        error ? reject(new Error(error.message, { cause: error })) : resolve(stdout),
      );
      for (const stream of [child.stdout, child.stderr]) stream?.on("data", (text: string) => log(text.trimEnd()));
    });
}

export async function findPython(run: Run, chosen: string, platform = process.platform): Promise<CommandLine> {
  // The plain names often mean an old system Python that has a newer one beside it.
  const usual: CommandLine[] =
    platform === "win32"
      ? [["py", "-3"], ["python"]]
      : [["python3"], ["python"], ["python3.14"], ["python3.13"], ["python3.12"], ["python3.11"]];
  const answers = [];
  for (const python of chosen ? [[chosen] satisfies CommandLine] : usual) {
    const answer = (await run([...python, ISOLATED, "-c", PROBE]).catch(() => "")).trim();
    if (answer === "ok") return python;
    answers.push(answer);
  }
  if (answers.includes("no-venv")) {
    throw new PythonMissing("Python lacks its venv module. Install the package python3-venv, then set up again.");
  }
  throw new PythonMissing(
    chosen
      ? `The setting lexlint.python names ${chosen}, which is not Python 3.11 or later.`
      : "lexlint needs Python 3.11 or later. Install it from python.org, then restart VS Code.",
  );
}

/** The lexlint that the extension for Windows carries, with its own Python. */
export function carriedLexlint(extensionFolder: string): CommandLine | undefined {
  const python = path.join(extensionFolder, "python", "python.exe");
  return existsSync(python) ? [python, ISOLATED, "-m", "lexlint"] : undefined;
}

export class Environment {
  private readonly python: string;
  /** Holds the digest of the installed wheel. Written last, so a broken-off install counts as none. */
  private readonly receipt: string;

  constructor(
    private readonly folder: string,
    private readonly bundleFolder: string,
  ) {
    this.python = path.join(folder, process.platform === "win32" ? "Scripts/python.exe" : "bin/python");
    this.receipt = path.join(folder, "installed-wheel.sha256");
  }

  get lexlint(): CommandLine {
    return [this.python, ISOLATED, "-m", "lexlint"];
  }

  async state(): Promise<"missing" | "outdated" | "ready"> {
    if (!existsSync(this.python) || !existsSync(this.receipt)) return "missing";
    return (await readFile(this.receipt, "utf8")) === (await this.digest()) ? "ready" : "outdated";
  }

  async install(run: Run, settings: { python: string; wheelFolder: string }, report: (step: string) => void) {
    const pip: CommandLine = [this.python, ISOLATED, "-m", "pip", "--disable-pip-version-check", "--no-input"];
    // A working environment is kept: its libraries let an update succeed offline.
    const works = await run([...pip, "--version"]).then(Boolean, () => false);
    if (!works) {
      report("making a Python environment");
      await run([...(await findPython(run, settings.python)), ISOLATED, "-m", "venv", "--clear", this.folder]);
    }
    await rm(this.receipt, { force: true });
    // Always by path: a package called lexlint in a registry is not this project.
    const wheel = await this.wheel();
    report("installing lexlint");
    await run([...pip, "install", "--no-index", "--no-deps", "--force-reinstall", wheel]);
    report("installing the libraries it needs");
    const source = settings.wheelFolder ? ["--no-index", "--find-links", settings.wheelFolder] : [];
    await run([...pip, "install", "--prefer-binary", ...source, wheel]);
    await writeFile(this.receipt, await this.digest());
  }

  private async wheel(): Promise<string> {
    const name = (await readdir(this.bundleFolder)).find((file) => /^lexlint-.*\.whl$/.test(file));
    if (!name) throw new Error("This copy of the extension lacks the lexlint wheel. Install the .vsix again.");
    return path.join(this.bundleFolder, name);
  }

  private async digest(): Promise<string> {
    return createHash("sha256")
      .update(await readFile(await this.wheel()))
      .digest("hex");
  }
}
