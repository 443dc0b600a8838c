/** Reads a budget file, and says where it is wrong. */
import { dirname, relative, resolve, sep } from "node:path";
import { CompileError, decodeText, targetName, type SourcePosition } from "@wavesmith/compiler";
import { Ajv, type ErrorObject } from "ajv";
import picomatch from "picomatch";
import { isMap, isNode, isScalar, LineCounter, parseDocument, type Document } from "yaml";
import { displayName, readInput, refusal } from "../files.ts";
import type { MeasuredRow } from "../rows.ts";
import type { Terminal } from "../terminal.ts";
import schema from "./budget.schema.json" with { type: "json" };
import { Budget, type Limit } from "./budget.ts";

interface Entry {
  readonly files?: string | string[];
  readonly targets?: string | string[];
  readonly stages?: string | string[];
  readonly max?: Record<string, number>;
  readonly min?: Record<string, number>;
}

type Path = readonly (string | number)[];

const MAX_BYTES = 2 ** 20;
/** YAML's words for the types of JSON Schema, where they differ. */
const TYPE_NAMES: Readonly<Record<string, string>> = { object: "a mapping", array: "a list" };

export async function readBudget(path: string, terminal: Terminal): Promise<Budget> {
  const name = displayName(path);
  const bytes = await readInput(path, terminal);
  if (bytes.length > MAX_BYTES) throw refusal(path, "a budget file passes the limit of 1 MiB", "limit");
  const file = new BudgetFile(name, decodeText(bytes, name));
  return new Budget(file.entries().flatMap((entry, index) => limitsOf(entry, ["budgets", index], file)));
}

function limitsOf(entry: Entry, path: Path, file: BudgetFile): Limit[] {
  if (!entry.max && !entry.min) throw file.error(path, "this budget needs `max` or `min`");
  const matchesFile =
    entry.files === undefined ? () => true : fileMatcher([entry.files].flat(), dirname(file.name));
  const stages = entry.stages && [entry.stages].flat();
  const targets =
    entry.targets && [entry.targets].flat().map((name) => chipName(name, [...path, "targets"], file));
  const selects = (row: MeasuredRow): boolean =>
    matchesFile(row.file) &&
    (!stages || stages.includes(row.stage)) &&
    (!targets || targets.includes(row.target));
  return (["max", "min"] as const).flatMap((bound) =>
    Object.entries(entry[bound] ?? {}).map(([statistic, value]) => ({
      statistic,
      bound,
      value,
      selects,
      targets: targets || undefined,
      position: file.positionOf([...path, bound, statistic]),
    })),
  );
}

function chipName(target: string, path: Path, file: BudgetFile): string {
  try {
    return targetName({ target });
  } catch (error) {
    throw error instanceof CompileError ? file.error(path, error.message) : error;
  }
}

/** As in .gitignore, a glob with no slash matches a name in any folder, and a folder stands for all that it holds. */
function fileMatcher(globs: readonly string[], folder: string): (file: string) => boolean {
  const matchers = globs.map((written) => {
    const glob = written.replaceAll("\\", "/").replace(/(?<=.)\/$/, "");
    const matches = picomatch([glob, `${glob}/**`], { dot: true, nonegate: true });
    if (!glob.includes("/")) return (path: string) => path.split("/").some((name) => matches(name));
    return glob.startsWith("/")
      ? (path: string) => matches(resolve(folder, path))
      : (path: string) => matches(path);
  });
  return (file) => {
    const path = relative(folder, file).replaceAll(sep, "/");
    return matchers.some((matches) => matches(path));
  };
}

class BudgetFile {
  readonly name: string;
  private readonly lines = new LineCounter();
  private readonly document: Document;

  constructor(name: string, text: string) {
    this.name = name;
    this.document = parseDocument(text, { lineCounter: this.lines, prettyErrors: false, merge: true });
  }

  entries(): Entry[] {
    const [mistake] = this.document.errors;
    if (mistake) throw new CompileError("invalid", mistake.message, this.positionAt(mistake.pos[0]));
    const data = this.data();
    if (data === null) throw this.error([], "the budget file is empty; it needs a list named `budgets`");
    const validate = new Ajv({ allowUnionTypes: true, verbose: true, allErrors: true }).compile<{
      budgets: Entry[];
    }>(schema);
    if (validate(data)) return data.budgets;
    // A misspelled key is the cause of a missing one.
    const errors = validate.errors!;
    throw this.schemaError(errors.find(({ keyword }) => keyword === "additionalProperties") ?? errors[0]);
  }

  error(path: Path, message: string): CompileError {
    return new CompileError("invalid", message, this.positionOf(path));
  }

  /** The place of the last key or item of `path` that is written out, rather than reached through an alias. */
  positionOf(path: Path): SourcePosition {
    if (path.length === 0) return this.positionAt(0);
    const parent = this.document.getIn(path.slice(0, -1), true);
    const node = isMap(parent)
      ? parent.items.find(({ key }) => isScalar(key) && String(key.value) === path.at(-1))?.key
      : this.document.getIn(path, true);
    return isNode(node) && node.range ? this.positionAt(node.range[0]) : this.positionOf(path.slice(0, -1));
  }

  private data(): unknown {
    try {
      return this.document.toJS();
    } catch (error) {
      // An alias has no anchor, which is how a bare `*.frag` reads, or the aliases multiply without end.
      throw this.error([], `${(error as Error).message}; a glob that starts with * needs quotes`);
    }
  }

  private positionAt(offset: number): SourcePosition {
    const { line, col } = this.lines.linePos(offset);
    return { file: this.name, line, column: col };
  }

  private schemaError({ instancePath, keyword, params, message, parentSchema }: ErrorObject): CompileError {
    const path = instancePath.split("/").slice(1);
    if (keyword === "additionalProperties") {
      const known = Object.keys(parentSchema?.properties).filter((key) => key !== "$schema");
      const key: string = params.additionalProperty;
      return this.error([...path, key], `"${key}" is not known here; use ${known.join(", ")}`);
    }
    const subject = path.findLast((key) => !/^\d+$/.test(key)) ?? "the budget file";
    if (keyword === "type") {
      const kinds = [params.type].flat().map((type: string) => TYPE_NAMES[type] ?? `a ${type}`);
      return this.error(path, `${subject} must be ${kinds.join(" or ")}`);
    }
    const fault = keyword === "enum" ? `must be one of ${params.allowedValues.join(", ")}` : message;
    return this.error(path, `${subject} ${fault}`);
  }
}
