import { Problem } from "../problem";
import { allOnPath, configuredProgram, run } from "../processes";

const OLDEST_MINOR = 11;
const NAMES = ["python3", "python", "python3.14", "python3.13", "python3.12", "python3.11", "py"];
const PROBE_TIMEOUT_MS = 20_000;
const NEEDED = `Tiebreak needs Python 3.${String(OLDEST_MINOR)} or later`;
const SETTING = "tiebreak.python";

/** A Python that is new enough, and can make an environment. */
export async function findPython(): Promise<string> {
  const configured = await configuredProgram("python");
  const found = configured ? [configured] : (await Promise.all(NAMES.map(allOnPath))).flat();
  let tooOld: string | undefined;
  let incomplete: string | undefined;
  for (const python of new Set(found)) {
    const version = await probe(python, "import sys; print('%d.%d' % sys.version_info[:2])");
    if (version === undefined) continue;
    const [major, minor = 0] = version.split(".").map(Number);
    if (major !== 3 || minor < OLDEST_MINOR) tooOld ??= `${python} is ${version}`;
    else if ((await probe(python, "import ensurepip, venv")) === undefined) incomplete ??= python;
    else return python;
  }
  if (incomplete) {
    throw new Problem(
      `Tiebreak cannot make an environment with ${incomplete}, which lacks venv. ` +
        'On Debian or Ubuntu, run "sudo apt install python3-venv". Then try again.',
      SETTING,
    );
  }
  const instead = tooOld ?? (configured ? `${configured} did not run as one` : "none is on PATH");
  throw new Problem(
    `${NEEDED}, but ${instead}. Install it and try again, or name one in the ${SETTING} setting.`,
    SETTING,
  );
}

/** What the code prints. Undefined if it fails, as a stub or a version manager's shim may. */
export async function probe(python: string, code: string): Promise<string | undefined> {
  return run(python, ["-I", "-c", code], AbortSignal.timeout(PROBE_TIMEOUT_MS)).then(
    (output) => output.trim(),
    () => undefined,
  );
}
