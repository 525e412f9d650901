import type * as vscode from "vscode";

const SECRET = "apiKeys";

interface Place {
  backend?: string;
  baseUrl?: string;
}

/** API keys in the editor's secret storage, each for one back end at one address. */
export class Keys {
  private stored: Record<string, string> = {};
  private readonly seen = new Set<string>();

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly onChange: () => void,
  ) {
    context.subscriptions.push(context.secrets.onDidChange(() => void this.load()));
    void this.load();
  }

  get isEmpty(): boolean {
    return !Object.values(this.stored).some(Boolean);
  }

  /** Empty if the user said that this server needs none. */
  for(place: Place): string | undefined {
    return this.stored[nameOf(place)];
  }

  async store(place: Place, key: string): Promise<void> {
    this.stored = { ...this.stored, [nameOf(place)]: key };
    await this.context.secrets.store(SECRET, JSON.stringify(this.stored));
  }

  async forget(): Promise<void> {
    await this.context.secrets.delete(SECRET);
  }

  /** Call this before a key is sent to the server. */
  keepOutOfLogs(key: string): void {
    // A placeholder such as "x" would garble every line.
    if (key.length > 3) this.seen.add(JSON.stringify(key).slice(1, -1)).add(key);
  }

  /** At the trace level, the log has every message to the server. */
  censoring(log: vscode.LogOutputChannel): vscode.LogOutputChannel {
    const censored = (value: unknown) =>
      typeof value === "string"
        ? [...this.seen].reduce((text, key) => text.replaceAll(key, "(key)"), value)
        : value;
    return new Proxy(log, {
      get: (target, name) => {
        const member: unknown = Reflect.get(target, name);
        if (typeof member !== "function") return member;
        return (...args: unknown[]) => Reflect.apply(member, target, args.map(censored)) as unknown;
      },
    });
  }

  private async load(): Promise<void> {
    const text = await this.context.secrets.get(SECRET);
    this.stored = JSON.parse(text ?? "{}") as Record<string, string>;
    for (const key of Object.values(this.stored)) this.keepOutOfLogs(key);
    this.onChange();
  }
}

function nameOf({ backend = "", baseUrl = "" }: Place): string {
  return `${backend} ${baseUrl}`;
}
