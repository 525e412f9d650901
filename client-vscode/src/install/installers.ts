import { Problem } from "../problem";
import { allOnPath, run } from "../processes";
import { probe, SETTING } from "./python";

/** Always the wheel's path: the name on PyPI is someone else's. */
export interface Cargo {
  wheel: string;
  pins: string;
}

export interface Installer {
  name: "uv" | "pip";
  /** With no `base`, uv takes a Python of its own, which it may download. */
  create(base: string | undefined, folder: string): Promise<unknown>;
  install(python: string, cargo: Cargo): Promise<unknown>;
}

const OWN_PYTHON = ["--managed-python", "--python", ">=3.11,<3.16"];
const PIP_INSTALL = ["-I", "-m", "pip", "install", "--no-input", "--disable-pip-version-check"];
const OFFLINE = /Retrying \(Retry|(?:Connection|Proxy|SSL)Error|timed out|error sending request/;

/** uv is faster and needs no `venv` module. But it does not read pip's settings, so pip follows. */
export async function installers(signal: AbortSignal): Promise<Installer[]> {
  const [program] = await allOnPath("uv");
  return program ? [uv(program, signal), pip(signal)] : [pip(signal)];
}

function uv(program: string, signal: AbortSignal): Installer {
  return {
    name: "uv",
    create: (base, folder) =>
      run(program, ["venv", "--no-project", ...(base ? ["--python", base] : OWN_PYTHON), folder], signal),
    install: (python, { wheel, pins }) => {
      const how = ["--only-binary=:all:", "--compile-bytecode", "--reinstall-package=tiebreak"];
      return run(program, ["pip", "install", "--python", python, ...how, "-r", pins, wheel], signal);
    },
  };
}

function pip(signal: AbortSignal): Installer {
  return {
    name: "pip",
    async create(base = "", folder) {
      if ((await probe(base, "import ensurepip, venv")) === undefined) {
        throw new Problem(
          `Tiebreak cannot make an environment with ${base}, which lacks venv. ` +
            'On Debian or Ubuntu, run "sudo apt install python3-venv". Then try again.',
          SETTING,
        );
      }
      await run(base, ["-I", "-m", "venv", folder], signal);
    },
    async install(python, { wheel, pins }) {
      await run(python, [...PIP_INSTALL, "--only-binary=:all:", "--retries=2", "-r", pins], signal);
      // Without --force-reinstall, pip passes over a wheel whose version it has.
      await run(python, [...PIP_INSTALL, "--no-deps", "--force-reinstall", wheel], signal);
    },
  };
}

export function isOffline(error: unknown): boolean {
  return OFFLINE.test(String(error));
}

export function explained(error: unknown, folder: string): Problem {
  if (error instanceof Problem) return error;
  if (isOffline(error)) {
    return new Problem(
      "Tiebreak could not reach the Python package index, which it needs once, for its " +
        "libraries. Check your network, or pip's proxy and index settings, and try again.",
    );
  }
  const missing = /No matching distribution found for (\S+)/.exec(String(error))?.[1];
  if (missing !== undefined) {
    return new Problem(
      `The Python package index has no ${missing} for this Python. Check pip's index settings, ` +
        `or name another version in the ${SETTING} setting.`,
      SETTING,
    );
  }
  // Windows does not let a program's folder be moved while it runs.
  const isInUse = /^(?:EBUSY|EPERM)$/.test((error as NodeJS.ErrnoException).code ?? "");
  const advice = isInUse ? "Close the editor's other windows, and try again." : "The log says why.";
  return new Problem(`Tiebreak could not set itself up in ${folder}. ${advice}`);
}
