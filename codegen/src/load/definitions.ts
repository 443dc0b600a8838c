import { readdirSync, readFileSync } from "node:fs";
import { join, resolve, sep } from "node:path";
import { Ajv, type ValidateFunction } from "ajv";
import type { Diagnostic } from "./diagnostic.ts";
import { describeSchemaErrors } from "./schema-errors.ts";
import { ADDED_FILES, OWN_DEFINITIONS, upgrade } from "./upgrade.ts";
import { YamlFile } from "./yaml-file.ts";

/** Thrown when a model cannot be built because its files are broken. The causes are already reported. */
export class BrokenDefinitions extends Error {}

/** The files of one defs/ folder, and every mistake found in them so far. */
export class Definitions {
  readonly diagnostics: Diagnostic[] = [];
  private readonly folder: string;
  private readonly names: string[];
  /** The files that the folder is too old to have. */
  private readonly borrowed: string[];
  private readonly files = new Map<string, YamlFile>();
  private readonly broken = new Set<string>();
  private readonly models = new Map<unknown, unknown>();
  // Each schema validates a handful of files once, so optimising its validator would cost more than it saves.
  private readonly ajv = new Ajv({
    strict: true,
    allowUnionTypes: true,
    allErrors: true,
    code: { optimize: false },
  });

  constructor(folder: string) {
    this.folder = resolve(folder);
    const paths = readdirSync(folder, { recursive: true, encoding: "utf8" });
    const present = paths.map((path) => path.replaceAll(sep, "/"));
    this.borrowed = ADDED_FILES.filter((name) => !present.includes(name) && this.isCopy);
    this.names = [...present, ...this.borrowed].sort();
    for (const name of this.names.filter((name) => name.endsWith(".schema.json"))) {
      this.addSchema(name);
    }
  }

  /** The contents of every YAML file in `folder`, each checked against `schemas/SCHEMA.schema.json`. */
  readFolder<Contents>(folder: string, schema: string, except: readonly string[] = []): Contents[] {
    const names = this.names.filter((name) => name.startsWith(`${folder}/`) && name.endsWith(".yaml"));
    return this.readFiles(
      names.filter((name) => !except.includes(name)),
      schema,
    );
  }

  /** The contents of one file, checked against `schemas/SCHEMA.schema.json`. */
  read<Contents>(name: string, schema: string): Contents {
    return this.readFiles<Contents>([name], schema)[0];
  }

  /** Builds a model once, however many generators ask for it. */
  model<Model>(build: (definitions: Definitions) => Model): Model {
    if (!this.models.has(build)) {
      this.models.set(build, undefined);
      this.models.set(build, build(this));
    }
    const model = this.models.get(build);
    if (model === undefined) throw new BrokenDefinitions();
    return model as Model;
  }

  /** Records a mistake at `container[key]`, where `container` is a map or list that `read` returned. */
  report(container: object, key: string | number | undefined, message: string): void {
    const file = [...this.files.values()].find((file) => file.holds(container));
    if (!file) throw new Error(`"${message}" was reported on an object that no definition file holds`);
    this.diagnostics.push({ ...file.placeOf(container, key), message });
  }

  /** YAML files that no generator read; an edit to one would silently do nothing. */
  unreadFiles(): string[] {
    return this.names.filter((name) => /\.ya?ml$/.test(name) && !this.files.has(name));
  }

  private get isCopy(): boolean {
    return this.folder !== OWN_DEFINITIONS;
  }

  private addSchema(name: string): void {
    const text = this.text(name);
    try {
      this.ajv.addSchema(JSON.parse(text) as object, name.replace("schemas/", ""));
    } catch (error) {
      const { message } = error as Error;
      const offset = Number(/at position (\d+)/.exec(message)?.[1] ?? 0);
      this.diagnostics.push({ ...new YamlFile(name, text).placeAt(offset), message });
    }
  }

  private readFiles<Contents>(names: readonly string[], schema: string): Contents[] {
    for (const name of names) {
      const mistakes = this.load(name, schema);
      this.diagnostics.push(...mistakes);
      if (mistakes.length > 0) this.broken.add(name);
    }
    if (names.some((name) => this.broken.has(name))) throw new BrokenDefinitions();
    return names.map((name) => this.files.get(name)!.data as Contents);
  }

  private load(name: string, schema: string): Diagnostic[] {
    if (this.files.has(name)) return [];
    if (!this.names.includes(name))
      return [{ file: name, line: 1, column: 1, message: "this file is missing" }];
    const file = new YamlFile(name, this.text(name));
    this.files.set(name, file);
    if (file.syntaxErrors.length > 0) return file.syntaxErrors;

    const validate = this.validator(`${schema}.schema.json`);
    if (typeof validate !== "function") return [validate];
    if (!validate(file.data)) return describeSchemaErrors(file, validate.errors ?? []);
    if (this.isCopy) upgrade(name, file.data, () => new YamlFile(name, readText(OWN_DEFINITIONS, name)).data);
    return [];
  }

  /** A schema's validator, or why it has none. */
  private validator(schema: string): ValidateFunction | Diagnostic {
    const place = { file: `schemas/${schema}`, line: 1, column: 1 };
    const reported = this.diagnostics.find(({ file }) => file === place.file);
    try {
      return reported ?? this.ajv.getSchema(schema) ?? { ...place, message: "this file is missing" };
    } catch (error) {
      return { ...place, message: (error as Error).message };
    }
  }

  private text(name: string): string {
    return readText(this.borrowed.includes(name) ? OWN_DEFINITIONS : this.folder, name);
  }
}

function readText(folder: string, name: string): string {
  return new TextDecoder().decode(readFileSync(join(folder, name))).replace(/\r\n?/g, "\n");
}
