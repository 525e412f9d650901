import { Problem } from "../problem";
import { allOnPath, configuredProgram, run } from "../processes";

export const SETTING = "tiebreak.python";

const OLDEST_MINOR = 11;
const NAMES = ["python3", "python", ...[14, 13, 12, 11, 15].map((n) => `python3.${String(n)}`), "py"];
const PROBE_TIMEOUT_MS = 20_000;
const IDENTIFY = "import os, sys; print('%d.%d' % sys.version_info[:2], ascii(os.path.realpath(sys.executable)))";

/** The Python that the user names, or else each one on PATH. */
export class Pythons {
  private tooOld: string | undefined;

  private constructor(readonly configured: string | undefined) {}

  static async find(): Promise<Pythons> {
    return new Pythons(await configuredProgram("python"));
  }

  /** Those that are new enough, each once, however many names it has. */
  async *usable(): AsyncGenerator<string> {
    const found = this.configured ? [this.configured] : await Promise.all(NAMES.map(allOnPath));
    const seen = new Set<string>();
    for (const python of found.flat()) {
      const identity = await probe(python, IDENTIFY);
      if (identity === undefined || seen.has(identity)) continue;
      seen.add(identity);
      const [version = ""] = identity.split(" ");
      const [major, minor = 0] = version.split(".").map(Number);
      if (major === 3 && minor >= OLDEST_MINOR) yield python;
      else this.tooOld ??= `${python} is ${version}`;
    }
  }

  noneIsUsable(): Problem {
    const instead =
      this.tooOld ?? (this.configured ? `${this.configured} did not run as one` : "none is on PATH");
    return new Problem(
      `Tiebreak needs Python 3.${String(OLDEST_MINOR)} or later, but ${instead}. ` +
        `Install it and try again, or name one in the ${SETTING} setting.`,
      SETTING,
    );
  }
}

/** What the code prints. Undefined if it fails, as a stub or a version manager's shim may. */
export async function probe(python: string, code: string): Promise<string | undefined> {
  return run(python, ["-I", "-c", code], AbortSignal.timeout(PROBE_TIMEOUT_MS)).then(
    (output) => output.trim(),
    () => undefined,
  );
}
