import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { test, type TestContext } from "node:test";
import { carriedLexlint, type CommandLine, Environment, findPython, PythonMissing, type Run, runner } from "../src/environment";

const DEFAULTS = { python: "", wheelFolder: "" };

/** A machine whose programs give these answers to the probe. */
function pythons(answers: Record<string, string>): Run {
  return ([program]) => (program in answers ? Promise.resolve(`${answers[program]}\r\n`) : Promise.reject(new Error("ENOENT")));
}

/** An environment in a temporary folder, on a machine that records what is run. */
function machine(t: TestContext) {
  const home = mkdtempSync(path.join(tmpdir(), "lexlint test "));
  t.after(() => rmSync(home, { recursive: true }));
  const wheel = path.join(home, "lexlint-1.0-py3-none-any.whl");
  writeFileSync(wheel, "first build");
  const environment = new Environment(path.join(home, "environment"), home);
  const [python] = environment.lexlint;
  const answers: Record<string, string> = { python3: "ok", py: "ok" };
  const calls: CommandLine[] = [];
  const run: Run = (call) => {
    calls.push(call);
    if (call.includes("venv")) {
      mkdirSync(path.dirname(python), { recursive: true });
      writeFileSync(python, "");
      answers[python] = "pip";
    }
    return pythons(answers)(call);
  };
  const install = (settings = DEFAULTS, using = run) => environment.install(using, settings, () => {});
  return { environment, wheel, calls, run, install };
}

test("an extension that carries a Python runs it, and another has none", (t) => {
  const extension = path.dirname(machine(t).wheel);
  assert.equal(carriedLexlint(extension), undefined);
  const python = path.join(extension, "python", "python.exe");
  mkdirSync(path.dirname(python));
  writeFileSync(python, "");
  assert.deepEqual(carriedLexlint(extension), [python, "-I", "-m", "lexlint"]);
});

test("an old Python is passed over for a newer one", async () => {
  assert.deepEqual(await findPython(pythons({ python3: "old", "python3.12": "ok" }), "", "darwin"), ["python3.12"]);
});

test("Windows uses the py launcher", async () => {
  assert.deepEqual(await findPython(pythons({ py: "ok", python: "ok" }), "", "win32"), ["py", "-3"]);
});

for (const [name, answers, chosen, advice] of [
  ["no Python", {}, "", /Python 3\.11 or later.*python\.org/],
  ["only an old Python", { python3: "old" }, "", /Python 3\.11 or later/],
  ["a Python without venv", { python3: "no-venv" }, "", /python3-venv/],
  ["a wrong lexlint.python", { python3: "ok" }, "/my/python", /lexlint\.python names \/my\/python/],
] as const) {
  test(`${name} gets advice`, async () => {
    await assert.rejects(findPython(pythons(answers), chosen, "linux"), (error) => {
      return error instanceof PythonMissing && advice.test(error.message);
    });
  });
}

test("lexlint is installed from the bundled wheel, never by name, and Python always runs isolated", async (t) => {
  const { environment, wheel, calls, install } = machine(t);
  assert.equal(await environment.state(), "missing");
  await install();
  assert.equal(await environment.state(), "ready");
  const requested = calls
    .filter((call) => call.includes("install"))
    .flatMap((call) => call.slice(call.indexOf("install") + 1).filter((word) => !word.startsWith("--")));
  assert.deepEqual(new Set(requested), new Set([wheel]));
  assert.ok([...calls, environment.lexlint].every((call) => call.includes("-I")));
});

test("with a wheel folder, no step asks a registry", async (t) => {
  const { calls, install } = machine(t);
  await install({ ...DEFAULTS, wheelFolder: "/usb stick/wheels" });
  const installs = calls.filter((call) => call.includes("install"));
  assert.ok(installs.every((call) => call.includes("--no-index")));
  assert.ok(installs.at(-1)?.includes("/usb stick/wheels"));
});

test("a new wheel of the same version is installed into the same environment", async (t) => {
  const { environment, wheel, calls, install } = machine(t);
  await install();
  writeFileSync(wheel, "second build");
  assert.equal(await environment.state(), "outdated");
  calls.length = 0;
  await install();
  assert.equal(await environment.state(), "ready");
  assert.ok(calls.some((call) => call.includes("--force-reinstall")));
  assert.ok(!calls.some((call) => call.includes("venv")));
});

test("a broken-off install does not count as ready", async (t) => {
  const { environment, run, install } = machine(t);
  await install();
  const offline: Run = (call) => (call.includes("--prefer-binary") ? Promise.reject(new Error("offline")) : run(call));
  await assert.rejects(install(DEFAULTS, offline), /offline/);
  assert.equal(await environment.state(), "missing");
});

test("programs get their arguments untouched by a shell, and their output is logged", async () => {
  const logged: string[] = [];
  const run = runner(tmpdir(), (text) => logged.push(text));
  assert.equal((await run([process.execPath, "-p", "process.argv[1]", "a b; $HOME"])).trim(), "a b; $HOME");
  assert.deepEqual(logged, ["a b; $HOME"]);
  await assert.rejects(run([process.execPath, "-e", "process.exit(1)"]));
});

test("cancelling stops the program", async () => {
  const abort = new AbortController();
  const run = runner(tmpdir(), () => abort.abort(), abort.signal);
  await assert.rejects(run([process.execPath, "-e", "console.log('up'); setInterval(() => {}, 1000)"]), /abort/i);
});
