import type { ErrorObject } from "ajv";
import type { Diagnostic } from "./diagnostic.ts";
import type { YamlFile } from "./yaml-file.ts";

/** Turns ajv's errors into one message for each faulty place. */
export function describeSchemaErrors(file: YamlFile, errors: readonly ErrorObject[]): Diagnostic[] {
  const causes = errors.filter((error) => !isSummary(error) && !isOtherAlternative(error, errors));
  return causes.map((error) => describe(file, error));
}

/** These only repeat that something inside them failed. */
function isSummary({ keyword }: ErrorObject): boolean {
  return ["if", "anyOf", "oneOf", "propertyNames"].includes(keyword);
}

/** Where a value may take several shapes, a complaint about its contents says more than one about its type. */
function isOtherAlternative(error: ErrorObject, errors: readonly ErrorObject[]): boolean {
  if (error.keyword !== "type") return false;
  return errors.some(
    (other) =>
      other.instancePath.startsWith(`${error.instancePath}/`) ||
      (other.instancePath === error.instancePath && other.keyword !== "type" && !isSummary(other)),
  );
}

function describe(file: YamlFile, error: ErrorObject): Diagnostic {
  const path = error.instancePath.split("/").slice(1).map(decodePointerStep);
  const unknownKey: unknown = error.params.additionalProperty;
  const faultyKey = typeof unknownKey === "string" ? unknownKey : error.propertyName;
  if (faultyKey !== undefined) path.push(faultyKey);

  const key = path.at(-1);
  const container = path
    .slice(0, -1)
    .reduce((data, step) => (data as Record<string, unknown>)[step], file.data);
  const place = key === undefined ? file.placeAt(0) : file.placeOf(container as object, key);
  const subject = path.length === 0 ? "the file" : path.join(".");

  if (unknownKey !== undefined) return { ...place, message: `unknown key "${key}"` };
  if (error.keyword === "enum") {
    const allowed = (error.params.allowedValues as unknown[]).join(", ");
    return { ...place, message: `${subject} must be one of: ${allowed}` };
  }
  return { ...place, message: `${subject} ${error.message}` };
}

function decodePointerStep(step: string): string {
  return step.replaceAll("~1", "/").replaceAll("~0", "~");
}
